import type { GoalOptions } from "../goals/goal.ts";
import type { GoalSpec } from "../goals/index.ts";
import { createGoal } from "../goals/index.ts";
import type { TextFile } from "../input/text.ts";
import { InputError } from "../model/index.ts";
import { readContextCheck } from "./context.ts";
import type { Field } from "./field.ts";
import { readSpec } from "./file.ts";
import { Findings } from "./findings.ts";
import type { ManifestFilter } from "./manifest-filter.ts";
import { manifestFilter } from "./manifest-filter.ts";
import { readManifests } from "./manifests.ts";
import { layersOf } from "./order.ts";
import type { Suite, Test } from "./suite.ts";
import { readTests } from "./tests.ts";

export interface LoadOptions extends ManifestFilter {
  readonly environment?: string;
  /** Without these only the manifests are read, and no tests. */
  readonly goalOptions?: GoalOptions;
}

/** Checks the whole of a tazuna.yaml and its includes, and gives what is selected. Throws every mistake at once. */
export async function loadSuite(file: TextFile, options: LoadOptions): Promise<Suite> {
  const { environment = "", goalOptions } = options;
  const findings = new Findings();
  const spec = readSpec(file, environment, findings);
  if (spec === undefined) {
    findings.throwIfAny();
    throw new InputError({ place: file.name, message: "is empty", hint: "Write tests under `spec.tests`." });
  }

  const goals: GoalSpec[] = [];
  const read = (list: Field): Test[] => (goalOptions ? readTests(list, goals) : []);
  const checkContext = await readContextCheck(spec, environment, findings);
  const entries = await readManifests(spec.manifests, { rootFile: file.name, environment, findings, readTests: read });
  const lastTests = read(spec.tests);
  const layers = layersOf(entries, findings);
  const isSelected = manifestFilter(entries, options, findings);
  if (goalOptions) await checkGoals(goals, goalOptions, findings);
  findings.throwIfAny();

  return {
    layers: layers
      .map((layer) => layer.filter(isSelected).map(({ manifest }) => manifest))
      .filter((layer) => layer.length > 0),
    tests: options.manifests.length > 0 ? [] : lastTests,
    warnings: findings.warnings,
    checkContext,
  };
}

/** A good goal that many tests share is checked, and warned of, only once. */
async function checkGoals(specs: readonly GoalSpec[], options: GoalOptions, findings: Findings): Promise<void> {
  const good = new Set<string>();
  for (const spec of specs) {
    const id = `${spec.type} ${spec.values}`;
    if (good.has(id)) continue;
    const goal = await createGoal([spec], options).catch((error: unknown) => findings.absorb(error));
    if (goal) good.add(id);
    if (goal?.tazunaWarning) findings.warn(spec.place ?? "", goal.tazunaWarning);
  }
}
