/** The limits that the readers of YAML, objects and templates share. docs/limits.md lists them for users. */

import { errorAt, type InputError, LIMITS } from "../model/index.ts";

export function tooManyObjects(file: string): InputError {
  return tooMany(file, `${LIMITS.targets} objects`);
}

function tooMany(file: string, limit: string): InputError {
  const message = `holds more than the limit of ${limit}`;
  return errorAt(file, message, "Split it over several runs.");
}

/** Bounds the memory that parsing takes, which bytes alone do not: `{},` is 3 bytes in a file and 70 in memory. */
export class ValueCounter {
  private count = 0;

  constructor(
    private readonly file: string,
    private readonly limit: number,
  ) {}

  add(values = 1): void {
    this.count += values;
    if (this.count > this.limit) throw tooMany(this.file, `${this.limit} values`);
  }
}
