import { conditionThatIs } from "../../kube/conditions.ts";
import { KINDS } from "../../kube/kinds.ts";
import { numberAt, stringAt } from "../../model/fields.ts";
import type { KubeObject, View } from "../../model/index.ts";
import { unobserved } from "../status.ts";
import { allPodsOf, hasOtherRevision, isTerminatedPod, matchReplicas, podsOf, updatesOnDelete } from "../workloads.ts";
import type { BuiltInKind } from "./kind.ts";

/** How many Pods, counted from the first ordinal, the controller leaves at their old revision. */
function keptOld(statefulSet: KubeObject): number {
  if (updatesOnDelete(statefulSet)) return Infinity;
  return numberAt(statefulSet, "spec", "updateStrategy", "rollingUpdate", "partition") ?? 0;
}

function isDueForUpdate(pod: KubeObject, statefulSet: KubeObject): boolean {
  const ordinal = Number(pod.metadata.name.split("-").at(-1));
  return (
    ordinal - (numberAt(statefulSet, "spec", "ordinals", "start") ?? 0) >= keptOld(statefulSet) &&
    hasOtherRevision(pod, "controller-revision-hash", stringAt(statefulSet, "status", "updateRevision"))
  );
}

function currentPods(statefulSet: KubeObject, view: View): KubeObject[] {
  return unobserved(statefulSet) ? [] : podsOf(view, statefulSet).filter((pod) => !isDueForUpdate(pod, statefulSet));
}

/** An ordered rollout does not replace an unready Pod, even with a revision that would fix it. */
function isBlocked(statefulSet: KubeObject, view: View): boolean {
  if (stringAt(statefulSet, "spec", "podManagementPolicy") === "Parallel") return false;
  return podsOf(view, statefulSet).some(
    (pod) => isDueForUpdate(pod, statefulSet) && !conditionThatIs(pod, "Ready", "True"),
  );
}

export const STATEFUL_SET: BuiltInKind = {
  kind: KINDS.StatefulSet,
  readyWhen: "the status is current, and every count equals spec.replicas",
  status: (statefulSet) => matchReplicas(statefulSet, keptOld(statefulSet)),
  currentPods,
  oldPods: (statefulSet, view) => allPodsOf(view, statefulSet).filter((pod) => isDueForUpdate(pod, statefulSet)),
  causes(statefulSet, view, causesOfPod) {
    const causes = currentPods(statefulSet, view).flatMap(causesOfPod);
    return isBlocked(statefulSet, view) ? [...causes, { type: "OldPodNotReady" }] : causes;
  },
  selectedByDefault: true,
  followOwners: true,
  isLeftover: isTerminatedPod,
};
