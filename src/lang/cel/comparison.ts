/** Equality and order, across number types and at any depth. */

import { Optional } from "@marcbachmann/cel-js";
import { Quantity, SemVer } from "./kubernetes.ts";
import { DURATION, Duration, TIMESTAMP, Timestamp } from "./time.ts";
import { fail, numberIn, type Overloads } from "./values.ts";

function compareNumbers(a: bigint | number, b: bigint | number): number {
  // As in cel-go, an integer that meets a double is rounded to one.
  const [x, y] = typeof a === typeof b ? [a, b] : [Number(a), Number(b)];
  if (x === y) return 0;
  if (x < y) return -1;
  return x > y ? 1 : Number.NaN;
}

/** By code point. JavaScript's order, by UTF-16 unit, puts an emoji before U+FFFD. */
function compareStrings(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

/** Negative, zero or positive; NaN for values that have no order. */
function compare(a: unknown, b: unknown): number {
  const [x, y] = [numberIn(a), numberIn(b)];
  if (x !== undefined && y !== undefined) return compareNumbers(x, y);
  if (typeof a === "string" && typeof b === "string") return compareStrings(a, b);
  if (typeof a === "boolean" && typeof b === "boolean") return Number(a) - Number(b);
  if (a instanceof Uint8Array && b instanceof Uint8Array) return Buffer.compare(a, b);
  if (a instanceof Timestamp && b instanceof Timestamp) return compareNumbers(a.nanos, b.nanos);
  if (a instanceof Duration && b instanceof Duration) return compareNumbers(a.nanos, b.nanos);
  if (a instanceof Quantity && b instanceof Quantity) return a.compare(b);
  if (a instanceof SemVer && b instanceof SemVer) return a.compare(b);
  return Number.NaN;
}

export function equals(a: unknown, b: unknown): boolean {
  if (typeof a === "string") return a === b;
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => equals(item, b[i]));
  if (a instanceof Map && b instanceof Map) {
    return a.size === b.size && [...a.keys()].every((key) => equals(a.get(key), b.get(key)));
  }
  if (a instanceof Optional && b instanceof Optional) return equals(a.orValue(undefined), b.orValue(undefined));
  return a === b || compare(a, b) === 0;
}

function order(a: unknown, b: unknown): number {
  const result = compare(a, b);
  return Number.isNaN(result) ? fail("NaN values cannot be ordered") : result;
}

type List = readonly unknown[];

function isIn(list: List): (wanted: unknown) => boolean {
  return (wanted) => list.some((item) => equals(wanted, item));
}

/** cel-go's sets extension. */
export const setFunctions: Overloads = {
  "SetsNamespace.contains(list, list): bool": (_: unknown, list: List, part: List) => part.every(isIn(list)),
  "SetsNamespace.equivalent(list, list): bool": (_: unknown, a: List, b: List) => a.every(isIn(b)) && b.every(isIn(a)),
  "SetsNamespace.intersects(list, list): bool": (_: unknown, a: List, b: List) => a.some(isIn(b)),
};

const NUMBERS = ["int", "uint", "double"];
const ORDERED_PAIRS = [
  ...NUMBERS.flatMap((left) => NUMBERS.map((right) => [left, right])),
  ...["bool", "string", "bytes", TIMESTAMP, DURATION].map((type) => [type, type]),
];

export const comparisonOperators: Overloads = {
  // cel-js derives `!=` from this.
  "A == A: bool": equals,
  "V in list<V>: bool": (wanted: unknown, list: List) => isIn(list)(wanted),
  ...Object.fromEntries(
    ORDERED_PAIRS.flatMap(([left, right]) => [
      [`${left} < ${right}: bool`, (a: unknown, b: unknown) => order(a, b) < 0],
      [`${left} <= ${right}: bool`, (a: unknown, b: unknown) => order(a, b) <= 0],
      [`${left} > ${right}: bool`, (a: unknown, b: unknown) => order(a, b) > 0],
      [`${left} >= ${right}: bool`, (a: unknown, b: unknown) => order(a, b) >= 0],
    ]),
  ),
};
