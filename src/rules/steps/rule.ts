/** Evaluates a rule in the catalog's format: the first step that is true gives the answer, and with none it is pending. */

import { isSecret } from "../../kube/secrets.ts";
import { resetBudget } from "../../lang/cel/budget.ts";
import { describeFailure } from "../../lang/cel/messages.ts";
import { type CelProgram, isMissingField } from "../../lang/cel/program.ts";
import { fromJson } from "../../lang/cel/values.ts";
import { type Fields, fieldsAt } from "../../model/fields.ts";
import type { Kind, KubeObject, Reason, Status } from "../../model/index.ts";
import { degraded, excused, failed, passed, pending, withDetail } from "../../model/index.ts";
import type { Answer } from "../definitions.ts";
import { unlessStale } from "../status.ts";
import { recordReads } from "./language.ts";
import type { RuleStep, StepAttempt } from "./step.ts";
import { describeMatch, describeRead, describeUnmet, textOfExpression } from "./step.ts";

const ANSWERS = { ready: passed, excused, pending, degraded, failed } as const;

export interface StepRule {
  readonly steps: readonly RuleStep[];
  /** Where the controller explains itself, such as `status.message`. */
  readonly detail?: CelProgram;
  /** What is worth saying whatever the answer is, such as that the object is suspended. */
  readonly note?: CelProgram;
  readonly finishes: boolean;
  readonly ignoreGeneration: boolean;
  readonly settlingSeconds?: CelProgram;
  readonly owns?: readonly Kind[];
}

/** Undefined if the expression reads a field that is missing. Any other error is thrown. */
function valueIfPresent(program: CelProgram, variables: Fields): unknown {
  try {
    return program.run(variables);
  } catch (error) {
    if (isMissingField(error)) return undefined;
    throw error;
  }
}

function bindingsFor({ each }: RuleStep, variables: Fields): Fields[] {
  if (!each) return [variables];
  const items = valueIfPresent(each, variables) ?? [];
  if (items instanceof Map) return [...items.keys()].map((key) => ({ ...variables, item: items.get(key) }));
  if (Array.isArray(items)) return items.map((item: unknown) => ({ ...variables, item }));
  throw new Error("`each` gives neither a list nor a map");
}

function tryStep(step: RuleStep, variables: Fields, countsStale = false): StepAttempt {
  const reads = recordReads(countsStale);
  const isTrue = valueIfPresent(step.when, variables) ?? false;
  if (typeof isTrue !== "boolean") throw new Error(`the step for ${step.answer} gives neither true nor false`);
  return { step, variables, reads, isTrue };
}

/** A sign of work or trouble that is about an older generation holds the object back until the controller withdraws it. */
function heldByStaleCondition(attempts: readonly StepAttempt[]): Status | undefined {
  for (const { step, variables, reads } of attempts) {
    const stale = reads.find(({ condition }) => condition?.staleAt !== undefined);
    if (stale && step.answer !== "ready" && step.answer !== "excused" && tryStep(step, variables, true).isTrue)
      return pending(describeRead(stale));
  }
  return undefined;
}

function firstAnswer({ steps }: StepRule, object: KubeObject, variables: Fields): Status {
  const untrue: StepAttempt[] = [];
  for (const step of steps) {
    for (const bound of bindingsFor(step, variables)) {
      const attempt = tryStep(step, bound);
      if (attempt.isTrue) {
        const answer = ANSWERS[step.answer](describeMatch(attempt, object));
        return (answer.state === "passed" && heldByStaleCondition(untrue)) || answer;
      }
      untrue.push(attempt);
    }
  }
  const unmet = untrue.filter(({ step }) => step.answer === "ready");
  return pending(describeUnmet(unmet, object));
}

export function evaluateRule(rule: StepRule, object: KubeObject): Answer {
  const { metadata, spec, status } = object;
  const variables = Object.fromEntries(
    Object.entries({ object, metadata, spec, status }).map(([name, value]) => [name, fromJson(value ?? {}, true)]),
  );
  resetBudget();
  try {
    const answer = firstAnswer(rule, object, variables);
    const explained =
      answer.state === "passed"
        ? { ...answer, reason: reasonForPass(rule, object) }
        : withDetail(answer, rule.detail && textOfExpression(rule.detail, variables, object));
    const result = rule.ignoreGeneration ? explained : unlessStale(object, explained);
    const note = rule.note && textOfExpression(rule.note, variables, object);
    const message = note ? `${result.message}; ${note}` : result.message;
    const seconds = rule.settlingSeconds && Number(rule.settlingSeconds.run(variables));
    if (Number.isNaN(seconds)) throw new Error("`settlingSeconds` does not give a number");
    return { ...result, message, owns: rule.owns, settling: { ignoreGeneration: rule.ignoreGeneration, seconds } };
  } catch (error) {
    return pending(`the rule cannot be evaluated: ${describeFailure(error, isSecret(object))}`);
  }
}

function reasonForPass({ finishes }: StepRule, { status }: KubeObject): Reason | undefined {
  if (finishes) return "Finished";
  // A rule that passes an object with no status is for a kind that has one only to report trouble.
  return Object.keys(fieldsAt(status)).length === 0 ? "NoStatus" : undefined;
}
