/** Compiles and runs CEL, within the limits on size, time and memory. Load it by `import()`: most runs need no CEL. */

import { type ASTNode, type Environment, EvaluationError } from "@marcbachmann/cel-js";
import type { Fields } from "../../model/fields.ts";
import { InputError, LIMITS, type Mistake } from "../../model/index.ts";
import { clip } from "../../text/phrases.ts";
import type { Runaway } from "../runaways.ts";
import { withinTimeLimit } from "../time-limit.ts";
import { BUDGET_BYTES, isOverBudget, resetBudget } from "./budget.ts";
import { describeCompileError, TOO_DEEP } from "./messages.ts";
import { childrenOf, isDeeperThan } from "./syntax.ts";

export interface CelProgram {
  /** As the checker sees it: `bool`, `string`, or `dyn` if that depends on the data. */
  readonly type: string;
  readonly ast: ASTNode;
  /** Throws if the evaluation fails. The variables are CEL values, as `fromJson` makes them. */
  run(variables: Fields): unknown;
}

/** Each operator of a chain such as `a || b || c` is a level of the tree, and a few frames of the evaluator's stack. */
const MAX_TREE_DEPTH = 1000;

function refuse(mistake: Mistake): never {
  throw new InputError(mistake);
}

/** Throws an `InputError` that has no place; the caller knows it. */
export function compileProgram(environment: Environment, source: string): CelProgram {
  if (Buffer.byteLength(source) > LIMITS.conditionBytes) {
    const message = `the condition is over the limit of ${LIMITS.conditionBytes / 1024} KiB`;
    refuse({ message, hint: "Split it into several." });
  }
  return withinTimeLimit(() => parseAndCheck(environment, source))?.value ?? refuse(TOO_DEEP);
}

/** The same for an expression that has to give true or false. */
export function compilePredicate(environment: Environment, source: string): CelProgram {
  const program = compileProgram(environment, source);
  if (program.type === "bool" || program.type === "dyn") return program;
  return refuse({
    message: `the condition gives ${clip(program.type, 60)}, not bool`,
    hint: "Compare it with something, as in `size(object.status.conditions) > 0`.",
  });
}

/** Compiles with no limit on time, so call it directly only for a source that has compiled before. */
export function parseAndCheck(environment: Environment, source: string): CelProgram {
  try {
    const program = environment.parse(source);
    // Each level takes at least one character, so a short expression cannot be too deep.
    if (source.length > MAX_TREE_DEPTH && isDeeperThan(program.ast, MAX_TREE_DEPTH)) refuse(TOO_DEEP);
    const { type, error } = program.check();
    if (type === undefined) throw error;
    return { type, ast: program.ast, run: program };
  } catch (error) {
    return refuse(describeCompileError(error, source, environment));
  }
}

/** Runs `work`, which may run several programs, and stops it when it has used up its time or memory. */
export function withinCelLimits<T>(work: () => T): T | Runaway {
  const finished = withinTimeLimit(() => {
    resetBudget();
    return work();
  });
  if (isOverBudget()) {
    return { state: "runaway", message: `the condition built over ${BUDGET_BYTES / 1024 / 1024} MiB of values` };
  }
  return finished
    ? finished.value
    : { state: "runaway", message: `the condition ran for over ${LIMITS.evaluationMs / 1000}s` };
}

export function isMissingField(error: unknown): boolean {
  return error instanceof EvaluationError && error.code === "no_such_key";
}

/** The chains of field names that an expression spells out, such as `["status", "phase"]`, in the order written. */
export function fieldPathsIn(node: ASTNode): string[][] {
  const path = pathOf(node);
  return path ? [path] : childrenOf(node).flatMap(fieldPathsIn);
}

function pathOf(node: ASTNode): string[] | undefined {
  if (node.op === "id") return [node.args];
  if (node.op !== "." && node.op !== ".?") return undefined;
  const owner = pathOf(node.args[0]);
  return owner && [...owner, node.args[1]];
}
