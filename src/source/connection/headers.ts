import { errorAt } from "../../model/index.ts";
import type { User } from "./entries.ts";

export type Headers = Readonly<Record<string, string | string[]>>;

/** Node sends each character of a header as one byte, and the API server reads UTF-8. */
function headerValue(place: string, key: string, text: string): string {
  if (!/\p{Cc}/u.test(text)) return Buffer.from(text.trim()).toString("latin1");
  throw errorAt(place, `${key} holds a line break or another control character`);
}

export function bearer(place: string, token: string): string {
  return `Bearer ${headerValue(place, "the token", token.trim())}`;
}

export function basic(username: string, password: string): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}`;
}

export function impersonationHeaders(user: User): Headers {
  const { place, as: name, "as-uid": uid, "as-groups": groups = [], "as-user-extra": extra = {} } = user;
  const headers: Record<string, string | string[]> = {};
  const add = (header: string, key: string, values: readonly string[]): void => {
    if (values.length === 0) return;
    if (!name) throw errorAt(place, `${key} needs a user to act as`, "Add --as.");
    headers[`impersonate-${header}`] = values.map((value) => headerValue(place, key, value));
  };
  add("user", "as", name ? [name] : []);
  add("uid", "as-uid", uid ? [uid] : []);
  add("group", "as-groups", groups);
  for (const [key, values] of Object.entries(extra)) add(`extra-${escapeKey(key)}`, "as-user-extra", values);
  return headers;
}

/** The API server percent-decodes the part of the header's name that is an extra's key. */
function escapeKey(key: string): string {
  const bytes = Buffer.from(key).toString("latin1");
  return bytes.replace(/[^\w.-]/g, (byte) => `%${Buffer.from(byte, "latin1").toString("hex")}`).toLowerCase();
}
