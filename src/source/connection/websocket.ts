import WebSocket from "ws";
import type { Request, Response } from "./channel.ts";
import type { ClientCertificate } from "./credential-cache.ts";
import { dial } from "./dial.ts";
import type { Endpoint } from "./endpoint.ts";

/** Asks for a WebSocket, on a connection of its own. A refusal is a response like any other. */
export async function openWebSocket(
  endpoint: Endpoint,
  certificate: ClientCertificate | undefined,
  { path, headers, signal }: Request,
  protocol: string,
): Promise<Response> {
  const socket = await dial({ ...endpoint, needsTunnel: true }, { certificate, closed: signal });
  const options = { headers, perMessageDeflate: false, createConnection: () => socket };
  const webSocket = new WebSocket(endpoint.url.origin + path, protocol, options as WebSocket.ClientOptions);
  return new Promise((resolve, reject) => {
    webSocket.on("error", reject);
    webSocket.once("unexpected-response", (_, body) => {
      body.once("close", () => socket.destroy());
      resolve({ status: body.statusCode ?? 0, headers: body.headers, body });
    });
    webSocket.once("upgrade", (body) =>
      webSocket.once("open", () => {
        webSocket.pause();
        resolve({ status: 101, headers: body.headers, body, webSocket });
      }),
    );
  });
}
