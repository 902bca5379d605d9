/** Reading `status.conditions`. */

import { listAt, numberAt, stringAt } from "../model/fields.ts";
import type { Cause, KubeObject, StatusCondition } from "../model/index.ts";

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
export function conditionThatIs(object: KubeObject, type: string, status: string): StatusCondition | undefined {
  const condition = conditionsOf(object).find((each) => each.type === type);
  return condition?.status === status && condition.staleAt === undefined ? condition : undefined;
}

/** `BackoffLimitExceeded: Job has reached the specified backoff limit`. */
export function reasonAndMessage({ reason, message }: StatusCondition): string {
  return [reason, message].filter(Boolean).join(": ") || "no reason given";
}

export function describeCondition({ type, status, reason, message }: StatusCondition): string {
  return `${type} is ${status}${message ? `: ${message}` : ""}${reason ? ` (${reason})` : ""}`;
}

export function conditionCause(condition: StatusCondition): Cause {
  return { type: "Condition", condition, reason: condition.reason ?? condition.type, message: condition.message };
}
