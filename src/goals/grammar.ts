/** The values of `--for` and `--fail-on`. */

import { InputError } from "../model/index.ts";
import { nearest } from "../text/nearest.ts";
import type { GoalSpec } from "./index.ts";

/** As in kubectl, these may be in any letter case, and the prefixes may not. */
const WORDS = new Map<string, GoalSpec["type"]>([
  ["create", "exists"],
  ["delete", "deleted"],
]);
const PREFIXES = ["condition", "jsonpath", "cel"] as const;

export const GOAL_FORMS = [...WORDS.keys(), ...PREFIXES.map((prefix) => `${prefix}=`)];

export function parseGoal(text: string, flag: string): GoalSpec {
  const word = WORDS.get(text.toLowerCase());
  if (word) return { type: word, place: `${flag}=${text.toLowerCase()}` };
  const prefix = PREFIXES.find((each) => text.startsWith(`${each}=`));
  if (prefix) return { type: prefix, values: [text.slice(prefix.length + 1)], place: `${flag}=${prefix}` };
  // What follows the first word is left out, since it may be a Secret's value.
  const [start = ""] = /^[^=]*=?/.exec(text) ?? [];
  const near = nearest(start, GOAL_FORMS);
  throw new InputError({
    place: flag,
    message: `"${start}" is not a goal`,
    hint: near
      ? `Did you mean ${near}?`
      : "Write condition=NAME[=VALUE], jsonpath=EXPR[=VALUE], cel=EXPR, create or delete.",
  });
}
