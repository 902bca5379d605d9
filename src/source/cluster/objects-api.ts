import { toKubeObject } from "../../input/objects.ts";
import { KINDS, resourceOf } from "../../kube/kinds.ts";
import { numberAt, stringAt, valueAt } from "../../model/fields.ts";
import type { ContainerRef, Kind, KubeObject, Selectors } from "../../model/index.ts";
import { ApiError, errorFromResponse, hasStatus } from "./api-error.ts";
import { type Call, type Http, parseJson } from "./http.ts";
import { linesOf } from "./lines.ts";

/** Each page costs a round trip, and is held in memory three times over while it is parsed. */
const PAGE_SIZE = 1000;
const WATCH_SECONDS = 60;
/** A dead socket never closes, so a watch that outlasts its time by this much is given up. */
const WATCH_GRACE_MS = 5000;
const LOG_LINES = 10;
const LOG_BYTES = 16 * 1024;

export interface Scope extends Selectors {
  readonly kind: Kind;
  readonly namespace?: string;
  /** Managed fields are a third of a large list's memory, and only a user's condition or script could read them. */
  readonly dropsManagedFields?: boolean;
}

export interface Listing {
  readonly objects: readonly KubeObject[];
  /** The resource version to watch from. Absent after a `get`. */
  readonly version?: string;
}

export type WatchEvent =
  | { readonly type: "put" | "delete"; readonly object: KubeObject; readonly version: string }
  | { readonly type: "bookmark"; readonly version: string };

type Limits = Pick<Call, "signal" | "timeoutMs">;
type Parameters = Readonly<Record<string, string | number | boolean | undefined>>;

export function groupVersionPath(apiVersion: string): string {
  const escaped = apiVersion.split("/").map(encodeURIComponent).join("/");
  return apiVersion.includes("/") ? `/apis/${escaped}` : `/api/${escaped}`;
}

function request(verb: string, scope: Scope, parameters: Parameters, ...tail: string[]): Pick<Call, "action" | "path"> {
  const { kind, namespace, labelSelector, fieldSelector } = scope;
  const segments = [...(namespace === undefined ? [] : ["namespaces", namespace]), kind.plural, ...tail];
  const query = Object.entries({ labelSelector, fieldSelector, ...parameters })
    .flatMap(([name, value]) => (value ? [`${name}=${encodeURIComponent(String(value).toWellFormed())}`] : []))
    .join("&");
  const path = segments.map((segment) => encodeURIComponent(segment.toWellFormed())).join("/");
  const where = namespace === undefined ? (kind.namespaced ? " in all namespaces" : "") : ` in namespace ${namespace}`;
  return {
    action: `${verb} ${resourceOf(kind)}${where}`,
    path: `${groupVersionPath(kind.apiVersion)}/${path}${query && `?${query}`}`,
  };
}

function objectIn(value: unknown, { kind, dropsManagedFields }: Scope, action: string): KubeObject {
  const object = toKubeObject(value, kind);
  if (object?.kind !== kind.kind)
    throw new ApiError(`cannot ${action}: the answer holds something other than a ${kind.kind}`);
  if (dropsManagedFields) Object.assign(object.metadata, { managedFields: undefined });
  return object;
}

/** A complete list. It names no `resourceVersion`, since any other may be answered from the past. */
export async function list(
  http: Http,
  scope: Scope,
  limits: Limits & { notice?(message: string): void },
  pageSize: number = PAGE_SIZE,
): Promise<Listing> {
  const objects: KubeObject[] = [];
  let next: string | undefined;
  for (;;) {
    const call = { ...request("list", scope, { limit: pageSize, continue: next }), ...limits };
    let page: unknown;
    try {
      page = await http.json(call);
    } catch (error) {
      if (!next || !hasStatus(error, 410)) throw error;
      // The continue token has expired. A list with no paging has no token that could.
      limits.notice?.(`${error.message}; listing again`);
      return list(http, scope, limits, 0);
    }
    const items = valueAt(page, "items");
    if (!stringAt(page, "kind")?.endsWith("List") && stringAt(page, "apiVersion") !== scope.kind.apiVersion) {
      throw new ApiError(`cannot ${call.action}: the answer is not a list`);
    }
    // Go writes an empty list as null.
    if (items !== null && !Array.isArray(items))
      throw new ApiError(`cannot ${call.action}: the list has no items field`);
    for (const item of items ?? []) objects.push(objectIn(item, scope, call.action));
    next = stringAt(page, "metadata", "continue");
    if (!next) return { objects, version: stringAt(page, "metadata", "resourceVersion") || undefined };
  }
}

/** A 404 may also mean an unknown namespace or type. Only one that names the object means that it is absent. */
export async function get(http: Http, { kind, namespace }: Scope, name: string, limits: Limits): Promise<Listing> {
  const call = { ...request("get", { kind, namespace }, {}, name), ...limits };
  try {
    return { objects: [objectIn(await http.json(call), { kind }, call.action)] };
  } catch (error) {
    if (hasStatus(error, 404) && error.answer?.name === name) return { objects: [] };
    throw error;
  }
}

/** Resolves when the server ends the watch. The events of one chunk are handed over without a pause. */
export function watch(
  http: Http,
  scope: Scope,
  resourceVersion: string,
  signal: AbortSignal,
  received: (event: WatchEvent) => void,
): Promise<void> {
  const parameters = { watch: true, resourceVersion, allowWatchBookmarks: true, timeoutSeconds: WATCH_SECONDS };
  const call = { ...request("watch", scope, parameters), signal };
  return http.stream(call, WATCH_SECONDS * 1000 + WATCH_GRACE_MS, async (body) => {
    for await (const lines of linesOf(body)) {
      for (const line of lines) if (!signal.aborted) received(eventIn(line, scope, call.action));
    }
  });
}

function eventIn(line: string, scope: Scope, action: string): WatchEvent {
  const event = parseJson(line);
  const [type, object] = [stringAt(event, "type"), valueAt(event, "object")];
  if (type === "ERROR") throw errorFromResponse(action, numberAt(object, "code") ?? 500, object);
  const version = stringAt(object, "metadata", "resourceVersion");
  if (version && type === "BOOKMARK") return { type: "bookmark", version };
  if (version && (type === "ADDED" || type === "MODIFIED" || type === "DELETED")) {
    return { type: type === "DELETED" ? "delete" : "put", object: objectIn(object, scope, action), version };
  }
  throw new ApiError(`cannot ${action}: the server sent something other than an event`);
}

export async function logs(http: Http, container: ContainerRef, signal: AbortSignal): Promise<string[]> {
  const { namespace, pod, name, previous } = container;
  const parameters = { container: name, previous, tailLines: LOG_LINES, limitBytes: LOG_BYTES };
  const text = await http.text({ ...request("get", { kind: KINDS.Pod, namespace }, parameters, pod, "log"), signal });
  return text === "" ? [] : text.trimEnd().split(/\r?\n/).slice(-LOG_LINES);
}
