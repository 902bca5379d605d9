import type { TextFile } from "../input/text.ts";
import { InputError } from "../model/index.ts";
import { type Compiler, type Conditions, compileAll } from "./conditions.ts";
import { readContextCheck } from "./context.ts";
import type { Field } from "./field.ts";
import { readSpec } from "./file.ts";
import { Findings } from "./findings.ts";
import { type ManifestFilter, selector } from "./manifest-filter.ts";
import { readManifests } from "./manifests.ts";
import { layersOf } from "./order.ts";
import type { Suite, Test } from "./suite.ts";
import { readTests } from "./tests.ts";

export interface LoadOptions<Condition> extends ManifestFilter {
  readonly environment?: string;
  /** Without one, only the manifests are read, and no tests. */
  readonly compiler?: Compiler<Condition>;
}

/** Checks the whole of a tazuna.yaml and its includes, and gives what is selected. Throws every mistake at once. */
export async function loadSuite<Condition extends { readonly dynamic: boolean }>(
  file: TextFile,
  options: LoadOptions<Condition>,
): Promise<Suite<Condition>> {
  const { environment = "", compiler } = options;
  const findings = new Findings();
  const spec = readSpec(file, environment, findings);
  if (spec === undefined) {
    findings.throwIfAny();
    throw new InputError({ place: file.name, message: "is empty", hint: "Write tests under `spec.tests`." });
  }

  const conditions: Conditions = [];
  const read = (list: Field) => (compiler ? readTests(list, conditions) : []);
  const checkContext = await readContextCheck(spec, environment, findings);
  const entries = await readManifests(spec.manifests, { rootFile: file.name, environment, findings, readTests: read });
  const lastTests = read(spec.tests);
  const layers = layersOf(entries, findings);
  const isSelected = selector(entries, options, findings);
  const compiled = compiler && (await compileAll(conditions, compiler, findings));
  findings.throwIfAny();

  const withCondition = (test: Test<string>): Test<Condition> => {
    if (test.type !== "WaitUntil") return test;
    const condition = compiled?.get(test.condition);
    if (condition === undefined) throw new Error("a condition was neither compiled nor refused");
    return { ...test, condition };
  };
  return {
    layers: layers
      .map((layer) =>
        layer.filter(isSelected).map(({ manifest }) => ({ ...manifest, tests: manifest.tests.map(withCondition) })),
      )
      .filter((layer) => layer.length > 0),
    tests: options.manifests.length > 0 ? [] : lastTests.map(withCondition),
    warnings: findings.warnings,
    checkContext,
  };
}
