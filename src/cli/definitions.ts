import { namespaceName } from "../kube/names.ts";
import {
  type DefinitionSource,
  definitionSource,
  NO_DEFINITIONS,
  readinessQueries,
} from "../rules/definition-source.ts";
import { type DefinitionGroup, mergeDefinitions } from "../rules/definitions.ts";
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
  for (const path of new Set(paths))
    groups.push(...(await (await import("./readiness-files.ts")).readReadinessPath(path, files, options)));
  return definitionSource(
    mergeDefinitions(groups),
    readsCluster ? readinessQueries(namespaces, watch ? "resync" : "once") : [],
    (configMaps) => mergeDefinitions(configMaps.map((each) => readYokeConfigMap(each, options))),
  );
}
