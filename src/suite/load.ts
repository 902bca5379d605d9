import type { Goal, GoalOptions } from "../goals/goal.ts";
import { createGoal, type GoalSpec } from "../goals/index.ts";
import type { Field } from "../input/field.ts";
import { Findings } from "../input/findings.ts";
import type { TextFile } from "../input/text.ts";
import { errorAt, InputError } from "../model/index.ts";
import { readContextCheck } from "./context.ts";
import { readSpec } from "./file.ts";
import { type ManifestFilter, readManifests, selectManifests } from "./manifests.ts";
import { layersOf } from "./order.ts";
import type { Suite, Test } from "./suite.ts";
import { readTests } from "./tests.ts";

/** Enough for each of the most tests that a suite can have to have a condition of its own. */
const MOST_CONDITION_MIB = 8;

export interface LoadOptions extends ManifestFilter {
  readonly environment?: string;
  readonly variables?: ReadonlyMap<string, string>;
  /** Without these only the manifests are read, and no tests. */
  readonly goalOptions?: GoalOptions;
}

/** Checks the whole of a tazuna.yaml and its includes, and gives what is selected. Throws every mistake at once. */
export async function loadSuite(file: TextFile, options: LoadOptions): Promise<Suite> {
  const { environment = "", variables = new Map<string, string>(), goalOptions } = options;
  const data = { environment, variables };
  const findings = new Findings();
  const spec = readSpec(file, data, findings);
  if (spec === undefined) {
    findings.throwIfAny();
    throw errorAt(file.name, "is empty", "Write tests under `spec.tests`.");
  }

  const goals: (readonly GoalSpec[])[] = [];
  const read = (list: Field, manifest?: string): Test[] => (goalOptions ? readTests(list, manifest, goals) : []);
  const checkContext = await readContextCheck(spec, environment, findings);
  const all = await readManifests(spec.manifests, { rootFile: file.name, data, findings, readTests: read });
  const lastTests = read(spec.tests);
  const layers = layersOf(all, findings);
  const selected = new Set(selectManifests(all, options, findings));
  const compiled = goalOptions && (await compileGoals(goals, { ...goalOptions, variables }, findings));
  findings.throwIfAny();

  return {
    manifests: [...selected],
    layers: layers.map((layer) => layer.filter((each) => selected.has(each))).filter((layer) => layer.length > 0),
    tests: options.manifests.length > 0 ? [] : lastTests,
    warnings: findings.warnings,
    goalOf(test) {
      const goal = compiled?.get(idOf(test.goals));
      if (!goal) throw new Error("a test's goal was neither compiled nor refused");
      return goal;
    },
    checkContext,
  };
}

function idOf(specs: readonly GoalSpec[]): string {
  return JSON.stringify(specs.map((spec) => ({ ...spec, place: undefined })));
}

/** Compiling takes time in proportion to the text, so too much of it is refused before any is compiled. */
function checkSizeOfConditions(specs: readonly GoalSpec[]): void {
  const places = new Map(specs.flatMap(({ values = [], place }) => values.map((source) => [source, place] as const)));
  let bytes = 0;
  for (const [source, place] of places) {
    bytes += Buffer.byteLength(source);
    if (bytes <= MOST_CONDITION_MIB * 2 ** 20) continue;
    const message = `the suite's conditions are over the limit of ${MOST_CONDITION_MIB} MiB in all`;
    throw new InputError({ place, message, hint: "Split the suite." });
  }
}

/** A goal that many tests share is compiled, and warned of, only once. */
async function compileGoals(
  all: readonly (readonly GoalSpec[])[],
  options: GoalOptions,
  findings: Findings,
): Promise<Map<string, Goal>> {
  checkSizeOfConditions(all.flat());
  const compiled = new Map<string, Goal>();
  for (const specs of all) {
    if (specs.length === 0 || compiled.has(idOf(specs))) continue;
    const goal = await createGoal(specs, options).catch((error: unknown) => findings.absorb(error));
    if (goal) compiled.set(idOf(specs), goal);
    if (goal?.tazunaWarning) findings.warn(specs[0]?.place ?? "", goal.tazunaWarning);
  }
  return compiled;
}
