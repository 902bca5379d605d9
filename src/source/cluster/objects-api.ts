import { text } from "node:stream/consumers";
import { toKubeObject } from "../../input/objects.ts";
import { KINDS, resourceOf } from "../../kube/kinds.ts";
import { numberAt, parseJson, stringAt, valueAt } from "../../model/fields.ts";
import type { ContainerRef, Kind, KubeObject, Logs, Selectors } from "../../model/index.ts";
import { AnswerTooLarge, ApiError, asApiError, errorFromResponse, hasStatus } from "./api-error.ts";
import { type Call, type Http, type Limits, notJson } from "./http.ts";
import { linesOf } from "./lines.ts";
import { ListParser } from "./list-parser.ts";
import { trim } from "./trim.ts";

/** Each page costs a round trip, while a much larger one would weigh on the server and could outlast its timeout. */
const PAGE_BYTES = 8 * 1024 * 1024;
const LARGEST_PAGE = 1000;
const SMALLEST_PAGE = 10;
/** The size of the objects is not known before they come. A page over this is dropped, and asked for in smaller ones. */
const MOST_PAGE_BYTES = 32 * 1024 * 1024;
/** More than any cluster needs. A server that never stops sending pages must not keep a single check going. */
const MOST_PAGES = 10_000;
const METADATA_KIND = "PartialObjectMetadata";
const WATCH_SECONDS = 60;
/** A dead socket never closes, so a watch that outlasts its time by this much is given up. */
const WATCH_GRACE_MS = 5000;
/** A backlog of events is handled without waiting for anything, so timers and signals are given a turn this often. */
const SLICE_MS = 50;
/** A log is cut off if its lines are longer than this on average. */
const LOG_LINE_BYTES = 2048;

export interface Scope extends Selectors {
  readonly kind: Kind;
  readonly namespace?: string;
  /** How much of each object is read. `trimmed` is all but what `trim` removes. */
  readonly detail?: "metadata" | "trimmed" | "whole";
}

export interface Listing {
  readonly objects: readonly KubeObject[];
  /** The resource version to watch from. Absent after a `get`. */
  readonly version?: string;
}

export interface Page extends Listing {
  /** The token for the next page. */
  readonly next?: string;
  readonly bytesPerObject: number;
  /** How many objects are still to come. The server does not say for a list with a selector. */
  readonly remaining?: number;
}

export interface ListOptions extends Limits {
  /** The most objects on the first page. */
  readonly firstPage?: number;
  notice?(message: string): void;
  /** Called after each page but the last. */
  paged?(page: Page): void;
  /** Gives the copy of an unchanged object that is held already, so that listing again does not double the memory. */
  reuse?(object: KubeObject): KubeObject | undefined;
}

export interface WatchEvent {
  readonly type: "put" | "delete" | "bookmark";
  readonly object?: KubeObject;
  readonly version: string;
}

type Parameters = Readonly<Record<string, string | number | boolean | undefined>>;

export function groupVersionPath(apiVersion: string): string {
  const escaped = apiVersion.split("/").map(encodeURIComponent).join("/");
  return apiVersion.includes("/") ? `/apis/${escaped}` : `/api/${escaped}`;
}

export function callFor(
  verb: string,
  scope: Scope,
  parameters: Parameters,
  ...tail: string[]
): Omit<Call, keyof Limits> {
  const { kind, namespace, labelSelector, fieldSelector } = scope;
  const segments = [...(namespace === undefined ? [] : ["namespaces", namespace]), kind.plural, ...tail];
  const query = Object.entries({ labelSelector, fieldSelector, ...parameters })
    .flatMap(([name, value]) => (value ? [`${name}=${encodeURIComponent(String(value).toWellFormed())}`] : []))
    .join("&");
  const path = segments.map((segment) => encodeURIComponent(segment.toWellFormed())).join("/");
  const where = namespace === undefined ? (kind.namespaced ? " in all namespaces" : "") : ` in namespace ${namespace}`;
  // A server that cannot leave out the bodies sends whole objects.
  const metadata = `application/json;as=${METADATA_KIND}${verb === "list" ? "List" : ""};g=meta.k8s.io;v=v1`;
  return {
    accept: scope.detail === "metadata" ? `${metadata},application/json` : undefined,
    action: `${verb} ${resourceOf(kind)}${where}`,
    path: `${groupVersionPath(kind.apiVersion)}/${path}${query && `?${query}`}`,
  };
}

function objectIn(value: unknown, { kind, detail = "whole" }: Scope, action: string): KubeObject {
  const object = toKubeObject(value, kind);
  const isMetadata = detail === "metadata" && object?.kind === METADATA_KIND;
  if (!object || (object.kind !== kind.kind && !isMetadata))
    throw new ApiError(`cannot ${action}: the answer holds something other than a ${kind.kind}`);
  if (detail !== "whole") trim(object, kind);
  return isMetadata ? { ...object, apiVersion: kind.apiVersion, kind: kind.kind } : object;
}

