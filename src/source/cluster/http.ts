import type { Clock } from "../../clock.ts";
import { withTimeout } from "../../clock.ts";
import { type ApiResponse, type Transport, TransportError } from "../connection/transport.ts";
import { ApiError, errorFromResponse, RequestTimeout } from "./api-error.ts";

/** How long to wait for the next byte. It doubles after each timeout, so that a slow server can still answer. */
const FIRST_TIMEOUT_MS = 10_000;
/** The API server's own limit on a request. */
const LONGEST_TIMEOUT_MS = 60_000;
/** Far more than a page of real objects, and less than the longest string that JavaScript allows. */
const LARGEST_BODY_BYTES = 500 * 1024 * 1024;

export interface Call {
  /** For messages: `list deployments.apps in namespace shop`. */
  readonly action: string;
  readonly path: string;
  readonly accept?: string;
  readonly signal: AbortSignal;
  readonly timeoutMs?: number;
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

async function textOf(body: AsyncIterable<Uint8Array>, received: () => void): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body) {
    received();
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > LARGEST_BODY_BYTES) throw new TransportError("unavailable", "the answer is over 500 MiB");
  }
  return Buffer.concat(chunks).toString();
}

/** Adds timeouts and error handling to a transport. A request gives a 200's body or throws an `ApiError`. */
export class Http {
  #timeoutMs = FIRST_TIMEOUT_MS;

  constructor(
    private readonly transport: Transport,
    private readonly clock: Clock,
    private readonly options: HttpOptions,
  ) {}

  text(call: Call): Promise<string> {
    const giveUpAt = this.clock.now() + this.options.requestTimeoutMs;
    return this.#send(call, ({ body }, restart) =>
      textOf(body, () => restart(Math.min(call.timeoutMs ?? this.#timeoutMs, giveUpAt - this.clock.now()))),
    );
  }

  async json(call: Call): Promise<unknown> {
    const body = parseJson(await this.text(call));
    if (body === undefined) throw new ApiError(`cannot ${call.action}: the answer is not JSON, or is cut short`);
    return body;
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
        throw errorFromResponse(action, status, parseJson(await textOf(body, () => {})), retryAfterMs);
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
