import type { RE2JS } from "re2js";
import type { Field } from "../input/field.ts";
import type { Findings } from "../input/findings.ts";
import { errorAt, messageOf } from "../model/index.ts";
import { suggest } from "../text/suggest.ts";
import type { Spec } from "./file.ts";

const MODES = ["or", "and"] as const;

type ContextFields = Pick<Spec, "context_matches" | "context_match_mode">;

/** Throws an `InputError` for a context that the file does not allow. */
type ContextCheck = (name: string | undefined) => Promise<void>;

export async function readContextCheck(spec: Spec, environment: string, findings: Findings): Promise<ContextCheck> {
  const own = environment === "" ? spec : readEnvironment(spec, environment, findings);
  const rootMode = spec.context_match_mode.choice(MODES);
  const mode = own?.context_match_mode.choice(MODES) ?? rootMode ?? "or";
  const patterns = await compilePatterns(own?.context_matches.list() ?? []);

  return async (name = "") => {
    const unmatched = patterns.filter((pattern) => !pattern.matches(name));
    if (own === undefined || unmatched.length === 0 || (mode === "or" && unmatched.length < patterns.length)) return;
    const quoted = unmatched.map((pattern) => JSON.stringify(pattern.pattern())).join(", ");
    const subject = name === "" ? "no context is in use, which" : `context ${JSON.stringify(name)}`;
    const partial = unmatched.find((pattern) => pattern.matcher(name).find());
    const hint = partial
      ? `${JSON.stringify(partial.pattern())} matches only a part of the name, and must match the whole. Add .* if that is meant.`
      : "Choose another context with --context, or another environment with -e.";
    throw errorAt(own.context_matches.location, `${subject} does not match context_matches ${quoted}`, hint);
  };
}

function readEnvironment(spec: Spec, name: string, findings: Findings): ContextFields | undefined {
  const environments = spec.environments.entries() ?? [];
  const environment = environments.find((entry) => entry.name === name);
  if (environment) return environment.mapping(["context_matches", "context_match_mode"], "near miss");
  const names = environments.map((entry) => entry.name);
  const hint = names.length > 0 ? suggest(name, names) : "Declare it there, or leave out -e.";
  return findings.refuse(spec.environments.location, `-e ${JSON.stringify(name)} is not under spec.environments`, hint);
}

async function compilePatterns(entries: readonly Field[]): Promise<RE2JS[]> {
  if (entries.length === 0) return [];
  const { RE2JS } = await import("re2js");
  return entries.flatMap((entry) => {
    try {
      return RE2JS.compile(entry.text() ?? "");
    } catch (error) {
      const hint = "A pattern is an RE2 regular expression, such as prod-.* and not a glob.";
      return entry.refuse(messageOf(error), hint) ?? [];
    }
  });
}
