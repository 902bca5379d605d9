import { KINDS } from "../../kube/kinds.ts";
import { stringAt } from "../../model/fields.ts";
import { type KubeObject, type Status, type View, withDetail } from "../../model/index.ts";
import { unobserved } from "../status.ts";
import {
  allPodsOf,
  byRevision,
  counter,
  excusingDrainingPods,
  hasOtherRevision,
  isReadyPod,
  isStopping,
  isTerminatedPod,
  matchCounts,
  notingOldTemplate,
  updatesOnDelete,
  wantedPods,
} from "../workloads.ts";
import type { BuiltInKind, WorkloadPods } from "./kind.ts";
import { nodeCauses } from "./nodes.ts";

const READY_WHEN = "the status is current, and every node that should have a Pod has an updated, available one";

function isOld(pod: KubeObject, daemonSet: KubeObject): boolean {
  const generation = stringAt(daemonSet.metadata.annotations, "deprecated.daemonset.template.generation");
  return !updatesOnDelete(daemonSet) && hasOtherRevision(pod, "pod-template-generation", generation);
}

function pods(daemonSet: KubeObject, view: View): WorkloadPods {
  return byRevision(daemonSet, allPodsOf(view, daemonSet), (pod) => isOld(pod, daemonSet));
}

function status(daemonSet: KubeObject): Status {
  return matchCounts(daemonSet, updatesOnDelete(daemonSet) ? Infinity : 0);
}

function wantsNoPods(daemonSet: KubeObject): boolean {
  return !unobserved(daemonSet) && wantedPods(daemonSet) === 0;
}

function health(daemonSet: KubeObject, view: View): Status {
  const counts = status(daemonSet);
  // No eligible node may be intended, as with a DaemonSet for Windows nodes, or may be a typo. So it passes and says so.
  if (counts.state === "passed" && wantsNoPods(daemonSet))
    return withDetail(counts, "no node is eligible for its Pods", "; ");
  const noted = notingOldTemplate(counts, counter(daemonSet, "updatedNumberScheduled"), wantedPods(daemonSet));
  return excusingDrainingPods(noted, daemonSet, () => pods(daemonSet, view));
}

export const DAEMON_SET: BuiltInKind = {
  kind: KINDS.DaemonSet,
  readyWhen: READY_WHEN,
  status,
  health: { when: READY_WHEN, judge: health },
  wantsNoPods,
  // Its Pods cannot move, so the node of any unready one may be the trouble.
  causes({ object, pods }, view, causesOfPod) {
    const held = allPodsOf(view, object).filter((pod) => isStopping(pod) || !isReadyPod(pod));
    return [...nodeCauses(held, view), ...pods.flatMap(causesOfPod)];
  },
  pods,
  selectedByDefault: true,
  followOwners: true,
  isLeftover: isTerminatedPod,
};
