import { KINDS } from "../../kube/kinds.ts";
import { numberAt, stringAt } from "../../model/fields.ts";
import type { Cause, KubeObject, Status, View } from "../../model/index.ts";
import {
  allPodsOf,
  byRevision,
  counter,
  excusingDrainingPods,
  hasOtherRevision,
  isReadyPod,
  isScaledToZero,
  isStopping,
  isTerminatedPod,
  matchCounts,
  notingOldTemplate,
  updatesOnDelete,
  wantedPods,
} from "../workloads.ts";
import type { BuiltInKind, WorkloadPods } from "./kind.ts";
import { nodeCauses, seemsOnLostNode } from "./nodes.ts";

const READY_WHEN = "the status is current, and every count equals spec.replicas";

/** How many Pods, counted from the first ordinal, the controller leaves at their old revision. */
function keptOld(statefulSet: KubeObject): number {
  if (updatesOnDelete(statefulSet)) return Infinity;
  return numberAt(statefulSet, "spec", "updateStrategy", "rollingUpdate", "partition") ?? 0;
}

/** Whether the Pod is due for an update, or is beyond the number of replicas. */
function isOld(pod: KubeObject, statefulSet: KubeObject): boolean {
  const index = Number(pod.metadata.name.split("-").at(-1)) - (numberAt(statefulSet, "spec", "ordinals", "start") ?? 0);
  const revision = stringAt(statefulSet, "status", "updateRevision");
  const isDue = index >= keptOld(statefulSet) && hasOtherRevision(pod, "controller-revision-hash", revision);
  return isDue || index >= wantedPods(statefulSet);
}

function pods(statefulSet: KubeObject, view: View): WorkloadPods {
  return byRevision(statefulSet, allPodsOf(view, statefulSet), (pod) => isOld(pod, statefulSet));
}

/** An ordered rollout does not replace an unready Pod, even with a revision that would fix it. */
function blockingPods(statefulSet: KubeObject, oldPods: readonly KubeObject[]): KubeObject[] {
  if (stringAt(statefulSet, "spec", "podManagementPolicy") === "Parallel") return [];
  return oldPods.filter((pod) => !pod.metadata.deletionTimestamp && !isReadyPod(pod));
}

function status(statefulSet: KubeObject): Status {
  return matchCounts(statefulSet, keptOld(statefulSet));
}

function health(set: KubeObject, view: View): Status {
  // A Pod that is Ready may have yet to stay so for `minReadySeconds`.
  const areAvailable = counter(set, "availableReplicas") >= wantedPods(set);
  const judged = areAvailable ? excusingDrainingPods(status(set), set, () => pods(set, view)) : status(set);
  return notingOldTemplate(judged, counter(set, "updatedReplicas"), wantedPods(set));
}

export const STATEFUL_SET: BuiltInKind = {
  kind: KINDS.StatefulSet,
  readyWhen: READY_WHEN,
  status,
  health: { when: READY_WHEN, judge: health },
  wantsNoPods: isScaledToZero,
  pods,
  causes({ object, pods, oldPods }, view, causesOfPod) {
    const all = allPodsOf(view, object);
    // A Pod's replacement has its name, and so waits until it has gone.
    const stopping = all.filter((pod) => isStopping(pod) && !oldPods.includes(pod));
    return [
      ...nodeCauses(all.filter(seemsOnLostNode), view),
      ...stopping.map((about): Cause => ({ type: "Terminating", about, message: "so it cannot be replaced yet" })),
      ...pods.flatMap(causesOfPod),
      ...blockingPods(object, oldPods).map((about): Cause => ({ type: "OldPodNotReady", about })),
    ];
  },
  selectedByDefault: true,
  followOwners: true,
  isLeftover: isTerminatedPod,
};
