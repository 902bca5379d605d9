/** Picks the proxy for a server, if any, and goes through it. The rules are Go's, and so kubectl's. */

import { once } from "node:events";
import { BlockList, isIP, type Socket } from "node:net";
import { errorAt } from "../../model/index.ts";
import { type Endpoint, hostOf, portOf } from "./endpoint.ts";
import { basic, type Headers } from "./headers.ts";

const SCHEMES = ["http:", "https:", "socks5:", "socks5h:"];
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export function parseProxy(place: string, text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.hostname && SCHEMES.includes(url.protocol)) return url;
  // The text is left out, since it may hold a password.
  throw errorAt(place, "the proxy must be an http://, https:// or socks5:// URL");
}

export function proxyFromEnvironment(server: URL, env: NodeJS.ProcessEnv): URL | undefined {
  const names = server.protocol === "https:" ? ["HTTPS_PROXY", "https_proxy"] : ["HTTP_PROXY", "http_proxy"];
  const name = names.find((candidate) => env[candidate]);
  const text = name && env[name];
  if (!text || LOOPBACK.test(server.hostname)) return undefined;
  const exceptions = (env.NO_PROXY || env.no_proxy || "").toLowerCase().split(",");
  if (exceptions.some((exception) => covers(exception.trim(), server))) return undefined;
  return parseProxy(name, text.includes("://") ? text : `http://${text}`);
}

/** A plain HTTP request is handed to an HTTP proxy whole, since many allow a tunnel only to port 443. */
export function forwardingProxy({ url, proxy, needsTunnel }: Endpoint): URL | undefined {
  return url.protocol === "http:" && !needsTunnel && proxy?.protocol.startsWith("http") ? proxy : undefined;
}

export function proxyHeaders({ username, password }: URL): Headers {
  return username ? { "proxy-authorization": basic(percentDecoded(username), percentDecoded(password)) } : {};
}

/** Makes a socket to the proxy lead to the server. The proxy resolves the server's name. */
export async function openTunnel(socket: Socket, proxy: URL, server: URL): Promise<void> {
  if (proxy.protocol.startsWith("socks")) {
    const { SocksClient } = await import("socks");
    const [userId, password] = [proxy.username, proxy.password].map(percentDecoded);
    await SocksClient.createConnection({
      command: "connect",
      existing_socket: socket,
      proxy: { type: 5, host: hostOf(proxy), port: portOf(proxy), userId, password },
      destination: { host: hostOf(server), port: portOf(server) },
    });
    return;
  }
  const { request } = await import("node:http");
  const path = `${server.hostname}:${portOf(server)}`;
  const headers = { host: path, ...proxyHeaders(proxy) };
  const asked = request({ method: "CONNECT", path, headers, createConnection: () => socket }).end();
  const [{ statusCode }] = await once(asked, "connect");
  if (statusCode !== 200) throw new Error(`the proxy answered ${statusCode}`);
}

/** Unlike `decodeURIComponent`, it lets a password hold a bare "%". */
function percentDecoded(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (escapes) => Buffer.from(escapes.replaceAll("%", ""), "hex").toString());
}

function covers(exception: string, server: URL): boolean {
  if (exception === "*") return true;
  const host = hostOf(server);
  const [, network, bits] = /^(.+)\/(\d+)$/.exec(exception) ?? [];
  if (network) return inNetwork(host, network, Number(bits));
  const [, bracketed, plain, port] = /^(?:\[(.+)\]|([^:]+)):(\d+)$/.exec(exception) ?? [];
  if (port && Number(port) !== portOf(server)) return false;
  const name = bracketed ?? plain ?? exception;
  if (isIP(name)) return inNetwork(host, name);
  if (!name || isIP(host)) return false;
  // "example.com" covers itself and its subdomains; ".example.com" and "*.example.com" only the subdomains.
  const domain = name.replace(/^\*\./, ".");
  return domain.startsWith(".") ? host.endsWith(domain) : `.${host}`.endsWith(`.${domain}`);
}

function inNetwork(address: string, network: string, bits?: number): boolean {
  const version = isIP(network);
  const [family, width] = version === 4 ? (["ipv4", 32] as const) : (["ipv6", 128] as const);
  if (!version || version !== isIP(address) || (bits ?? width) > width) return false;
  const list = new BlockList();
  list.addSubnet(network, bits ?? width, family);
  return list.check(address, family);
}
