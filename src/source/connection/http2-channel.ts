import http2 from "node:http2";
import type { Socket } from "node:net";
import { PassThrough } from "node:stream";
import { onAbort } from "../../clock.ts";
import { type Channel, type Request, RequestNotProcessed, type Response } from "./channel.ts";

/** With the default of 64 KiB, a list would take a round trip for each 64 KiB of it. */
const STREAM_WINDOW_BYTES = 16 * 1024 * 1024;
/** So large that a stream which nobody reads does not hold up the others. */
const CONNECTION_WINDOW_BYTES = 1024 * 1024 * 1024;
/** A PING has until the next one to be answered, so a dead connection is found within twice this. */
const PING_INTERVAL_MS = 15_000;

const { NGHTTP2_CANCEL, NGHTTP2_REFUSED_STREAM } = http2.constants;

/** One multiplexed connection. */
export class Http2Channel implements Channel {
  usable = true;
  private readonly session: http2.ClientHttp2Session;
  private failure: Error | undefined;

  /** `capacity` is a guess, since waiting for the server's settings would cost a round trip. */
  constructor(
    private readonly socket: Socket,
    origin: string,
    public capacity: number,
  ) {
    const session = http2.connect(origin, {
      createConnection: () => socket,
      settings: { enablePush: false, initialWindowSize: STREAM_WINDOW_BYTES },
      maxSessionMemory: CONNECTION_WINDOW_BYTES / 1e6,
    });
    this.session = session;
    let answered = true;
    const pinger = setInterval(() => {
      if (!answered) return this.fail(new Error("the connection stopped answering"));
      answered = false;
      if (session.destroyed) return;
      session.ping((error) => {
        answered = !error;
      });
    }, PING_INTERVAL_MS).unref();
    session.once("connect", () => session.destroyed || session.setLocalWindowSize(CONNECTION_WINDOW_BYTES));
    session.on("remoteSettings", ({ maxConcurrentStreams }) => {
      this.capacity = Math.max(1, maxConcurrentStreams ?? capacity);
    });
    session.on("goaway", () => {
      this.usable = false;
    });
    session.on("error", (error) => this.fail(error));
    socket.on("error", (error) => this.fail(error));
    socket.once("close", () => {
      this.usable = false;
      clearInterval(pinger);
    });
  }

  send({ path, headers, signal }: Request, finished: () => void): Promise<Response> {
    return new Promise((resolve, reject) => {
      const stream = this.session.request({ ":path": path, ...headers });
      const discard = (): void => {
        stream.close(NGHTTP2_CANCEL);
        stream.destroy();
      };
      const stopListening = onAbort(signal, discard);
      // Piped from the start: a stream that is first iterated after it has closed would be reported as truncated.
      const body = stream
        .pipe(new PassThrough(), { end: false })
        .on("error", () => {})
        .once("close", discard);
      let streamError: Error | undefined;
      stream.on("error", (error) => {
        streamError = error;
      });
      stream.once("response", (head) => resolve({ status: Number(head[":status"]), headers: head, body }));
      stream.once("close", () => {
        const error = this.failure ?? streamError ?? new Error("the connection closed");
        reject(stream.rstCode === NGHTTP2_REFUSED_STREAM ? new RequestNotProcessed(error.message) : error);
        // When the socket closes or the server cancels, a stream ends as if it were whole. Only its reset code shows the difference.
        if (stream.readableEnded && !stream.rstCode && !streamError) body.end();
        else body.destroy(error);
        stopListening();
        finished();
      });
    });
  }

  destroy(): void {
    this.fail(new Error("the connection was closed"));
  }

  private fail(error: Error): void {
    this.usable = false;
    this.failure ??= error;
    this.session.destroy(error);
    // Node 20 crashes if the socket is destroyed, and then collected, inside its own read callback.
    setImmediate(() => this.socket.destroy());
  }
}
