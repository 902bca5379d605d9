import type { NotServed, Problem, Unknown } from "./source.ts";

export type State = "passed" | "pending" | "failed" | "error" | "skipped";

/** What code may need to know about a status. The message is only for people. */
export type Reason =
  /** It has run to completion, so the pass still counts after the object is deleted. */
  | "Finished"
  /** Its kind never has a status to judge. */
  | "NoStatus"
  /** It passes only because nothing says how to judge it. */
  | "Assumed"
  /** It is pending, and in trouble that its controller retries. */
  | "Degraded"
  /** It is pending only because a container has crashed, and has yet to stay up. */
  | "Crashed"
  /** It is pending, because its status is about an earlier spec. */
  | "Stale"
  /** It is pending, because an application or a controller has yet to answer. That is no fault of the API server's. */
  | "Unanswered"
  /** The goal is not about health, so the object's health is not among the causes. */
  | "HealthNotJudged";

/** What a rule or a goal says about one object. */
export interface Status {
  readonly state: State;
  /** What was wanted, and what was seen. */
  readonly message: string;
  readonly reason?: Reason;
  /** Printed only if this is the target's final status. */
  readonly warning?: string;
  /** Set when the state is `error` because a read failed, which may yet recover. */
  readonly problem?: Problem;
  /** It is pending with nothing wrong, and passes if nothing changes for a few seconds. */
  readonly isSettling?: boolean;
  /** For a pass: the evidence that it does without, such as an address that nothing will assign. */
  readonly missing?: string;
}

export function passed(message: string, reason?: Reason): Status {
  return { state: "passed", message, reason };
}

export function pending(message: string, reason?: Reason): Status {
  return { state: "pending", message, reason };
}

export function degraded(message: string): Status {
  return pending(message, "Degraded");
}

export function failed(message: string): Status {
  return { state: "failed", message };
}

/** A pass without some evidence, where nothing on the cluster will supply it or it does not matter. */
export function excused(missing: string, why?: string): Status {
  return { ...passed(why ? `${missing}, but ${why}` : missing), missing };
}

/** The status for a read with no result. A kind that is not served is pending, since its CRD may be on the way. */
export function unread(snapshot: NotServed | Unknown): Status {
  if (snapshot.state === "not-served") return pending(snapshot.message);
  return { state: "error", message: snapshot.problem.message, problem: snapshot.problem };
}

/** Adds to the message, unless it has those words already. */
export function withDetail<S extends Status>(status: S, detail: string | undefined, separator = ": "): S {
  if (!detail || status.message.includes(detail)) return status;
  return { ...status, message: status.message + separator + detail };
}

/** Combines two requirements. The second is evaluated only if the first passes, and replaces it only if it does not. */
export function andAlso<S extends Status>(first: S, requirement: () => Status | undefined): S {
  const second = first.state === "passed" ? requirement() : undefined;
  if (!second) return first;
  if (second.state !== "passed") return { ...first, reason: undefined, warning: undefined, ...second };
  const both = { ...first, warning: second.warning ?? first.warning, missing: first.missing ?? second.missing };
  return withDetail(both, second.missing && second.message, "; ");
}
