import { errorAt } from "../../model/index.ts";
import type { ConnectionFlags, ConnectionHost } from "./choice.ts";
import { resolveContext } from "./choice.ts";
import { credentialSource } from "./credentials.ts";
import type { Endpoint } from "./endpoint.ts";
import { type ClusterEntry, readCluster, readUser } from "./entries.ts";
import { impersonationHeaders } from "./headers.ts";
import { HttpTransport } from "./http-transport.ts";
import { loadKubeconfig } from "./kubeconfig.ts";
import { parseProxy, proxyFromEnvironment } from "./proxy.ts";
import { pem } from "./secret-files.ts";
import type { Transport } from "./transport.ts";

export interface Connection {
  readonly contextName: string | undefined;
  /** From `-n`, the context or the service account, else "default". */
  readonly namespace: string;
  readonly transport: Transport;
  /**
   * For child processes: calls `use` with the path of a private kubeconfig for exactly our cluster, identity,
   * impersonation and namespace, flags included, and removes it afterwards.
   */
  withKubeconfig<T>(use: (path: string) => Promise<T>, otherNamespace?: string): Promise<T>;
}

/** Reads and checks the configuration, and throws an `InputError` if it is wrong. The first request dials. */
export async function connect(flags: ConnectionFlags, host: ConnectionHost): Promise<Connection> {
  const context = resolveContext(await loadKubeconfig(flags.kubeconfig, host.env), flags, host);
  const cluster = readCluster(context.cluster);
  const user = readUser(context.user);
  const endpoint = endpointOf(cluster, context.cluster.place, host.env);
  const headers = {
    "user-agent": host.userAgent,
    // Even on loopback: a plain list comes in hundreds of small frames, which cost more than inflating it does.
    ...(!cluster["disable-compression"] && { "accept-encoding": "gzip" }),
    ...impersonationHeaders(user),
  };
  const transport = new HttpTransport(endpoint, headers, await credentialSource(user, cluster, endpoint, host));
  return {
    contextName: context.contextName,
    namespace: context.namespace,
    transport,
    async withKubeconfig(use, namespace = context.namespace) {
      const { withPrivateKubeconfig } = await import("./private-kubeconfig.ts");
      return withPrivateKubeconfig({ ...context, namespace }, endpoint, transport.credentials, use);
    },
  };
}

function endpointOf(cluster: ClusterEntry, place: string, env: NodeJS.ProcessEnv): Endpoint {
  const { server, "proxy-url": proxyUrl, "insecure-skip-tls-verify": insecure } = cluster;
  const authority = pem(place, cluster, "certificate-authority")?.();
  const text = server.includes("://") ? server : `${authority || insecure ? "https" : "http"}://${server}`;
  if (!/^https?:/i.test(text) || !URL.canParse(text)) {
    throw errorAt(place, "server is not an http(s) URL", "Write it as https://HOST:PORT.");
  }
  const url = new URL(text);
  const proxy = proxyUrl ? parseProxy(place, proxyUrl) : proxyFromEnvironment(url, env);
  return { url, proxy, authority, serverName: cluster["tls-server-name"], insecure };
}
