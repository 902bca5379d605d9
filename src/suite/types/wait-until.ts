import type { GoalSpec } from "../../goals/index.ts";
import type { Field } from "../../input/field.ts";
import { isFields } from "../../model/fields.ts";
import { placeOf } from "../../model/index.ts";
import { readTarget, TARGET_KEYS, type TestType } from "./target.ts";

/** Text that cannot end a string, or add a term, when a template puts it into a condition. */
const HARMLESS_IN_CEL = /^[\w.:/@-]*$/;

export const WAIT_UNTIL: TestType = {
  key: "waitUntil",
  read(block) {
    const fields = block.mapping([...TARGET_KEYS, "condition", "match"], "unknown");
    if (!fields) return { goals: [] };
    const { condition, match } = fields;
    const target = readTarget(fields);
    const source =
      (match.absent || !condition.absent) && readCondition(condition, "object.status.phase == 'Bound', or a match");
    const cel: GoalSpec[] = source ? [{ type: "cel", values: [source], place: placeOf(condition.location) }] : [];
    return { target, goals: [(match.absent ? [] : readMatch(match)) ?? [], cel].flat() };
  },
};

export function readCondition(field: Field, example: string): string | undefined {
  const source = field.required(`Give a CEL expression, such as ${example}.`)?.text();
  if (!field.inserted.every((text) => HARMLESS_IN_CEL.test(text)))
    return field.refuse(
      "a variable's value could change the meaning of the condition",
      "Write vars.NAME, with no braces or quotes.",
    );
  return source;
}

function readMatch(field: Field): GoalSpec | undefined {
  const partial = field.json();
  const hint = "Write the fields that the object must have, such as status: { phase: Running }.";
  if (!isFields(partial)) return field.refuse("match must be a mapping", hint);
  if (Object.keys(partial).length === 0) return field.refuse("match is empty", hint);
  return { type: "match", partial, place: placeOf(field.location) };
}
