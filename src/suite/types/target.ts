/** What every type of test has in common. */

import type { GoalSpec } from "../../goals/index.ts";
import type { Field } from "../../input/field.ts";
import { KINDS } from "../../kube/kinds.ts";
import { parseLabelSelector } from "../../kube/label-selector.ts";
import { whyNotAName } from "../../kube/names.ts";
import { placeOf, type TypeRef } from "../../model/index.ts";
import { type CountRange, countRange } from "../../targets/selection.ts";
import type { Test } from "../suite.ts";

export interface TestType {
  /** The key under which a test of this type has its arguments. */
  readonly key: string;
  /** Records its mistakes on the fields. The goals are returned even without a target, so that they are checked too. */
  read(block: Field): { readonly target?: Test["target"]; readonly goals: readonly GoalSpec[] };
}

export const TARGET_KEYS = ["resource", "namespace", "name", "selector", "count"] as const;

export function readTarget(fields: Record<(typeof TARGET_KEYS)[number], Field>): Test["target"] | undefined {
  const resource = fields.resource
    .required("Give its apiVersion and kind.")
    ?.mapping(["apiVersion", "kind"], "unknown");
  const apiVersion = resource?.apiVersion.required("Write it like v1 or apps/v1.")?.text();
  const kind = resource?.kind.required("Write it like Deployment.")?.text();
  const type = apiVersion && kind ? { apiVersion, kind } : undefined;
  const namespace = fields.namespace.empty ? undefined : readName(fields.namespace, KINDS.Namespace);
  if (fields.selector.absent) {
    if (!fields.count.absent) fields.count.refuse("count needs a selector", "Write `selector:` in place of `name:`.");
    const name = readName(fields.name.required("Give the object's name, or a selector."), type);
    return type && name ? { form: "object", type, namespace, name } : undefined;
  }
  if (!fields.name.absent)
    fields.name.refuse("name does not go with selector", "Keep one. A test's own name goes beside `type:`.");
  const [labelSelector, counts] = [readSelector(fields.selector), readCount(fields.count)];
  return type && labelSelector ? { form: "selection", types: [type], namespace, labelSelector, ...counts } : undefined;
}

function readSelector(field: Field): string | undefined {
  const hint = "Write it as for kubectl's -l, like app=web,tier!=db.";
  if (field.isMapping) return field.refuse("selector must be text", hint);
  const text = field.text();
  // An empty variable must not widen the selection to everything.
  if (text?.trim() === "") return field.refuse("selector is empty", hint);
  return field.parsed((written) => parseLabelSelector(written, placeOf(field.location))) && text;
}

function readCount(field: Field): CountRange | undefined {
  if (field.absent) return undefined;
  if (!field.isMapping) return countRange(field.count(), field.count());
  const bounds = field.mapping(["min", "max"], "unknown");
  const [min, max] = [bounds?.min.count(), bounds?.max.count()];
  if (bounds?.min.absent && bounds.max.absent)
    return field.refuse("count has neither min nor max", "Give one or both.");
  return countRange(min, max) ?? field.refuse("count's max is less than its min", "Raise max, or lower min.");
}

/** Refuses a name that no object can have, on which `shouldExist: false` would always pass. */
export function readName(field: Field | undefined, type: TypeRef = ""): string | undefined {
  const name = field?.text();
  if (name === undefined) return undefined;
  const hint = /\/|^\s|\s$/.test(name) ? "Give the bare name, with no / or space around it." : whyNotAName(type, name);
  return hint ? field?.refuse(`${field.name} cannot be ${JSON.stringify(name)}`, hint) : name;
}
