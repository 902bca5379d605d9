import type { Clock } from "../../clock.ts";
import { withTimeout } from "../../clock.ts";
import { type ApiResponse, type Transport, TransportError } from "../connection/transport.ts";
import { AnswerTooLarge, ApiError, errorFromResponse, RequestTimeout } from "./api-error.ts";

/** How long to wait for an answer to make progress. It doubles after each timeout, so that a slow server can still answer. */
const FIRST_TIMEOUT_MS = 10_000;
/** The API server's own limit on a request. */
const LONGEST_TIMEOUT_MS = 60_000;
/** This much more of a body counts as progress, so that a server which drips bytes is timed out too. */
const PROGRESS_BYTES = 16 * 1024;
/** How many of the latest answers `latencyMs` covers. */
const LATENCY_SAMPLES = 8;
/** Far more than a page of real objects, and less than the longest string that JavaScript allows. */
const LARGEST_BODY_BYTES = 500 * 1024 * 1024;

export interface Call {
  /** For messages: `list deployments.apps in namespace shop`. */
  readonly action: string;
  readonly path: string;
  readonly accept?: string;
  readonly signal: AbortSignal;
  readonly timeoutMs?: number;
  readonly mostBytes?: number;
}

export interface HttpOptions {
  /** `--request-timeout`; `Infinity` for none. */
  readonly requestTimeoutMs: number;
  trace?(line: string): void;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function textOf(call: Call, body: AsyncIterable<Uint8Array>, progressed: () => void): Promise<string> {
  const { action, mostBytes = LARGEST_BODY_BYTES } = call;
  const chunks: Uint8Array[] = [];
  let [bytes, bytesAtProgress] = [0, 0];
  for await (const chunk of body) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > mostBytes) throw new AnswerTooLarge(`cannot ${action}: the answer is over ${mostBytes / 2 ** 20} MiB`);
    if (bytes < bytesAtProgress + PROGRESS_BYTES) continue;
    bytesAtProgress = bytes;
    progressed();
  }
  return Buffer.concat(chunks).toString();
}

export function jsonIn(text: string, { action }: Call): unknown {
  const body = parseJson(text);
  if (body === undefined) throw new ApiError(`cannot ${action}: the answer is not JSON, or is cut short`);
  return body;
}

/** Adds timeouts and error handling to a transport. A request gives a 200's body or throws an `ApiError`. */
export class Http {
  #timeoutMs = FIRST_TIMEOUT_MS;
  #latencies: readonly number[] = [];

  constructor(
    private readonly transport: Transport,
    private readonly clock: Clock,
    private readonly options: HttpOptions,
  ) {}

  get latencyMs(): number {
    return Math.max(0, ...this.#latencies);
  }

  text(call: Call): Promise<string> {
    const { clock } = this;
    const started = clock.now();
    const giveUpAt = started + Math.min(this.options.requestTimeoutMs, LONGEST_TIMEOUT_MS);
    return this.#send(call, ({ body }, restart) => {
      this.#latencies = [...this.#latencies, clock.now() - started].slice(-LATENCY_SAMPLES);
      return textOf(call, body, () => restart(Math.min(call.timeoutMs ?? this.#timeoutMs, giveUpAt - clock.now())));
    });
  }

  async json(call: Call): Promise<unknown> {
    return jsonIn(await this.text(call), call);
  }

  /** For a watch, whose body may be idle: passes the body to `read`, and aborts it after `limitMs`. */
  stream(call: Call, limitMs: number, read: (body: AsyncIterable<Uint8Array>) => Promise<void>): Promise<void> {
    return this.#send(call, ({ body }, restart) => {
      restart(limitMs);
      return read(body);
    });
  }

  #send<T>(call: Call, read: (response: ApiResponse, restart: (ms: number) => void) => Promise<T>): Promise<T> {
    const { action, path, accept } = call;
    const { transport, clock, options } = this;
    const started = clock.now();
    const timeoutMs = Math.min(call.timeoutMs ?? this.#timeoutMs, options.requestTimeoutMs);
    return withTimeout(clock, timeoutMs, call.signal, async (signal, restart) => {
      try {
        const response = await transport.get({ path, accept, signal });
        const { status, body, retryAfterMs } = response;
        options.trace?.(`GET ${transport.server}${path} ${status} in ${Math.round(clock.now() - started)} ms`);
        if (status === 200) return await read(response, restart);
        throw errorFromResponse(action, status, parseJson(await textOf(call, body, () => {})), retryAfterMs);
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
      `cannot ${action}: timed out after ${seconds}s with no answer from ${this.transport.server}`,
    );
  }
}
