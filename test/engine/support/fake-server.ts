/** An API server on a fake clock, for what takes minutes in real time and for histories by the thousand. */
import { onAbort, sleep } from "../../../src/clock.ts";
import { type ApiResponse, type Transport, TransportError } from "../../../src/source/connection/transport.ts";
import type { Json } from "../../e2e/support/process.ts";
import type { FakeClock } from "./fake-clock.ts";

export interface Request {
  readonly at: number;
  readonly verb: "get" | "list" | "watch" | "discover";
  readonly path: string;
  readonly plural?: string;
  readonly namespace?: string;
  /** Of a `get`, or of a `metadata.name` selector. */
  readonly name?: string;
  readonly query: URLSearchParams;
}

export type Fault =
  | "refuse"
  | "hang"
  | "cut short"
  | "html"
  /** A 200 whose body comes at this many bytes a second, and never ends. */
  | { readonly dripBytes: number }
  | { readonly status: number; readonly retryAfterMs?: number; readonly body?: string };

/** A whole list or get, as it reached the client. */
export interface Read {
  readonly request: Request;
  /** The moment that it shows. */
  readonly at: number;
  readonly version: number;
}

export interface Watch {
  readonly request: Request;
  /** Events go no further, and the stream never ends. */
  dead: boolean;
  lagMs: number;
  send(event: object): void;
  end(error?: Error): void;
}

/** A custom kind that has a built-in rule, so that it needs discovery and no definition. */
export const FLIGHT = { apiVersion: "yoke.cd/v1", kind: "Flight" };

const status = (code: number, details = {}) => ({ kind: "Status", code, message: `status ${code}`, details });
const pluralOf = (object: Json) => `${object.kind.toLowerCase()}s`;
const keyOf = (object: Json) => `${pluralOf(object)}/${object.metadata.namespace}/${object.metadata.name}`;

export class FakeServer implements Transport {
  readonly server = "https://fake";
  readonly requests: Request[] = [];
  readonly reads: Read[] = [];
  readonly watches = new Set<Watch>();
  /** Change N made version N + 1. */
  readonly changes: { at: number; before?: Json; after?: Json }[] = [];
  /** Each way. */
  latencyMs = 10;
  /** How much longer than that a list takes to come back. */
  listMs = 0;
  /** Added to `remainingItemCount`, to stand for a crowd without holding one. */
  othersRemaining = 0;
  pageSize = Infinity;
  chunkBytes = Infinity;
  servesFlights = true;
  /** The other custom types that discovery lists. */
  customTypes: { apiVersion: string; kind: string }[] = [];
  reconnects = 0;
  fault: (request: Request) => Fault | undefined | false = () => undefined;
  readonly #objects = new Map<string, Json>();
  readonly #followers = new Map<Watch, (version: number) => void>();

  constructor(private readonly clock: FakeClock) {}

  put(object: Json): void {
    const before = this.#objects.get(keyOf(object));
    const resourceVersion = String(this.changes.length + 1);
    const metadata = { uid: before?.metadata.uid ?? `uid-${resourceVersion}`, ...object.metadata, resourceVersion };
    this.#objects.set(keyOf(object), { ...object, metadata });
    this.#record(before, { ...object, metadata });
  }

