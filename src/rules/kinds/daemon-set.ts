import { KINDS } from "../../kube/kinds.ts";
import { stringAt } from "../../model/fields.ts";
import type { KubeObject } from "../../model/index.ts";
import { unobserved } from "../status.ts";
import {
  allPodsOf,
  byRevision,
  counter,
  hasOtherRevision,
  isTerminatedPod,
  matchCounts,
  updatesOnDelete,
} from "../workloads.ts";
import type { BuiltInKind } from "./kind.ts";

function isOld(pod: KubeObject, daemonSet: KubeObject): boolean {
  const generation = stringAt(daemonSet.metadata.annotations, "deprecated.daemonset.template.generation");
  return !updatesOnDelete(daemonSet) && hasOtherRevision(pod, "pod-template-generation", generation);
}

export const DAEMON_SET: BuiltInKind = {
  kind: KINDS.DaemonSet,
  readyWhen: "the status is current, and every node that should have a Pod has an updated, available one",
  status(daemonSet) {
    const wanted = counter(daemonSet, "desiredNumberScheduled");
    return (
      unobserved(daemonSet) ??
      matchCounts({
        noun: "pods",
        wanted,
        existing: counter(daemonSet, "currentNumberScheduled"),
        ready: counter(daemonSet, "numberReady"),
        available: counter(daemonSet, "numberAvailable"),
        updated: counter(daemonSet, "updatedNumberScheduled"),
        dueForUpdate: updatesOnDelete(daemonSet) ? 0 : wanted,
      })
    );
  },
  pods: (daemonSet, view) => byRevision(daemonSet, allPodsOf(view, daemonSet), (pod) => isOld(pod, daemonSet)),
  selectedByDefault: true,
  followOwners: true,
  isLeftover: isTerminatedPod,
};
