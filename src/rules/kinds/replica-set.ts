import { KINDS } from "../../kube/kinds.ts";
import { stringAt } from "../../model/fields.ts";
import { isTerminatedPod, matchReplicas, podsOf } from "../workloads.ts";
import type { BuiltInKind } from "./kind.ts";

export const REPLICA_SET: BuiltInKind = {
  kind: KINDS.ReplicaSet,
  readyWhen: "the status is current, and every count equals spec.replicas",
  // It has one revision only, and no `updatedReplicas`.
  status: (replicaSet) => matchReplicas(replicaSet, Infinity),
  // It replaces a failed Pod without deleting it.
  currentPods: (replicaSet, view) =>
    podsOf(view, replicaSet).filter((pod) => stringAt(pod, "status", "phase") !== "Failed"),
  selectedByDefault: true,
  leftToOwner: true,
  followOwners: true,
  isLeftover: isTerminatedPod,
};
