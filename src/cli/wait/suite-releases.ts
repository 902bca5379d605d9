import type { TextFile } from "../../input/text.ts";
import { InputError, placeOf } from "../../model/index.ts";
import type { Warnings } from "../../run/warnings.ts";
import { loadSuite } from "../../suite/load.ts";
import { manifestsAsWritten } from "../../suite/suite.ts";
import type { ReleaseSpec } from "../../targets/releases/release.ts";
import type { OpenedSource } from "../open-source.ts";
import { suiteSelection } from "../values.ts";
import type { WaitValues } from "./flags.ts";

/** What a ConfigMap's name can end in, after `tazuna-state-`. */
const STATE_NAME = /^[-.a-z0-9]{0,239}[a-z0-9]$/;

/** `wait -f tazuna.yaml` waits for what `tazuna apply` recorded for each of the file's manifests. */
export async function releasesOfSuite(
  file: TextFile,
  flags: WaitValues,
  { connection, namespace }: OpenedSource,
  warnings: Warnings,
): Promise<ReleaseSpec[]> {
  const suite = await loadSuite(file, suiteSelection(flags));
  if (connection) await suite.checkContext(connection.contextName);
  for (const warning of suite.warnings) warnings.add(warning);
  const manifests = manifestsAsWritten(suite);
  const hint = "Tazuna keeps its state under the names of spec.manifests.";
  if (manifests.length === 0) throw new InputError({ place: file.name, message: "has no manifests to wait for", hint });
  const mistakes = manifests
    .filter(({ name }) => !STATE_NAME.test(name))
    .map(({ name, location }) => ({
      place: placeOf(location),
      message: name ? `"${name}" cannot be part of a ConfigMap's name` : "the manifest has no name",
      hint,
    }));
  if (mistakes.length > 0) throw new InputError(mistakes);
  return manifests.map(({ name, defaultNamespace }) => ({
    form: "release",
    deployer: "tazuna",
    name,
    namespace: defaultNamespace ?? namespace,
  }));
}
