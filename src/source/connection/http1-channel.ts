import http from "node:http";
import type { Socket } from "node:net";
import { onAbort } from "../../clock.ts";
import { type Channel, type Request, RequestNotProcessed, type Response } from "./channel.ts";
import { dial, handshake } from "./dial.ts";
import type { Endpoint } from "./endpoint.ts";
import { forwardingProxy, proxyHeaders } from "./proxy.ts";

interface Content {
  readonly method?: string;
  readonly body?: string;
  /** Takes lines that end in a bare LF, as curl and a kubelet's probe do. A CGI script or `nc` often sends them. */
  readonly isLenient?: boolean;
}

/** HTTP/1.1, for `kubectl proxy` and front ends without h2: a socket for each request in flight, kept for the next. */
export class Http1Channel implements Channel {
  readonly capacity = Infinity;
  readonly usable = true;
  private readonly agent: http.Agent;

  constructor(
    private spare: Socket | undefined,
    private readonly endpoint: Endpoint,
    dialAnother: () => Promise<Socket>,
  ) {
    const createConnection = (_: unknown, done: (error: unknown, socket?: Socket) => void): void => {
      const socket = this.spare ? Promise.resolve(this.spare) : dialAnother();
      this.spare = undefined;
      socket.then((ready) => done(null, ready), done);
    };
    // With no `spare` socket, the channel is for one request. That may use a port-forward, on which keep-alive throws.
    this.agent = Object.assign(new http.Agent({ keepAlive: spare !== undefined }), { createConnection });
  }

  send({ path, headers, signal }: Request, finished: () => void, content: Content = {}): Promise<Response> {
    const { method, body, isLenient } = content;
    const { url } = this.endpoint;
    const proxy = forwardingProxy(this.endpoint);
    return new Promise((resolve, reject) => {
      const request = http.request({
        agent: this.agent,
        insecureHTTPParser: isLenient,
        method,
        path: proxy ? url.origin + path : path,
        headers: { host: url.host, ...headers, ...(proxy && proxyHeaders(proxy)) },
      });
      // Node leaves the length out for a GET or a DELETE.
      if (body !== undefined) request.setHeader("content-length", Buffer.byteLength(body));
      const discard = (): void => {
        request.destroy();
        reject(new Error("the request was cancelled"));
      };
      request.once("close", onAbort(signal, discard)).once("close", finished);
      request.on("error", (error) => reject(request.reusedSocket ? new RequestNotProcessed(error.message) : error));
      request.once("response", (body) => resolve({ status: body.statusCode ?? 0, headers: body.headers, body }));
      request.end(body);
    });
  }

  destroy(): void {
    this.spare?.destroy();
    this.agent.destroy();
  }
}

/** Sends one request, on a connection of its own. That is dialled, unless a `tunnel` leads to the endpoint. */
export function sendAlone(endpoint: Endpoint, request: Request, content?: Content, tunnel?: Socket): Promise<Response> {
  const channel = new Http1Channel(undefined, endpoint, async () => {
    if (!tunnel) return dial(endpoint, { closed: request.signal });
    return endpoint.url.protocol === "https:" ? handshake(tunnel, endpoint) : tunnel;
  });
  return channel.send(request, () => channel.destroy(), content);
}
