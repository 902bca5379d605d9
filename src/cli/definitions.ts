import { basename, dirname, sep } from "node:path";
import { isDirectory, isManifestName, listDirectory } from "../input/files.ts";
import { nameOfInput } from "../input/text.ts";
import { namespaceName } from "../kube/names.ts";
import { errorAt } from "../model/index.ts";
import {
  type DefinitionSource,
  definitionSource,
  NO_DEFINITIONS,
  readinessQueries,
} from "../rules/definition-source.ts";
import { type DefinitionGroup, type DefinitionOptions, mergeDefinitions } from "../rules/definitions.ts";
import type { DefinitionValues } from "./common-flags.ts";
import type { Files } from "./files.ts";
import { commaSeparated, refuseWith, refuseWithout } from "./values.ts";

/** The custom definitions that the flags ask for. */
export async function openDefinitions(flags: DefinitionValues, files: Files, watch = false): Promise<DefinitionSource> {
  const { "load-custom-readiness": asked, "no-load-custom-readiness": declined, "readiness-file": paths } = flags;
  if (declined) refuseWith("--no-load-custom-readiness", { "--load-custom-readiness": asked }, "Give one of them.");
  const readsCluster = !declined && (asked ?? watch);
  if (!readsCluster)
    refuseWithout("--load-custom-readiness", { "--readiness-namespace": flags["readiness-namespace"] });
  if (!readsCluster && paths.length === 0) return NO_DEFINITIONS;

  const namespaces = commaSeparated(flags["readiness-namespace"]).map((name) =>
    namespaceName(name, "--readiness-namespace"),
  );
  const options = { retriesScriptErrors: flags["retry-script-errors"] ?? false };
  const { readYokeConfigMap } = await import("../rules/formats/yoke.ts");
  const groups: DefinitionGroup[] = [];
  for (const path of new Set(paths)) groups.push(...(await readReadinessPath(path, files, options)));
  return definitionSource(
    mergeDefinitions(groups),
    readsCluster ? readinessQueries(namespaces, watch ? "resync" : "once") : [],
    (configMaps) => mergeDefinitions(configMaps.map((each) => readYokeConfigMap(each, options))),
  );
}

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

async function readReadinessPath(path: string, files: Files, options: DefinitionOptions): Promise<DefinitionGroup[]> {
  // The formats bring in the interpreters, which are slow to load.
  const { FORMATS_HINT, readDefinitionFile } = await import("../rules/formats/index.ts");
  const { readHealthLua } = await import("../rules/formats/argo-cd.ts");
  const paths = (await isDirectory(path)) ? definitionFilesAmong(await listDirectory(path, true)) : [path];
  const groups: DefinitionGroup[] = [];
  for (const each of paths) {
    const file = await files.text(each);
    const own = isHealthLua(each) ? [await readHealthLua(file, options)] : readDefinitionFile(file, options);
    groups.push(...own);
    if (definesNothing(own))
      groups.push({ order: "", definitions: [], warnings: [`${each} holds no readiness definition`] });
  }
  if (definesNothing(groups)) throw errorAt(nameOfInput(path), "holds no readiness definition", FORMATS_HINT);
  return groups;
}
