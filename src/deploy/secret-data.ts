import { isFields, valueAt } from "../model/fields.ts";
import type { KubeObject } from "../model/index.ts";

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

const HIDDEN = "(hidden)";
/** A shorter text, such as `1` or `tls`, is also part of ordinary words, so it is hidden only in quotes or brackets. */
const SHORTEST_HIDDEN_ANYWHERE = 6;

/** Every key and scalar, since a Secret that the server refuses may have any shape. */
function textsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(textsIn);
  if (isFields(value)) return Object.entries(value).flatMap(([key, member]) => [key, ...textsIn(member)]);
  return value === undefined || value === null ? [] : [String(value)];
}

/** Output is redacted line by line, and a message may escape the text that it quotes. */
function spellings(text: string): string[] {
  const lines = text.split(/[\r\n]/).map((line) => line.trim());
  return [lines.join(""), ...lines].flatMap((line) => [line, JSON.stringify(line).slice(1, -1)]);
}

/** The keys and values of these Secrets, plain and in base64. The longest come first, as one may contain another. */
export function secretTexts(secrets: readonly KubeObject[]): string[] {
  const texts = secrets.flatMap((secret) => {
    const [encoded, plain] = [textsIn(valueAt(secret, "data")), textsIn(valueAt(secret, "stringData"))];
    return [
      ...encoded.flatMap((text) => [text, Buffer.from(text, "base64").toString()]),
      ...plain.flatMap((text) => [text, Buffer.from(text).toString("base64")]),
    ];
  });
  return [...new Set(texts.flatMap(spellings))].filter(Boolean).sort((a, b) => b.length - a.length);
}

function hide(message: string, secret: string): string {
  if (secret.length >= SHORTEST_HIDDEN_ANYWHERE) return message.replaceAll(secret, HIDDEN);
  return message.replaceAll(`"${secret}"`, `"${HIDDEN}"`).replaceAll(`[${secret}]`, `[${HIDDEN}]`);
}

/** A message, up to where it may quote a Secret, and without any of `secrets`, which come from `secretTexts`. */
export function redactSecretData(message: string, secrets: readonly string[] = []): string {
  const cut = QUOTATIONS.reduce((text, quotation) => text.replace(quotation, "$1(data not shown)"), message);
  return secrets.reduce(hide, cut);
}
