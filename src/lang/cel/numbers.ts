/** Conversions and arithmetic for which cel-js follows JavaScript's rules: `int("")` is 0 there, and nothing overflows. */

import { UnsignedInt } from "@marcbachmann/cel-js/evaluator";
import { exponential } from "../decimals.ts";
import { fail, int64, type Overloads } from "./values.ts";

const INT = /^([+-]?)0*(\d{1,20})$/;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

function parseInteger(text: string): bigint {
  const [, sign, digits] = INT.exec(text) ?? fail("not an integer", text);
  return BigInt(`${sign}${digits}`);
}

function parseDouble(text: string): number {
  if (/^nan$/i.test(text)) return Number.NaN;
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  return DECIMAL.test(text) && Number.isFinite(Number(text)) ? Number(text) : fail("not a double", text);
}

/** Go's `%g`. */
function formatDouble(value: number): string {
  if (Number.isNaN(value)) return "NaN";
  if (!Number.isFinite(value)) return value > 0 ? "+Inf" : "-Inf";
  if (value === 0) return Object.is(value, -0) ? "-0" : "0";
  return Math.abs(value) < 1e-4 || Math.abs(value) >= 1e6 ? exponential(value) : String(value);
}

export const numberFunctions: Overloads = {
  "int(string): int": (text: string) => int64(parseInteger(text)),
  "int(uint): int": ({ value }: UnsignedInt) => int64(value),
  "int(double): int": (value: number) =>
    Math.abs(value) < 2 ** 63 ? BigInt(Math.trunc(value)) : fail("integer overflow"),
  "uint(string): uint": (text: string) =>
    /^\d/.test(text) ? new UnsignedInt(parseInteger(text)) : fail("not an unsigned integer", text),
  "uint(double): uint": (value: number) =>
    value >= 0 && value < 2 ** 64 ? new UnsignedInt(BigInt(Math.trunc(value))) : fail("unsigned integer overflow"),
  "double(string): double": parseDouble,
  "string(double): string": formatDouble,
};

function quotient(a: bigint, b: bigint, byZero: string): bigint {
  return b === 0n ? fail(byZero) : int64(a / b);
}

export const numberOperators: Overloads = {
  "-int: int": (value: bigint) => int64(-value),
  "int / int: int": (a: bigint, b: bigint) => quotient(a, b, "division by zero"),
  "int % int: int": (a: bigint, b: bigint) => a - b * quotient(a, b, "modulus by zero"),
};
