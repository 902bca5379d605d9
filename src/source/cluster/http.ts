import { type Clock, withTimeout } from "../../clock.ts";
import { parseJson } from "../../model/fields.ts";
import { type ApiResponse, type Transport, TransportError, type WebSocket } from "../connection/transport.ts";
import { AnswerTooLarge, ApiError, errorFromResponse, hasStatus, RequestTimeout } from "./api-error.ts";
import { Semaphore } from "./semaphore.ts";
import { doubted, type Health, ServerHealth } from "./server-health.ts";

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

export interface Call {
  /** For messages: `list deployments.apps in namespace shop`. */
  readonly action: string;
  readonly path: string;
  readonly accept?: string;
  readonly protocol?: string;
  readonly signal: AbortSignal;
  readonly timeoutMs?: number;
  readonly mostBytes?: number;
}

export interface HttpOptions {
  /** `--request-timeout`; `Infinity` for none. */
  readonly requestTimeoutMs: number;
  trace?(line: string): void;
}

/** Takes the chunks of a body as they come. */
type Receiver = (chunk: Uint8Array) => void;

async function textOf(receive: (receiver: Receiver) => Promise<void>): Promise<string> {
  const chunks: Uint8Array[] = [];
  await receive((chunk) => chunks.push(chunk));
  return Buffer.concat(chunks).toString();
}

async function readBody(call: Call, { body }: ApiResponse, receiver: Receiver, progressed?: () => void): Promise<void> {
  const { action, mostBytes = LARGEST_BODY_BYTES } = call;
  let [bytes, bytesAtProgress] = [0, 0];
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > mostBytes) throw new AnswerTooLarge(`cannot ${action}: the answer is over ${mostBytes / 2 ** 20} MiB`);
    receiver(chunk);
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
type Reader = (response: ApiResponse, restart: (ms: number) => void) => Promise<void>;

/** Adds timeouts and error handling to a transport. A request gives a 200's body or throws an `ApiError`. */
export class Http {
  /** How far the server's clock is ahead of ours, by its first answer. */
  clockOffsetMs?: number;
  readonly health = new ServerHealth((path) => {
    // Many calls share this request, so none of them may stop it.
    const call = { action: `get ${path}`, path, signal: new AbortController().signal };
    return this.#sendOnce(call, (response) => readBody(call, response, () => {}));
  });
  /** The paths whose latest answer was a confirmed denial. */
  readonly #denied = new Set<string>();
  /** For gets and lists. A watch stays open, and would never give its place back. */
  readonly #inFlight = new Semaphore(MOST_IN_FLIGHT);
  #timeoutMs = FIRST_TIMEOUT_MS;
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

  /** For a page of a list, which is parsed while it arrives. */
  page(call: Call, receiver: Receiver): Promise<void> {
    return this.#receive(call, receiver, (ms) => {
      this.#lastTwoPagesMs = [...this.#lastTwoPagesMs.slice(-1), ms];
    });
  }

  text(call: Call): Promise<string> {
    return textOf((receiver) => this.#receive(call, receiver));
  }

  async json(call: Call): Promise<unknown> {
    const body = parseJson(await this.text(call));
    if (body === undefined) throw notJson(call);
    return body;
  }

  /** For a watch, whose body may be idle: passes the body to `read`, and aborts it after `limitMs`. */
  stream(call: Call, limitMs: number, read: (body: AsyncIterable<Uint8Array>) => Promise<void>): Promise<void> {
    return this.#send(call, ({ body }, restart) => {
      restart(limitMs);
      return read(body);
    });
  }

  /** For a call with a `protocol`. `use` has no time limit, and has to close the socket. */
  webSocket(call: Call, use: (webSocket: WebSocket) => Promise<void>): Promise<void> {
    return this.#send(call, async ({ webSocket }, restart) => {
      if (!webSocket) throw new ApiError(`cannot ${call.action}: something on the way does not pass WebSockets`);
      restart(Infinity);
      await use(webSocket);
    });
  }

  #receive(call: Call, receiver: Receiver, answeredAfter?: (ms: number) => void): Promise<void> {
    const { clock } = this;
    return this.#inFlight.run(() => {
      const started = clock.now();
      const giveUpAt = started + Math.min(this.options.requestTimeoutMs, LONGEST_TIMEOUT_MS);
      return this.#send(call, (response, restart) => {
        answeredAfter?.(clock.now() - started);
        const progressed = (): void => restart(Math.min(call.timeoutMs ?? this.#timeoutMs, giveUpAt - clock.now()));
        return readBody(call, response, receiver, progressed);
      });
    });
  }

  /** A check may go on without what is denied, so a 403 counts as that only when a server that is ready repeats it. */
  async #send(call: Call, read: Reader, checking?: Promise<Health>): Promise<void> {
    const wasDenied = this.#denied.delete(call.path);
    try {
      await this.#sendOnce(call, read);
    } catch (error) {
      if (!hasStatus(error, 403)) throw error;
      if (!wasDenied && !checking) return this.#send(call, read, this.health.check());
      const health = (await checking) ?? "ready";
      if (health !== "ready") throw doubted(error.message, health);
      this.#denied.add(call.path);
      throw error;
    }
  }

  #sendOnce(call: Call, read: Reader): Promise<void> {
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
        const text = await textOf((receiver) => readBody(call, response, receiver));
        throw errorFromResponse(action, status, parseJson(text), retryAfterMs);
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
