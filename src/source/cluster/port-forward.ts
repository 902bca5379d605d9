/** A request to a Pod, through the API server and the kubelet. */

import type { Socket } from "node:net";
import { Duplex } from "node:stream";
import { KINDS } from "../../kube/kinds.ts";
import type { HttpAnswer, HttpRequest } from "../../model/index.ts";
import { portOf } from "../connection/endpoint.ts";
import { exchange, type Sender } from "../connection/exchange.ts";
import type { WebSocket } from "../connection/transport.ts";
import { ApiError, hasStatus } from "./api-error.ts";
import type { Http } from "./http.ts";
import { callFor } from "./objects-api.ts";

/** Each message starts with its channel's number. The first on each channel has the port's two bytes after that. */
const PROTOCOL = "v4.channel.k8s.io";
const DATA_CHANNEL = 0;
const GRANT = "grant get and create on pods/portforward";

/** The data channel as a socket. */
class Tunnel extends Duplex {
  /** What the container runtime has said on the error channel. */
  error = "";

  constructor(private readonly webSocket: WebSocket) {
    super();
    const begun = new Set<number | undefined>();
    webSocket.on("message", (message: Buffer) => {
      const [channel] = message;
      const payload = message.subarray(begun.has(channel) ? 1 : 3);
      begun.add(channel);
      if (channel === DATA_CHANNEL) this.push(payload);
      else this.error += payload.toString();
    });
    webSocket.once("close", () => this.push(null)).resume();
  }

  override _read(): void {}

  /** A write fails when the other side has closed, and its answer or its reason is then still to be read. */
  override _write(chunk: Buffer, _: unknown, done: () => void): void {
    this.webSocket.send(Buffer.concat([Buffer.of(DATA_CHANNEL), chunk]), () => done());
  }
}

/** The runtime's message is hundreds of characters of sandbox IDs, and ends in the cause. */
function causeIn(error: string): string {
  return /connection refused/i.test(error) ? "connection refused" : error.trim().replace(/^.*: /s, "");
}

/** Throws an `ApiError` if the Pod could not be asked. */
export async function askPod(
  http: Http,
  request: HttpRequest,
  sender: Sender,
  signal: AbortSignal,
): Promise<HttpAnswer> {
  const { namespace = "", name = "" } = request.pod ?? {};
  const ports = portOf(new URL(request.url));
  const { path } = callFor("get", { kind: KINDS.Pod, namespace }, { ports }, name, "portforward");
  const action = `forward a port of Pod ${namespace}/${name}`;
  // The kubelet refuses a request that accepts only JSON.
  const call = { action, path, accept: "*/*", protocol: PROTOCOL, signal };
  try {
    return await http.send(call, async ({ webSocket }, restart) => {
      if (!webSocket) throw new ApiError(`cannot ${action}: something on the way does not pass WebSockets`);
      // The exchange has a time limit of its own.
      restart(Infinity);
      const tunnel = new Tunnel(webSocket);
      const answer = await exchange(request, sender, signal, tunnel as Duplex as Socket).finally(() =>
        webSocket.terminate(),
      );
      return "failure" in answer && tunnel.error ? { failure: causeIn(tunnel.error) } : answer;
    });
  } catch (error) {
    if (hasStatus(error, 404)) return { failure: "the Pod is gone" };
    if (error instanceof ApiError && error.reason === "denied") error.message += `; ${GRANT}`;
    throw error;
  }
}
