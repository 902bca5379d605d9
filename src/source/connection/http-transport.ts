import { pipeline, type Readable } from "node:stream";
import { unlessAborted } from "../../clock.ts";
import { stringAt } from "../../model/fields.ts";
import { messageOf } from "../../model/index.ts";
import { RequestNotProcessed, type Response } from "./channel.ts";
import { type Credential, CredentialCache, type CredentialSource } from "./credential-cache.ts";
import type { Endpoint } from "./endpoint.ts";
import { printable } from "./endpoint.ts";
import type { Headers } from "./headers.ts";
import { Pool } from "./pool.ts";
import { type ApiRequest, type ApiResponse, type Transport, TransportError } from "./transport.ts";

/** The TLS alerts with which a server refuses a client's certificate, or the lack of one (a bare failure in TLS 1.2). */
const CERTIFICATE_ALERT = /alert[ _](\w+[ _])?(certificate\w*|unknown[ _]ca|access[ _]denied|handshake[ _]failure)/i;
/** Each chunk is a trip to another thread, and the default of 16 KiB would make a thousand for one list. */
const GUNZIP_CHUNK_BYTES = 256 * 1024;

export class HttpTransport implements Transport {
  readonly server: string;
  readonly credentials: CredentialCache;
  private readonly pathPrefix: string;
  private readonly closing = new AbortController();
  private pool: Pool | undefined;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly headers: Headers,
    private readonly source: CredentialSource,
  ) {
    this.server = printable(endpoint.url);
    this.pathPrefix = this.server.slice(endpoint.url.origin.length);
    this.credentials = new CredentialCache(() => source(this.closing.signal), Date.now);
  }

  get waitingFor(): string | undefined {
    return this.credentials.isLoading ? this.source.title : undefined;
  }

  async get(request: ApiRequest): Promise<ApiResponse> {
    try {
      this.closing.signal.throwIfAborted();
      const response = await this.authenticated(request);
      return {
        status: response.status,
        retryAfterMs: retryAfterMs(response.headers["retry-after"]),
        date: response.headers.date,
        body: this.bodyOf(response),
        webSocket: response.webSocket,
      };
    } catch (error) {
      throw this.explain(error, "cannot reach");
    }
  }

  reconnect(): void {
    this.pool?.retire();
    this.pool = undefined;
  }

  close(): void {
    this.closing.abort(new Error("the connection was closed"));
    this.reconnect();
  }

  private async authenticated(request: ApiRequest): Promise<Response> {
    const credential = await unlessAborted(this.credentials.current(), request.signal);
    const response = await this.send(request, credential);
    if (response.status !== 401) return response;
    const renewed = await unlessAborted(this.credentials.replacementFor(credential), request.signal).catch((error) => {
      response.body.destroy();
      throw error;
    });
    if (!renewed) return response;
    response.body.destroy();
    return this.send(request, renewed);
  }

  private send(
    { path, accept, protocol, signal }: ApiRequest,
    { authorization, certificate }: Credential,
  ): Promise<Response> {
    const headers = { ...this.headers, accept: accept ?? "application/json", ...(authorization && { authorization }) };
    const request = { path: this.pathPrefix + path, headers, signal };
    if (protocol)
      return import("./websocket.ts").then(({ openWebSocket }) =>
        openWebSocket(this.endpoint, certificate, request, protocol),
      );
    // A client certificate is sent in the TLS handshake, so a new one needs new connections.
    if (this.pool?.certificate?.cert !== certificate?.cert) this.reconnect();
    this.pool ??= new Pool(this.endpoint, certificate, this.closing.signal);
    const { pool } = this;
    return pool.send(request).catch((error: unknown) => {
      if (error instanceof RequestNotProcessed) return pool.send(request);
      throw error;
    });
  }

  private async *bodyOf({ headers, body }: Response): AsyncIterable<Uint8Array> {
    try {
      yield* headers["content-encoding"] === "gzip" ? await gunzip(body) : body;
    } catch (error) {
      throw this.explain(error, "lost the rest of the answer from");
    }
  }

  private explain(error: unknown, what: string): TransportError {
    if (error instanceof TransportError) return error;
    // With several addresses to try, the error has a code and no message.
    const cause = messageOf(error).trim() || stringAt(error, "code");
    const [alert] = CERTIFICATE_ALERT.exec(`${cause} ${stringAt(error, "code")}`) ?? [];
    if (alert) {
      const message = `${this.server} refused the TLS handshake (${alert}); check the user's client certificate`;
      return new TransportError("unauthorized", message);
    }
    const { proxy } = this.endpoint;
    const route = proxy ? ` through the proxy ${printable(proxy)}` : "";
    return new TransportError("unavailable", `${what} ${this.server}${route}: ${cause}`);
  }
}

/** The header holds seconds or a date. */
function retryAfterMs(header: string | undefined): number | undefined {
  if (!header) return undefined;
  if (/^\d+$/.test(header)) return Number(header) * 1000;
  const date = header.endsWith("GMT") ? Date.parse(header) : NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, date - Date.now());
}

async function gunzip(compressed: Readable): Promise<Readable> {
  const { createGunzip } = await import("node:zlib");
  // An error on either side destroys the last stream, and so reaches whoever reads it.
  return pipeline(compressed, createGunzip({ chunkSize: GUNZIP_CHUNK_BYTES }), () => {});
}
