/** The CEL functions with which a rule asks about status conditions: `status.isTrue("Ready")` and the like. */

import { lenientCondition } from "../../kube/conditions.ts";
import { jsonOf, type Overloads } from "../../lang/cel/values.ts";
import { listAt, numberAt, stringAt } from "../../model/fields.ts";
import type { StatusCondition } from "../../model/index.ts";

/** One call of such a function. The calls that a step made are what its message is written from. */
export interface ConditionRead {
  readonly type: string;
  /** Absent if the object has no condition of the type. */
  readonly condition?: StatusCondition;
  /** That of the object which has the condition. */
  readonly generation: number;
  /** Whether the call gave true, or text that is not empty. */
  readonly matched: boolean;
}

// Evaluations are synchronous and never nest, so one record serves them all.
let current: { readonly generation: number; readonly countsStale: boolean; readonly reads: ConditionRead[] };

/**
 * Starts the record for an evaluation, and returns the list that its calls will be added to. A condition about an
 * older generation is neither True nor False and has no reason, unless `countsStale` is set.
 */
export function recordReads(generation: number, countsStale: boolean): readonly ConditionRead[] {
  current = { generation, countsStale, reads: [] };
  return current.reads;
}

/** `holder` is a list of conditions, something that has one, or a whole object, which has a generation of its own. */
function conditionFunction(answer: (condition: Partial<StatusCondition> | undefined) => boolean | string) {
  return (holder: unknown, type: string): boolean | string => {
    const json = jsonOf(holder);
    const generation = numberAt(json, "metadata", "generation") ?? current.generation;
    const list = Array.isArray(json)
      ? json.map(jsonOf)
      : [...listAt(json, "conditions"), ...listAt(json, "status", "conditions")];
    const found = list.find((each) => stringAt(each, "type") === type);
    const condition = found ? lenientCondition(found, generation) : undefined;
    const result = answer(condition?.staleAt === undefined || current.countsStale ? condition : {});
    current.reads.push({ type, condition, generation, matched: Boolean(result) });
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
