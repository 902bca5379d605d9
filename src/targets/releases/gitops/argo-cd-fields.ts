/** The fields that an Argo CD Application has in several places: revisions, sources and references to objects. */

import { isDeepStrictEqual } from "node:util";
import { isObjectName } from "../../../kube/names.ts";
import { isFields, listAt, stringAt, stringsAt, textAt, valueAt } from "../../../model/fields.ts";
import type { KubeObject, ObjectRef } from "../../../model/index.ts";

/** An Application with several sources has `revisions` wherever one with a single source has `revision`. */
export function revisionsIn(holder: unknown): string[] {
  const several = stringsAt(holder, "revisions");
  return several.length > 0 ? several : [stringAt(holder, "revision") || []].flat();
}

export function sourcesIn(holder: unknown): readonly unknown[] {
  const several = listAt(holder, "sources");
  return several.length > 0 ? several : [valueAt(holder, "source") ?? []].flat();
}

/** The same for two spellings of a repository and a branch. No status says which branch `HEAD` is, so the usual ones count. */
export function identityOfSource(source: unknown): string {
  const url = textAt(source, "repoURL").trim().toLowerCase();
  const repository = url.replace(/^(\w+:\/\/)?([^@/]+@)?|(\.git)?\/?$/g, "").replace(/:(\d+\/)?/, "/");
  const branch = stringAt(source, "targetRevision")?.replace(/^refs\/heads\//, "") ?? "";
  return JSON.stringify([repository, stringAt(source, "chart"), /^(HEAD|main|master|)$/.test(branch) || branch]);
}

/** Whether an empty field is written out or left out depends on who wrote the source, and on Argo CD's version. */
function withoutEmptyFields(value: unknown): unknown {
  if (Array.isArray(value)) return value.length > 0 ? value.map(withoutEmptyFields) : undefined;
  if (!isFields(value)) return value || undefined;
  const entries = Object.entries(value).map(([key, field]) => [key, withoutEmptyFields(field)]);
  const kept = entries.filter(([, field]) => field !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

export function hasSameSources(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(withoutEmptyFields(sourcesIn(a)), withoutEmptyFields(sourcesIn(b)));
}

export function refIn(app: KubeObject, resource: unknown): ObjectRef | undefined {
  const [group = "", version, kind, name] = ["group", "version", "kind", "name"].map((key) => stringAt(resource, key));
  if (!kind || !name || !isObjectName(name)) return undefined;
  const type = version ? { apiVersion: group ? `${group}/${version}` : version, kind } : { group, kind };
  const namespace = stringAt(resource, "namespace") || stringAt(app, "spec", "destination", "namespace");
  return { type, namespace: namespace || app.metadata.namespace, name };
}
