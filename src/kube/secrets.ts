import { isFields } from "../model/fields.ts";
import type { KubeObject } from "../model/index.ts";

/** Stands for a value that is there and may not be shown. */
export const HIDDEN = Symbol("hidden");

export function isSecret(object: KubeObject): boolean {
  return object.apiVersion === "v1" && object.kind === "Secret";
}

/** kubectl keeps the whole applied object in an annotation, and so do other tools under their own names. */
function holdsCopy(name: string, text: unknown): boolean {
  return name === "kubectl.kubernetes.io/last-applied-configuration" || /"(data|stringData)"/.test(String(text));
}

/** `value` with those of its fields hidden that `hides` picks; all of it, if it has no fields. */
function hideFields(value: unknown, hides: (name: string, text: unknown) => boolean): unknown {
  if (value === undefined) return undefined;
  if (!isFields(value)) return HIDDEN;
  return Object.fromEntries(Object.entries(value).map(([name, text]) => [name, hides(name, text) ? HIDDEN : text]));
}

/** The object as it may be printed. */
export function withoutSecretData(object: KubeObject): unknown {
  if (!isSecret(object)) return object;
  return {
    ...object,
    data: hideFields(object.data, () => true),
    stringData: hideFields(object.stringData, () => true),
    metadata: { ...object.metadata, annotations: hideFields(object.metadata.annotations, holdsCopy) },
  };
}
