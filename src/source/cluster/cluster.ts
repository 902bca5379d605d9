import pLimit from "p-limit";
import type { Clock } from "../../clock.ts";
import { describeType } from "../../kube/type-names.ts";
import {
  type ContainerRef,
  type Feed,
  getOrInsert,
  type HttpAnswer,
  type HttpRequest,
  type Kind,
  type KubeObject,
  type Logs,
  type Objects,
  type Query,
  type Session,
  type SessionOptions,
  type Source,
} from "../../model/index.ts";
import type { ConnectionHost } from "../connection/choice.ts";
import type { Transport } from "../connection/transport.ts";
import { AnswerFeed } from "./answer-feed.ts";
import { Http, type HttpOptions } from "./http.ts";
import { KindFeeds } from "./kind-feeds.ts";
import { readLogs } from "./objects-api.ts";
import { Planner, type PlannerOptions } from "./planner.ts";
import { readPublishedVersion } from "./published-version.ts";
import type { Reflector, SessionContext } from "./reflector.ts";

/** Each request to an application takes a connection of its own. */
const MOST_REQUESTS = 50;

/** The source that reads from an API server. */
export class Cluster implements Source {
  readonly #http: Http;
  readonly #served = new Map<string, readonly Kind[]>();
  readonly #versionLoaders = new Map<string, () => Promise<unknown>>();
  /** One for each open session. */
  readonly #planners = new Set<Planner>();
  readonly #requests = pLimit(MOST_REQUESTS);

  constructor(
    private readonly transport: Transport,
    private readonly clock: Clock,
    private readonly options: HttpOptions & PlannerOptions & Pick<ConnectionHost, "env" | "userAgent">,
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
    return getOrInsert(this.#versionLoaders, describeType(kind), () => {
      let reading: Promise<unknown> | undefined;
      return () => (reading ??= readPublishedVersion(this.#http, kind, example));
    });
  }

  open(options: SessionOptions): Session {
    let lastUpdated: Reflector | undefined;
    const updated: SessionContext["updated"] = (update, from) => {
      lastUpdated = from;
      options.updated(update);
    };
    const context = { ...options, updated, http: this.#http, clock: this.clock };
    const kinds = new KindFeeds(context, this.#served);
    const planner = new Planner(context, this.options);
    this.#planners.add(planner);
    let answers: AnswerFeed[] = [];
    const openAnswers = (): AnswerFeed[] => answers.filter(({ isClosed }) => !isClosed);
    return {
      kinds: (type, changed) => kinds.subscribe(type, changed),
      objects: (query, changed) =>
        (options.reusesActiveWatches ? this.#busyFeed(query) : undefined) ?? planner.subscribe(query, changed),
      answers: (request, changed) => {
        const feed = new AnswerFeed((signal) => this.#send(request, signal), context, changed);
        answers = [...openAnswers(), feed];
        return feed;
      },
      get isConsistent() {
        if (openAnswers().length > 0) return false;
        return !kinds.asking && planner.followed.every((each) => each === lastUpdated || each.isUnknown);
      },
      get unwatchedSince() {
        const times = planner.followed.flatMap(({ unwatchedSince }) => unwatchedSince ?? []);
        return times.length > 0 ? Math.min(...times) : undefined;
      },
      refresh: async () => {
        const asking = openAnswers().map((feed) => feed.refresh());
        // Nothing passes on an unknown snapshot, so that is left to the reflector's own retries.
        const listing = planner.readAgain((each) => (each.isUnknown ? undefined : each.start()));
        await Promise.all([kinds.refresh(), listing, ...asking]);
      },
      catchUp: async (timeoutMs) => {
        // The connection may have died unnoticed, and there is no time to find that out.
        this.transport.reconnect();
        await Promise.all([kinds.refresh(timeoutMs), planner.readAgain((each) => each.catchUp(timeoutMs))]);
      },
      close: () => {
        kinds.close();
        planner.close();
        for (const feed of answers) feed.close();
        this.#planners.delete(planner);
      },
    };
  }

  #send(request: HttpRequest, signal: AbortSignal): Promise<HttpAnswer> {
    const sender = { ...this.options, clock: this.clock };
    return this.#requests(async () =>
      request.pod
        ? (await import("./port-forward.ts")).askPod(this.#http, request, sender, signal)
        : (await import("../connection/exchange.ts")).exchange(request, sender, signal),
    );
  }

  #busyFeed(query: Query): Feed<Objects> | undefined {
    const [snapshot] = [...this.#planners].flatMap((planner) => planner.busySnapshot(query) ?? []);
    return snapshot && { snapshot, close: () => {} };
  }

  logs(container: ContainerRef, lines: number, signal: AbortSignal): Promise<Logs> {
    return readLogs(this.#http, container, lines, signal);
  }
}
