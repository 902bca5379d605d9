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

function health(daemonSet: KubeObject, view: View): Status {
  const [counts, wanted] = [status(daemonSet), wantedPods(daemonSet)];
  // A chart may ship one for nodes that this cluster lacks, such as Windows ones. A misspelt selector looks the same.
  if (counts.state === "passed" && wanted === 0) return withDetail(counts, "no node is eligible for its Pods", "; ");
  const noted = notingOldTemplate(counts, counter(daemonSet, "updatedNumberScheduled"), wanted);
  return excusingDrainingPods(noted, daemonSet, () => pods(daemonSet, view));
}

export const DAEMON_SET: BuiltInKind = {
  kind: KINDS.DaemonSet,
  readyWhen: READY_WHEN,
  status,
  health: { when: READY_WHEN, judge: health },
  wantsNoPods: (daemonSet) => !unobserved(daemonSet) && wantedPods(daemonSet) === 0,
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