  delete(object: Json): void {
    const before = this.#objects.get(keyOf(object));
    if (this.#objects.delete(keyOf(object))) this.#record(before, undefined);
  }

  objectsAt(version: number): Json[] {
    const objects = new Map();
    for (const { before, after } of this.changes.slice(0, version)) objects.set(keyOf(after ?? before), after);
    return [...objects.values()].filter(Boolean);
  }

  /** For each open watch whose path ends in `part`. */
  eachWatch(act: (watch: Watch) => void, part = ""): void {
    for (const watch of [...this.watches]) if (watch.request.path.endsWith(part)) act(watch);
  }

  killWatches(part?: string): void {
    this.eachWatch((watch) => Object.assign(watch, { dead: true }), part);
  }

  cutWatches(part?: string): void {
    this.eachWatch((watch) => watch.end(new TransportError("unavailable", "connection reset")), part);
  }

  expireWatches(part?: string): void {
    this.eachWatch((watch) => watch.send({ type: "ERROR", object: status(410) }), part);
  }

  async get({ path, signal }: { path: string; signal: AbortSignal }): Promise<ApiResponse> {
    const request = parse(path, this.clock.now());
    this.requests.push(request);
    const travel = async (ms: number) => {
      await sleep(this.clock, ms, signal);
      if (signal.aborted) throw new TransportError("unavailable", "aborted");
    };
    await travel(this.latencyMs);
    const fault = this.fault(request);
    if (fault === "refuse") throw new TransportError("unavailable", "connection refused");
    const response = fault ? this.#faulty(fault, signal) : this.#answer(request, signal);
    await travel(fault === "hang" ? Infinity : this.latencyMs + (request.verb === "list" ? this.listMs : 0));
    if (response.read) this.reads.push(response.read);
    return response;
  }

  reconnect(): void {
    this.reconnects += 1;
  }

  close(): void {}

  #record(before: Json, after: Json): void {
    this.changes.push({ at: this.clock.now(), before, after });
    for (const follow of this.#followers.values()) follow(this.changes.length);
  }

  async *#drip(bytes: number, signal: AbortSignal): AsyncIterable<Uint8Array> {
    for (; !signal.aborted; await sleep(this.clock, 1000, signal)) yield Buffer.alloc(bytes, " ");
    throw new TransportError("unavailable", "aborted");
  }

  #faulty(fault: Fault, signal: AbortSignal): ApiResponse & { read?: Read } {
    if (typeof fault === "object" && "dripBytes" in fault)
      return { status: 200, body: this.#drip(fault.dripBytes, signal) };
    if (typeof fault === "object") return { ...fault, body: this.#body(fault.body ?? status(fault.status)) };
    const text = fault === "html" ? "<html>Please log in</html>\n" : '{"kind":"PodList","items":[]';
    return { status: 200, body: this.#body(text) };
  }

  #answer(request: Request, signal: AbortSignal): ApiResponse & { read?: Read } {
    const respond = (code: number, body: object | string, read?: Read) => ({
      status: code,
      body: this.#body(body),
      read,
    });
    if (request.path.startsWith("/apis/yoke.cd") && !this.servesFlights) return respond(404, "404 page not found");
    if (request.verb === "discover") return respond(200, this.#discovery(request.path));
    if (request.verb === "watch") return { status: 200, body: this.#watch(request, signal) };
    const { version, at, offset } = JSON.parse(request.query.get("continue") ?? "null") ?? {
      version: this.changes.length,
      at: this.clock.now(),
      offset: 0,
    };
    const all = this.objectsAt(version).filter((object) => selects(request, object));
    const read = { request, at, version };
    if (request.verb === "get") return respond(all[0] ? 200 : 404, all[0] ?? status(404, { name: request.name }), read);
    const limit = Number(request.query.get("limit"));
    const end = limit ? offset + Math.min(limit, this.pageSize) : Infinity;
    const next = end < all.length ? JSON.stringify({ version, at, offset: end }) : undefined;
    const isCounted = next && !request.query.has("labelSelector");
    const remainingItemCount = isCounted ? all.length - end + this.othersRemaining : undefined;
    const metadata = { resourceVersion: String(version), continue: next, remainingItemCount };
    return respond(200, { kind: "List", metadata, items: all.slice(offset, end) }, next ? undefined : read);
  }

  #discovery(path: string): object {
    const verbs = ["get", "list"];
    if (path === "/apis/yoke.cd/v1")
      return { kind: "APIResourceList", resources: [{ name: "flights", kind: "Flight", namespaced: true, verbs }] };
    const custom = [...(this.servesFlights ? [FLIGHT] : []), ...this.customTypes];
    const items = (path === "/api" ? [{ apiVersion: "v1", kind: "Pod" }] : custom).map(({ apiVersion, kind }) => {
      const [version, name = ""] = apiVersion.split("/").reverse();
      const resources = [
        { resource: pluralOf({ kind }), responseKind: { kind }, scope: "Namespaced", verbs, categories: ["all"] },
      ];
      return { metadata: { name }, versions: [{ version, resources }] };
    });
    return { kind: "APIGroupDiscoveryList", items };
  }

  #watch(request: Request, signal: AbortSignal): AsyncIterable<Uint8Array> {
    const arrived: (string | Error | null)[] = [];
    let notify = () => {};
    let lastArrival = 0;
    const arrive = (item: string | Error | null) => {
      arrived.push(item);
      notify();
    };
    const dispatch = (item: string | Error | null) => {
      lastArrival = Math.max(lastArrival, this.clock.now() + this.latencyMs + watch.lagMs);
      if (!watch.dead) this.clock.at(lastArrival, () => arrive(item));
    };
    const watch: Watch = {
      request,
      dead: false,
      lagMs: 0,
      send: (event) => dispatch(`${JSON.stringify(event)}\n`),
      end: (error) => {
        dispatch(error ?? null);
        close();
      },
    };
    const follow = (version: number) => {
      const { before, after } = this.changes[version - 1];
      const [was, is] = [before, after].map((object) => object && selects(request, object));
      const last = was && { ...before, metadata: { ...before.metadata, resourceVersion: String(version) } };
      if (is) watch.send({ type: was ? "MODIFIED" : "ADDED", object: after });
      else if (was) watch.send({ type: "DELETED", object: last });
    };
    const cancelEnd = this.clock.after(Number(request.query.get("timeoutSeconds")) * 1000, () => {
      watch.send({ type: "BOOKMARK", object: { metadata: { resourceVersion: String(this.changes.length) } } });
      watch.end();
    });
    const close = () => {
      cancelEnd();
      this.watches.delete(watch);
      this.#followers.delete(watch);
    };
    for (let version = Number(request.query.get("resourceVersion")); version < this.changes.length; ) follow(++version);
    this.watches.add(watch);
    this.#followers.set(watch, follow);
    onAbort(signal, () => {
      close();
      arrive(new TransportError("unavailable", "aborted"));
    });
    const body = (text: string) => this.#body(text);
    return (async function* () {
      for (;;) {
        if (arrived.length === 0) await new Promise<void>((resolve) => (notify = resolve));
        const item = arrived.shift();
        if (item instanceof Error) throw item;
        if (!item) return;
        yield* body(item);
      }
    })();
  }

  async *#body(content: object | string): AsyncIterable<Uint8Array> {
    const bytes = Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
    for (let from = 0; from < bytes.length; from += this.chunkBytes) yield bytes.subarray(from, from + this.chunkBytes);
  }
}