async function readPage(http: Http, scope: Scope, call: Call, { reuse }: ListOptions): Promise<Page> {
  const parser = new ListParser();
  const objects: KubeObject[] = [];
  const add = (item: unknown): void => {
    const object = objectIn(item, scope, call.action);
    objects.push(reuse?.(object) ?? object);
  };
  let bytes = 0;
  await http.receive(call, async (body) => {
    for await (const chunk of body) {
      bytes += chunk.length;
      parser.push(chunk).forEach(add);
    }
  });
  const page = parser.end();
  if (page === undefined) throw notJson(call);
  const items = valueAt(page, "items");
  if (!stringAt(page, "kind")?.endsWith("List") && stringAt(page, "apiVersion") !== scope.kind.apiVersion) {
    throw new ApiError(`cannot ${call.action}: the answer is not a list`);
  }
  // Go writes an empty list as null.
  if (items !== null && !Array.isArray(items)) throw new ApiError(`cannot ${call.action}: the list has no items field`);
  items?.forEach(add);
  return {
    objects,
    bytesPerObject: bytes / Math.max(objects.length, 1),
    remaining: numberAt(page, "metadata", "remainingItemCount"),
    next: stringAt(page, "metadata", "continue"),
    version: stringAt(page, "metadata", "resourceVersion") || undefined,
  };
}

function pageSize(wanted: number): number {
  return Math.min(Math.max(Math.floor(wanted), SMALLEST_PAGE), LARGEST_PAGE);
}

/** A complete list. It names no `resourceVersion`, since any other may be answered from the past. */
export async function list(http: Http, scope: Scope, options: ListOptions): Promise<Listing> {
  const { signal, timeoutMs, firstPage = LARGEST_PAGE, notice, paged } = options;
  const pages: (readonly KubeObject[])[] = [];
  let limit = pageSize(firstPage);
  let next: string | undefined;
  for (;;) {
    const mostBytes = limit > SMALLEST_PAGE ? MOST_PAGE_BYTES : undefined;
    const call = { ...callFor("list", scope, { limit, continue: next }), signal, timeoutMs, mostBytes, isPage: true };
    if (signal.aborted) throw new ApiError(`cannot ${call.action}: stopped`);
    if (pages.length >= MOST_PAGES) throw new ApiError(`cannot ${call.action}: the list has over ${MOST_PAGES} pages`);
    try {
      const page = await readPage(http, scope, call, options);
      pages.push(page.objects);
      next = page.next;
      if (!next) return { objects: pages.flat(), version: page.version };
      // Pages grow gradually, so that little is fetched in vain if `paged` gives the list up.
      limit = pageSize(Math.min(PAGE_BYTES / page.bytesPerObject, 2 * limit));
      paged?.(page);
    } catch (error) {
      if (error instanceof AnswerTooLarge && mostBytes) {
        limit = SMALLEST_PAGE;
      } else if (next && limit > 0 && hasStatus(error, 410)) {
        // The continue token has expired. A list with no paging has no token that could.
        notice?.(`${error.message}; listing again`);
        [pages.length, limit, next] = [0, 0, undefined];
      } else {
        throw error;
      }
    }
  }
}

/** A 404 may also mean an unknown namespace or type. Only one that names the object means that it is absent. */
export async function get(http: Http, scope: Scope, name: string, limits: Limits): Promise<Listing> {
  const { kind, namespace, detail } = scope;
  const call = { ...callFor("get", { kind, namespace, detail }, {}, name), ...limits };
  try {
    return { objects: [objectIn(await http.json(call), scope, call.action)] };
  } catch (error) {
    if (hasStatus(error, 404) && error.answer?.name === name) return { objects: [] };
    throw error;
  }
}

export interface WatchOptions extends Limits {
  /** When the server is to end it. */
  readonly seconds?: number;
}

/** Calls `opened` when the server accepts the watch, and resolves when the server ends it. */
export function watch(
  http: Http,
  scope: Scope,
  resourceVersion: string,
  { seconds = WATCH_SECONDS, ...limits }: WatchOptions,
  listener: { opened(): void; received(event: WatchEvent): void },
): Promise<void> {
  const { clock } = http;
  const parameters = { watch: true, resourceVersion, allowWatchBookmarks: true, timeoutSeconds: seconds };
  const call = { ...callFor("watch", scope, parameters), ...limits };
  return http.send(call, async ({ body }, restart) => {
    restart(seconds * 1000 + WATCH_GRACE_MS);
    listener.opened();
    let pauseAt = clock.now() + SLICE_MS;
    for await (const lines of linesOf(body)) {
      for (const line of lines) if (!call.signal.aborted) listener.received(eventIn(line, scope, call.action));
      if (clock.now() < pauseAt) continue;
      await new Promise<void>((resume) => clock.after(0, resume));
      pauseAt = clock.now() + SLICE_MS;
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

/** The kubelet has sent its 200 by the time it finds that it cannot read the file, so its error comes as the body. */
const KUBELET_LOG_ERROR =
  /^(unable to retrieve container logs for |failed to (try resolving symlinks in path|open log file|create fsnotify watcher))[^\n]*\n?$/;

export async function readLogs(http: Http, container: ContainerRef, lines: number, signal: AbortSignal): Promise<Logs> {
  const { namespace, pod, name, previous } = container;
  const parameters = { container: name, previous, tailLines: lines, limitBytes: lines * LOG_LINE_BYTES };
  const call = { ...callFor("get", { kind: KINDS.Pod, namespace }, parameters, pod, "log"), signal };
  const log = await http.receive(call, text).catch(asApiError);
  if (log instanceof ApiError)
    return log.reason === "denied" ? {} : { logsError: signal.aborted ? "no answer came in time" : log.message };
  if (KUBELET_LOG_ERROR.test(log)) return { logsError: `the kubelet says: ${log.trim()}` };
  return log === "" ? {} : { logs: log.trimEnd().split(/\r?\n/).slice(-lines) };
}
