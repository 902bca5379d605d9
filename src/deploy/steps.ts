/** How a built kustomization is applied: its CRDs first, and nothing is ever deleted. */

import { parseObjects } from "../input/objects.ts";
import type { TextFile } from "../input/text.ts";
import { isKind, KINDS } from "../kube/kinds.ts";
import { listAt, stringAt, valueAt } from "../model/fields.ts";
import type { KubeObject, TypeMeta } from "../model/index.ts";
import type { Program } from "./child.ts";
import { secretTexts } from "./secret-data.ts";

export interface Step extends Program {
  /** What to call it when it fails. */
  readonly title: string;
  /** The types that it adds to the server, which has to serve them before anything can use them. */
  readonly defines: readonly TypeMeta[];
  /** What must not be shown if the program prints it. */
  readonly secrets?: readonly string[];
}

/** With the same field manager as Tazuna, either tool can remove a field that the other one set. */
const FIELD_MANAGER = "--field-manager=tazuna";
/** A client-side apply copies the object into an annotation, which a large CRD overflows. */
const APPLY = ["apply", "--server-side", "--force-conflicts"];

function typesDefinedBy(crd: KubeObject): TypeMeta[] {
  const [group, kind = ""] = [stringAt(crd, "spec", "group"), stringAt(crd, "spec", "names", "kind")];
  return listAt(crd, "spec", "versions")
    .filter((version) => valueAt(version, "served") === true)
    .map((version) => ({ apiVersion: `${group}/${stringAt(version, "name")}`, kind }));
}

/** kubectl gets Kustomize's own text: a 64-bit number would not survive being parsed and written again. */
export function kubectlSteps({ name, text: built }: TextFile, flags: readonly string[]): Step[] {
  const documents = built.split(/(?<=\n)---\n/).flatMap((text) => {
    const [first] = parseObjects({ name, text });
    return first ? { text, object: first.object } : [];
  });
  const secrets = secretTexts(documents.flatMap(({ object }) => (isKind(object, KINDS.Secret) ? object : [])));
  return [true, false].flatMap((definitions) => {
    const staged = documents.filter(({ object }) => isKind(object, KINDS.CustomResourceDefinition) === definitions);
    if (staged.length === 0) return [];
    return {
      title: "kubectl apply",
      command: "kubectl",
      args: [...APPLY, FIELD_MANAGER, ...flags, "--filename=-"],
      input: staged.map(({ text }) => text).join("---\n"),
      defines: definitions ? staged.flatMap(({ object }) => typesDefinedBy(object)) : [],
      secrets,
    };
  });
}
