/** Doubles as C and Go print them, for Lua's and CEL's `format`. */

/** The most digits that `toFixed` and `toExponential` give. A precision has to be less. */
export const MOST_DIGITS = 100;

/** `%e`, which has at least two digits of exponent. With no precision, the shortest digits that name the number. */
export function exponential(number: number, precision?: number): string {
  const write = (digits?: number): string => number.toExponential(digits).replace(/e([+-])(\d)$/, "e$10$2");
  return precision === undefined ? write() : roundedToEven(write, precision);
}

/** `%f`. */
export function fixed(number: number, precision: number): string {
  // From 1e21 on, `toFixed` writes an exponent.
  if (Number.isFinite(number) && Math.abs(number) >= 1e21) return BigInt(number) + (0).toFixed(precision).slice(1);
  return roundedToEven((digits) => number.toFixed(digits), precision);
}

/** C and Go round an exact half to the even digit, and JavaScript away from zero. */
function roundedToEven(write: (digits: number) => string, precision: number): string {
  const [, whole, fraction = "", exponent = ""] = /^(-?\d+)\.(\d+)(e.*)?$/.exec(write(MOST_DIGITS)) ?? [];
  const cut = precision === 0 ? `${whole}` : `${whole}.${fraction.slice(0, precision)}`;
  const isHalfAboveEven = /^50*$/.test(fraction.slice(precision)) && /[02468]$/.test(cut);
  return isHalfAboveEven ? cut + exponent : write(precision);
}
