/** Reads a document of the kind ReadinessRules. docs/catalog.md describes the format. */

import type { Field } from "../../input/field.ts";
import { type CelProgram, compilePredicate, compileProgram } from "../../lang/cel/program.ts";
import type { Kind } from "../../model/index.ts";
import { byConvention, HAS_NO_STATUS, NOTHING_TO_JUDGE } from "../convention/index.ts";
import type { Definition } from "../definitions.ts";
import { OWNABLE_KINDS } from "../owner-tree.ts";
import { withRelatedObjects } from "./related-objects.ts";
import { evaluateRule, RULE_LANGUAGE } from "./rule.ts";
import type { RuleStep } from "./step.ts";

const ANSWER_KEYS = ["ready", "excused", "pending", "degraded", "failed"] as const;
const KEY_FORM = /^(_|[A-Za-z*][A-Za-z\d*]*)(\.[a-z\d*][-a-z\d*]*)*$/;

/** The kinds that one part of the document covers, and how it judges them. */
export interface RuleSection {
  readonly keys: readonly string[];
  readonly form: "steps" | "byConvention" | "withoutStatus";
  /** The line on which it starts. */
  readonly line: number;
  /** Reading the steps compiles them, which the catalog puts off until it meets one of the kinds. */
  compile(): Definition["judge"];
}

function expression(text: string): CelProgram {
  return compileProgram(RULE_LANGUAGE, text);
}

function readKeys(list: Field): string[] {
  return list.list().flatMap((entry) => {
    const key = entry.required("Write it like Certificate.cert-manager.io.")?.text();
    if (key === undefined || KEY_FORM.test(key)) return key ?? [];
    const hint = "Write it like Certificate.cert-manager.io, with no version.";
    return entry.refuse(`"${key}" is not Kind.group`, hint) ?? [];
  });
}

function readStep(entry: Field): RuleStep | undefined {
  const fields = entry.mapping([...ANSWER_KEYS, "each", "message"], "unknown");
  const [answer, another] = ANSWER_KEYS.filter((key) => fields && !fields[key].absent);
  if (!fields || !answer || another) {
    return entry.refuse(
      "a step needs exactly one answer",
      `Give one of ${ANSWER_KEYS.join(", ")}, with a CEL expression.`,
    );
  }
  const template = (text: string): RuleStep["message"] =>
    text.split(/\$\{(.*?)\}/s).map((part, index) => (index % 2 === 1 ? expression(part) : part));
  const when = fields[answer].parsed((text) => compilePredicate(RULE_LANGUAGE, text));
  const [each, message = []] = [fields.each.parsed(expression), fields.message.parsed(template)];
  return when && { answer, when, each, message };
}

function readOwnedKind(entry: Field): Kind[] {
  const name = entry.choice(OWNABLE_KINDS.map(({ kind }) => kind));
  return OWNABLE_KINDS.filter(({ kind }) => kind === name);
}

function readRule(entry: Field): RuleSection[] {
  const options = ["detail", "note", "finishes", "ignoreGeneration", "settlingSeconds", "owns"] as const;
  const fields = entry.mapping(["kinds", "steps", ...options], "unknown");
  if (!fields) return [];
  if (fields.kinds.empty) fields.kinds.refuse("the rule has no kinds", "Write `kinds: [Widget.example.com]`.");
  const compile = (): Definition["judge"] => {
    const steps = fields.steps.list().map(readStep);
    if (steps.every((step) => step && step.answer !== "ready")) {
      fields.steps.refuse(
        "the rule has no `ready` step, so it could never pass",
        "Add `- ready: EXPR` under `steps:`.",
      );
    }
    const rule = {
      steps: steps.flatMap((step) => step ?? []),
      detail: fields.detail.parsed(expression),
      note: fields.note.parsed(expression),
      finishes: fields.finishes.boolean() ?? false,
      ignoreGeneration: fields.ignoreGeneration.boolean() ?? false,
      settlingSeconds: fields.settlingSeconds.parsed(expression),
      owns: fields.owns.absent ? undefined : fields.owns.list().flatMap(readOwnedKind),
    };
    return (object, view) => withRelatedObjects(view, object, () => evaluateRule(rule, object));
  };
  return [{ keys: readKeys(fields.kinds), form: "steps", line: entry.location.line, compile }];
}

export function readRuleSections(root: Field): RuleSection[] {
  const about = ["project", "readAt", "recordedAt", "sources"] as const;
  const fields = root.mapping(["kind", ...about, "rules", "byConvention", "withoutStatus"], "unknown");
  if (!fields) return [];
  const listed = (form: "byConvention" | "withoutStatus", judge: Definition["judge"]): RuleSection[] =>
    fields[form].absent
      ? []
      : [{ keys: readKeys(fields[form]), form, line: fields[form].location.line, compile: () => judge }];
  return [
    ...fields.rules.list().flatMap(readRule),
    ...listed("byConvention", (object) => byConvention(object) ?? NOTHING_TO_JUDGE),
    ...listed("withoutStatus", () => HAS_NO_STATUS),
  ];
}

/** A section as it is written, comments included, as the body of a document of its own. */
export function sectionText(section: RuleSection, text: string, key: string): string {
  if (section.form !== "steps") return `${section.form}: [${JSON.stringify(key)}]`;
  const [first = "", ...rest] = text.split("\n").slice(section.line - 1);
  const indent = first.search(/\S/);
  const end = rest.findIndex((line) => /\S/.test(line) && line.search(/\S/) <= indent);
  return ["rules:", first, ...rest.slice(0, end < 0 ? undefined : end)].join("\n").trimEnd();
}
