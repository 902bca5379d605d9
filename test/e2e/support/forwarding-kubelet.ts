/** The kubelet's side of port-forwarding, for a real API server to dial. Each Pod's port is a server on loopback. */
import { once } from "node:events";
import { createServer } from "node:https";
import { type AddressInfo, connect, type Server, type Socket } from "node:net";
import { type WebSocket, WebSocketServer } from "ws";
import type { Cluster } from "./cluster.ts";

const [DATA, ERROR] = [0, 1];

/** As containerd words it. */
function refusal(port: number): string {
  const sandbox = "9f".repeat(32);
  return (
    `error forwarding port ${port} to pod ${sandbox}, uid : failed to execute portforward in network namespace ` +
    `"/var/run/netns/cni-1": failed to connect to localhost:${port} inside namespace "${sandbox}", IPv4: dial tcp4 ` +
    `127.0.0.1:${port}: connect: connection refused IPv6 dial tcp6 [::1]:${port}: connect: connection refused `
  );
}

function forward(webSocket: WebSocket, port: number, app: Server | undefined): void {
  const send = (channel: number, bytes: Buffer): void => webSocket.send(Buffer.concat([Buffer.of(channel), bytes]));
  for (const channel of [DATA, ERROR]) send(channel, Buffer.of(port % 256, port >> 8));
  if (!app) {
    send(ERROR, Buffer.from(refusal(port)));
    webSocket.close(1000);
    return;
  }
  const socket = connect((app.address() as AddressInfo).port, "127.0.0.1");
  socket.on("data", (bytes) => send(DATA, bytes));
  socket.on("error", ({ message }) => send(ERROR, Buffer.from(message))).on("close", () => webSocket.close(1000));
  webSocket.on("message", (message: Buffer) => socket.write(message.subarray(1))).on("close", () => socket.destroy());
}

/** `appAt` gives the server that listens at a port of a Pod, if any does. Give a Node the `status` that is returned. */
export async function forwardingKubelet(cluster: Cluster, appAt: (pod: string, port: number) => Server | undefined) {
  const server = createServer(await cluster.authority.issue("CN=kubelet", ["127.0.0.1"]));
  const webSockets = new WebSocketServer({
    server,
    handleProtocols: () => "v4.channel.k8s.io",
    // As a real kubelet does.
    verifyClient: ({ req }, done) => done((req.headers.accept ?? "*/*").includes("*/*"), 406),
  });
  webSockets.on("connection", (webSocket, { url = "" }) => {
    const [, pod = "", port] = /^\/portForward\/[^/]+\/([^/?]+)\?port=(\d+)$/.exec(url) ?? [];
    forward(
      webSocket.on("error", () => {}),
      Number(port),
      appAt(pod, Number(port)),
    );
  });
  const sockets: Socket[] = [];
  await once(server.on("connection", (socket: Socket) => sockets.push(socket)).listen(0, "127.0.0.1"), "listening");
  return {
    status: {
      addresses: [{ type: "InternalIP", address: "127.0.0.1" }],
      daemonEndpoints: { kubeletEndpoint: { Port: (server.address() as AddressInfo).port } },
    },
    [Symbol.dispose]() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
