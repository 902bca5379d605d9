import { conventionalKind, KINDS } from "../../kube/kinds.ts";
import { stringAt, timeAt } from "../../model/fields.ts";
import type { Cause, KubeObject } from "../../model/index.ts";
import { isScaledToZero, isTerminatedPod, matchCounts, podsOf } from "../workloads.ts";
import type { BuiltInKind } from "./kind.ts";

function startOf(pod: KubeObject): number {
  return timeAt(pod, "status", "startTime") || 0;
}

/** Where each Pod is evicted in turn, the present one looks as if it were merely starting. So the last to fail is named too. */
export function replicaCauses(pods: readonly KubeObject[], causesOfPod: (pod: KubeObject) => Cause[]): Cause[] {
  const failed = pods.filter((pod) => stringAt(pod, "status", "phase") === "Failed");
  const lastFailed = failed.sort((a, b) => startOf(a) - startOf(b)).slice(-1);
  return [
    ...pods.filter((pod) => !isTerminatedPod(pod)).flatMap(causesOfPod),
    ...lastFailed.flatMap(causesOfPod).filter(({ type }) => type === "PodStatus"),
  ];
}

export const REPLICA_SET: BuiltInKind = {
  kind: KINDS.ReplicaSet,
  readyWhen: "the status is current, and every count equals spec.replicas",
  // It has one revision only, and no `updatedReplicas`.
  status: (replicaSet) => matchCounts(replicaSet, Infinity),
  wantsNoPods: isScaledToZero,
  pods: (replicaSet, view) => ({ pods: podsOf(view, replicaSet) }),
  causes: ({ pods }, _, causesOfPod) => replicaCauses(pods, causesOfPod),
  selectedByDefault: true,
  leftToOwner: true,
  followOwners: true,
  isLeftover: isTerminatedPod,
};

/** Its rule is in the catalog. */
export const REPLICATION_CONTROLLER: BuiltInKind = {
  kind: conventionalKind({ apiVersion: "v1", kind: "ReplicationController" }),
  isLeftover: isTerminatedPod,
};
