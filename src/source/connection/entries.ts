/** Checks the chosen cluster and user, and gives them client-node's types plus the fields that it leaves out. */
import * as client from "@kubernetes/client-node/dist/config_types.js";
import type { Fields } from "../../model/fields.ts";
import { fieldsAt, isFields, listAt, stringAt, stringsAt, valueAt } from "../../model/fields.ts";
import { InputError } from "../../model/index.ts";
import type { KubeconfigEntry } from "./kubeconfig.ts";

export interface ClusterEntry extends client.Cluster {
  readonly place: string;
  readonly disableCompression: boolean;
  /** The cluster's `exec` extension, which is passed to a credential plugin. */
  readonly pluginConfig: unknown;
}

export interface User extends Omit<client.User, "exec" | "authProvider"> {
  readonly place: string;
  readonly file: string | undefined;
  readonly exec?: Fields;
  readonly authProvider?: Fields;
  readonly tokenFile: string | undefined;
  readonly impersonateUid: string | undefined;
  readonly impersonateGroups: readonly string[];
  readonly impersonateExtra: Readonly<Record<string, readonly string[]>>;
}

const isString = (value: unknown): boolean => typeof value === "string";
const isStrings = (value: unknown): boolean => Array.isArray(value) && value.every(isString);

const TYPES = {
  "a string": isString,
  "true or false": (value: unknown) => typeof value === "boolean",
  "a mapping": isFields,
  "a list of strings": isStrings,
  "a mapping to lists of strings": (value: unknown) => isFields(value) && Object.values(value).every(isStrings),
  "a list of names and values, both strings": (value: unknown) =>
    Array.isArray(value) && value.every((item) => stringAt(item, "name") && isString(valueAt(item, "value") ?? "")),
};

/** The message leaves the value out, since it may be a secret. */
export function checkTypes(
  { fields, place }: KubeconfigEntry,
  types: Readonly<Record<string, keyof typeof TYPES>>,
): void {
  const mistakes = Object.entries(types)
    .filter(([key, type]) => fields[key] !== undefined && fields[key] !== null && !TYPES[type](fields[key]))
    .map(([key, type]) => ({ place, message: `${key} must be ${type}` }));
  if (mistakes.length > 0) throw new InputError(mistakes);
}

function checkExclusive({ fields, place }: KubeconfigEntry, ...keys: readonly string[]): void {
  const given = keys.filter((key) => fields[key]);
  if (given.length < 2) return;
  throw new InputError({ place, message: `${given.join(" and ")} cannot be used together`, hint: "Keep one." });
}

export function readCluster(entry: KubeconfigEntry): ClusterEntry {
  const { fields, place } = entry;
  checkTypes(entry, {
    server: "a string",
    "certificate-authority": "a string",
    "certificate-authority-data": "a string",
    "insecure-skip-tls-verify": "true or false",
    "tls-server-name": "a string",
    "proxy-url": "a string",
    "disable-compression": "true or false",
  });
  checkExclusive(entry, "certificate-authority", "certificate-authority-data", "insecure-skip-tls-verify");
  const [cluster] = client.newClusters([{ name: "cluster", cluster: fields }], { onInvalidEntry: "filter" });
  if (!cluster) throw new InputError({ place, message: "has no server", hint: "Add one, or pass --server." });
  const extension = listAt(fields, "extensions").find(
    (item) => stringAt(item, "name") === "client.authentication.k8s.io/exec",
  );
  return {
    ...cluster,
    place,
    disableCompression: fields["disable-compression"] === true,
    pluginConfig: valueAt(extension, "extension"),
  };
}

export function readUser(entry: KubeconfigEntry): User {
  const { fields, place, file } = entry;
  checkTypes(entry, {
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
  });
  checkExclusive(entry, "client-certificate", "client-certificate-data");
  checkExclusive(entry, "client-key", "client-key-data");
  checkExclusive(entry, fields.token ? "token" : "tokenFile", "username");
  checkExclusive(entry, "exec", "auth-provider");
  // client-node would read a token from `token-file`, a key that means nothing to kubectl.
  const [user] = client.newUsers([{ name: "user", user: { ...fields, "token-file": undefined } }]);
  const extra = fieldsAt(fields, "as-user-extra");
  return {
    name: "user",
    ...user,
    place,
    file,
    tokenFile: stringAt(fields, "tokenFile"),
    impersonateUid: stringAt(fields, "as-uid"),
    impersonateGroups: stringsAt(fields, "as-groups"),
    impersonateExtra: Object.fromEntries(Object.keys(extra).map((key) => [key, stringsAt(extra, key)])),
  };
}
