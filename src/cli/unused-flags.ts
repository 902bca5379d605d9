/** Warnings about flags that are allowed, but change nothing in this run. */

import { valueAt } from "../model/fields.ts";
import type { Warnings } from "../run/warnings.ts";
import { CONNECTION_FLAGS } from "./common-flags.ts";
import { isGiven } from "./values.ts";

/** `names` have no effect if `when` is true. `why` completes the sentence. */
export type UnusedFlags = readonly [when: boolean, names: readonly string[], why: string];

export function warnOfUnused(flags: object, cases: readonly UnusedFlags[], warnings: Warnings): void {
  for (const [when, names, why] of cases) {
    const given = names.filter((name) => when && isGiven(valueAt(flags, name)));
    for (const name of given) warnings.add(`--${name} has no effect ${why}`);
  }
}

/** `--namespace` is left out, since it also places the objects of files. */
export const CLUSTER_ONLY_FLAGS = ["logs", ...Object.keys(CONNECTION_FLAGS)].filter(
  (name) => name !== "namespace" && name !== "offline",
);
