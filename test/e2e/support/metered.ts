import { ANY, FaultProxy } from "./fault-proxy.ts";
import type { Namespace } from "./namespace.ts";
import type { Result } from "./process.ts";

export interface Metered extends Result {
  /** Of all the server's answers, uncompressed. */
  readonly bytes: number;
  /** The paths of its gets and lists. A watch may or may not have begun by the time that a run ends. */
  readonly reads: readonly string[];
}

/** Runs the plugin through a proxy that counts what it fetches. */
export async function metered(ns: Namespace, args: readonly string[]): Promise<Metered> {
  using proxy = await FaultProxy.before(ns);
  let bytes = 0;
  proxy.fail(ANY, async ({ response, ask }) => {
    const answer = await ask();
    response.writeHead(answer.statusCode ?? 502);
    for await (const chunk of answer) {
      bytes += chunk.length;
      response.write(chunk);
    }
    response.end();
  });
  const result = await proxy.start(args).exited;
  const reads = proxy.exchanges.map(({ path }) => decodeURIComponent(path)).filter((path) => !path.includes("watch="));
  return Object.assign(result, { bytes, reads });
}
