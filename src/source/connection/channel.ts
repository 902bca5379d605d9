import type { IncomingHttpHeaders } from "node:http";
import type { Readable } from "node:stream";
import type { Headers } from "./headers.ts";
import type { WebSocket } from "./transport.ts";

export interface Request {
  readonly path: string;
  readonly headers: Headers;
  readonly signal: AbortSignal;
}

export interface Response {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  /** As sent. It throws if it is cut short, and destroying it ends the request. */
  readonly body: Readable;
  readonly webSocket?: WebSocket;
}

/** A connection to a server, over either HTTP/1.1 or HTTP/2. */
export interface Channel {
  /** How many requests it can carry at once. */
  readonly capacity: number;
  /** False once it has failed, or the server has asked for no more requests. */
  readonly usable: boolean;
  /** Calls `finished` when the request no longer counts against `capacity`, however it ended. */
  send(request: Request, finished: () => void): Promise<Response>;
  destroy(): void;
}

/** The server closed the connection or refused the stream before it processed the request, so a retry is safe. */
export class RequestNotProcessed extends Error {}
