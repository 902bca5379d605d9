/** `matches` with RE2's syntax and its linear time, in place of cel-js's RegExp. */

import { RE2JS } from "re2js";
import { LIMITS } from "../../model/index.ts";
import { fail, type Overloads } from "./values.ts";

/** Patterns can come from objects, so the cache needs a bound. */
const MAX_CACHED_PATTERNS = 32;
const compiled = new Map<string, RE2JS>();

function compile(pattern: string): RE2JS {
  if (pattern.length > LIMITS.conditionBytes) fail("regular expression too long");
  try {
    return RE2JS.compile(pattern);
  } catch {
    return fail("invalid RE2 regular expression", pattern);
  }
}

function matches(text: string, pattern: string): boolean {
  const regex = compiled.get(pattern) ?? compile(pattern);
  // It is out of the cache while it runs: the time limit could stop it with its tables half written.
  compiled.delete(pattern);
  const found = regex.test(text);
  if (compiled.size >= MAX_CACHED_PATTERNS) compiled.clear();
  compiled.set(pattern, regex);
  return found;
}

export const regexFunctions: Overloads = {
  "string.matches(string): bool": matches,
  "matches(string, string): bool": matches,
};
