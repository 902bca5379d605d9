import type { Outcome, Report, Result, State } from "../model/index.ts";
import { counted, firstFew } from "../text/phrases.ts";
import { onePerTest } from "./groups.ts";
import { formatDuration, isUnpassed } from "./words.ts";

const MOST_UNCHECKED = 5;

const ENDINGS: Record<Outcome, string> = {
  passed: "Passed in",
  failed: "Failed after",
  "timed-out": "Timed out after",
  error: "Ended in an error after",
  interrupted: "Interrupted after",
};

/** `2 of 43 not ready, 1 skipped`. What could not be read is not said to be unready. */
function score(results: readonly Result[], total: string, goal: string): string[] {
  if (results.length === 0) return [];
  const amount = (...states: State[]): number => results.filter(({ state }) => states.includes(state)).length;
  const unmet = { amount: amount("pending", "failed"), words: `not ${goal}` };
  const unread = { amount: amount("error"), words: "could not be checked" };
  const passed = { amount: amount("passed"), words: goal };
  const skipped = { amount: amount("skipped"), words: "skipped" };
  const first = [unmet, unread].find((part) => part.amount > 0) ?? passed;
  const others = [unread, skipped].filter((part) => part !== first && part.amount > 0);
  return [`${first.amount} of ${total} ${first.words}`, ...others.map((part) => `${part.amount} ${part.words}`)];
}

/** The closing line: `Timed out after 5m: 2 of 43 not ready.` */
export function summarize(report: Report): string {
  const { command, goal = "passed", outcome, elapsedMs, results, unchecked = [] } = report;
  const applies = results.filter(({ step }) => step === "apply");
  const checks = onePerTest(results.filter(({ step }) => step !== "apply"));
  const unapplied = applies.filter(({ state }) => state !== "passed").length;
  const parts = [
    ...(unapplied > 0 ? [`${counted(unapplied, "manifest")} not applied`] : []),
    ...score(checks, command === "test" ? counted(checks.length, "test") : `${checks.length}`, goal),
  ];
  // A hold can be cut short, or a confirming read fail, while every target looks ready.
  const unconfirmed = outcome !== "passed" && results.length > 0 && !results.some(isUnpassed);
  if (unconfirmed) parts.push("but the run had not finished");
  const denied =
    unchecked.length > 0
      ? ` Not checked, as the role may not read them: ${firstFew(unchecked, MOST_UNCHECKED).join(", ")}.`
      : "";
  return `${ENDINGS[outcome]} ${formatDuration(elapsedMs)}: ${parts.join(", ") || "nothing was checked"}.${denied}`;
}
