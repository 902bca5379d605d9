/** Judges a Flux or Argo CD release against `--revision`. */

import { degraded, failed, type History, type KubeObject, pending, type Status } from "../../../model/index.ts";
import { isRevision } from "../revision.ts";
import type { Deployed, Revision } from "./deployer.ts";

type Remembered = NonNullable<History["release"]>;

/** A retry after a failure can look just like the periodic check of a healthy release. */
function unlessRetry({ status, isRecheck }: Deployed, { failure }: Remembered): Status {
  return isRecheck && failure !== undefined ? degraded(`it is being retried; before that, ${failure}`) : status;
}

function isWanted(revision: Revision | undefined, wanted: string, { reached }: Remembered): boolean {
  // An OCI digest matches a commit only while its source still names that commit, so the match is remembered.
  return (
    revision !== undefined && (revision.text === reached || revision.names.some((name) => isRevision(wanted, name)))
  );
}

/** What the release's history has to hold, now that its status says `deployed`. `wanted` is `--revision`. */
export function rememberRelease(history: History, object: KubeObject, deployed: Deployed, wanted?: string): Remembered {
  const { uid } = object.metadata;
  const before: Remembered = (history.release?.uid === uid && history.release) || {};
  const { latest, earlier, status, isRecheck } = deployed;
  const matching = [latest, earlier].find((each) => wanted !== undefined && isWanted(each, wanted, before));
  let { failure } = before;
  if (status.reason === "Degraded" || status.state === "failed") failure = status.message;
  else if (status.state === "passed" && !isRecheck) failure = undefined;
  const wasResolved = before.wasResolved || (latest !== undefined && !deployed.isUnresolved);
  return { uid, reached: matching?.text ?? before.reached, failure, wasResolved };
}

/** The status and the targets that are to be judged. `latest` is then the revision that they are of. */
export function atRevision(deployed: Deployed, remembered: Remembered, wanted?: string): Deployed {
  const { latest, earlier } = deployed;
  const status = unlessRetry(deployed, remembered);
  if (wanted === undefined || isWanted(latest, wanted, remembered)) return { ...deployed, status };
  const wasWanted = isWanted(earlier, wanted, remembered);
  if (earlier?.kept && wasWanted) {
    const { text, kept } = earlier;
    const warning = `${text} is still applied, since ${kept.reason}`;
    return { latest: earlier, status: { ...kept.status, warning }, targets: kept.targets };
  }
  if (latest && !deployed.isUnresolved && !wasWanted && remembered.reached !== undefined)
    return { latest, targets: [], status: failed(`revision ${wanted} has been replaced by ${latest.text}`) };
  const detail = status.state === "passed" ? "" : `; ${status.message}`;
  // Argo CD does not say which commit it cannot build. An error from before the wait may be what the wanted one fixes.
  const isNewError = deployed.isUnresolved && remembered.wasResolved && status.reason === "Degraded";
  const message = `wanted ${wanted}, saw ${latest?.text ?? "no revision yet"}${detail}`;
  return { latest, targets: [], status: isNewError ? degraded(message) : pending(message) };
}