function parse(target: string, at: number): Request {
  const [path, search] = target.split("?");
  const query = new URLSearchParams(search);
  const [, namespace, plural, name] =
    /^\/(?:api|apis\/[^/]+)\/v\w+(?:\/namespaces\/([^/]+))?\/([^/]+)(?:\/([^/]+))?$/.exec(path) ?? [];
  const verb = !plural ? "discover" : name ? "get" : query.has("watch") ? "watch" : "list";
  const selected = /^metadata\.name=(.*)/.exec(query.get("fieldSelector") ?? "")?.[1];
  return { at, verb, path, plural, namespace, name: name ?? selected, query };
}

/** Each term of a selector is `key=value`, `key in (a,b)` or `key`. */
function matches(selector: string | null, lookUp: (key: string) => unknown): boolean {
  const terms = [...(selector ?? "").matchAll(/([^,= ]+)(?:=([^,]*)| in \(([^)]*)\))?/g)];
  return terms.every(([, key, value, set]) => {
    const wanted: unknown[] | undefined = set?.split(",") ?? (value === undefined ? undefined : [value]);
    return wanted ? wanted.includes(lookUp(key)) : lookUp(key) !== undefined;
  });
}

/** Whether the object is in a request's scope. */
export function selects({ plural, namespace, name, query }: Request, object: Json): boolean {
  const { metadata } = object;
  const selected =
    matches(query.get("labelSelector"), (key) => metadata.labels?.[key]) &&
    matches(query.get("fieldSelector"), (path) => path.split(".").reduce((parent, key) => parent?.[key], object));
  const placed = (namespace ?? metadata.namespace) === metadata.namespace && (name ?? metadata.name) === metadata.name;
  return plural === pluralOf(object) && placed && selected;
}
