/** A server's address, proxy and TLS settings. */
export interface Endpoint {
  readonly url: URL;
  readonly proxy?: URL;
  /** PEM. Without it the machine's own authorities are trusted. */
  readonly authority?: string;
  readonly serverName?: string;
  readonly insecure?: boolean;
  /** What to do about a certificate that is not trusted, where the kubeconfig has no say in it. */
  readonly trustHint?: string;
  /** Whether a proxy has to open a tunnel even for plain HTTP, as it does for a WebSocket. */
  readonly needsTunnel?: boolean;
}

const DEFAULT_PORTS: Readonly<Record<string, number>> = { "http:": 80, "https:": 443 };
const SOCKS_PORT = 1080;

/** Without the brackets of an IPv6 address. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[(.*)\]$/, "$1");
}

export function portOf(url: URL): number {
  return url.port ? Number(url.port) : (DEFAULT_PORTS[url.protocol] ?? SOCKS_PORT);
}

/** With no user, password, query or closing slash. */
export function printable(url: URL): string {
  return `${url.protocol}//${url.host}${url.pathname.replace(/\/+$/, "")}`;
}
