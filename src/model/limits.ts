import { InputError } from "./errors.ts";

/** docs/limits.md lists these for users. */
export const LIMITS = {
  inputBytes: 64 * 1024 * 1024,
  /** An API server takes 3 MiB in a request, and js-yaml takes 100 bytes for each line of a string while it decodes it. */
  yamlStringBytes: 4 * 1024 * 1024,
  /** 64 MiB of ordinary manifests hold about 5 million. */
  values: 8_000_000,
  /** A value takes four times the memory in a file whose every line is kept for messages, such as a tazuna.yaml. */
  valuesWithLines: 2_000_000,
  nesting: 200,
  targets: 100_000,
  conditionBytes: 64 * 1024,
  evaluationMs: 1000,
  /** For one request to an application, and for the body of its response. */
  responseMs: 10_000,
  responseBytes: 1024 * 1024,
} as const;

export const SIZE_LIMIT = `${LIMITS.inputBytes / 2 ** 20} MiB`;

export function tooManyTargets(hint: string): InputError {
  return new InputError({ message: `more than the limit of ${LIMITS.targets} targets`, hint });
}
