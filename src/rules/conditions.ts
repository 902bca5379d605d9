import { fieldsAt, listAt, numberAt, stringAt } from "../model/fields.ts";
import type { KubeObject, Status } from "../model/index.ts";
import { passed, pending } from "../model/index.ts";

export interface StatusCondition {
  readonly type: string;
  readonly status: string;
  readonly reason?: string;
  readonly message?: string;
  /** The generation that it speaks of, when that is not the object's present one. */
  readonly staleAt?: number;
}

export function conditionsOf(object: KubeObject): StatusCondition[] {
  return listAt(object, "status", "conditions").map((condition) => {
    const observed = numberAt(condition, "observedGeneration") ?? 0;
    return {
      type: stringAt(condition, "type") ?? "",
      status: stringAt(condition, "status") ?? "Unknown",
      reason: stringAt(condition, "reason"),
      message: stringAt(condition, "message"),
      staleAt: observed > 0 && observed !== (object.metadata.generation ?? 0) ? observed : undefined,
    };
  });
}

/** The condition, if it has that status and is not stale. */
export function conditionThatIs(
  object: KubeObject,
  type: string,
  status: "True" | "False",
): StatusCondition | undefined {
  const condition = conditionsOf(object).find((each) => each.type === type);
  return condition?.status === status && condition.staleAt === undefined ? condition : undefined;
}

/** The controller's own words: `BackoffLimitExceeded: Job has reached the specified backoff limit`. */
export function reasonAndMessage({ reason, message }: StatusCondition): string {
  return [reason, message].filter(Boolean).join(": ") || "no reason given";
}

export function describeCondition({ type, status, reason, message }: StatusCondition): string {
  return `${type} is ${status}${message ? `: ${message}` : ""}${reason ? ` (${reason})` : ""}`;
}

/** Passes when each of the conditions is True, or else tells of the first that is not. */
export function allTrue(object: KubeObject, types: readonly string[]): Status {
  const conditions = conditionsOf(object);
  for (const type of types) {
    const condition = conditions.find((each) => each.type === type);
    if (!condition) return pending(`wanted ${type} to be True, but there is no such condition yet`);
    if (condition.staleAt !== undefined) {
      const wanted = object.metadata.generation ?? 0;
      return pending(`${type} is stale: it is about generation ${condition.staleAt}, and the spec is at ${wanted}`);
    }
    if (condition.status !== "True") return pending(describeCondition(condition));
  }
  return passed(`${types.join(", ")} ${types.length === 1 ? "is" : "are"} True`);
}

/** Pending for as long as the status is about another generation than the spec's. */
export function unobserved(object: KubeObject): Status | undefined {
  const [seen, wanted] = [numberAt(object, "status", "observedGeneration") ?? 0, object.metadata.generation ?? 0];
  if (seen !== wanted) {
    return pending(
      `the spec is at generation ${wanted}, and the controller has observed ${seen > 0 ? seen : "none yet"}`,
    );
  }
  // A manifest that was never applied has no generation either, and its absent counters would all match.
  return Object.keys(fieldsAt(object, "status")).length > 0 ? undefined : pending("wanted a status, saw none");
}
