import type { TextFile } from "../input/text.ts";
import { LIMITS } from "../model/index.ts";

/** A key, and the start of its value. */
const ENTRY = String.raw`["']?(?<key>\w+)["']?[ \t]*:(?=[ \t]*(?:\n[ \t]+)?["']?(?<value>[\w./-]{0,40}))`;
const ACTION = String.raw`\{\{[^}\n]*\}\}`;
/** An API server takes 3 MiB in a request, so a manifest's first object has ended by then. */
const SEARCHED_LENGTH = 4 * 2 ** 20;

/**
 * Whether a file is a tazuna.yaml rather than Kubernetes manifests. It goes by the top-level keys and parses nothing:
 * a template is not YAML yet, and manifests are told by their first line or two.
 */
export function isSuiteFile({ text }: TextFile): boolean {
  const keys = new Set<string>();
  for (const { key = "", value = "" } of topLevelEntries(text.slice(0, SEARCHED_LENGTH))) {
    const name = key.toLowerCase();
    if (name === "apiversion" && value !== "") return value.startsWith("tazuna.pepabo.com/");
    if (name === "kind" && value !== "") return value === "Tazuna";
    keys.add(name);
  }
  return (keys.has("spec") || keys.has("tests")) && !keys.has("metadata");
}

function* topLevelEntries(text: string): Generator<Partial<Record<string, string>>> {
  const firstLine = /^(?!---)(?<indent>[ \t]*)(?<start>[^\s#].?)/m.exec(text)?.groups;
  const { indent = "", start = "" } = firstLine ?? {};
  if (start.startsWith("{") && start !== "{{") {
    let depth = 0;
    for (const { 0: token, groups = {} } of text.matchAll(
      new RegExp(String.raw`(?<!\w)${ENTRY}|"(?:[^"\\]|\\.)*"?|[[\]{}]`, "g"),
    )) {
      if (token === "{" || token === "[") depth++;
      else if (token === "}" || token === "]") depth--;
      else if (depth === 1) yield groups;
      if (depth > LIMITS.nesting) return;
    }
  } else {
    const margin = start === "{{" ? "" : indent;
    for (const { groups = {} } of text.matchAll(new RegExp(`^${margin}(?:${ACTION})?${ENTRY}`, "gm"))) yield groups;
  }
}
