import type WebSocket from "ws";
import type { Problem } from "../../model/index.ts";

export type { WebSocket };

export interface ApiRequest {
  /** From the API's root, with its segments and query already escaped. */
  readonly path: string;
  readonly accept?: string;
  /** Asks for a WebSocket that speaks this subprotocol. */
  readonly protocol?: string;
  /** Aborts the request and its body. The caller owns every timeout. */
  readonly signal: AbortSignal;
}

export interface ApiResponse {
  readonly status: number;
  readonly retryAfterMs?: number;
  /** The `Date` header. */
  readonly date?: string;
  /** Decompressed. It throws a `TransportError` if it is cut short. */
  readonly body: AsyncIterable<Uint8Array>;
  /** With a 101. It is paused, so that no message is lost. */
  readonly webSocket?: WebSocket;
}

/** Authenticated GETs to one API server. */
export interface Transport {
  /** The server's URL, without credentials. */
  readonly server: string;
  /** Set while requests are held up before they reach the server: `the credential plugin "aws"`. */
  readonly waitingFor?: string;
  /** Resolves with any HTTP status. Rejects with a `TransportError` when there is none. */
  get(request: ApiRequest): Promise<ApiResponse>;
  /** Sends later requests over a new connection. Call it when a request got no answer, as the old one may be dead. */
  reconnect(): void;
  close(): void;
}

/** Its message is safe to print: it names the cause and the fix, and holds no credential. */
export class TransportError extends Error {
  constructor(
    readonly reason: Problem["reason"],
    message: string,
  ) {
    super(message);
  }
}
