/** Reads the parts of an Argo CD Application: revisions, sources, references to objects, and its last sync. */

import { isDeepStrictEqual } from "node:util";
import { isObjectName } from "../../../kube/names.ts";
import { isFields, listAt, numberAt, stringAt, stringsAt, valueAt } from "../../../model/fields.ts";
import type { KubeObject } from "../../../model/index.ts";
import type { ObjectSpec } from "../../target.ts";

/** An Application with several sources has `revisions` wherever one with a single source has `revision`. */
export function revisionsIn(holder: unknown): string[] {
  const several = stringsAt(holder, "revisions");
  return several.length > 0 ? several : [stringAt(holder, "revision") || []].flat();
}

export function sourcesIn(holder: unknown): readonly unknown[] {
  const several = listAt(holder, "sources");
  return several.length > 0 ? several : [valueAt(holder, "source") ?? []].flat();
}

/** Whether an empty field is written out or left out depends on who wrote the source, and on Argo CD's version. */
function withoutEmptyFields(value: unknown): unknown {
  if (Array.isArray(value)) return value.length > 0 ? value.map(withoutEmptyFields) : undefined;
  if (!isFields(value)) return value || undefined;
  const entries = Object.entries(value).map(([key, field]) => [key, withoutEmptyFields(field)]);
  const kept = entries.filter(([, field]) => field !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

function hasSameSources(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(withoutEmptyFields(sourcesIn(a)), withoutEmptyFields(sourcesIn(b)));
}

export function refIn(app: KubeObject, resource: unknown): ObjectSpec | undefined {
  const [group = "", version, kind, name] = ["group", "version", "kind", "name"].map((key) => stringAt(resource, key));
  if (!kind || !name || !isObjectName(name)) return undefined;
  const type = version ? { apiVersion: group ? `${group}/${version}` : version, kind } : { group, kind };
  const namespace = stringAt(resource, "namespace") || stringAt(app, "spec", "destination", "namespace");
  return { form: "object", type, namespace: namespace || app.metadata.namespace, name };
}

/** An Application's `status.operationState`, which is the record of its last sync. */
export interface Sync {
  /** What became of each object and hook. */
  readonly results: readonly unknown[];
  /** Why it failed, if it has. */
  readonly failure?: string;
  /** Once a sync has failed, only another revision or source starts a new one. */
  readonly hasFailedForGood: boolean;
  /** A sync is Running between its attempts too, but then it has a retry count and an end time. */
  readonly isAttemptUnderWay: boolean;
  /** Until Argo CD compares again, the Application's health is that of the objects from before the sync. */
  readonly isAssessed: boolean;
  /** Whether it succeeded, and covered all of the present source. */
  readonly isComplete: boolean;
}

export function lastSync(app: KubeObject): Sync {
  const state = valueAt(app, "status", "operationState");
  const [phase, finishedAt] = [stringAt(state, "phase"), stringAt(state, "finishedAt") ?? ""];
  const [request, result] = [valueAt(state, "operation", "sync"), valueAt(state, "syncResult")];
  const hasFailed = phase === "Failed" || phase === "Error";
  const isOfSpec = hasSameSources(result, app.spec);
  const isPartial =
    listAt(request, "resources").length > 0 || stringsAt(request, "syncOptions").includes("ApplyOutOfSyncOnly=true");
  return {
    results: listAt(result, "resources"),
    failure: hasFailed ? (stringAt(state, "message") ?? "no reason given") : undefined,
    hasFailedForGood: hasFailed && (isOfSpec || sourcesIn(result).length === 0) && !app.operation,
    isAttemptUnderWay: phase === "Running" && !(numberAt(state, "retryCount") && finishedAt),
    isAssessed: (stringAt(app, "status", "reconciledAt") ?? "") >= finishedAt,
    isComplete: phase === "Succeeded" && !isPartial && isOfSpec,
  };
}

/** The last sync, if it is of these revisions. Its record stays after the source has moved on. */
export function syncOf(app: KubeObject, revisions: readonly string[]): Sync | undefined {
  const state = valueAt(app, "status", "operationState");
  const request = valueAt(state, "operation", "sync");
  const isOfThese = isDeepStrictEqual(revisionsIn(valueAt(state, "syncResult") ?? request), revisions);
  return state && isOfThese && valueAt(request, "dryRun") !== true ? lastSync(app) : undefined;
}

export function isHookInPhase(result: unknown, ...phases: readonly string[]): boolean {
  return Boolean(stringAt(result, "hookType")) && phases.includes(stringAt(result, "hookPhase") ?? "");
}
