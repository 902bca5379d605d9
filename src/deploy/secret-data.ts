import { HIDDEN_TEXT, withoutQuotedData } from "../kube/secrets.ts";
import { isFields, valueAt } from "../model/fields.ts";
import type { KubeObject } from "../model/index.ts";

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
  if (secret.length >= SHORTEST_HIDDEN_ANYWHERE) return message.replaceAll(secret, HIDDEN_TEXT);
  return message.replaceAll(`"${secret}"`, `"${HIDDEN_TEXT}"`).replaceAll(`[${secret}]`, `[${HIDDEN_TEXT}]`);
}

/** A message, up to where it may quote a Secret, and without any of `secrets`, which come from `secretTexts`. */
export function redactSecretData(message: string, secrets: readonly string[] = []): string {
  return secrets.reduce(hide, withoutQuotedData(message));
}
