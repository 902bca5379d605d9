/** A step of a rule. Its message is written from what it read, so that a rule seldom has to spell one out. */

import { describeCondition, describeStaleCondition } from "../../kube/conditions.ts";
import { isSecret } from "../../kube/secrets.ts";
import { type CelProgram, fieldPathsIn } from "../../lang/cel/program.ts";
import { jsonOf } from "../../lang/cel/values.ts";
import { type Fields, fieldsAt, valueAt } from "../../model/fields.ts";
import type { KubeObject } from "../../model/index.ts";
import type { ConditionRead } from "./language.ts";

const MOST_CONDITIONS = 2;
const MOST_FIELDS = 4;

export const ANSWER_KEYS = ["ready", "excused", "pending", "degraded", "failed"] as const;

export interface RuleStep {
  readonly answer: (typeof ANSWER_KEYS)[number];
  readonly when: CelProgram;
  /** A list or map. The step is tried with `item` bound to each of its values. */
  readonly each?: CelProgram;
  /** Text, and expressions whose values go between it. */
  readonly message: readonly (string | CelProgram)[];
}

/** One evaluation of a step's expression. */
export interface StepAttempt {
  readonly step: RuleStep;
  readonly variables: Fields;
  readonly reads: readonly ConditionRead[];
  readonly isTrue: boolean;
}

function isScalar(value: unknown): boolean {
  return value !== undefined && typeof value !== "object";
}

/** Empty if the expression fails. Nothing is quoted from a Secret. */
export function textOfExpression(program: CelProgram, variables: Fields, object: KubeObject): string {
  try {
    const value = isSecret(object) ? undefined : program.run(variables);
    return isScalar(value) ? String(value).trim() : "";
  } catch {
    return "";
  }
}

export function describeRead({ type, condition, generation }: ConditionRead): string {
  if (!condition) return `there is no ${type} condition yet`;
  return condition.staleAt === undefined ? describeCondition(condition) : describeStaleCondition(condition, generation);
}

/** `status.phase is Failed`, for each plain field of the spec, the status or the item that the step names. */
function describeFields({ step, variables }: StepAttempt, object: KubeObject, namesAbsent: boolean): string[] {
  return fieldPathsIn(step.when.ast).flatMap(([root = "", ...path]) => {
    if (!["status", "spec", "item"].includes(root) || isSecret(object)) return [];
    const value = valueAt(jsonOf(variables[root]), ...path) ?? undefined;
    const name = root === "item" ? path.join(".") : [root, ...path].join(".");
    if (isScalar(value) && value !== "" && name) return `${name} is ${value}`;
    return namesAbsent && root === "status" && (value ?? "") === "" ? `${name} is not set` : [];
  });
}

function distinct(texts: readonly string[], most: number): string[] {
  return [...new Set(texts)].slice(0, most);
}

export function describeMatch(attempt: StepAttempt, object: KubeObject): string {
  const { step, variables, reads } = attempt;
  const own = step.message
    .map((part) => (typeof part === "string" ? part : textOfExpression(part, variables, object)))
    .join("")
    .trim();
  const fields = own ? [] : distinct(describeFields(attempt, object, false), MOST_FIELDS);
  const matched = reads.filter((read) => read.matched);
  // With no call that matched, the step is about a field, or about a condition that is not what it should be.
  const telling = matched.length > 0 ? matched : reads.filter(({ condition }) => !fields[0] && (condition || !own));
  const conditions =
    step.answer === "ready"
      ? matched.map(({ type, condition }) => `${type} is ${condition?.status}`)
      : telling.map(describeRead).reverse();
  const facts = [...distinct(conditions, MOST_CONDITIONS), ...fields].join(", ");
  const fallback = step.answer === "ready" ? "reports no trouble" : `its rule says that it is ${step.answer}`;
  return [own, facts].filter(Boolean).join(": ") || fallback;
}

/** `attempts` are the `ready` steps, none of which was true. An `&&` stops at its first false part, so that is the last read. */
export function describeUnmet(attempts: readonly StepAttempt[], object: KubeObject): string {
  if (Object.keys(fieldsAt(object, "status")).length === 0) return "wanted a status, saw none";
  const conditions = attempts.flatMap(({ reads }) => reads.slice(-1)).map(describeRead);
  const fields = attempts.flatMap((attempt) => describeFields(attempt, object, conditions.length === 0));
  return [...distinct(conditions, MOST_CONDITIONS), ...distinct(fields, MOST_FIELDS)].join(", ") || "not ready yet";
}
