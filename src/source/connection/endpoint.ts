import { InputError } from "../../model/index.ts";
import type { ClusterEntry } from "./entries.ts";
import { parseProxy, proxyFromEnvironment } from "./proxy.ts";
import { pem } from "./secret-files.ts";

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

export function endpointOf(cluster: ClusterEntry, place: string, env: NodeJS.ProcessEnv): Endpoint {
  const { server, "proxy-url": proxyUrl, "insecure-skip-tls-verify": insecure } = cluster;
  const authority = pem(place, cluster, "certificate-authority")?.();
  const text = server.includes("://") ? server : `${authority || insecure ? "https" : "http"}://${server}`;
  if (!/^https?:/i.test(text) || !URL.canParse(text)) {
    throw new InputError({ place, message: "server is not an http(s) URL", hint: "Write it as https://HOST:PORT." });
  }
  const url = new URL(text);
  const proxy = proxyUrl ? parseProxy(place, proxyUrl) : proxyFromEnvironment(url, env);
  return { url, proxy, authority, serverName: cluster["tls-server-name"], insecure };
}
