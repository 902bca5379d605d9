import { resourceOf, WELL_KNOWN_KINDS } from "../../kube/kinds.ts";
import { kindOrNone, objectsOrNone } from "../../kube/look-up.ts";
import { allOf } from "../../kube/queries.ts";
import type { View } from "../../model/index.ts";
import { readOnce } from "../../run/run.ts";
import { loadKubeconfig, type Section } from "../../source/connection/kubeconfig.ts";
import type { Host } from "../command.ts";
import type { ConnectionValues } from "../common-flags.ts";
import { Files } from "../files.ts";
import { openSource } from "../open-source.ts";

/** A shell hangs for as long as this takes. It leaves a cloud's credential plugin time to start. */
const LOOKUP_TIMEOUT_MS = 2000;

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
    const served = await this.#read((view) => view.kinds({ group: "*", kind: "_" }));
    return (served?.state === "known" ? served.value : WELL_KNOWN_KINDS).map(resourceOf);
  }

  async names(type: string): Promise<string[]> {
    const objects = await this.#read((view, namespace) => {
      const kind = kindOrNone(view, type);
      return kind && objectsOrNone(view.objects({ ...allOf(kind, namespace), needs: "metadata" }));
    });
    return objects?.map(({ metadata }) => metadata.name) ?? [];
  }

  /** Undefined on any failure. Nothing is printed, and no credential plugin may prompt. */
  async #read<T>(read: (view: View, namespace: string) => T): Promise<T | undefined> {
    if (this.flags.offline.length > 0) return undefined;
    const host = { ...this.host, stdinIsTerminal: false };
    const opened = await openSource(this.flags, host, new Files(host), () => {}).catch(() => undefined);
    return opened && readOnce((view) => read(view, opened.namespace), { ...host, ...opened }, LOOKUP_TIMEOUT_MS);
  }
}
