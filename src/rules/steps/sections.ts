/** Divides a document of the kind ReadinessRules into its rules, without loading CEL. docs/catalog.md describes the format. */

import type { Field } from "../../input/field.ts";

const KEY_FORM = /^(_|[A-Za-z*][A-Za-z\d*]*)(\.[a-z\d*][-a-z\d*]*)*$/;
const RULE_OPTIONS = ["detail", "note", "finishes", "ignoreGeneration", "settlingSeconds", "owns"] as const;

export type RuleFields = Record<"steps" | (typeof RULE_OPTIONS)[number], Field>;

/** The kinds that one part of the document covers, and how it judges them. */
export interface RuleSection {
  readonly keys: readonly string[];
  readonly form: "steps" | "byConvention" | "withoutStatus";
  /** The line on which it starts. */
  readonly line: number;
  /** For the form `steps`. */
  readonly rule?: RuleFields;
}

function readKeys(list: Field): string[] {
  return list.list().flatMap((entry) => {
    const key = entry.required("Write it like Certificate.cert-manager.io.")?.text();
    if (key === undefined || KEY_FORM.test(key)) return key ?? [];
    const hint = "Write it like Certificate.cert-manager.io, with no version.";
    return entry.refuse(`"${key}" is not Kind.group`, hint) ?? [];
  });
}

function readRule(entry: Field): RuleSection[] {
  const rule = entry.mapping(["kinds", "steps", ...RULE_OPTIONS], "unknown");
  if (!rule) return [];
  if (rule.kinds.empty) rule.kinds.refuse("the rule has no kinds", "Write `kinds: [Widget.example.com]`.");
  return [{ keys: readKeys(rule.kinds), form: "steps", line: entry.location.line, rule }];
}

export function readRuleSections(root: Field): RuleSection[] {
  const about = ["project", "readAt", "recordedAt", "sources"] as const;
  const fields = root.mapping(["kind", ...about, "rules", "byConvention", "withoutStatus"], "unknown");
  if (!fields) return [];
  const listed = (form: "byConvention" | "withoutStatus"): RuleSection => ({
    keys: readKeys(fields[form]),
    form,
    line: fields[form].location.line,
  });
  return [...fields.rules.list().flatMap(readRule), listed("byConvention"), listed("withoutStatus")];
}

/** A section as it is written, comments included, as the body of a document of its own. */
export function sectionText(section: RuleSection, text: string, key: string): string {
  if (section.form !== "steps") return `${section.form}: [${JSON.stringify(key)}]`;
  const [first = "", ...rest] = text.split("\n").slice(section.line - 1);
  const indent = first.search(/\S/);
  const end = rest.findIndex((line) => /\S/.test(line) && line.search(/\S/) <= indent);
  return ["rules:", first, ...rest.slice(0, end < 0 ? undefined : end)].join("\n").trimEnd();
}
