import { text } from "node:stream/consumers";
import pLimit from "p-limit";
import { type Clock, withTimeout } from "../../clock.ts";
import { parseJson } from "../../model/fields.ts";
import { type ApiRequest, type ApiResponse, type Transport, TransportError } from "../connection/transport.ts";
import { AnswerTooLarge, ApiError, errorFromResponse, hasStatus, RequestTimeout } from "./api-error.ts";
import { askHealth, doubted, type Health } from "./server-health.ts";

/** How long to wait for an answer to make progress. It doubles after each timeout, so that a slow server can still answer. */
const FIRST_TIMEOUT_MS = 10_000;
/** The API server's own limit on a request. */
const LONGEST_TIMEOUT_MS = 60_000;
/** This much more of a body counts as progress, so that a server which drips bytes is timed out too. */
const PROGRESS_BYTES = 16 * 1024;
/** Far more than a page of real objects, and less than the longest string that JavaScript allows. */
const LARGEST_BODY_BYTES = 500 * 1024 * 1024;
/** What one HTTP/2 connection carries. The server queues about 300 requests for a user, and answers more with 429. */
const MOST_IN_FLIGHT = 100;

export interface Call extends ApiRequest {
  /** For messages: `list deployments.apps in namespace shop`. */
  readonly action: string;
  readonly timeoutMs?: number;
  readonly mostBytes?: number;
  /** Whether it asks for a page of a list, by which the server's latency is measured. */
  readonly isPage?: boolean;
}

export type Limits = Pick<Call, "signal" | "timeoutMs">;

export interface HttpOptions {
  /** `--request-timeout`; `Infinity` for none. */
  readonly requestTimeoutMs: number;
  trace?(line: string): void;
}

type Body = ApiResponse["body"];

async function* limited(call: Call, body: Body, progressed?: () => void): Body {
  const { action, mostBytes = LARGEST_BODY_BYTES } = call;
  let [bytes, bytesAtProgress] = [0, 0];
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > mostBytes) throw new AnswerTooLarge(`cannot ${action}: the answer is over ${mostBytes / 2 ** 20} MiB`);
    yield chunk;
    if (bytes < bytesAtProgress + PROGRESS_BYTES) continue;
    bytesAtProgress = bytes;
    progressed?.();
  }
}

/** A `Date` header has whole seconds and takes time to arrive, so our own clock is the better one if it nearly agrees. */
function clockOffset(date: string | undefined, now: number): number {
  const offsetMs = Date.parse(date ?? "") + 500 - now;
  return Math.abs(offsetMs) > 2000 ? offsetMs : 0;
}

export function notJson({ action }: Call): ApiError {
  return new ApiError(`cannot ${action}: the answer is not JSON, or is cut short`);
}

/** Takes a 200 or a WebSocket. `restart` gives the rest of its body a new time limit. */
type Reader<T> = (response: ApiResponse, restart: (ms: number) => void) => Promise<T>;

/** Adds timeouts and error handling to a transport. A request gives a 200's body or throws an `ApiError`. */
export class Http {
  /** How far the server's clock is ahead of ours, by its first answer. */
  clockOffsetMs?: number;
  /** The paths whose latest answer was a confirmed denial. */
  readonly #denied = new Set<string>();
  /** For gets and lists. A watch stays open, and would never give its place back. */
  readonly #inFlight = pLimit(MOST_IN_FLIGHT);
  #timeoutMs = FIRST_TIMEOUT_MS;
  #health?: Promise<Health>;
  #lastTwoPagesMs: readonly number[] = [];

  constructor(
    private readonly transport: Transport,
    readonly clock: Clock,
    private readonly options: HttpOptions,
  ) {}

  /** The quicker of the last two pages, since one large list does not make a slow server. */
  get latencyMs(): number | undefined {
    return this.#lastTwoPagesMs.length > 0 ? Math.min(...this.#lastTwoPagesMs) : undefined;
  }

