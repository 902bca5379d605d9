/** `has`, and the parts of cel-go's optional types that cel-js lacks. */

import {
  type ASTNode,
  TypeError as CheckError,
  Optional,
  type OverlayContext,
  ParseError,
  type RootContext,
  type TypeDeclaration,
} from "@marcbachmann/cel-js";
import { equals } from "./comparison.ts";
import { Duration, Timestamp } from "./time.ts";
import { fail, type Overloads } from "./values.ts";

type Scope = RootContext | OverlayContext;

interface Checker {
  check(node: ASTNode, scope: Scope): TypeDeclaration;
  getType(name: string): TypeDeclaration;
}

/** cel-js declares no type for one. */
interface Macro {
  typeCheck(checker: Checker, macro: Macro, scope: Scope): TypeDeclaration;
  evaluate(evaluator: { run(node: ASTNode, scope: Scope): unknown }, macro: Macro, scope: Scope): unknown;
}

/** cel-js's own takes only a chain of names, and so refuses `has(a[0].b)`. */
function has({ args: [selection] }: { args: [ASTNode] }): Macro {
  if (selection.op !== ".") throw new ParseError("has() needs a field, such as has(object.status)", selection);
  const [operand, field] = selection.args;
  return {
    typeCheck(checker, _, scope) {
      checker.check(selection, scope);
      return checker.getType("bool");
    },
    evaluate(evaluator, _, scope) {
      const value = evaluator.run(operand, scope);
      const owner = value instanceof Optional ? value.orValue(undefined) : value;
      if (Array.isArray(owner)) fail("has() was given a field of a list");
      return owner instanceof Map && owner.has(field);
    },
  };
}

function asOptional(value: unknown): Optional {
  return value instanceof Optional ? value : fail("not an optional");
}

/** `optMap` wraps what its body gives; the body of `optFlatMap` gives an optional itself. */
function optionalMap(wraps: boolean, { receiver, args }: { receiver: ASTNode; args: [ASTNode, ASTNode] }): Macro {
  const [variable, body] = args;
  if (variable.op !== "id") throw new ParseError("the first argument must be a name", variable);
  let valueType: TypeDeclaration;
  return {
    typeCheck(checker, _, scope) {
      const type = checker.check(receiver, scope);
      if (type.kind !== "optional" && type.kind !== "dyn") throw new CheckError("not an optional", receiver);
      valueType = type.valueType ?? type;
      const result = checker.check(body, scope.forkWithVariable(variable.args, valueType));
      return wraps ? checker.getType(`optional<${result.name}>`) : result;
    },
    evaluate(evaluator, _, scope) {
      const optional = asOptional(evaluator.run(receiver, scope));
      if (!optional.hasValue()) return optional;
      const inner = scope.forkWithVariable(variable.args, valueType).setIterValue(optional.value(), evaluator);
      const result = evaluator.run(body, inner);
      return wraps ? Optional.of(result) : asOptional(result);
    },
  };
}

const ZERO_VALUES = [
  ...[null, false, 0n, "", new Uint8Array(), [], new Map()],
  ...[new Duration(0n), new Timestamp(-62_135_596_800_000_000_000n)],
];

function unwrap(list: readonly unknown[]): unknown[] {
  return list.map((item) => asOptional(item).orValue(undefined)).filter((value) => value !== undefined);
}

export const presenceFunctions: Overloads = {
  "has(ast): bool": has,
  "optional.optMap(ast, ast): dyn": optionalMap.bind(null, true),
  "optional.optFlatMap(ast, ast): dyn": optionalMap.bind(null, false),
  "OptionalNamespace.ofNonZeroValue(A): optional<A>": (_: unknown, value: unknown) =>
    ZERO_VALUES.some((zero) => equals(zero, value)) ? Optional.none() : Optional.of(value),
  "OptionalNamespace.unwrap(list<optional<A>>): list<A>": (_: unknown, list: unknown[]) => unwrap(list),
  "list<optional<A>>.unwrapOpt(): list<A>": unwrap,
  "list<A>.first(): optional<A>": (list: unknown[]) => Optional.of(list[0]),
  "list<A>.last(): optional<A>": (list: unknown[]) => Optional.of(list.at(-1)),
};
