/** Numbers to and from text, as Lua 5.1 has them from C. */

const NUMERAL = /^[ \t-\r]*([+-]?)(0x[\da-f]+|(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)[ \t-\r]*$/i;
const WHOLE_NUMERAL = /^[ \t-\r]*([+-]?)([\da-z]+)[ \t-\r]*$/i;

export function parseNumber(text: string): number | undefined {
  const [, sign, digits] = NUMERAL.exec(text) ?? [];
  if (digits === undefined) return undefined;
  return sign === "-" ? -Number(digits) : Number(digits);
}

/** C's `strtoul`: a negative number wraps around, and a large one stops at 2^64. */
export function parseInBase(text: string, base: number): number | undefined {
  const [, sign, numeral] = WHOLE_NUMERAL.exec(text) ?? [];
  if (numeral === undefined) return undefined;
  const digits = base === 16 ? numeral.replace(/^0x(?=.)/i, "") : numeral;
  for (const digit of digits) if (Number.parseInt(digit, 36) >= base) return undefined;
  const size = Number.parseInt(digits, base);
  if (size >= 2 ** 64) return 2 ** 64;
  return sign === "-" && size > 0 ? 2 ** 64 - size : size;
}

/** `%.14g`, which is how Lua prints a number. */
export function numberText(number: number): string {
  const size = Math.abs(number);
  return (isNegative(number) ? "-" : "") + (Number.isInteger(size) && size < 1e14 ? size : floatText(size, "g", 14));
}

export function isNegative(number: number): boolean {
  return number < 0 || Object.is(number, -0);
}

/** C's `%e`, `%f` and `%g` of a number with no sign. `alternate` is the `#` flag. */
export function floatText(size: number, style: string, precision: number, alternate = false): string {
  if (!Number.isFinite(size)) return Number.isNaN(size) ? "nan" : "inf";
  const decimals = style === "g" ? Math.max(precision - 1, 0) : precision;
  const exponent = Number(size.toExponential(decimals).split("e")[1]);
  const scientific = style === "e" || (style === "g" && (exponent < -4 || exponent > decimals));
  const places = style === "g" && !scientific ? decimals - exponent : decimals;

  const digits = String(roundScaled(size, scientific ? places - exponent : places)).padStart(places + 1, "0");
  const point = digits.length - places;
  const fraction = style === "g" && !alternate ? digits.slice(point).replace(/0+$/, "") : digits.slice(point);
  const suffix = scientific ? `e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}` : "";
  return digits.slice(0, point) + (fraction || alternate ? "." : "") + fraction + suffix;
}

/** `size` × 10^`power`, exactly, with a tie going to the even side. `toFixed` rounds a tie up, and stops working at 1e21. */
function roundScaled(size: number, power: number): bigint {
  let whole = size;
  let denominator = 10n ** BigInt(Math.max(-power, 0));
  for (; !Number.isInteger(whole); whole *= 2) denominator *= 2n;
  const numerator = BigInt(whole) * 10n ** BigInt(Math.max(power, 0));
  const quotient = numerator / denominator;
  const twiceTheRest = (numerator % denominator) * 2n;
  return twiceTheRest > denominator || (twiceTheRest === denominator && quotient % 2n === 1n)
    ? quotient + 1n
    : quotient;
}
