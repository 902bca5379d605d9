import { groupOf } from "../kube/kinds.ts";
import { withoutQuotedSecret } from "../kube/secrets.ts";
import type { Cause, Outcome, Result, Subject, Verdict } from "../model/index.ts";

/** One literal, since spreading objects takes several times the memory, and there may be 100,000 results. */
export function toResult(verdict: Verdict, causes: readonly Cause[] = [], elapsedMs?: number): Result {
  const { apiVersion, kind, namespace, name, selection } = verdict.subject;
  const message = withoutQuotedSecret(verdict.message);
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

/** Marks passes as pending, for a run that ended while it was still holding or confirming them. */
export function notYetPassed(verdicts: readonly Verdict[], lack: string): Verdict[] {
  return verdicts.map((verdict) =>
    verdict.state === "passed" ? { ...verdict, state: "pending", message: `${verdict.message}, but ${lack}` } : verdict,
  );
}

/** The same for an object however it was reached: by name, through a selection or through a release. */
export function identityOf({ apiVersion, kind, namespace = "", name, selection = "" }: Subject): string {
  return `${groupOf(apiVersion)}/${kind}/${namespace}/${name}/${selection}`;
}

const WORST_FIRST: readonly Outcome[] = ["interrupted", "failed", "error", "timed-out", "passed"];

export function worstOutcome(outcomes: readonly Outcome[]): Outcome {
  return WORST_FIRST.find((outcome) => outcomes.includes(outcome)) ?? "passed";
}

/** `unmet` is the outcome for a verdict that is still pending. */
export function outcomeOf({ state }: Pick<Verdict, "state">, unmet: Outcome): Outcome {
  if (state === "pending") return unmet;
  return state === "skipped" ? "passed" : state;
}
