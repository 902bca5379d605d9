import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { errorAt } from "../model/index.ts";
import { unreadable } from "./text.ts";

export function isManifestName(path: string): boolean {
  return /\.(ya?ml|json)$/i.test(path);
}

export async function isDirectory(path: string): Promise<boolean> {
  return path !== "-" && (await stat(path).catch(asUnreadable(path))).isDirectory();
}

/** The files that `-f path` stands for, in kubectl's order. */
export async function listManifestFiles(path: string, recursive: boolean): Promise<string[]> {
  if (path === "-") return [path];
  if (/^https?:\/\//i.test(path)) {
    // The URL is left out, since it may hold a token.
    throw errorAt("-f", "URLs are not read", "Pipe it in: curl -fsSL URL | kubectl tazuna wait -f -");
  }
  if (!(await isDirectory(path))) return [path];
  const files = (await listDirectory(path, recursive)).filter(isManifestName);
  if (files.length > 0) return files;
  const hint = recursive ? "Check the path." : "Add -R to look in its subdirectories, or use -k for a kustomization.";
  throw errorAt(path, "holds no .yaml, .yml or .json file", hint);
}

/** `visited` holds real paths, so a directory that links lead back to is read once. */
export async function listDirectory(
  directory: string,
  recursive: boolean,
  visited = new Set<string>(),
): Promise<string[]> {
  const real = await realpath(directory).catch(asUnreadable(directory));
  if (visited.has(real)) return [];
  visited.add(real);

  const files: string[][] = [];
  const entries = await readdir(directory, { withFileTypes: true }).catch(asUnreadable(directory));
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(directory, entry.name);
    // A broken link counts as a file, so that reading reports it if it is named like a manifest.
    const target = entry.isSymbolicLink() ? await stat(path).catch(() => entry) : entry;
    if (!target.isDirectory()) files.push([path]);
    else if (recursive) files.push(await listDirectory(path, recursive, visited));
  }
  return files.flat();
}

function asUnreadable(path: string): (error: unknown) => Promise<never> {
  return (error) => Promise.reject(unreadable(path, error));
}
