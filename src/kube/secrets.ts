import { type Fields, fieldsAt, isFields } from "../model/fields.ts";

/** Stands for a value that is there and may not be shown. */
export const HIDDEN = Symbol("hidden");

export function isSecret(object: Fields): boolean {
  return object.apiVersion === "v1" && object.kind === "Secret";
}

/** The annotation in which kubectl keeps the whole applied object. */
export const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

/** Other tools keep such a copy too, under their own names. */
function holdsCopy(name: string, text: unknown): boolean {
  return name === LAST_APPLIED || /"(data|stringData)"/.test(String(text));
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

/** What is printed in place of a secret. */
export const HIDDEN_TEXT = "(hidden)";

/** How the names of credentials end, as a pattern. */
export const CREDENTIAL_NAME = "password|passwd|secret|token|credentials?|(?:api|access|secret|private)[-_]?key";

/** As above, the first group is what may be shown. */
const CREDENTIALS = [
  // Before the host of a URL. A password may hold a `/` or an `@`; a port and an image's digest are no password.
  /(:\/\/)(?!git@)(?:[^\s/:]*:(?!\d+\/)(?:[^\s"':]|:(?!\/\/)){1,4096}|[^\s/]+)(?=@(?!sha\d))/g,
  // In a query, a flag or a variable. `HasToken=True` is a condition.
  new RegExp(String.raw`((?:${CREDENTIAL_NAME})=)(?!=|(?:True|False|Unknown)\b)(?:"[^"]*"|'[^']*'|[^\s&"']+)`, "gi"),
  // The kubelet quotes the command of a hook or a probe, which often has a password among its words.
  /(lifecycle hook \(\[|command timed out: "|probe failed: command "|failed - error: command ').*?(?=\]\) for Container|["'] (?:timed out|exited with)|$)/gs,
];

export function withoutCredentials(text: string): string {
  return CREDENTIALS.reduce((rest, credential) => rest.replace(credential, `$1${HIDDEN_TEXT}`), text);
}

/** A message as it may be printed. A deployer copies the server's refusal of a Secret, which can quote all of it. */
export function withoutSecrets(message: string): string {
  return withoutCredentials(/\bSecret\b/.test(message) ? withoutQuotedData(message) : message);
}
