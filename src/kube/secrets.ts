import { type Fields, fieldsAt, isFields } from "../model/fields.ts";

/** Stands for a value that is there and may not be shown. */
export const HIDDEN = Symbol("hidden");

export function isSecret(object: Fields): boolean {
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
export function withoutSecretData(object: Fields): unknown {
  if (!isSecret(object)) return object;
  const metadata = fieldsAt(object, "metadata");
  return {
    ...object,
    data: hideFields(object.data, () => true),
    stringData: hideFields(object.stringData, () => true),
    metadata: { ...metadata, annotations: hideFields(metadata.annotations, holdsCopy) },
  };
}

/** The ways in which kubectl, Kustomize and Helm begin to quote their input. The first group is what may be shown. */
const QUOTATIONS = [
  // An object or a patch, as JSON or as Go prints it.
  /(map\[|[{,\s])\\*"?(?:data|stringData)\\*"?:(?:\{|map\[).*/s,
  // A value of the wrong type, in a server-side apply.
  /(\.(?:data|stringData)\b\S*: expected .*?, got ).*/s,
  // A generator's literals, and a patch or plugin that does not load.
  /(literal sources |with config: ).*/s,
  // A key of a generator. Each line of a multi-line value in an .env file is taken for one.
  /(illegally repeats the key |invalid utf8 bytes).*/s,
  // YAML that does not parse.
  /(unknown anchor |cannot (?:decode|unmarshal) !!\w+ |invalid map key: |unsupported map key of type).*/s,
];

/** A message, up to where it may quote the data of an object. */
export function withoutQuotedData(message: string): string {
  return QUOTATIONS.reduce((text, quotation) => text.replace(quotation, "$1(data not shown)"), message);
}

/** A deployer copies the server's refusal of a Secret into its own status, and that refusal can quote the whole Secret. */
export function withoutQuotedSecret(message: string): string {
  return /\bSecret\b/.test(message) ? withoutQuotedData(message) : message;
}
