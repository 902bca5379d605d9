import { parseJson, stringAt } from "../../model/fields.ts";
import { LIMITS } from "../../model/index.ts";

/** Undefined is a value that cannot be worked out here. */
type Value = string | boolean | undefined;

/** What a template can read: `-e` and `--var`. */
export interface TemplateData {
  readonly environment: string;
  readonly variables: ReadonlyMap<string, string>;
}

/** NAME, for the token `.Vars.NAME`. */
export function variableIn(token: string): string | undefined {
  return /^\$?\.Vars\.(\w+)$/.exec(token)?.[1];
}

/** The value of an action's tokens, where they keep to `.Environment`, `.Vars`, literals and `eq ne and or not`. */
export function evaluate(tokens: readonly string[], { environment, variables }: TemplateData): Value {
  let next = 0;

  function pipeline(depth: number): Value {
    let value = command(depth, []);
    while (tokens[next] === "|") {
      next++;
      value = command(depth, [value]);
    }
    return value;
  }

  function command(depth: number, piped: readonly Value[]): Value {
    const call = FUNCTIONS.get(tokens[next] ?? "");
    if (call) next++;
    const values: Value[] = [];
    while (next < tokens.length && tokens[next] !== "|" && tokens[next] !== ")") values.push(operand(depth));
    if (call) return call([...values, ...piped]);
    return values.length === 1 && piped.length === 0 ? values[0] : undefined;
  }

  function operand(depth: number): Value {
    const token = tokens[next++] ?? "";
    if (token === ".Environment" || token === "$.Environment") return environment;
    const variable = variableIn(token);
    if (variable !== undefined) return variables.get(variable);
    if (token !== "(") return literal(token);
    if (depth === LIMITS.nesting) return undefined;
    const value = pipeline(depth + 1);
    next++;
    return value;
  }

  const value = pipeline(0);
  // Unbalanced parentheses stop short of the end, or step past it.
  return next === tokens.length ? value : undefined;
}

function literal(token: string): Value {
  if (token === "true" || token === "false") return token === "true";
  if (token.startsWith("`")) return token.slice(1, -1);
  // An escape that only Go has gives no value.
  return stringAt(parseJson(token));
}

function equalsAny([first, ...others]: readonly Value[]): boolean | undefined {
  if (first === undefined || others.length === 0) return undefined;
  if (others.some((other) => typeof other !== typeof first)) return undefined;
  return others.includes(first);
}

function not(value: Value): Value {
  return value === undefined ? undefined : !value;
}

/** `and` and `or` give the first argument that decides, or else the last; what follows it does not matter. */
function firstThatIs(truth: boolean, values: readonly Value[]): Value {
  return values.at(values.findIndex((value) => value === undefined || Boolean(value) === truth));
}

const FUNCTIONS = new Map<string, (values: readonly Value[]) => Value>([
  ["eq", equalsAny],
  ["ne", (values) => (values.length === 2 ? not(equalsAny(values)) : undefined)],
  ["not", (values) => (values.length === 1 ? not(values[0]) : undefined)],
  ["and", (values) => firstThatIs(false, values)],
  ["or", (values) => firstThatIs(true, values)],
]);