  /**
   * Call this just before sending the request whose answer is in doubt, so that both take the same round trip. A server
   * is ready a second or more after it has loaded everything, so it cannot be ready for one and too early for the other.
   */
  checkHealth(): Promise<Health> {
    this.#health ??= askHealth((path) => {
      // Many calls share this request, so none of them may stop it.
      const call = { action: `get ${path}`, path, signal: new AbortController().signal };
      return this.#sendOnce(call, ({ body }) => text(limited(call, body)));
    }).finally(() => {
      this.#health = undefined;
    });
    return this.#health;
  }

  async json(call: Call): Promise<unknown> {
    const body = parseJson(await this.receive(call, text));
    if (body === undefined) throw notJson(call);
    return body;
  }

  /** For an answer that has an end. It is given up when its body stops making progress. */
  receive<T>(call: Call, read: (body: Body) => Promise<T>): Promise<T> {
    const { clock } = this;
    return this.#inFlight(() => {
      const started = clock.now();
      const giveUpAt = started + Math.min(this.options.requestTimeoutMs, LONGEST_TIMEOUT_MS);
      return this.send(call, ({ body }, restart) => {
        if (call.isPage) this.#lastTwoPagesMs = [...this.#lastTwoPagesMs.slice(-1), clock.now() - started];
        const progressed = (): void => restart(Math.min(call.timeoutMs ?? this.#timeoutMs, giveUpAt - clock.now()));
        return read(limited(call, body, progressed));
      });
    });
  }

  /** A check may go on without what is denied, so a 403 counts as that only when a server that is ready repeats it. */
  async send<T>(call: Call, read: Reader<T>, checking?: Promise<Health>): Promise<T> {
    const wasDenied = this.#denied.delete(call.path);
    try {
      return await this.#sendOnce(call, read);
    } catch (error) {
      if (!hasStatus(error, 403)) throw error;
      if (!wasDenied && !checking) return this.send(call, read, this.checkHealth());
      const health = (await checking) ?? "ready";
      if (health !== "ready") throw doubted(error.message, health);
      this.#denied.add(call.path);
      throw error;
    }
  }

  #sendOnce<T>(call: Call, read: Reader<T>): Promise<T> {
    const { action, path, accept, protocol } = call;
    const { transport, clock, options } = this;
    const started = clock.now();
    const timeoutMs = Math.min(call.timeoutMs ?? this.#timeoutMs, options.requestTimeoutMs);
    return withTimeout(clock, timeoutMs, call.signal, async (signal, restart) => {
      try {
        signal.throwIfAborted();
        const response = await transport.get({ path, accept, protocol, signal });
        const { status, retryAfterMs } = response;
        options.trace?.(`GET ${transport.server}${path} ${status} in ${Math.round(clock.now() - started)} ms`);
        if (status === 200) this.clockOffsetMs ??= clockOffset(response.date, clock.origin + clock.now());
        if (status === 200 || response.webSocket) return await read(response, restart);
        throw errorFromResponse(action, status, parseJson(await text(limited(call, response.body))), retryAfterMs);
      } catch (error) {
        if (call.signal.aborted) throw new ApiError(`cannot ${action}: stopped`);
        if (signal.aborted) throw this.#timedOut(action, clock.now() - started, timeoutMs);
        throw error instanceof TransportError
          ? new ApiError(`cannot ${action}: ${error.message}`, error.reason)
          : error;
      }
    });
  }

  #timedOut(action: string, waitedMs: number, timeoutMs: number): RequestTimeout {
    this.transport.reconnect();
    this.#timeoutMs = Math.min(Math.max(timeoutMs * 2, this.#timeoutMs), LONGEST_TIMEOUT_MS);
    const seconds = Number((waitedMs / 1000).toFixed(1));
    return new RequestTimeout(
      `cannot ${action}: timed out after ${seconds}s with no answer from ${this.transport.waitingFor ?? this.transport.server}`,
    );
  }
}
