/** A status that names no generation looks the same before and after its controller has seen a change of the spec. */

import { isCustom, isKind, KINDS } from "../kube/kinds.ts";
import { specIdentity } from "../kube/spec-identity.ts";
import { lastWrite } from "../kube/write-times.ts";
import { fieldsAt } from "../model/fields.ts";
import type { History, KubeObject, View } from "../model/index.ts";
import { pending } from "../model/index.ts";
import type { Requirement } from "./policy.ts";
import { reportedGeneration } from "./status.ts";

/** A controller that is running answers well within this time. One that has nothing to say never does. */
const SETTLING_MS = 10_000;
/** An autoscaler's controller looks at it every 15 s, and no sooner for a change. */
const AUTOSCALER_SETTLING_MS = 17_000;

function specChangeOf(object: KubeObject, { history: { last, specChange }, time }: View): History["specChange"] {
  const status = JSON.stringify(fieldsAt(object, "status"));
  if (!last || last.object.metadata.uid !== object.metadata.uid) {
    const at = lastWrite(object, "spec");
    // The times are in whole seconds, so a status of the same second may be the older one. A first spec has none older.
    const isAnswered = lastWrite(object, "status") > at || (object.metadata.generation === 1 && status !== "{}");
    return isAnswered ? undefined : { at, unanswered: status };
  }
  if (specIdentity(last.object) !== specIdentity(object)) return { at: time, unanswered: status };
  return specChange?.unanswered === status ? specChange : undefined;
}

export const settles: Requirement = (status, { view, kind, object, ignoreGeneration }) => {
  const isExempt = status.state === "error" || status.reason === "NoStatus";
  const hasGeneration = !ignoreGeneration && reportedGeneration(object) !== undefined;
  const isAutoscaler = isKind(object, KINDS.HorizontalPodAutoscaler);
  if (isExempt || hasGeneration || !(isCustom(kind) || isAutoscaler)) return status;
  const settlingMs = isAutoscaler ? AUTOSCALER_SETTLING_MS : SETTLING_MS;
  const specChange = specChangeOf(object, view);
  const history = { ...view.history, specChange };
  const isSettled = !specChange || view.hasElapsed(settlingMs, specChange.at) !== false;
  if (isSettled || (status.state === "pending" && status.reason !== "Degraded")) return { ...status, history };
  const doubt = `its spec has just changed, and its controller has ${settlingMs / 1000}s to answer`;
  return { ...status, ...pending(`${doubt}; before that, ${status.message}`, "Stale"), history };
};
