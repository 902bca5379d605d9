import { withTimeout } from "../../clock.ts";
import { resourceOf, WELL_KNOWN_KINDS } from "../../kube/kinds.ts";
import { allOf } from "../../kube/queries.ts";
import { resolveType } from "../../kube/type-names.ts";
import { Discovery, wellKnown } from "../../source/cluster/discovery.ts";
import { Http } from "../../source/cluster/http.ts";
import { list } from "../../source/cluster/objects-api.ts";
import { loadKubeconfig, type Section } from "../../source/connection/kubeconfig.ts";
import type { Host } from "../command.ts";
import type { ConnectionValues } from "../common-flags.ts";
import { openConnection } from "../open-source.ts";

/** A shell hangs for as long as this takes. It leaves a cloud's credential plugin time to start. */
const LOOKUP_TIMEOUT_MS = 2000;

interface Server {
  readonly http: Http;
  readonly discovery: Discovery;
  readonly namespace: string;
  readonly signal: AbortSignal;
}

/** Looks up candidates in the kubeconfig and the cluster, using the connection flags typed so far. */
export class CompletionLookups {
  constructor(
    private readonly flags: ConnectionValues,
    private readonly host: Host,
  ) {}

  async entries(section: Section): Promise<string[]> {
    return [...(await loadKubeconfig(this.flags.kubeconfig, this.host.env))[section].keys()];
  }

  async types(): Promise<string[]> {
    const served = await this.#query(({ discovery }) => discovery.kinds());
    return (served ?? WELL_KNOWN_KINDS).map(resourceOf);
  }

  async names(type: string): Promise<string[]> {
    const listing = await this.#query(async ({ http, discovery, namespace, signal }) => {
      const [kind] = wellKnown(type) ?? resolveType(type, await discovery.kinds());
      return kind && list(http, allOf(kind, namespace), { signal });
    });
    return listing?.objects.map(({ metadata }) => metadata.name) ?? [];
  }

  /** Undefined on any failure. Nothing is printed, and no credential plugin may prompt. */
  async #query<T>(read: (server: Server) => Promise<T>): Promise<T | undefined> {
    if (this.flags.offline.length > 0) return undefined;
    const { env, clock } = this.host;
    return withTimeout(clock, LOOKUP_TIMEOUT_MS, this.host.signal, async (signal) => {
      const { transport, namespace } = await openConnection(this.flags, { env, stdinIsTerminal: false }, () => {});
      const http = new Http(transport, clock, { requestTimeoutMs: Infinity });
      const discovery = new Discovery(http, { signal });
      return read({ http, discovery, namespace, signal }).finally(() => transport.close());
    }).catch(() => undefined);
  }
}
