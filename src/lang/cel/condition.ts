/** A CEL condition over `object` or `response`. Load this by `import()`: most runs have no use for CEL. */

import type { Environment } from "@marcbachmann/cel-js";
import { MILLISECOND } from "../../input/duration.ts";
import { isSecret } from "../../kube/secrets.ts";
import { type Fields, textAt } from "../../model/fields.ts";
import { InputError } from "../../model/index.ts";
import { suggest } from "../../text/suggest.ts";
import type { Runaway } from "../runaways.ts";
import { createEnvironment } from "./environment.ts";
import { absentKeyIn, describeFailure } from "./messages.ts";
import { type CelProgram, compilePredicate, parseAndCheck, withinCelLimits } from "./program.ts";
import { Duration, TIMESTAMP, Timestamp } from "./time.ts";
import { fromJson } from "./values.ts";
import { fieldMeant, fieldsRead, valuesRead } from "./values-read.ts";

export interface Condition {
  readonly source: string;
  /** The result's type is known only at run time. Tazuna refuses such a condition unless it ends in `== true`. */
  readonly dynamic: boolean;
  readonly readsNow: boolean;
  /** The names that it reads from `vars`, other than as optionals. */
  readonly variableNames: readonly string[];
  evaluate(subject: Fields, inputs?: ConditionInputs): ConditionResult;
  /** The values that the condition reads, as lines such as `object.spec.replicas = 3` and `object.status is absent`. */
  valuesRead(subject: Fields): string[];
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

export type ConditionResult = { readonly state: "true" | "false" } | Failure | Runaway;

/** A compiled condition takes over a hundred times the memory of its text, so only this much text is kept compiled. */
const MOST_COMPILED_CHARACTERS = 512 * 1024;

/** The variable that a condition is about. */
type Variable = "object" | "response";

const RESPONSE_FIELDS = ["status", "headers", "body", "json", "duration"];

const environments: Partial<Record<Variable, Environment>> = {};
const compiled = { programs: new Map<string, CelProgram>(), characters: 0 };

function programOf(source: string, variable: Variable, compile = parseAndCheck): CelProgram {
  const id = `${variable} ${source}`;
  const kept = compiled.programs.get(id);
  if (kept) return kept;
  if (compiled.characters + source.length > MOST_COMPILED_CHARACTERS) {
    compiled.programs.clear();
    compiled.characters = 0;
  }
  environments[variable] ??= createEnvironment([variable])
    .registerVariable("vars", "map<string, string>")
    .registerVariable("now", TIMESTAMP);
  const program = compile(environments[variable], source);
  compiled.programs.set(id, program);
  compiled.characters += source.length;
  return program;
}

/** Throws an `InputError` that has no place; the caller knows it. */
export function compileCondition(source: string, variable: Variable = "object"): Condition {
  const { type, ast } = programOf(source, variable, compilePredicate);
  const stray = [...fieldsRead(ast, "response").named.keys()].map(String).find((key) => !RESPONSE_FIELDS.includes(key));
  if (variable === "response" && stray !== undefined)
    throw new InputError({ message: `response has no field "${stray}"`, hint: suggest(stray, RESPONSE_FIELDS) });
  return {
    source,
    dynamic: type === "dyn",
    readsNow: fieldsRead(ast, "now").isRequired ?? false,
    variableNames: [...fieldsRead(ast, "vars").named].flatMap(([name, { isRequired }]) =>
      isRequired ? `${name}` : [],
    ),
    evaluate(subject, inputs = {}) {
      const program = programOf(source, variable);
      return withinCelLimits(() => evaluate(program, variable, subject, inputs));
    },
    valuesRead: (subject) => valuesRead(programOf(source, variable).ast, variable, subject),
    fieldMeant: (...args) => fieldMeant(programOf(source, variable).ast, ...args),
  };
}

/** JSON has no durations, so a response has its own as text: `12ms`. */
function responseValue(response: Fields): unknown {
  const duration = new Duration(BigInt(Number.parseInt(textAt(response, "duration"), 10)) * MILLISECOND);
  return (fromJson(response) as Map<string, unknown>).set("duration", duration);
}

function evaluate(
  program: CelProgram,
  variable: Variable,
  subject: Fields,
  { variables, now }: ConditionInputs,
): ConditionResult {
  try {
    const result: unknown = program.run({
      [variable]: variable === "response" ? responseValue(subject) : fromJson(subject),
      vars: variables ?? new Map(),
      now: now === undefined ? undefined : new Timestamp(BigInt(Math.floor(now)) * MILLISECOND),
    });
    if (typeof result === "boolean") return { state: result ? "true" : "false" };
    return { state: "error", message: "the condition's result is not a bool" };
  } catch (error) {
    return { state: "error", message: describeFailure(error, isSecret(subject)), absentKey: absentKeyIn(error) };
  }
}
