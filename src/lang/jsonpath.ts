/** JSONPath as `kubectl wait` takes it. Its escapes, typed comparisons and slices are unlike those of the RFC. */

import { isFields, parseJson, stringAt, valueAt } from "../model/fields.ts";
import { InputError, LIMITS } from "../model/index.ts";
import { clip } from "../text/phrases.ts";
import { mayReadSecretData } from "./secret-literals.ts";

/** Gives what one part of a path finds in a value. */
type Step = (value: unknown) => readonly unknown[];

export type JsonPath = readonly Step[];

/** The path does not fit the shape of the data. Its message holds none of the data. */
export class JsonPathError extends Error {}

const FIELD = String.raw`(?:\\.|[^\s.,[\]$@{}\\])+`;
const QUOTED = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;
const EXAMPLE = `Write it like '{.status.phase}' or '{.status.conditions[?(@.type=="Ready")].status}'.`;

/** Each pattern is tried in turn at the start of what is left. Its first group goes to the function. */
const STEPS: readonly (readonly [RegExp, (text: string) => JsonPath])[] = [
  [/^[ @$]/, () => []],
  [new RegExp(String.raw`^\.\.(?!\.\.)((?=\w)${FIELD})?`), (name) => [descendantsOf, ...(name ? [field(name)] : [])]],
  [new RegExp(String.raw`^\.(${FIELD})`), (name) => [field(name)]],
  [new RegExp(String.raw`^\[\?\(((?:${QUOTED}|[^"')])+)\)\]`), (text) => [filter(text)]],
  [/^\[(?!\?)([^\]]*)\]/, (text) => [bracket(text)]],
];

function refuse(problem: string, hint = EXAMPLE): never {
  throw new InputError({ message: `the JSONPath is not valid: ${problem}`, hint });
}

function membersOf(value: unknown): unknown[] {
  return isFields(value) || Array.isArray(value) ? Object.values(value) : [];
}

/** The value and all the maps and lists in it. */
function descendantsOf(value: unknown): unknown[] {
  const found = [value];
  // The list grows while it is walked.
  for (const each of found) for (const member of membersOf(each)) found.push(member);
  return found.filter((each) => membersOf(each).length > 0);
}

function asList(value: unknown): readonly unknown[] {
  if (Array.isArray(value) || value === null) return value ?? [];
  throw new JsonPathError("it indexes or filters something that is not a list");
}

function field(written: string): Step {
  const name = written.replaceAll("\\", "");
  return written === "*" ? membersOf : (value) => [valueAt(value, name)].filter((found) => found !== undefined);
}

function bracket(text: string): Step {
  if (text.includes(",")) {
    const parts = text.split(",").map((part) => bracket(part.trim()));
    return (value) => parts.flatMap((part) => part(value));
  }
  const [, key] = /^'([^']*)'$/.exec(text) ?? [];
  if (key !== undefined) {
    const path = stepsOf(`.${key}`);
    return (value) => findAll(value, path);
  }
  if (/^(-?\d+)?$/.test(text)) return (value) => [asList(value).at(Number(text))].filter((item) => item !== undefined);
  const [, from, to, stride = "1"] =
    /^(-?\d+)?:(-?\d+)?(?::(0*[1-9]\d*)?)?$/.exec(text === "*" ? ":" : text) ??
    refuse(`[${clip(text, 40)}] is no index, slice or key`, "Write [0], [-1], [1:3], [*] or ['key'].");
  return (value) => {
    const list = asList(value);
    const [start, end] = [Number(from ?? 0), Number(to ?? list.length)];
    const isInRange = Math.max(Math.abs(start), Math.abs(end)) <= list.length;
    return isInRange ? list.slice(start, end).filter((_, index) => index % Number(stride) === 0) : [];
  };
}

function filter(text: string): Step {
  const [, before = text, operator, after = ""] = /^([^!<>=]+)([!<>=]+)(.+)$/.exec(text) ?? [];
  if (operator && !["==", "<", ">"].includes(operator))
    refuse(`${operator} is no operator`, "Compare with ==, < or >.");
  const left = operand(before);
  if (!operator) return (value) => asList(value).filter((item) => left(item).length > 0);
  const right = operand(after);
  return (value) => asList(value).filter((item) => compares(sole(left(item)), operator, sole(right(item))));
}

function sole(values: readonly unknown[]): unknown {
  if (values.length > 1) throw new JsonPathError("its filter compares several values at once");
  return values[0];
}

function compares(left: unknown, operator: string, right: unknown): boolean {
  if (left === undefined || right === undefined) return false;
  if (left === null || right === null || typeof left === "object" || typeof left !== typeof right)
    throw new JsonPathError("its filter compares values of different types");
  if (operator === "==") return left === right;
  if (typeof left === "boolean") throw new JsonPathError("its filter puts true and false in order");
  return operator === "<" ? left < right : left > right;
}

/** It gives a whole number as a bigint, since kubectl compares one only with other whole numbers. */
function operand(written: string): Step {
  const text = written.trim();
  if (/&&|\|\|/.test(text.replace(new RegExp(QUOTED, "g"), "")))
    refuse("a filter holds only one comparison", "Use --for-cel for && and ||.");
  if (/^[@$.[]/.test(text)) {
    const path = stepsOf(text);
    return (item) => findAll(item, path).map((found) => (Number.isInteger(found) ? BigInt(Number(found)) : found));
  }
  const literal = literalOf(text);
  return () => [literal];
}

function literalOf(text: string): string | boolean | bigint | number {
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
  const steps: Step[] = [];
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

/** A missing key gives no result. So does an index past the end, since the list may grow; kubectl stops there. */
export function findAll(root: unknown, path: JsonPath): readonly unknown[] {
  return path.reduce<readonly unknown[]>((values, step) => values.flatMap((value) => step(value)), [root]);
}
