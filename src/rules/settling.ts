/** A status that names no generation looks the same before and after its controller has seen a change of the spec. */

import { isCustom } from "../kube/kinds.ts";
import { specIdentity } from "../kube/spec-identity.ts";
import { lastWrite } from "../kube/write-times.ts";
import { fieldsAt } from "../model/fields.ts";
import type { History, KubeObject, View } from "../model/index.ts";
import { pending } from "../model/index.ts";
import type { Requirement } from "./policy.ts";
import { reportedGeneration } from "./status.ts";

/** A controller that is running answers well within this time. One that has nothing to say never does. */
const DEFAULT_SECONDS = 10;

function specChangeOf(object: KubeObject, view: View, trustsAnswer: boolean): History["specChange"] {
  const { last, specChange } = view.history;
  const status = JSON.stringify(fieldsAt(object, "status"));
  if (!last || last.object.metadata.uid !== object.metadata.uid) {
    const at = lastWrite(object, "spec");
    // The times are in whole seconds, so a status of the same second may be the older one. A first spec has none older.
    const isAnswered = trustsAnswer && lastWrite(object, "status") > at;
    return isAnswered || (object.metadata.generation === 1 && status !== "{}") ? undefined : { at, unanswered: status };
  }
  if (specIdentity(last.object) !== specIdentity(object)) return { at: view.time, unanswered: status };
  return trustsAnswer && specChange?.unanswered !== status ? undefined : specChange;
}

export const settles: Requirement = (status, { view, kind, object, settling }) => {
  const lacksGeneration = settling?.ignoreGeneration || reportedGeneration(object) === undefined;
  const seconds = settling?.seconds ?? (lacksGeneration && isCustom(kind) ? DEFAULT_SECONDS : 0);
  if (seconds === 0 || status.state === "error" || status.reason === "NoStatus") return status;
  // A rule gives a time of its own when the controller's first answer to an edit can be wrong.
  const trustsAnswer = settling?.seconds === undefined || (object.metadata.generation ?? 1) === 1;
  const specChange = specChangeOf(object, view, trustsAnswer);
  const history = { ...view.history, specChange };
  const isSettled = !specChange || view.hasElapsed(seconds * 1000, specChange.at) !== false;
  if (isSettled || (status.state === "pending" && status.reason !== "Degraded")) return { ...status, history };
  const doubt = `its spec has just changed, and its controller has ${seconds}s to answer`;
  const isSettling = status.state === "passed";
  return { ...status, ...pending(`${doubt}; before that, ${status.message}`, "Stale"), isSettling, history };
};
