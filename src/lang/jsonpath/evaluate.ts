import { isFields, valueAt } from "../../model/fields.ts";
import type { JsonPath, PathStep } from "./parse.ts";

/** The path does not fit the shape of the data. Its message holds none of the data. */
export class JsonPathError extends Error {}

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

function operandIn(item: unknown, path: JsonPath): unknown {
  const [value, ...more] = findAll(item, path);
  if (more.length > 0) throw new JsonPathError("its filter compares several values at once");
  const isFromData = path[0]?.type !== "literal";
  return isFromData && typeof value === "number" && Number.isInteger(value) ? BigInt(value) : value;
}

function compares(left: unknown, operator: string, right: unknown): boolean {
  if (left === undefined || right === undefined) return false;
  if (left === null || right === null || typeof left === "object" || typeof left !== typeof right)
    throw new JsonPathError("its filter compares values of different types");
  if (operator === "==") return left === right;
  if (typeof left === "boolean") throw new JsonPathError("its filter puts true and false in order");
  return operator === "<" ? left < right : left > right;
}

function take(value: unknown, step: PathStep): readonly unknown[] {
  switch (step.type) {
    case "literal":
      return [step.value];
    case "field":
      return [valueAt(value, step.name)].filter((found) => found !== undefined);
    case "children":
      return membersOf(value);
    case "descendants":
      return descendantsOf(value);
    case "union":
      return step.paths.flatMap((path) => findAll(value, path));
    case "index":
      return [asList(value).at(step.index)].filter((found) => found !== undefined);
    case "slice": {
      const list = asList(value);
      const isInRange = Math.max(Math.abs(step.start), Math.abs(step.end ?? 0)) <= list.length;
      return isInRange ? list.slice(step.start, step.end).filter((_, index) => index % step.step === 0) : [];
    }
    case "filter": {
      const { left, operator, right } = step;
      return asList(value).filter((item) =>
        operator ? compares(operandIn(item, left), operator, operandIn(item, right)) : findAll(item, left).length > 0,
      );
    }
  }
}

/** A missing key gives no result. So does an index past the end, since the list may grow; kubectl stops there. */
export function findAll(root: unknown, path: JsonPath): readonly unknown[] {
  return path.reduce<readonly unknown[]>((values, step) => values.flatMap((value) => take(value, step)), [root]);
}
