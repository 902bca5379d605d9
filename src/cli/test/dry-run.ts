import { describeApply } from "../../deploy/apply.ts";
import type { GoalOptions } from "../../goals/goal.ts";
import { createGoal } from "../../goals/index.ts";
import type { Report, Result } from "../../model/index.ts";
import type { SuiteStep } from "../../suite/run/steps.ts";
import { stepResult, verdictWithoutRun } from "../../suite/run/steps.ts";
import type { Suite } from "../../suite/suite.ts";
import type { CommandOutput } from "../reporting.ts";
import type { TestValues } from "./flags.ts";

/** The steps that a run would take, in order, each as a skipped result. */
export async function dryRun(
  suite: Suite,
  flags: TestValues,
  options: GoalOptions,
  { warnings }: CommandOutput,
): Promise<Report> {
  const results: Result[] = [];
  const add = async (step: SuiteStep, manifest?: string): Promise<void> => {
    const message = "tests" in step ? describeApply(step) : (await createGoal(step.goals, options)).description;
    const verdict = verdictWithoutRun(step, flags.namespace || undefined, { state: "skipped", message });
    results.push(stepResult(step, manifest || undefined, verdict));
  };
  for (const manifest of suite.layers.flat()) {
    for (const step of flags.apply ? [manifest, ...manifest.tests] : manifest.tests) await add(step, manifest.name);
  }
  for (const test of suite.tests) await add(test);
  return { command: "test", outcome: "passed", elapsedMs: 0, warnings: warnings.all, results };
}
