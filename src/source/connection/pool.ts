import type { TLSSocket } from "node:tls";
import { unlessAborted } from "../../clock.ts";
import type { Channel, Request, Response } from "./channel.ts";
import type { ClientCertificate } from "./credential-cache.ts";
import { dial } from "./dial.ts";
import type { Endpoint } from "./endpoint.ts";
import { Http2Channel } from "./http2-channel.ts";

/** What the API server allows on a connection, and the least that RFC 9113 recommends. */
const USUAL_STREAM_LIMIT = 100;

/** The channels that share a client certificate. It opens another when none has room. */
export class Pool {
  /** With the number of requests that each carries. */
  private readonly channels = new Map<Channel, number>();
  private opening: Promise<void> | undefined;
  private retired = false;

  constructor(
    private readonly endpoint: Endpoint,
    readonly certificate: ClientCertificate | undefined,
    private readonly closed: AbortSignal,
  ) {}

  async send(request: Request): Promise<Response> {
    for (;;) {
      request.signal.throwIfAborted();
      this.closed.throwIfAborted();
      for (const [channel, load] of this.channels) {
        if (!channel.usable || load >= channel.capacity) continue;
        this.channels.set(channel, load + 1);
        return channel.send(request, () => this.release(channel));
      }
      this.opening ??= this.open().finally(() => {
        this.opening = undefined;
      });
      await unlessAborted(this.opening, request.signal);
    }
  }

  /** From now on each channel closes as soon as it is idle. */
  retire(): void {
    this.retired = true;
    this.closeUnused();
  }

  private async open(): Promise<void> {
    const { endpoint, certificate, closed } = this;
    this.closeUnused();
    const socket = await dial(endpoint, { protocols: ["h2", "http/1.1"], certificate, closed });
    if ((socket as Partial<TLSSocket>).alpnProtocol === "h2") {
      const limit = Math.min(USUAL_STREAM_LIMIT, ...[...this.channels.keys()].map(({ capacity }) => capacity));
      this.channels.set(new Http2Channel(socket, endpoint.url.origin, limit), 0);
    } else {
      const { Http1Channel } = await import("./http1-channel.ts");
      const dialAnother = () => dial(endpoint, { certificate, closed });
      this.channels.set(new Http1Channel(socket, endpoint, dialAnother), 0);
    }
  }

  private release(channel: Channel): void {
    this.channels.set(channel, (this.channels.get(channel) ?? 1) - 1);
    this.closeUnused();
  }

  private closeUnused(): void {
    for (const [channel, load] of this.channels) {
      if (load > 0 || (channel.usable && !this.retired)) continue;
      this.channels.delete(channel);
      channel.destroy();
    }
  }
}
