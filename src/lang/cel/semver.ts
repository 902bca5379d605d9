/** Kubernetes' `semver` library. */

import SemVer from "semver/classes/semver.js";
import parse from "semver/functions/parse.js";
import { fail, type Overloads, orderMethods } from "./values.ts";

export const SEMVER = "kubernetes.Semver";
export { SemVer };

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
  ...orderMethods(SEMVER, (a: SemVer, b: SemVer) => a.compare(b)),
};
