/** The fields with which every type of test says what it is about. */

import type { Field } from "../../input/field.ts";
import { KINDS } from "../../kube/kinds.ts";
import { whyNotAName } from "../../kube/names.ts";
import type { TypeRef } from "../../model/index.ts";
import type { Test } from "../suite.ts";

export const TARGET_KEYS = ["resource", "namespace", "name"] as const;

export function readTarget(fields: Record<(typeof TARGET_KEYS)[number], Field>): Test["target"] | undefined {
  const resource = fields.resource
    .required("Give its apiVersion and kind.")
    ?.mapping(["apiVersion", "kind"], "unknown");
  const apiVersion = resource?.apiVersion.required("Write it like v1 or apps/v1.")?.text();
  const kind = resource?.kind.required("Write it like Deployment.")?.text();
  const type = apiVersion && kind ? { apiVersion, kind } : undefined;
  const namespace = fields.namespace.empty ? undefined : readName(fields.namespace, KINDS.Namespace);
  const name = readName(fields.name.required("Give the object's name."), type);
  return type && name ? { form: "object", type, namespace, name } : undefined;
}

/** Refuses a name that no object can have, on which `shouldExist: false` would always pass. */
function readName(field: Field | undefined, type: TypeRef = ""): string | undefined {
  const name = field?.text();
  if (name === undefined) return undefined;
  const hint = /\/|^\s|\s$/.test(name) ? "Give the bare name, with no / or space around it." : whyNotAName(type, name);
  return hint ? field?.refuse(`${field.name} cannot be ${JSON.stringify(name)}`, hint) : name;
}
