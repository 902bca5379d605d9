/** A CEL condition over `object`. Load this by `import()`: most runs have no use for CEL. */

import type { KubeObject } from "../../model/index.ts";
import type { Runaway } from "../runaways.ts";
import { createEnvironment } from "./environment.ts";
import { describeFailure } from "./messages.ts";
import type { CelProgram } from "./program.ts";
import { compilePredicate, withinCelLimits } from "./program.ts";
import { isSecret } from "./secret.ts";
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

const environment = createEnvironment(["object"]);
const conditions = new Map<string, Condition>();

/** Throws an `InputError` that has no place; the caller knows it. */
export function compileCondition(source: string): Condition {
  const condition = conditions.get(source) ?? compile(source);
  conditions.set(source, condition);
  return condition;
}

function compile(source: string): Condition {
  const program = compilePredicate(environment, source);
  return {
    source,
    dynamic: program.type === "dyn",
    evaluate: (object) => withinCelLimits(() => evaluate(program, object)),
    valuesRead: (object) => valuesRead(program.ast, object),
  };
}

function evaluate(program: CelProgram, object: KubeObject): Evaluation {
  try {
    const result: unknown = program.run({ object: fromJson(object) });
    if (typeof result === "boolean") return { state: result ? "true" : "false" };
    return { state: "error", message: "the condition's result is not a bool" };
  } catch (error) {
    return { state: "error", message: describeFailure(error, isSecret(object)) };
  }
}
