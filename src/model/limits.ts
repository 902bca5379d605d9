import { InputError } from "./errors.ts";

/** docs/limits.md lists these for users. */
export const LIMITS = {
  inputBytes: 64 * 1024 * 1024,
  nesting: 200,
  targets: 100_000,
  conditionBytes: 64 * 1024,
  evaluationMs: 1000,
} as const;

export const SIZE_LIMIT = `${LIMITS.inputBytes / 2 ** 20} MiB`;

export function tooManyTargets(hint: string): InputError {
  return new InputError({ message: `more than the limit of ${LIMITS.targets} targets`, hint });
}
