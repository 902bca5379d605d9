import type { KubeObject, Status } from "../../../model/index.ts";
import { degraded, failed, pending } from "../../../model/index.ts";
import type { ObjectSpec } from "../../target.ts";
import { isRevision } from "../revision.ts";
import type { Deployed, Revision } from "./deployer.ts";

/** A release's own status, and the objects that are to be judged with it. */
export interface ReleaseVerdict extends Pick<Deployed, "helmRecord" | "runningHooks"> {
  readonly status: Status;
  readonly revision?: string;
  readonly targets: readonly ObjectSpec[];
}

/**
 * Judges releases against `--revision`. It remembers two things that a status does not keep: that the revision was once
 * current, and that the run before the present one failed.
 */
export class ReleaseHistory {
  /**
   * By release, the revision that matched `--revision`. An OCI digest matches a commit only while its source still
   * names that commit, so the match is remembered.
   */
  readonly #reachedWanted = new Map<string, string>();
  readonly #lastTrouble = new Map<string, string>();

  judge(object: KubeObject, deployed: Deployed, wanted: string | undefined): ReleaseVerdict {
    const { latest, earlier, targets, helmRecord, runningHooks } = deployed;
    const id = object.metadata.uid ?? "";
    const status = this.#unlessRetry(id, deployed);
    if (wanted === undefined) return { status, revision: latest?.text, targets, helmRecord, runningHooks };
    const isWanted = (revision?: Revision): boolean =>
      revision !== undefined &&
      (revision.text === this.#reachedWanted.get(id) || revision.names.some((name) => isRevision(wanted, name)));
    const reached = [latest, earlier].find(isWanted);
    if (reached) this.#reachedWanted.set(id, reached.text);
    if (isWanted(latest)) {
      const record = helmRecord?.isOfLatest ? helmRecord : undefined;
      return { status, revision: latest?.text, targets: deployed.appliedTargets, helmRecord: record, runningHooks };
    }
    if (earlier?.kept && isWanted(earlier)) {
      const { text, kept } = earlier;
      const warning = `${text} is still applied, since ${kept.reason}`;
      return { status: { ...kept.status, warning }, revision: text, targets: kept.targets };
    }
    const unjudged = { revision: latest?.text, targets: [] };
    if (latest && !deployed.isUnresolved && !isWanted(earlier) && this.#reachedWanted.has(id))
      return { ...unjudged, status: failed(`revision ${wanted} has been replaced by ${latest.text}`) };
    const detail = status.state === "passed" ? "" : `; ${status.message}`;
    return { ...unjudged, status: pending(`wanted ${wanted}, saw ${latest?.text ?? "no revision yet"}${detail}`) };
  }

  /** A retry after a failure can look just like the periodic check of a healthy release. */
  #unlessRetry(id: string, { status, isRecheck }: Deployed): Status {
    const trouble = this.#lastTrouble.get(id);
    if (isRecheck) return trouble === undefined ? status : degraded(`it is being retried; before that, ${trouble}`);
    if (status.state === "passed") this.#lastTrouble.delete(id);
    else if (status.reason === "Degraded" || status.state === "failed") this.#lastTrouble.set(id, status.message);
    return status;
  }
}
