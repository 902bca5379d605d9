/** Reads what `--readiness-file` names. Load this by `import()`: it brings in the interpreters. */

import { basename, dirname, sep } from "node:path";
import { isDirectory, isManifestName, listDirectory } from "../input/files.ts";
import { nameOfInput } from "../input/text.ts";
import { InputError } from "../model/index.ts";
import type { DefinitionGroup, DefinitionOptions } from "../rules/definitions.ts";
import { readHealthLua } from "../rules/formats/argo-cd.ts";
import { FORMATS_HINT, readDefinitionFile } from "../rules/formats/index.ts";
import type { Files } from "./files.ts";

function isHealthLua(path: string): boolean {
  return basename(path).toLowerCase() === "health.lua";
}

function definesNothing(groups: readonly DefinitionGroup[]): boolean {
  return groups.every(({ definitions }) => definitions.length === 0);
}

/** An Argo CD tree also holds tests and actions, and a directory of manifests may hold a kustomization. */
function definitionFilesAmong(paths: readonly string[]): string[] {
  const trees = new Set(paths.filter(isHealthLua).map((path) => dirname(dirname(dirname(path)))));
  const isInTree = (path: string): boolean => [...trees].some((tree) => tree === "." || path.startsWith(tree + sep));
  return paths.filter(
    (path) =>
      isHealthLua(path) || (isManifestName(path) && !isInTree(path) && !/^kustomization\./i.test(basename(path))),
  );
}

export async function readReadinessPath(
  path: string,
  files: Files,
  options: DefinitionOptions,
): Promise<DefinitionGroup[]> {
  const paths = (await isDirectory(path)) ? definitionFilesAmong(await listDirectory(path, true)) : [path];
  const groups: DefinitionGroup[] = [];
  for (const each of paths) {
    const file = await files.text(each);
    const own = isHealthLua(each) ? [readHealthLua(file, options)] : readDefinitionFile(file, options);
    groups.push(...own);
    if (definesNothing(own))
      groups.push({ order: "", definitions: [], warnings: [`${each} holds no readiness definition`] });
  }
  if (definesNothing(groups))
    throw new InputError({ place: nameOfInput(path), message: "holds no readiness definition", hint: FORMATS_HINT });
  return groups;
}
