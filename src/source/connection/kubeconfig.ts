/**
 * Finds and merges kubeconfig files as kubectl does. client-node's `KubeConfig` cannot be used for this: it lets the
 * last current-context win, which reaches the wrong cluster, and throws on a missing file or a name in two files.
 */

import { existsSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { readText } from "../../input/text.ts";
import { parseDocuments } from "../../input/yaml.ts";
import { type Fields, fieldsAt, isFields, listAt, stringAt, valueAt } from "../../model/fields.ts";
import { errorAt } from "../../model/index.ts";

export type Section = "cluster" | "user" | "context";

/** A cluster, user or context, under the file's own keys and with every path made absolute. */
export interface KubeconfigEntry {
  readonly fields: Fields;
  /** For messages: `/home/me/.kube/config, user "me"`. */
  readonly place: string;
  readonly file?: string;
}

export interface Kubeconfig extends Readonly<Record<Section, ReadonlyMap<string, KubeconfigEntry>>> {
  /** Where it was looked for. */
  readonly paths: readonly string[];
  readonly currentContext: string | undefined;
}

const PATH_KEYS = ["certificate-authority", "client-certificate", "client-key", "tokenFile"];

export async function loadKubeconfig(explicitPath: string | undefined, env: NodeJS.ProcessEnv): Promise<Kubeconfig> {
  const paths = explicitPath ? [explicitPath] : searchPaths(env);
  const files: { path: string; root: Fields }[] = [];
  for (const path of paths) {
    if (explicitPath || existsSync(path)) files.push({ path, root: await readRoot(path) });
  }
  // Of two entries with one name a Map keeps the later, and the first file must win.
  const merged = (section: Section) =>
    new Map(files.toReversed().flatMap(({ path, root }) => [...entriesOf(section, root, path)]));
  return {
    paths,
    currentContext: files.map(({ root }) => stringAt(root, "current-context")).find(Boolean),
    cluster: merged("cluster"),
    user: merged("user"),
    context: merged("context"),
  };
}

/** A file in `~/.kube`, unless there is no home: a relative path would be read from the working directory. */
export function kubeHomeFile(name: string, env: NodeJS.ProcessEnv): string | undefined {
  const homes = process.platform === "win32" ? [env.HOME, env.USERPROFILE] : [env.HOME];
  const files = homes.flatMap((home) => (home ? [join(home, ".kube", name)] : []));
  return files.find((file) => existsSync(file)) ?? files[0];
}

function searchPaths(env: NodeJS.ProcessEnv): string[] {
  const list = env.KUBECONFIG ? env.KUBECONFIG.split(delimiter) : [kubeHomeFile("config", env) ?? ""];
  return [...new Set(list)].filter(Boolean);
}

async function readRoot(path: string): Promise<Fields> {
  // To kubectl "-" is a file's name, not stdin.
  const root = parseDocuments(await readText(path === "-" ? "./-" : path))[0]?.value ?? {};
  if (isFields(root) && (root.kind || "Config") === "Config") return root;
  throw errorAt(path, "this is not a kubeconfig", "A kubeconfig says `kind: Config`.");
}

function entriesOf(section: Section, root: Fields, file: string): Map<string, KubeconfigEntry> {
  const key = `${section}s`;
  if (!Array.isArray(root[key] ?? [])) throw errorAt(file, `${key} must be a list`);
  const entries = new Map<string, KubeconfigEntry>();
  for (const [index, item] of listAt(root, key).entries()) {
    const name = valueAt(item, "name") ?? "";
    if (typeof name !== "string" || !isFields(item) || !isFields(item[section] ?? {})) {
      const message = `${key}[${index}] must have a string under "name" and a mapping under "${section}"`;
      throw errorAt(file, message);
    }
    const place = `${file}, ${section} ${JSON.stringify(name)}`;
    if (entries.has(name)) throw errorAt(place, "is defined twice", "Remove or rename one.");
    entries.set(name, { fields: withAbsolutePaths(fieldsAt(item, section), dirname(file)), place, file });
  }
  return entries;
}

function withAbsolutePaths(fields: Fields, directory: string): Fields {
  const resolved = { ...fields };
  for (const key of PATH_KEYS) {
    const path = stringAt(fields, key);
    if (path) resolved[key] = resolve(directory, path);
  }
  // A command with no separator in it is looked up in PATH.
  const command = stringAt(fields, "exec", "command");
  if (command && basename(command) !== command) {
    resolved.exec = { ...fieldsAt(fields, "exec"), command: resolve(directory, command) };
  }
  return resolved;
}
