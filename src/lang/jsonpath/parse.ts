/** JSONPath as `kubectl wait` takes it. Its escapes, typed comparisons and slices are unlike those of the RFC. */

import { parseJson, stringAt } from "../../model/fields.ts";
import { InputError, LIMITS } from "../../model/index.ts";
import { clip } from "../../text/phrases.ts";
import { mayReadSecretData } from "../secret-literals.ts";

/** A whole number is a bigint, since kubectl compares it only with other whole numbers. */
type PathLiteral = string | boolean | bigint | number;

export type PathStep =
  | { readonly type: "field"; readonly name: string }
  | { readonly type: "children" | "descendants" }
  | { readonly type: "index"; readonly index: number }
  | { readonly type: "slice"; readonly start: number; readonly end?: number; readonly step: number }
  | { readonly type: "union"; readonly paths: readonly JsonPath[] }
  | { readonly type: "filter"; readonly left: JsonPath; readonly operator?: string; readonly right: JsonPath }
  | { readonly type: "literal"; readonly value: PathLiteral };

export type JsonPath = readonly PathStep[];

const FIELD = String.raw`(?:\\.|[^\s.,[\]$@{}\\])+`;
const QUOTED = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;
const EXAMPLE = `Write it like '{.status.phase}' or '{.status.conditions[?(@.type=="Ready")].status}'.`;

/** Each pattern is tried in turn at the start of what is left. Its first group goes to the function. */
const STEPS: readonly (readonly [RegExp, (text: string) => JsonPath])[] = [
  [/^[ @$]/, () => []],
  [
    new RegExp(String.raw`^\.\.(?!\.\.)((?=\w)${FIELD})?`),
    (name) => [{ type: "descendants" }, ...(name ? fieldStep(name) : [])],
  ],
  [new RegExp(String.raw`^\.(${FIELD})`), fieldStep],
  [new RegExp(String.raw`^\[\?\(((?:${QUOTED}|[^"')])+)\)\]`), filterStep],
  [/^\[(?!\?)([^\]]*)\]/, bracketStep],
];

function refuse(problem: string, hint = EXAMPLE): never {
  throw new InputError({ message: `the JSONPath is not valid: ${problem}`, hint });
}

function fieldStep(name: string): JsonPath {
  return [name === "*" ? { type: "children" } : { type: "field", name: name.replaceAll("\\", "") }];
}

function bracketStep(text: string): JsonPath {
  if (text.includes(",")) return [{ type: "union", paths: text.split(",").map((part) => bracketStep(part.trim())) }];
  const [, key] = /^'([^']*)'$/.exec(text) ?? [];
  if (key !== undefined) return stepsOf(`.${key}`);
  if (/^(-?\d+)?$/.test(text)) return [{ type: "index", index: Number(text) }];
  const [, start, end, step = "1"] =
    /^(-?\d+)?:(-?\d+)?(?::(0*[1-9]\d*)?)?$/.exec(text === "*" ? ":" : text) ??
    refuse(`[${clip(text, 40)}] is no index, slice or key`, "Write [0], [-1], [1:3], [*] or ['key'].");
  return [{ type: "slice", start: Number(start ?? 0), end: end ? Number(end) : undefined, step: Number(step) }];
}

function filterStep(text: string): JsonPath {
  const [, left = text, operator, right] = /^([^!<>=]+)([!<>=]+)(.+)$/.exec(text) ?? [];
  if (operator && !["==", "<", ">"].includes(operator))
    refuse(`${operator} is no operator`, "Compare with ==, < or >.");
  return [{ type: "filter", left: operandOf(left), operator, right: right ? operandOf(right) : [] }];
}

function operandOf(written: string): JsonPath {
  const text = written.trim();
  if (/&&|\|\|/.test(text.replace(new RegExp(QUOTED, "g"), "")))
    refuse("a filter holds only one comparison", "Use --for-cel for && and ||.");
  if (/^[@$.[]/.test(text)) return stepsOf(text);
  return [{ type: "literal", value: literalOf(text) }];
}

function literalOf(text: string): PathLiteral {
  if (text === "true" || text === "false") return text === "true";
  if (/^[-+]?\d+$/.test(text)) return BigInt(text);
  if (/^[-+]?\d+\.\d*$/.test(text)) return Number(text);
  if (!new RegExp(`^(?:${QUOTED})$`).test(text)) {
    const hint = "Text in a filter needs quotes. Put the whole path in single quotes, so that the shell keeps them.";
    refuse(`cannot compare with ${clip(text, 40)}`, hint);
  }
  const asJson = text.slice(1, -1).replace(/\\.|"/g, (found) => ({ "\\'": "'", '"': '\\"' })[found] ?? found);
  return (
    stringAt(parseJson(`"${asJson}"`)) ??
    refuse(`${clip(text, 40)} has an unknown escape`, "Write a backslash as \\\\.")
  );
}

function stepsOf(text: string): JsonPath {
  const steps: PathStep[] = [];
  for (let rest = text; rest !== ""; ) {
    const [pattern, read] = STEPS.find(([each]) => each.test(rest)) ?? refuse(`cannot read ${clip(rest, 40)}`);
    const [whole = "", inner = ""] = pattern.exec(rest) ?? [];
    steps.push(...read(inner));
    rest = rest.slice(whole.length);
  }
  return steps;
}

/** The braces and the first dot may be left out. Throws an `InputError` that has no place; the caller knows it. */
export function parseJsonPath(text: string): JsonPath {
  if (text.length > LIMITS.conditionBytes) refuse(`it is over the limit of ${LIMITS.conditionBytes / 1024} KiB`);
  const [, braced, bare] = /^\{\.?([^{}]+)\}$|^\.?([^{}]+)$/.exec(text) ?? [];
  const path = braced ?? bare ?? refuse("it must be one path, in one pair of braces or none");
  if (/^[$[]/.test(path))
    refuse(`it starts with ${path[0]}, and would never match`, "Start with a field: {.status.phase}.");
  try {
    return stepsOf(`.${path}`);
  } catch (error) {
    if (!(error instanceof InputError && mayReadSecretData(path))) throw error;
    return refuse("the mistake is not quoted, since it may hold a Secret's value", error.mistakes[0]?.hint);
  }
}
