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
}

export function endpointOf(cluster: ClusterEntry, env: NodeJS.ProcessEnv): Endpoint {
  const { place, server, proxyUrl } = cluster;
  const authority = pem(place, "certificate-authority", cluster.caFile, cluster.caData)?.();
  const text = server.includes("://") ? server : `${authority || cluster.skipTLSVerify ? "https" : "http"}://${server}`;
  if (!/^https?:/i.test(text) || !URL.canParse(text)) {
    throw new InputError({ place, message: "server is not an http(s) URL", hint: "Write it as https://HOST:PORT." });
  }
  const url = new URL(text);
  return {
    url,
    proxy: proxyUrl ? parseProxy(place, proxyUrl) : proxyFromEnvironment(url, env),
    authority,
    serverName: cluster.tlsServerName,
    insecure: cluster.skipTLSVerify,
  };
}
