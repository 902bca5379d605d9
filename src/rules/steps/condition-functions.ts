/** The CEL functions with which a rule asks about status conditions: `status.isTrue("Ready")` and the like. */

import { lenientCondition } from "../../kube/conditions.ts";
import type { Overloads } from "../../lang/cel/values.ts";
import { jsonOf } from "../../lang/cel/values.ts";
import type { StatusCondition } from "../../model/index.ts";

/** One call of such a function. The calls that a step made are what its message is written from. */
export interface ConditionRead {
  readonly type: string;
  /** Absent if the object has no condition of the type. */
  readonly condition?: StatusCondition;
  /** Whether the call gave true, or text that is not empty. */
  readonly matched: boolean;
}

// Evaluations are synchronous and never nest, so one record serves them all.
let current: { readonly generation: number; readonly reads: ConditionRead[] } = { generation: 0, reads: [] };

/** Starts the record for an evaluation, and returns the list that its calls will be added to. */
export function recordReads(generation: number): readonly ConditionRead[] {
  current = { generation, reads: [] };
  return current.reads;
}

function conditionFunction(answer: (condition: StatusCondition | undefined) => boolean | string) {
  return (holder: unknown, type: string): boolean | string => {
    const list = holder instanceof Map ? holder.get("conditions") : holder;
    const found: unknown = Array.isArray(list) && list.find((each) => each instanceof Map && each.get("type") === type);
    const condition = found ? lenientCondition(jsonOf(found), current.generation) : undefined;
    const result = answer(condition?.staleAt === undefined ? condition : undefined);
    current.reads.push({ type, condition, matched: Boolean(result) });
    return result;
  };
}

const FUNCTIONS = {
  "isTrue(string): bool": conditionFunction((condition) => condition?.status === "True"),
  "isFalse(string): bool": conditionFunction((condition) => condition?.status === "False"),
  "hasCondition(string): bool": conditionFunction((condition) => condition !== undefined),
  "reason(string): string": conditionFunction((condition) => condition?.reason ?? ""),
  "message(string): string": conditionFunction((condition) => condition?.message ?? ""),
};

export const CONDITION_FUNCTIONS: Overloads = Object.fromEntries(
  Object.entries(FUNCTIONS).flatMap(([signature, run]) => ["map", "list"].map((on) => [`${on}.${signature}`, run])),
);
