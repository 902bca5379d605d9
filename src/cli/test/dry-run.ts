import { describeApply } from "../../deploy/apply.ts";
import type { Report, Result } from "../../model/index.ts";
import { type SuiteStep, stepResult, verdictWithoutRun } from "../../suite/run/steps.ts";
import type { Manifest, Suite } from "../../suite/suite.ts";
import type { CommandOutput } from "../reporting.ts";
import type { TestValues } from "./flags.ts";

/** The steps that a run would take, in order, each as a skipped result. */
export function dryRun(suite: Suite, flags: TestValues, { warnings }: CommandOutput): Report {
  const toStep = (step: SuiteStep, manifest?: string): Result => {
    const message = "tests" in step ? describeApply(step) : suite.goalOf(step).description;
    return stepResult(
      step,
      manifest || undefined,
      verdictWithoutRun(step, flags.namespace || undefined, { state: "skipped", message }),
    );
  };
  const stepsOf = (manifest: Manifest): Result[] =>
    (flags.apply ? [manifest, ...manifest.tests] : manifest.tests).map((step) => toStep(step, manifest.name));
  const results = [...suite.layers.flat().flatMap(stepsOf), ...suite.tests.map((test) => toStep(test))];
  return { command: "test", outcome: "passed", elapsedMs: 0, warnings: warnings.all, results };
}
