/** The values of `--for` and `--fail-on`. */

import { InputError } from "../model/index.ts";
import { oneOf } from "../text/phrases.ts";
import { didYouMean } from "../text/suggest.ts";
import { type GoalSpec, WRITTEN_GOALS } from "./index.ts";

const KEYWORDS = WRITTEN_GOALS.map(({ keyword }) => keyword);
const isPrefix = (keyword: string): boolean => keyword.endsWith("=");

export const GOAL_FORMS = [...KEYWORDS.filter((keyword) => !isPrefix(keyword)), ...KEYWORDS.filter(isPrefix)];

export const GOAL_SYNTAX = oneOf(WRITTEN_GOALS.map(({ syntax }) => syntax).sort());

export function parseGoal(text: string, flag: string): GoalSpec {
  for (const { type, keyword } of WRITTEN_GOALS) {
    const place = `${flag}=${keyword.replace("=", "")}`;
    // As in kubectl, a word may be in any letter case, and a prefix may not.
    if (isPrefix(keyword) && text.startsWith(keyword)) return { type, values: [text.slice(keyword.length)], place };
    if (!isPrefix(keyword) && text.toLowerCase() === keyword) return { type, place };
  }
  // What follows the first word is left out, since it may be a Secret's value.
  const [start = ""] = /^[^=]*=?/.exec(text) ?? [];
  const hint = didYouMean(start, GOAL_FORMS) ?? `Write ${GOAL_SYNTAX}.`;
  throw new InputError({ place: flag, message: `"${start}" is not a goal`, hint });
}
