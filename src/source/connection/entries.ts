/** Checks the fields of a kubeconfig's entries. They keep the names that they have in the file. */

import { isFields, listAt, stringAt, valueAt } from "../../model/fields.ts";
import { errorAt, InputError } from "../../model/index.ts";
import type { KubeconfigEntry } from "./kubeconfig.ts";

const isString = (value: unknown): value is string => typeof value === "string";
const isStrings = (value: unknown): value is string[] => Array.isArray(value) && value.every(isString);

/** Each type, by the words for it in a message. */
const TYPES = {
  "a string": isString,
  "true or false": (value: unknown): value is boolean => typeof value === "boolean",
  "a mapping": isFields,
  "a list of strings": isStrings,
  "a mapping to lists of strings": (value: unknown): value is Record<string, string[]> =>
    isFields(value) && Object.values(value).every(isStrings),
  "a list of names and values, both strings": (value: unknown): value is { name: string; value?: string }[] =>
    Array.isArray(value) && value.every((item) => stringAt(item, "name") && isString(valueAt(item, "value") ?? "")),
};

type Schema = Readonly<Record<string, keyof typeof TYPES>>;
type Guarded<Guard> = Guard extends (value: unknown) => value is infer T ? T : never;
type Checked<S extends Schema> = { readonly [Key in keyof S]?: Guarded<(typeof TYPES)[S[Key]]> };

/** The fields that the schema names, less any that are null. A message leaves the value out, since it may be a secret. */
export function checked<const S extends Schema>({ fields, place }: KubeconfigEntry, schema: S): Checked<S> {
  const given = Object.entries(schema).filter(([key]) => fields[key] !== undefined && fields[key] !== null);
  const wrong = given.filter(([key, type]) => !TYPES[type](fields[key]));
  if (wrong.length > 0)
    throw new InputError(wrong.map(([key, type]) => ({ place, message: `${key} must be ${type}` })));
  return Object.fromEntries(given.map(([key]) => [key, fields[key]])) as Checked<S>;
}

function checkExclusive({ fields, place }: KubeconfigEntry, ...keys: readonly string[]): void {
  const given = keys.filter((key) => fields[key]);
  if (given.length < 2) return;
  throw errorAt(place, `${given.join(" and ")} cannot be used together`, "Keep one.");
}

const CLUSTER = {
  server: "a string",
  "certificate-authority": "a string",
  "certificate-authority-data": "a string",
  "insecure-skip-tls-verify": "true or false",
  "tls-server-name": "a string",
  "proxy-url": "a string",
  "disable-compression": "true or false",
} as const;

export interface ClusterEntry extends Checked<typeof CLUSTER> {
  readonly server: string;
  /** The cluster's `exec` extension, which is passed to a credential plugin. */
  readonly config: unknown;
}

export function readCluster(entry: KubeconfigEntry): ClusterEntry {
  const { server, ...others } = checked(entry, CLUSTER);
  checkExclusive(entry, "certificate-authority", "certificate-authority-data", "insecure-skip-tls-verify");
  if (!server) throw errorAt(entry.place, "has no server", "Add one, or pass --server.");
  const extension = listAt(entry.fields, "extensions").find(
    (item) => stringAt(item, "name") === "client.authentication.k8s.io/exec",
  );
  return { server, ...others, config: valueAt(extension, "extension") ?? null };
}

const USER = {
  "client-certificate": "a string",
  "client-certificate-data": "a string",
  "client-key": "a string",
  "client-key-data": "a string",
  token: "a string",
  tokenFile: "a string",
  username: "a string",
  password: "a string",
  exec: "a mapping",
  "auth-provider": "a mapping",
  as: "a string",
  "as-uid": "a string",
  "as-groups": "a list of strings",
  "as-user-extra": "a mapping to lists of strings",
} as const;

export type User = Checked<typeof USER> & Omit<KubeconfigEntry, "fields">;

export function readUser(entry: KubeconfigEntry): User {
  const user = checked(entry, USER);
  checkExclusive(entry, "client-certificate", "client-certificate-data");
  checkExclusive(entry, "client-key", "client-key-data");
  checkExclusive(entry, user.token ? "token" : "tokenFile", "username");
  checkExclusive(entry, "exec", "auth-provider");
  return { ...user, place: entry.place, file: entry.file };
}
