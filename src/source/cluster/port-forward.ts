/** A request to a Pod, through the API server and the kubelet. */

import type { Socket } from "node:net";
import { Duplex } from "node:stream";
import type { HttpAnswer, HttpRequest } from "../../model/index.ts";
import { portOf } from "../connection/address.ts";
import { exchange, type Sender } from "../connection/exchange.ts";
import type { WebSocket } from "../connection/transport.ts";
import { ApiError, hasStatus } from "./api-error.ts";
import type { Http } from "./http.ts";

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
  const pod = `/api/v1/namespaces/${encodeURIComponent(namespace)}/pods/${encodeURIComponent(name)}`;
  const path = `${pod}/portforward?ports=${portOf(new URL(request.url))}`;
  // The kubelet refuses a request that accepts only JSON.
  const call = {
    action: `forward a port of Pod ${namespace}/${name}`,
    path,
    accept: "*/*",
    protocol: PROTOCOL,
    signal,
  };
  let answer: HttpAnswer = { failure: "the Pod is gone" };
  try {
    await http.webSocket(call, async (webSocket) => {
      const tunnel = new Tunnel(webSocket);
      answer = await exchange(request, sender, signal, tunnel as Duplex as Socket).finally(() => webSocket.terminate());
      if ("failure" in answer && tunnel.error) answer = { failure: causeIn(tunnel.error) };
    });
  } catch (error) {
    if (error instanceof ApiError && error.reason === "denied") error.message += `; ${GRANT}`;
    if (!hasStatus(error, 404)) throw error;
  }
  return answer;
}
