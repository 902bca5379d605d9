import type { DefinitionSource } from "../../rules/definition-source.ts";
import { definitionSource, NO_DEFINITIONS, readinessQueries } from "../../rules/definition-source.ts";
import { mergeDefinitions } from "../../rules/definitions.ts";
import type { Files } from "../files.ts";
import { commaSeparated, namespaceName, refuseWith, refuseWithout } from "../values.ts";
import type { WaitValues } from "./flags.ts";

/** The custom definitions that the flags ask for. */
export async function openDefinitions(flags: WaitValues, files: Files): Promise<DefinitionSource> {
  const {
    "load-custom-readiness": asked,
    "no-load-custom-readiness": declined,
    "readiness-file": paths,
    watch = false,
  } = flags;
  if (declined) refuseWith("--no-load-custom-readiness", { "--load-custom-readiness": asked }, "Give one of them.");
  const readsCluster = !declined && (asked ?? watch);
  if (!readsCluster)
    refuseWithout("--load-custom-readiness", { "--readiness-namespace": flags["readiness-namespace"] });
  if (!readsCluster && paths.length === 0) return NO_DEFINITIONS;

  const namespaces = commaSeparated(flags["readiness-namespace"]).map((name) =>
    namespaceName(name, "--readiness-namespace"),
  );
  const options = {
    refusesDuplicates: flags.strict ?? false,
    retriesScriptErrors: flags["retry-script-errors"] ?? false,
    forgivesRunaways: watch,
  };
  const { readDefinitionFile } = await import("../../rules/formats/index.ts");
  const { readYokeConfigMap } = await import("../../rules/formats/yoke.ts");
  const groups = await Promise.all(
    [...new Set(paths)].map(async (path) => readDefinitionFile(await files.text(path), options)),
  );
  return definitionSource(
    mergeDefinitions(groups.flat(), options),
    readsCluster ? readinessQueries(namespaces, watch ? "resync" : "once") : [],
    (configMaps) =>
      mergeDefinitions(
        configMaps.map((each) => readYokeConfigMap(each, options)),
        options,
      ),
  );
}
