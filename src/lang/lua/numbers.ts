/** Numbers to and from text, as Lua 5.1 has them from C. */

import { exponential, fixed } from "../decimals.ts";

const NUMERAL = /^[ \t-\r]*([+-]?)(0x[\da-f]+|(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)[ \t-\r]*$/i;

export function parseNumber(text: string): number | undefined {
  const [, sign, digits] = NUMERAL.exec(text) ?? [];
  if (digits === undefined) return undefined;
  return sign === "-" ? -Number(digits) : Number(digits);
}

/** `%.14g`, which is how Lua prints a number. */
export function numberText(number: number): string {
  const isPlain = Number.isInteger(number) && Math.abs(number) < 1e14 && !Object.is(number, -0);
  return isPlain ? String(number) : floatText(number, "g", 14);
}

/** C's `%f` and `%g`. */
export function floatText(number: number, style: "f" | "g", precision: number): string {
  if (number < 0 || Object.is(number, -0)) return `-${floatText(-number, style, precision)}`;
  if (!Number.isFinite(number)) return Number.isNaN(number) ? "nan" : "inf";
  if (style === "f") return fixed(number, precision);
  const decimals = Math.max(precision - 1, 0);
  const [mantissa = "", power] = exponential(number, decimals).split("e");
  const exponent = Number(power);
  if (exponent < -4 || exponent > decimals) return `${withoutTrailingZeros(mantissa)}e${power}`;
  return withoutTrailingZeros(fixed(number, decimals - exponent));
}

function withoutTrailingZeros(digits: string): string {
  return digits.includes(".") ? digits.replace(/\.?0*$/, "") : digits;
}
