/** The limits that bound the memory for parsing a file. docs/limits.md lists them for users. */

import { errorAt, InputError, LIMITS, type Location } from "../model/index.ts";

const MAX_PER_FILE = {
  // Templates that render to nothing leave empty documents between the objects.
  documents: 10 * LIMITS.targets,
  values: 8_000_000,
  "mappings and lists": 3_000_000,
  // The engine keeps a hidden class for each different sequence of keys.
  "distinct keys": 400_000,
  // The engine stores {"999": 1} as an array of a thousand slots.
  "mappings with numeric keys": 20_000,
  anchors: 100_000,
};

/** Hashing keys takes time, which a file of usual size need not spend. */
const UNCOUNTED_KEYS = 100_000;
const FNV_PRIME = 16_777_619;

type Counted = keyof typeof MAX_PER_FILE;

export function tooDeep(location: Location): InputError {
  return errorAt(location, `nesting is over the limit of ${LIMITS.nesting} levels`, "Flatten the document.");
}

export function tooMany(file: string, limit: number, things: string): InputError {
  const message = `holds more than the limit of ${limit} ${things}`;
  return new InputError({ place: file, message, hint: "Split it over several runs." });
}

/** Counts what a file holds while it is parsed, and refuses it as soon as it is over a limit. */
export class ParseBudget {
  private readonly left = { ...MAX_PER_FILE };
  private readonly keySequences = new Set<number>();
  private keysSeen = 0;

  /** `weight` is how many times a value counts, for a parser that needs more memory for each. */
  constructor(
    private readonly file: string,
    private readonly weight = 1,
  ) {}

  count(what: Counted): void {
    this.left[what] -= this.weight;
    if (this.left[what] < 0) throw tooMany(this.file, MAX_PER_FILE[what] / this.weight, what);
  }

  /** Takes the hash of a mapping's earlier keys, or 0, and returns the hash with this key added. */
  countKey(key: string, earlierKeys: number): number {
    // The lowest bit records that the mapping has a numeric key.
    const numericBit = key.charCodeAt(0) <= 0x39 && /^\d+$/.test(key) ? 1 : earlierKeys & 1;
    if (numericBit & ~earlierKeys) this.count("mappings with numeric keys");
    if (this.keysSeen++ < UNCOUNTED_KEYS) return numericBit;
    let hash = ~earlierKeys;
    for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), FNV_PRIME);
    hash = (Math.imul(hash ^ (hash >>> 15), FNV_PRIME) << 1) | numericBit;
    if (this.keySequences.size < this.keySequences.add(hash).size) this.count("distinct keys");
    return hash;
  }
}
