import { groupOf } from "../kube/kinds.ts";
import { withoutSecrets } from "../kube/secrets.ts";
import type { Cause, Outcome, Result, Status, Subject, Verdict } from "../model/index.ts";

/** One literal, since spreading objects takes several times the memory, and there may be 100,000 results. */
export function toResult(verdict: Verdict, causes: readonly Cause[] = [], elapsedMs?: number): Result {
  const { apiVersion, kind, namespace, name, selection } = verdict.subject;
  const message = withoutSecrets(verdict.message);
  const { state, rule, ruleSource, release, revision, isNested, location, reason } = verdict;
  return {
    apiVersion,
    kind,
    namespace,
    name,
    selection,
    state,
    rule,
    message,
    causes,
    ruleSource,
    release,
    revision,
    isNested,
    location,
    reason,
    elapsedMs,
  };
}

/** The same for an object however it was reached: by name, through a selection or through a release. */
export function identityOf({ apiVersion, kind, namespace = "", name, selection = "" }: Subject): string {
  return `${groupOf(apiVersion)}/${kind}/${namespace}/${name}/${selection}`;
}

const WORST_FIRST: readonly Outcome[] = ["interrupted", "failed", "error", "timed-out", "passed"];

export function worstOutcome(outcomes: readonly Outcome[]): Outcome {
  return WORST_FIRST.find((outcome) => outcomes.includes(outcome)) ?? "passed";
}

/** `unmet` is the outcome if something is still pending. */
export function outcomeOfAll(statuses: readonly Status[], unmet: Outcome): Outcome {
  const outcomes = { pending: unmet, skipped: "passed", passed: "passed", failed: "failed", error: "error" } as const;
  return worstOutcome(statuses.map(({ state }) => outcomes[state]));
}
