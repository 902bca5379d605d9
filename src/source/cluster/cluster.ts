import type { Clock } from "../../clock.ts";
import { describeType } from "../../kube/type-names.ts";
import type {
  ContainerRef,
  Feed,
  Kind,
  KubeObject,
  Logs,
  Objects,
  Query,
  Session,
  SessionOptions,
  Source,
} from "../../model/index.ts";
import type { Transport } from "../connection/transport.ts";
import { asApiError } from "./api-error.ts";
import { Http, type HttpOptions } from "./http.ts";
import type { Informer, Updated } from "./informer.ts";
import { KindFeeds } from "./kind-feeds.ts";
import { logs } from "./objects-api.ts";
import { Planner, type PlannerOptions } from "./planner.ts";
import { readPublishedVersion } from "./published-version.ts";

/** The source that reads from an API server. */
export class Cluster implements Source {
  readonly #http: Http;
  readonly #served = new Map<string, readonly Kind[]>();
  readonly #versionLoaders = new Map<string, () => Promise<unknown>>();
  /** One for each open session. */
  readonly #planners = new Set<Planner>();

  constructor(
    private readonly transport: Transport,
    private readonly clock: Clock,
    private readonly options: HttpOptions & PlannerOptions,
  ) {
    this.#http = new Http(transport, clock, options);
  }

  get clockOffsetMs(): number {
    return this.#http.clockOffsetMs ?? 0;
  }

  get latencyMs(): number | undefined {
    return this.#http.latencyMs;
  }

  publishedVersion(kind: Kind, example: KubeObject): () => Promise<unknown> {
    const id = describeType(kind);
    let reading: Promise<unknown> | undefined;
    const load = (): Promise<unknown> => {
      reading ??= readPublishedVersion(this.#http, this.clock, kind, example);
      return reading;
    };
    if (!this.#versionLoaders.has(id)) this.#versionLoaders.set(id, load);
    return this.#versionLoaders.get(id) ?? load;
  }

  open(options: SessionOptions): Session {
    let lastUpdated: Informer | undefined;
    const updated: Updated = (update, from) => {
      lastUpdated = from;
      options.updated(update);
    };
    const context = { ...options, updated, http: this.#http, clock: this.clock };
    const kinds = new KindFeeds(context, this.#served);
    const informers = new Planner(context, this.options);
    this.#planners.add(informers);
    return {
      kinds: (type, changed) => kinds.subscribe(type, changed),
      objects: (query, changed) =>
        (options.reusesActiveWatches ? this.#busyFeed(query) : undefined) ?? informers.subscribe(query, changed),
      get isConsistent() {
        return !kinds.asking && informers.followed.every((informer) => informer === lastUpdated || informer.isUnknown);
      },
      get unwatchedSince() {
        const times = informers.followed.flatMap(({ reflector }) => reflector.unwatchedSince ?? []);
        return times.length > 0 ? Math.min(...times) : undefined;
      },
      refresh: async () => {
        await Promise.all([kinds.refresh(), informers.readAgain((informer) => informer.refresh())]);
      },
      catchUp: async (timeoutMs) => {
        // The connection may have died unnoticed, and there is no time to find that out.
        this.transport.reconnect();
        await Promise.all([kinds.refresh(timeoutMs), informers.readAgain((informer) => informer.catchUp(timeoutMs))]);
      },
      close: () => {
        kinds.close();
        informers.close();
        this.#planners.delete(informers);
      },
    };
  }

  #busyFeed(query: Query): Feed<Objects> | undefined {
    const [snapshot] = [...this.#planners].flatMap((planner) => planner.busySnapshot(query) ?? []);
    return snapshot && { snapshot, close: () => {} };
  }

  async logs(container: ContainerRef, lines: number, signal: AbortSignal): Promise<Logs> {
    const answer = await logs(this.#http, container, lines, signal).catch(asApiError);
    if (Array.isArray(answer)) return answer.length > 0 ? { logs: answer } : {};
    return answer.reason === "denied" ? {} : { logsError: signal.aborted ? "no answer came in time" : answer.message };
  }
}
