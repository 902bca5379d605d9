/** Passes that outlast a change: a completed Job that is deleted, and under `--latch` an object that turns unready. */

import { isKind, KINDS } from "../kube/kinds.ts";
import { fieldsAt } from "../model/fields.ts";
import type { History, KubeObject, Verdict, View } from "../model/index.ts";

/** An autoscaler changes the replicas, and that is no new deploy. */
function contentOf(object: KubeObject): string {
  return JSON.stringify([{ ...fieldsAt(object, "spec"), replicas: undefined }, object.data, object.binaryData]);
}

function stillPasses({ object: then, status }: NonNullable<History["last"]>, latest: Verdict, latch: boolean): boolean {
  const now = latest.seen?.object;
  // An object that could not be read may have been replaced by another.
  if (status.state !== "passed" || !latest.seen || latest.state === "error" || latest.state === "skipped") return false;
  if (!now) return status.reason === "Finished";
  if (latest.state === "failed" || now.metadata.uid !== then.metadata.uid) return false;
  if (status.reason === "Finished" && now.metadata.deletionTimestamp) return true;
  // A Service is never latched: just after an edit of its selector, it passes for a moment on the old endpoints.
  return latch && latest.state !== "passed" && !isKind(now, KINDS.Service) && contentOf(now) === contentOf(then);
}

/** Keeps an earlier pass that still counts, and otherwise remembers this verdict. `latch` is `--latch`. */
export function withEarlierPass(verdict: Verdict, view: View, latch = false): Verdict {
  const { state, message, reason, warning, seen, history = view.history } = verdict;
  if (history.last && stillPasses(history.last, verdict, latch)) return { ...verdict, ...history.last.status };
  const object = seen?.object;
  if (!object || state === "error") return verdict;
  const first = history.first ?? { uid: object.metadata.uid, at: view.time };
  // Being deleted makes every object pending, which says nothing of how it was doing.
  const last =
    object.metadata.deletionTimestamp && reason !== "Finished"
      ? history.last
      : { object, status: { state, message, reason, warning } };
  return { ...verdict, history: { ...history, first, last, goneAt: undefined } };
}
