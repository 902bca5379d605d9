/** Kubernetes' quantities: `500m`, `1.5Gi`, `1e3`. */

/** How many of the smallest amounts make one. */
export const QUANTITY_ONE = 10n ** 9n;

const DECIMAL_SUFFIXES = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY_SUFFIXES = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

/** The digits are bounded, since a BigInt of millions is slow to make. */
const QUANTITY = /^([-+]?)(?=\.?\d)(\d{0,100})(?:\.(\d{0,100}))?(?:([KMGTPE]i)|[eE]([-+]?\d{1,3})|([numkMGTPE]?))$/;

/** The amount in billionths, rounded away from zero as Kubernetes does. Undefined if the text is not a quantity. */
export function parseQuantity(text: string): bigint | undefined {
  const [found, sign, whole = "", fraction = "", binary = "", exponent, decimal = ""] = QUANTITY.exec(text) ?? [];
  if (found === undefined) return undefined;
  const digits = BigInt(whole + fraction) * 1024n ** BigInt(BINARY_SUFFIXES.indexOf(binary) + 1);
  const power = 3 * DECIMAL_SUFFIXES.indexOf(decimal) + Number(exponent ?? 0) - fraction.length;
  const scale = 10n ** BigInt(Math.abs(power));
  const amount = power >= 0 ? digits * scale : (digits + scale - 1n) / scale;
  return sign === "-" ? -amount : amount;
}
