import { uniqueName } from "./files.ts";
import type { Namespace } from "./namespace.ts";
import { object } from "./objects.ts";

/**
 * A Node whose kubelet serves only logs: twenty lines that name the Pod and the run, or a tail of them. The
 * Pods `long` and `slow` have 12,000; of `slow` only a short tail comes, and of `mute` nothing.
 */
export async function nodeWithLogs(ns: Namespace) {
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    tls: await ns.cluster.authority.issue("CN=kubelet", ["127.0.0.1"]),
    fetch({ url }) {
      const { pathname, searchParams } = new URL(url);
      const [name] = pathname.split("/").slice(-2);
      const tail = Number(searchParams.get("tailLines"));
      if (name === "mute" || (name === "slow" && tail > 1000)) return new Promise(() => {});
      const run = searchParams.get("previous") === "true" ? "previous" : "current";
      const lines = Array.from(
        { length: /^(long|slow)$/.test(name) ? 12_000 : 20 },
        (_, index) => `${name} ${run} ${index + 1}\n`,
      );
      return new Response(lines.slice(-tail).join(""));
    },
  });
  const node = await ns.create(
    object("v1", "Node", uniqueName("node"), {
      spec: { taints: [{ key: "logs", effect: "NoSchedule" }] },
      status: {
        addresses: [{ type: "InternalIP", address: "127.0.0.1" }],
        daemonEndpoints: { kubeletEndpoint: { Port: server.port } },
      },
    }),
  );
  return { name: node.metadata.name, [Symbol.dispose]: () => server.stop(true) };
}
