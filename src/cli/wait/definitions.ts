import { parseObjects } from "../../input/objects.ts";
import { isKind, KINDS } from "../../kube/kinds.ts";
import { fieldsAt, stringAt } from "../../model/fields.ts";
import { errorAt, InputError } from "../../model/index.ts";
import { type Origin, READINESS_LABEL, readDefinitions } from "../../rules/definitions.ts";
import { emptyRulebook, type Rulebook, readinessQueries, rulebookOf } from "../../rules/rulebook.ts";
import type { Files } from "../files.ts";
import { commaSeparated, namespaceName, refuseWith, refuseWithout } from "../values.ts";
import type { WaitValues } from "./flags.ts";

async function originsIn(path: string, files: Files): Promise<Origin[]> {
  const file = await files.text(path);
  const configMaps = parseObjects(file).filter(
    ({ object }) => isKind(object, KINDS.ConfigMap) && stringAt(object.metadata.labels, READINESS_LABEL) !== undefined,
  );
  const defines = configMaps.some(
    ({ object }) =>
      /^(conditions|lua)$/.test(stringAt(object.metadata.labels, READINESS_LABEL) ?? "") &&
      Object.keys(fieldsAt(object, "data")).length > 0,
  );
  if (!defines) {
    const hint = `It needs a ConfigMap with data, labelled ${READINESS_LABEL}: conditions (or lua), in lower case.`;
    throw new InputError({ place: file.name, message: "holds no readiness definition", hint });
  }
  return configMaps.map(({ object: configMap, location }) => {
    for (const [key, value] of Object.entries(fieldsAt(configMap, "data"))) {
      if (value === null || typeof value === "string") continue;
      const hint = "Write condition types on one line with spaces between them, and a script after a `|`.";
      throw errorAt(location, `the value of ${key} is not text`, hint);
    }
    const { namespace, name } = configMap.metadata;
    return { configMap, source: `ConfigMap ${namespace ? `${namespace}/` : ""}${name} in ${file.name}` };
  });
}

/** The custom definitions that the flags ask for. */
export async function openRulebook(flags: WaitValues, files: Files): Promise<Rulebook> {
  const declined = flags["no-load-custom-readiness"];
  if (declined)
    refuseWith(
      "--no-load-custom-readiness",
      { "--load-custom-readiness": flags["load-custom-readiness"] },
      "Give one of them.",
    );
  const readsCluster = !declined && (flags["load-custom-readiness"] ?? flags.watch ?? false);
  if (!readsCluster)
    refuseWithout("--load-custom-readiness", { "--readiness-namespace": flags["readiness-namespace"] });
  if (!readsCluster && flags["readiness-file"].length === 0) return emptyRulebook;

  const namespaces = commaSeparated(flags["readiness-namespace"]).map((name) =>
    namespaceName(name, "--readiness-namespace"),
  );
  const origins = (
    await Promise.all([...new Set(flags["readiness-file"])].map((path) => originsIn(path, files)))
  ).flat();
  const { compileScript } = await import("../../lang/lua/script.ts");
  const options = {
    scripts: {
      compile: compileScript,
      retriesErrors: flags["retry-script-errors"] ?? false,
      forgivesRunaways: flags.watch ?? false,
    },
    refusesDuplicates: flags.strict ?? false,
  };
  const queries = readsCluster ? readinessQueries(namespaces, flags.watch ? "resync" : "once") : [];
  return rulebookOf(readDefinitions(origins, options), queries, options);
}
