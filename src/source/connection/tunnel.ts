/** Opens a tunnel to a server through an HTTP or SOCKS5 proxy. The proxy resolves the server's name. */
import { once } from "node:events";
import { request } from "node:http";
import type { Socket } from "node:net";
import { hostOf, portOf } from "./address.ts";
import { proxyHeaders, proxyLogin } from "./proxy.ts";

export async function httpTunnel(socket: Socket, proxy: URL, server: URL): Promise<void> {
  const path = `${server.hostname}:${portOf(server)}`;
  const headers = { host: path, ...proxyHeaders(proxy) };
  const asked = request({ method: "CONNECT", path, headers, createConnection: () => socket }).end();
  const [{ statusCode }] = await once(asked, "connect");
  if (statusCode !== 200) throw new Error(`the proxy answered ${statusCode}`);
}

export async function socksTunnel(socket: Socket, proxy: URL, server: URL): Promise<void> {
  const { SocksClient } = await import("socks");
  const [userId, password] = proxyLogin(proxy);
  await SocksClient.createConnection({
    command: "connect",
    existing_socket: socket,
    proxy: { type: 5, host: hostOf(proxy), port: portOf(proxy), userId, password },
    destination: { host: hostOf(server), port: portOf(server) },
  });
}
