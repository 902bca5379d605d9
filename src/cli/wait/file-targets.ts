import { existsSync } from "node:fs";
import { listManifestFiles } from "../../input/files.ts";
import { describeHook } from "../../input/hooks.ts";
import { type FiledObject, parseObjects } from "../../input/objects.ts";
import { nameOfInput, type TextFile } from "../../input/text.ts";
import { namespaceName, whyNotAName } from "../../kube/names.ts";
import { stringAt } from "../../model/fields.ts";
import { errorAt, InputError, placeOf } from "../../model/index.ts";
import type { Warnings } from "../../run/warnings.ts";
import { isSuiteFile } from "../../suite/recognize.ts";
import type { ReleaseSpec } from "../../targets/releases/release.ts";
import { type ObjectSpec, specFor } from "../../targets/target.ts";
import type { Host } from "../command.ts";
import { type Files, noObjects, someObjects } from "../files.ts";
import type { OpenedSource } from "../open-source.ts";
import { suiteSelection } from "../values.ts";
import type { WaitValues } from "./flags.ts";

interface Filed {
  readonly objects: readonly FiledObject[];
  /** The files that turned out to be tazuna.yaml files. */
  readonly suites: readonly TextFile[];
}

/** What `-f` and `-k` name. */
export async function readTargetFiles(flags: WaitValues, files: Files, host: Host): Promise<Filed> {
  const objects: FiledObject[][] = [];
  const suites: TextFile[] = [];
  // As in kubectl, one -f can list several paths.
  for (const path of flags.filename.flatMap((paths) =>
    existsSync(paths) || paths.includes("://") ? paths : paths.split(","),
  )) {
    let found = 0;
    for (const each of await listManifestFiles(path, flags.recursive ?? false)) {
      const file = await files.text(each);
      const filed = isSuiteFile(file) ? undefined : parseObjects(file);
      if (filed) objects.push(filed);
      else suites.push(file);
      found += filed?.length ?? 1;
    }
    if (found === 0) throw noObjects(nameOfInput(path));
  }
  for (const directory of flags.kustomize) {
    const { renderKustomization } = await import("../../deploy/kustomize.ts");
    objects.push(someObjects(await renderKustomization(directory, "-k", host)));
  }
  return { objects: objects.flat().map(checkNames), suites };
}

/** Refuses a name that no object can have, on which `--for-delete` would always pass. */
function checkNames(filed: FiledObject): FiledObject {
  const { name, namespace = "default" } = filed.object.metadata;
  // An object with only a generateName goes by that prefix, which the server completes.
  const isPrefix = stringAt(filed.object, "metadata", "generateName") === name;
  const nameHint = whyNotAName(filed.object, isPrefix ? `${name}x` : name);
  if (nameHint) throw errorAt(filed.location, `"${name}" cannot be an object's name`, nameHint);
  namespaceName(namespace, placeOf(filed.location));
  return filed;
}

export function filedSpec({ object, location }: FiledObject, defaultNamespace: string): ObjectSpec {
  return { ...specFor(object, defaultNamespace), location, manifest: object, skipped: describeHook(object) };
}

/** What a ConfigMap's name can end in, after `tazuna-state-`. */
const STATE_NAME = /^[-.a-z0-9]{0,239}[a-z0-9]$/;

/** `wait -f tazuna.yaml` waits for what `tazuna apply` recorded for each of the file's manifests. */
export async function releasesOfSuite(
  file: TextFile,
  flags: WaitValues,
  { connection, namespace }: OpenedSource,
  warnings: Warnings,
): Promise<ReleaseSpec[]> {
  const { loadSuite } = await import("../../suite/load.ts");
  const suite = await loadSuite(file, suiteSelection(flags));
  if (connection) await suite.checkContext(connection.contextName);
  for (const warning of suite.warnings) warnings.add(warning);
  const { manifests } = suite;
  const hint = "Tazuna keeps its state under the names of spec.manifests.";
  if (manifests.length === 0) throw errorAt(file.name, "has no manifests to wait for", hint);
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
