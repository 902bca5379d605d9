/** Opens a socket to an endpoint: TCP, then the proxy's tunnel, then TLS. */

import { once } from "node:events";
import net from "node:net";
import tls from "node:tls";
import { onAbort, unlessAborted } from "../../clock.ts";
import { messageOf } from "../../model/index.ts";
import type { ClientCertificate } from "./credential-cache.ts";
import type { Endpoint } from "./endpoint.ts";
import { hostOf, portOf, printable } from "./endpoint.ts";
import { forwardingProxy, openTunnel } from "./proxy.ts";
import { TransportError } from "./transport.ts";

interface DialOptions {
  /** Only HTTP/1.1 by default. */
  readonly protocols?: readonly ("h2" | "http/1.1")[];
  readonly certificate?: ClientCertificate;
  /** Destroys the socket, at any stage of connecting. */
  readonly closed: AbortSignal;
}

/** Requests share a dial, so it needs a timeout of its own. */
const DIAL_LIMIT_MS = 30_000;
/** For HTTP/1.1, which has no PING. */
const TCP_KEEP_ALIVE_MS = 15_000;

export async function dial(endpoint: Endpoint, options: DialOptions): Promise<net.Socket> {
  const first = endpoint.proxy ?? endpoint.url;
  const tcp = net.connect({ host: hostOf(first), port: portOf(first) });
  // Prevents an unhandled error while no other listener is attached.
  tcp.on("error", () => {});
  const stopListening = onAbort(options.closed, () => tcp.destroy());
  tcp.once("close", stopListening);
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(new Error(`no connection after ${DIAL_LIMIT_MS / 1000}s`)), DIAL_LIMIT_MS);
  try {
    return await unlessAborted(unlessAborted(establish(tcp, endpoint, options), options.closed), late.signal);
  } catch (error) {
    tcp.destroy();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

async function establish(tcp: net.Socket, endpoint: Endpoint, options: DialOptions): Promise<net.Socket> {
  const { url, proxy, authority, insecure } = endpoint;
  await once(tcp, "connect");
  let socket = tcp.setNoDelay(true).setKeepAlive(true, TCP_KEEP_ALIVE_MS);
  if (proxy?.protocol === "https:") {
    const both = [...(systemAuthorities() ?? tls.rootCertificates), authority ?? ""].join("\n");
    socket = await handshake(socket, { url: proxy, authority: both, insecure });
  }
  if (proxy && !forwardingProxy(endpoint)) await openTunnel(socket, proxy, url);
  return url.protocol === "https:" ? handshake(socket, endpoint, options) : socket;
}

export async function handshake(
  socket: net.Socket,
  { url, authority, serverName, insecure, trustHint }: Endpoint,
  { protocols = ["http/1.1"], certificate }: Partial<DialOptions> = {},
): Promise<tls.TLSSocket> {
  const name = serverName || hostOf(url);
  const secure = tls.connect({
    socket,
    ...certificate,
    ca: authority ?? systemAuthorities(),
    // Go trusts any certificate that it is given, not only a self-signed root.
    allowPartialTrustChain: authority !== undefined,
    rejectUnauthorized: !insecure,
    servername: net.isIP(name) ? undefined : name,
    checkServerIdentity: (_: string, peer: tls.PeerCertificate) => tls.checkServerIdentity(name, peer),
    ALPNProtocols: [...protocols],
  });
  secure.on("error", () => {});
  try {
    await once(secure, "secureConnect");
    return secure;
  } catch (error) {
    if (messageOf(error).includes("KEY_USAGE_BIT_INCORRECT")) throw wrongKeyUsage(url);
    if (!secure.authorizationError) throw error;
    const wrongName = String(secure.authorizationError).includes("ALTNAME");
    const fix = wrongName ? "the address, or set tls-server-name" : "certificate-authority";
    const message = `the certificate of ${printable(url)} is not trusted: ${messageOf(error)}; ${trustHint ?? `check ${fix}`}`;
    throw new TransportError("untrusted", message);
  }
}

/** Go ignores a certificate's key usage. Bun's TLS library enforces it, and has no option to turn that off. */
function wrongKeyUsage(url: URL): TransportError {
  const cause = "its key usage lacks digitalSignature, which TLS requires and kubectl does not check";
  const fix = "reissue it with that usage, or connect through `kubectl proxy`";
  const message = `the server's certificate at ${printable(url)} cannot be used: ${cause}; ${fix}`;
  return new TransportError("untrusted", message);
}

/** kubectl trusts the system's store, which only newer runtimes can read; the others have their bundled list. */
function systemAuthorities(): string[] | undefined {
  const { getCACertificates } = tls as { getCACertificates?: (store: "default" | "system") => string[] };
  return getCACertificates && [...getCACertificates("default"), ...getCACertificates("system")];
}
