/** A CEL condition over `object`. Load this by `import()`: most runs have no use for CEL. */

import type { ParseResult } from "@marcbachmann/cel-js";
import { InputError, type KubeObject, LIMITS, type Mistake } from "../../model/index.ts";
import { clip } from "../../text/clip.ts";
import type { Runaway } from "../runaways.ts";
import { withinTimeLimit } from "../time-limit.ts";
import { BUDGET_BYTES, isOverBudget, resetBudget } from "./budget.ts";
import { createEnvironment } from "./environment.ts";
import { describeCompileError, describeFailure, TOO_DEEP } from "./messages.ts";
import { isSecret } from "./secret.ts";
import { isDeeperThan } from "./syntax.ts";
import { fromJson } from "./values.ts";
import { valuesRead } from "./values-read.ts";

export interface Condition {
  readonly source: string;
  /** The result's type is known only at run time. Tazuna refuses such a condition unless it ends in `== true`. */
  readonly dynamic: boolean;
  evaluate(object: KubeObject): Evaluation;
  /** The values that the condition reads, as lines such as `object.spec.replicas = 3` and `object.status is absent`. */
  valuesRead(object: KubeObject): string[];
}

type Evaluation =
  | { readonly state: "true" }
  | { readonly state: "false" }
  /** An error that may go away when the object changes, such as a missing key or a result that is not a bool. */
  | { readonly state: "error"; readonly message: string }
  | Runaway;

/** Each operator of a chain such as `a || b || c` is a level of the tree, and a few frames of the evaluator's stack. */
const MAX_TREE_DEPTH = 1000;

const environment = createEnvironment().registerVariable("object", "dyn");
const conditions = new Map<string, Condition>();

/** Throws an `InputError` that has no place; the caller knows it. */
export function compileCondition(source: string): Condition {
  const condition = conditions.get(source) ?? compile(source);
  conditions.set(source, condition);
  return condition;
}

function compile(source: string): Condition {
  if (Buffer.byteLength(source) > LIMITS.conditionBytes) {
    refuse({
      message: `the condition is over the limit of ${LIMITS.conditionBytes / 1024} KiB`,
      hint: "Split it into several.",
    });
  }
  const { program, type } = withinTimeLimit(() => parseAndCheck(source))?.value ?? refuse(TOO_DEEP);
  if (type !== "bool" && type !== "dyn") {
    refuse({
      message: `the condition gives ${clip(type, 60)}, not bool`,
      hint: "Compare it with something, as in `size(object.status.conditions) > 0`.",
    });
  }
  return {
    source,
    dynamic: type === "dyn",
    evaluate: (object) => evaluate(program, object),
    valuesRead: (object) => valuesRead(program.ast, object),
  };
}

function refuse(mistake: Mistake): never {
  throw new InputError(mistake);
}

function parseAndCheck(source: string): { program: ParseResult; type: string } {
  try {
    const program = environment.parse(source);
    // Each level takes a character at least, so most conditions need no walk.
    if (source.length > MAX_TREE_DEPTH && isDeeperThan(program.ast, MAX_TREE_DEPTH)) refuse(TOO_DEEP);
    const { type, error } = program.check();
    if (type === undefined) throw error;
    return { program, type };
  } catch (error) {
    return refuse(
      describeCompileError(error, source, () => environment.getDefinitions().functions.map(({ name }) => name)),
    );
  }
}

function evaluate(program: ParseResult, object: KubeObject): Evaluation {
  resetBudget();
  const finished = withinTimeLimit(() => attempt(program, object));
  if (isOverBudget()) {
    return { state: "runaway", message: `the condition built over ${BUDGET_BYTES / 1024 / 1024} MiB of values` };
  }
  return finished?.value ?? { state: "runaway", message: `the condition ran for over ${LIMITS.evaluationMs / 1000}s` };
}

function attempt(program: ParseResult, object: KubeObject): Evaluation {
  try {
    const result: unknown = program({ object: fromJson(object) });
    if (typeof result === "boolean") return { state: result ? "true" : "false" };
    return { state: "error", message: "the condition's result is not a bool" };
  } catch (error) {
    return { state: "error", message: describeFailure(error, isSecret(object)) };
  }
}
