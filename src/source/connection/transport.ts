import type { Problem } from "../../model/index.ts";

export interface ApiRequest {
  /** From the API's root, with its segments and query already escaped. */
  readonly path: string;
  readonly accept?: string;
  /** Aborts the request and its body. The caller owns every timeout. */
  readonly signal: AbortSignal;
}

export interface ApiResponse {
  readonly status: number;
  readonly retryAfterMs?: number;
  /** Decompressed. It throws a `TransportError` if it is cut short. */
  readonly body: AsyncIterable<Uint8Array>;
}

/** Authenticated GETs to one API server. */
export interface Transport {
  /** The server's URL, fit to print. */
  readonly server: string;
  /** Resolves with any HTTP status. Rejects with a `TransportError` when there is none. */
  get(request: ApiRequest): Promise<ApiResponse>;
  /** Stops sending new requests over the present connection, which a request that got no answer puts in doubt. */
  reconnect(): void;
  close(): void;
}

/** Its message is fit to print: it names the cause and the fix, and holds no credential. */
export class TransportError extends Error {
  constructor(
    readonly reason: Problem["reason"],
    message: string,
  ) {
    super(message);
  }
}
