import { existsSync } from "node:fs";
import { listManifestFiles } from "../../input/files.ts";
import { describeHook } from "../../input/hooks.ts";
import { type FiledObject, parseObjects } from "../../input/objects.ts";
import { nameOfInput, type TextFile } from "../../input/text.ts";
import { namespaceName, whyNotAName } from "../../kube/names.ts";
import { stringAt } from "../../model/fields.ts";
import { errorAt, placeOf } from "../../model/index.ts";
import { isSuiteFile } from "../../suite/recognize.ts";
import { type ObjectSpec, specFor } from "../../targets/target.ts";
import type { Host } from "../command.ts";
import { type Files, noObjects, someObjects } from "../files.ts";
import type { WaitValues } from "./flags.ts";

export interface Filed {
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
  return {
    ...specFor(object, defaultNamespace),
    location,
    manifest: object,
    skipped: describeHook(object),
  };
}
