/** A CEL condition over `object`. Load this by `import()`: most runs have no use for CEL. */

import { MILLISECOND } from "../../input/duration.ts";
import { isSecret } from "../../kube/secrets.ts";
import type { KubeObject } from "../../model/index.ts";
import type { Runaway } from "../runaways.ts";
import { createEnvironment } from "./environment.ts";
import { absentKeyIn, describeFailure } from "./messages.ts";
import { type CelProgram, compilePredicate, parseAndCheck, withinCelLimits } from "./program.ts";
import { TIMESTAMP, Timestamp } from "./time.ts";
import { fromJson } from "./values.ts";
import { fieldMeant, fieldsRead, valuesRead } from "./values-read.ts";

export interface Condition {
  readonly source: string;
  /** The result's type is known only at run time. Tazuna refuses such a condition unless it ends in `== true`. */
  readonly dynamic: boolean;
  readonly readsNow: boolean;
  /** The names that it reads from `vars`, other than as optionals. */
  readonly variableNames: readonly string[];
  evaluate(object: KubeObject, inputs?: ConditionInputs): Evaluation;
  /** The values that the condition reads, as lines such as `object.spec.replicas = 3` and `object.status is absent`. */
  valuesRead(object: KubeObject): string[];
  /** The field of the OpenAPI schema that the condition probably means by `key`, where the schema lacks `key`. */
  fieldMeant(key: string, schema: unknown, components: unknown): string | undefined;
}

interface ConditionInputs {
  readonly variables?: ReadonlyMap<string, string>;
  /** In milliseconds since 1970. */
  readonly now?: number;
}

/** An error that may go away when the object changes, such as a missing key or a result that is not a bool. */
export interface Failure {
  readonly state: "error";
  readonly message: string;
  readonly absentKey?: string;
}

type Evaluation = { readonly state: "true" | "false" } | Failure | Runaway;

/** A compiled condition takes over a hundred times the memory of its text, so only this much text is kept compiled. */
const MOST_COMPILED_CHARACTERS = 512 * 1024;

const environment = createEnvironment(["object"])
  .registerVariable("vars", "map<string, string>")
  .registerVariable("now", TIMESTAMP);
const compiled = { programs: new Map<string, CelProgram>(), characters: 0 };

function programOf(source: string, compile = parseAndCheck): CelProgram {
  const kept = compiled.programs.get(source);
  if (kept) return kept;
  if (compiled.characters + source.length > MOST_COMPILED_CHARACTERS) {
    compiled.programs.clear();
    compiled.characters = 0;
  }
  const program = compile(environment, source);
  compiled.programs.set(source, program);
  compiled.characters += source.length;
  return program;
}

/** Throws an `InputError` that has no place; the caller knows it. */
export function compileCondition(source: string): Condition {
  const { type, ast } = programOf(source, compilePredicate);
  return {
    source,
    dynamic: type === "dyn",
    readsNow: fieldsRead(ast, "now").isRequired ?? false,
    variableNames: [...fieldsRead(ast, "vars").named].flatMap(([name, { isRequired }]) =>
      isRequired ? `${name}` : [],
    ),
    evaluate(object, inputs = {}) {
      const program = programOf(source);
      return withinCelLimits(() => evaluate(program, object, inputs));
    },
    valuesRead: (object) => valuesRead(programOf(source).ast, object),
    fieldMeant: (...args) => fieldMeant(programOf(source).ast, ...args),
  };
}

function evaluate(program: CelProgram, object: KubeObject, { variables, now }: ConditionInputs): Evaluation {
  try {
    const result: unknown = program.run({
      object: fromJson(object),
      vars: variables ?? new Map(),
      now: now === undefined ? undefined : new Timestamp(BigInt(Math.floor(now)) * MILLISECOND),
    });
    if (typeof result === "boolean") return { state: result ? "true" : "false" };
    return { state: "error", message: "the condition's result is not a bool" };
  } catch (error) {
    return { state: "error", message: describeFailure(error, isSecret(object)), absentKey: absentKeyIn(error) };
  }
}
