/** Reading `status.conditions`. */

import { listAt, numberAt, stringAt, valueAt } from "../model/fields.ts";
import type { Cause, KubeObject, StatusCondition } from "../model/index.ts";

/** Some controllers write a generation as text. Text that is not a number, such as a hash, says nothing. */
export function generationIn(holder: unknown): number | undefined {
  const value = valueAt(holder, "observedGeneration");
  if (typeof value === "string") return /^-?\d{1,9}$/.test(value) ? Number(value) : undefined;
  return typeof value === "number" ? value : undefined;
}

function toCondition(condition: unknown, status: string, observed: number, generation: number): StatusCondition {
  return {
    type: stringAt(condition, "type") ?? "",
    status,
    reason: stringAt(condition, "reason"),
    message: stringAt(condition, "message"),
    staleAt: observed > 0 && observed !== generation ? observed : undefined,
  };
}

/** As Yoke reads them, and as the API conventions have them. */
export function conditionsOf(object: KubeObject): StatusCondition[] {
  return listAt(object, "status", "conditions").map((each) =>
    toCondition(
      each,
      stringAt(each, "status") ?? "Unknown",
      numberAt(each, "observedGeneration") ?? 0,
      object.metadata.generation ?? 0,
    ),
  );
}

/** Also takes `true` in any spelling, a generation as text, and a condition with no status, whose status is then `set`. */
export function lenientCondition(condition: unknown, generation: number): StatusCondition {
  const written = valueAt(condition, "status");
  const status = typeof written === "string" || typeof written === "boolean" ? String(written) : "set";
  const spelled = ["True", "False"].find((word) => word.toLowerCase() === status.toLowerCase());
  return toCondition(condition, spelled ?? status, generationIn(condition) ?? 0, generation);
}

export function describeStaleCondition({ type, staleAt }: StatusCondition, generation = 0): string {
  return `${type} is stale: it is about generation ${staleAt}, and the spec is at ${generation}`;
}

export function conditionOf(object: KubeObject, type: string): StatusCondition | undefined {
  return conditionsOf(object).find((each) => each.type === type);
}

/** The condition, if it has that status and is not stale. */
export function conditionThatIs(object: KubeObject, type: string, status: string): StatusCondition | undefined {
  const condition = conditionOf(object, type);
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
