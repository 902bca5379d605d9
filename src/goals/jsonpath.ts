/** `--for=jsonpath=EXPR[=VALUE]`, as `kubectl wait` reads and judges it. */

import { HIDDEN_TEXT, isSecret, withoutSecretData } from "../kube/secrets.ts";
import type { JsonPath } from "../lang/jsonpath.ts";
import { findAll, JsonPathError, parseJsonPath } from "../lang/jsonpath.ts";
import { mayReadSecretData, withoutJsonPathLiterals } from "../lang/secret-literals.ts";
import { InputError, type KubeObject, pending, type Status } from "../model/index.ts";
import { clip } from "../text/phrases.ts";
import { type Goal, goalMet } from "./goal.ts";

/** An `=` that is not half of an `==`, counting from the left. */
const SEPARATOR = /(?<=(?:^|[^=])(?:==)*)=(?!=)/;

/** A scalar as Go's `%v` prints it. */
function printed(value: unknown): string {
  if (value === null) return "<nil>";
  if (typeof value !== "number" || value === 0 || Math.abs(value) >= 1e-4) return String(value).trim();
  return value.toExponential().replace(/e-(\d)$/, "e-0$1");
}

function soleResult(object: unknown, path: JsonPath, hasValue: boolean): unknown {
  const results = findAll(object, path);
  if (results.length > 1) throw new JsonPathError(`it gives ${results.length} results, and must give one`);
  const [result] = results;
  if (hasValue && result !== null && typeof result === "object")
    throw new JsonPathError("it gives a map or a list, which cannot be compared with a value");
  return result;
}

function splitValue(text: string): { expression: string; value?: string } {
  const [expression = "", quoted, ...more] = text.split(SEPARATOR);
  if (more.length > 0 || (quoted !== undefined && /\[\?\([^\]]*$/.test(expression))) {
    const hint = "A filter compares with ==, < or >. For !=, <=, >= or a value with an = in it, use --for-cel.";
    throw new InputError({ message: "a single = can stand only between the JSONPath and its value", hint });
  }
  const value = quoted?.replace(/^['"]+|['"]+$/g, "");
  if (value !== "") return { expression, value: value?.trim() };
  throw new InputError({ message: "the value after the JSONPath is empty", hint: "Give one, or leave out the =." });
}

export function jsonPathGoal(text: string): Goal {
  const { expression, value } = splitValue(text);
  const path = parseJsonPath(expression);
  const pathFor = (secret: boolean): string => (secret ? withoutJsonPathLiterals(expression) : expression);
  const wanted = (secret: boolean, hidesValue: boolean): string => {
    const shown = hidesValue ? HIDDEN_TEXT : JSON.stringify(value);
    return `${pathFor(secret)} is ${value === undefined ? "set" : shown}`;
  };

  const judge = (object: KubeObject): Status => {
    const result = soleResult(object, path, value !== undefined);
    const hides = isSecret(object) && (result === undefined || findAll(withoutSecretData(object), path)[0] !== result);
    const said = wanted(isSecret(object), hides);
    if (result === undefined) return pending(`wanted ${said}; saw no result`);
    if (value === undefined || printed(result) === value) return goalMet(said, object);
    return pending(`wanted ${said}; saw ${hides ? HIDDEN_TEXT : JSON.stringify(clip(printed(result), 100))}`);
  };
  return {
    description: wanted(mayReadSecretData(expression), mayReadSecretData(expression)),
    ruleFor: () => "jsonpath",
    judge(_, { object }) {
      try {
        return judge(object);
      } catch (error) {
        if (!(error instanceof JsonPathError)) throw error;
        return { state: "error", message: `${pathFor(isSecret(object))} does not fit the object: ${error.message}` };
      }
    },
  };
}
