/** `"%s has %d".format([…])`, from cel-go's strings extension. */

import { Optional } from "@marcbachmann/cel-js";
import { exponential, fixed, MOST_DIGITS } from "../decimals.ts";
import { spend } from "./budget.ts";
import { Timestamp } from "./time.ts";
import { fail, numberIn, type Overloads } from "./values.ts";

function unfit(): never {
  return fail("an argument does not fit its format clause");
}

/** The shortest digits that name a double, with no exponent. */
function decimal(value: bigint | number): string {
  if (typeof value === "bigint" || !Number.isFinite(value)) return String(value);
  return value.toLocaleString("en-US", { useGrouping: false, maximumSignificantDigits: 21 });
}

function text(value: unknown): string {
  if (value instanceof Optional) return unfit();
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  if (value instanceof Timestamp) return String(new Timestamp(value.nanos));
  if (Array.isArray(value)) return `[${value.map(countedText).join(", ")}]`;
  if (value instanceof Map) {
    const entries = [...value.keys()].map((key) => [text(key), countedText(value.get(key))] as const);
    entries.sort(([a], [b]) => (a < b ? -1 : 1));
    return `{${entries.map((entry) => entry.join(": ")).join(", ")}}`;
  }
  // A type prints as `Type<int>`.
  if (typeof value === "object" && value !== null && "name" in value) return String(value.name);
  return typeof value === "number" ? decimal(value) : String(value);
}

/** Counts the text against the memory budget, since a list can hold one large value many times. */
function countedText(value: unknown): string {
  const result = text(value);
  spend(2 * result.length);
  return result;
}

function rounded(write: typeof fixed): (value: unknown, precision: number) => string {
  return (value, precision) =>
    precision < MOST_DIGITS ? write(Number(numberIn(value) ?? unfit()), precision) : fail("precision too large");
}

function inBase(value: unknown, base: number): string {
  const number = numberIn(value);
  return typeof number === "bigint" ? number.toString(base) : unfit();
}

function hexadecimal(value: unknown): string {
  if (typeof value === "string" || value instanceof Uint8Array) return Buffer.from(value).toString("hex");
  return inBase(value, 16);
}

const CLAUSES: Readonly<Record<string, (value: unknown, precision: number) => string>> = {
  s: text,
  d: (value) => decimal(numberIn(value) ?? unfit()),
  f: rounded(fixed),
  e: rounded(exponential),
  b: (value) => inBase(typeof value === "boolean" ? BigInt(value) : value, 2),
  o: (value) => inBase(value, 8),
  x: hexadecimal,
  X: (value) => hexadecimal(value).toUpperCase(),
};

function format(template: string, values: readonly unknown[]): string {
  let next = 0;
  return template.replace(/%%|%(?:\.(\d+))?(.?)/gs, (clause, precision = "6", letter = "") => {
    if (clause === "%%") return "%";
    const write = CLAUSES[letter] ?? fail("unknown format clause", clause);
    if (next === values.length) fail("too few arguments to format");
    return countedText(write(values[next++], Number(precision)));
  });
}

export const formatFunctions: Overloads = { "string.format(list): string": format };
