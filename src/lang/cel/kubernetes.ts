/** Kubernetes' `quantity` and `semver` libraries. */

import SemVer from "semver/classes/semver.js";
import parse from "semver/functions/parse.js";
import { parseQuantity, QUANTITY_ONE } from "../../kube/quantities.ts";
import { fail, isInt64, type Overloads } from "./values.ts";

export const QUANTITY = "kubernetes.Quantity";
export const SEMVER = "kubernetes.Semver";
export { SemVer };

/** The methods by which both libraries compare two values. `compare` gives -1, 0 or 1. */
function orderMethods<T extends { compare(other: T): number }>(type: string): Overloads {
  return {
    [`${type}.compareTo(${type}): int`]: (a: T, b: T) => BigInt(a.compare(b)),
    [`${type}.isLessThan(${type}): bool`]: (a: T, b: T) => a.compare(b) < 0,
    [`${type}.isGreaterThan(${type}): bool`]: (a: T, b: T) => a.compare(b) > 0,
  };
}

export class Quantity {
  constructor(readonly billionths: bigint) {}

  compare(other: Quantity): number {
    return Math.sign(Number(this.billionths - other.billionths));
  }
}

function isInteger({ billionths }: Quantity): boolean {
  return billionths % QUANTITY_ONE === 0n && isInt64(billionths / QUANTITY_ONE);
}

function sign(quantity: Quantity): bigint {
  return BigInt(quantity.compare(new Quantity(0n)));
}

export const quantityFunctions: Overloads = {
  [`quantity(string): ${QUANTITY}`]: (text: string) =>
    new Quantity(parseQuantity(text) ?? fail("not a quantity", text)),
  "isQuantity(string): bool": (text: string) => parseQuantity(text) !== undefined,
  // Kubernetes documents it as a method, and declares it as a function.
  [`${QUANTITY}.sign(): int`]: sign,
  [`sign(${QUANTITY}): int`]: sign,
  [`${QUANTITY}.isInteger(): bool`]: isInteger,
  [`${QUANTITY}.asInteger(): int`]: (quantity: Quantity) =>
    isInteger(quantity) ? quantity.billionths / QUANTITY_ONE : fail("the quantity is not an int"),
  [`${QUANTITY}.asApproximateFloat(): double`]: ({ billionths }: Quantity) => Number(`${billionths}e-9`),
  [`${QUANTITY}.add(${QUANTITY}): ${QUANTITY}`]: (a: Quantity, b: Quantity) =>
    new Quantity(a.billionths + b.billionths),
  [`${QUANTITY}.sub(${QUANTITY}): ${QUANTITY}`]: (a: Quantity, b: Quantity) =>
    new Quantity(a.billionths - b.billionths),
  [`${QUANTITY}.add(int): ${QUANTITY}`]: (a: Quantity, b: bigint) => new Quantity(a.billionths + b * QUANTITY_ONE),
  [`${QUANTITY}.sub(int): ${QUANTITY}`]: (a: Quantity, b: bigint) => new Quantity(a.billionths - b * QUANTITY_ONE),
  ...orderMethods<Quantity>(QUANTITY),
};

/** Drops a `v` and leading zeros, and fills in a missing minor or patch number. */
function normalized(text: string): string {
  const [, major, minor, patch, rest = ""] = /^v?(\d+)(?:\.(\d+)(?:\.(\d+)(.*))?)?$/s.exec(text) ?? [];
  if (major === undefined) return text;
  return [major, minor ?? "0", patch ?? "0"].map((part) => part.replace(/^0+(?=\d)/, "")).join(".") + rest;
}

function versionIn(written: string, normalizes = false): SemVer | null {
  const text = normalizes ? normalized(written) : written;
  // The library forgives a leading `v` and white space, and Kubernetes does not.
  return /^\d\S*$/.test(text) ? parse(text) : null;
}

const semver = (text: string, normalizes?: boolean) =>
  versionIn(text, normalizes) ?? fail("not a semantic version", text);
const isSemver = (text: string, normalizes?: boolean) => versionIn(text, normalizes) !== null;

export const semverFunctions: Overloads = {
  [`semver(string): ${SEMVER}`]: semver,
  [`semver(string, bool): ${SEMVER}`]: semver,
  "isSemver(string): bool": isSemver,
  "isSemver(string, bool): bool": isSemver,
  [`${SEMVER}.major(): int`]: ({ major }: SemVer) => BigInt(major),
  [`${SEMVER}.minor(): int`]: ({ minor }: SemVer) => BigInt(minor),
  [`${SEMVER}.patch(): int`]: ({ patch }: SemVer) => BigInt(patch),
  ...orderMethods<SemVer>(SEMVER),
};
