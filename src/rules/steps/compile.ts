/** Turns a section of a ReadinessRules document into a function. Load this by `import()`: it brings in CEL. */

import type { Field } from "../../input/field.ts";
import { type CelProgram, compilePredicate, compileProgram } from "../../lang/cel/program.ts";
import { type Kind, oncePerObject } from "../../model/index.ts";
import { byConvention, HAS_NO_STATUS, NOTHING_TO_JUDGE } from "../convention/index.ts";
import type { Definition } from "../definitions.ts";
import { OWNABLE_KINDS } from "../owner-tree.ts";
import { judging, RULE_LANGUAGE } from "./language.ts";
import { evaluateRule, type StepRule } from "./rule.ts";
import type { RuleFields, RuleSection } from "./sections.ts";
import { ANSWER_KEYS, type RuleStep } from "./step.ts";

function expression(text: string): CelProgram {
  return compileProgram(RULE_LANGUAGE, text);
}

function readStep(entry: Field): RuleStep | undefined {
  const fields = entry.mapping([...ANSWER_KEYS, "each", "message"], "unknown");
  const [answer, another] = ANSWER_KEYS.filter((key) => fields && !fields[key].absent);
  const hint = `Give one of ${ANSWER_KEYS.join(", ")}, with a CEL expression.`;
  if (!fields || !answer || another) return entry.refuse("a step needs exactly one answer", hint);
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

function readRule(fields: RuleFields): StepRule {
  const steps = fields.steps.list().map(readStep);
  if (steps.every((step) => step && step.answer !== "ready"))
    fields.steps.refuse("the rule has no `ready` step, so it could never pass", "Add `- ready: EXPR` under `steps:`.");
  return {
    steps: steps.flatMap((step) => step ?? []),
    detail: fields.detail.parsed(expression),
    note: fields.note.parsed(expression),
    finishes: fields.finishes.boolean() ?? false,
    ignoreGeneration: fields.ignoreGeneration.boolean() ?? false,
    settlingSeconds: fields.settlingSeconds.parsed(expression),
    owns: fields.owns.absent ? undefined : fields.owns.list().flatMap(readOwnedKind),
  };
}

export const compileSection = oncePerObject(({ form, rule: fields }: RuleSection): Definition["judge"] => {
  if (form === "withoutStatus") return () => HAS_NO_STATUS;
  if (!fields) return (object) => byConvention(object) ?? NOTHING_TO_JUDGE;
  const rule = readRule(fields);
  return (object, view) => judging(view, object, () => evaluateRule(rule, object));
});
