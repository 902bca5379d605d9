import { resolve } from "node:path";
import { parseObjects } from "../input/objects.ts";
import { decodeText, type TextFile } from "../input/text.ts";
import { isKind, KINDS } from "../kube/kinds.ts";
import { listAt, stringAt, valueAt } from "../model/fields.ts";
import { errorAt, type KubeObject, type TypeMeta } from "../model/index.ts";
import { type Parent, type Program, runChild } from "./child.ts";
import { redactSecretData, secretTexts } from "./secret-data.ts";

/** Runs `kubectl kustomize`. `place` is where the directory was named. */
export async function renderKustomization(directory: string, place: string, parent: Parent): Promise<TextFile> {
  const errors: string[] = [];
  const said = (line: string): void => void errors.push(line);
  // An absolute path cannot be taken for a flag or for a repository's URL.
  const args = ["kustomize", resolve(directory)];
  const { failure, stdout } = await runChild({ command: "kubectl", args, ...parent, said, capture: true });
  if (!failure) return decodeText(stdout, `kustomization ${directory}`);
  const why = redactSecretData(errors.filter((line) => !line.startsWith("#")).join(" "));
  throw errorAt(
    place,
    `cannot build the kustomization in ${directory}: kubectl ${failure}${why && `: ${why}`}`,
    "It has to build with `kubectl kustomize`.",
  );
}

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

/**
 * CRDs go first, and nothing is ever deleted. kubectl gets Kustomize's own text: a 64-bit number would not survive
 * being parsed and written again.
 */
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
