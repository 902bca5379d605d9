import { KINDS } from "../../kube/kinds.ts";
import { stringAt } from "../../model/fields.ts";
import { unobserved } from "../status.ts";
import { counter, hasOtherRevision, isTerminatedPod, matchCounts, podsOf, updatesOnDelete } from "../workloads.ts";
import type { BuiltInKind } from "./kind.ts";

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
  currentPods(daemonSet, view) {
    const pods = unobserved(daemonSet) ? [] : podsOf(view, daemonSet);
    if (updatesOnDelete(daemonSet)) return pods;
    const generation = stringAt(daemonSet.metadata.annotations, "deprecated.daemonset.template.generation");
    return pods.filter((pod) => !hasOtherRevision(pod, "pod-template-generation", generation));
  },
  selectedByDefault: true,
  followOwners: true,
  isLeftover: isTerminatedPod,
};
