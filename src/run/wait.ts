import type { RunContext } from "../engine/context.ts";
import { type Check, InputError, type Report, type State, type Verdict } from "../model/index.ts";
import { identityOf, toResult } from "./results.ts";
import { type Reporting, Run } from "./run.ts";
import type { StoppingRule } from "./stopping-rules.ts";
import type { PlacedVerdict } from "./verdict-store.ts";

/** Runs the checks of `wait`, and reports on them. */
export async function waitFor(
  checks: readonly Check[],
  rule: StoppingRule,
  context: RunContext,
  reporting: Reporting,
): Promise<Report> {
  const run = new Run(context, reporting, { command: "wait", idOf: ({ subject }) => identityOf(subject), toResult });
  try {
    const { outcome, verdicts, isPartial } = await run.until(rule, checks);
    const invalid = verdicts.find(({ problem }) => problem?.reason === "invalid");
    if (invalid)
      throw new InputError({ message: invalid.message, hint: "Check the targets and the goals that you gave." });
    if (isPartial) reporting.warnings.add("the wait ended before everything was read and judged");
    return await run.report(outcome, distinct(verdicts));
  } finally {
    run.close();
  }
}

const BEST_FIRST: readonly State[] = ["skipped", "passed", "pending", "error", "failed"];

/** An object that was asked for twice is reported once, where it came first, with the worse verdict. */
function distinct(verdicts: readonly PlacedVerdict[]): PlacedVerdict[] {
  const rank = ({ state }: Verdict): number => BEST_FIRST.indexOf(state);
  const kept = new Map<string, PlacedVerdict>();
  for (const verdict of verdicts) {
    const identity = identityOf(verdict.subject);
    const other = kept.get(identity);
    if (!other || rank(verdict) > rank(other)) kept.set(identity, verdict);
  }
  return [...kept.values()];
}
