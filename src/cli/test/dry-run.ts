import { describeApply } from "../../deploy/apply.ts";
import { toResult } from "../../engine/results.ts";
import type { Condition } from "../../lang/cel/condition.ts";
import type { Report, Result } from "../../model/index.ts";
import { unjudged } from "../../suite/run/suite-run.ts";
import { describeTest } from "../../suite/run/test-plugins.ts";
import type { Manifest, Suite, Test } from "../../suite/suite.ts";
import type { Console } from "../reporting.ts";
import type { TestValues } from "./flags.ts";

/** The steps that a run would take, in order, each as a skipped result. */
export function dryRun(suite: Suite<Condition>, flags: TestValues, { warnings }: Console): Report {
  const step = (of: Test<Condition> | Manifest<Condition>, message: string, manifest?: string): Result => ({
    ...toResult(unjudged(of, flags.namespace || undefined, { state: "skipped", message })),
    manifest: manifest || undefined,
  });
  const results = [
    ...suite.layers
      .flat()
      .flatMap((manifest) => [
        ...(flags.apply ? [step(manifest, describeApply(manifest), manifest.name)] : []),
        ...manifest.tests.map((test) => step(test, describeTest(test), manifest.name)),
      ]),
    ...suite.tests.map((test) => step(test, describeTest(test))),
  ];
  return { command: "test", outcome: "passed", elapsedMs: 0, warnings: warnings.all, results };
}
