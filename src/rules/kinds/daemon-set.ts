import { KINDS } from "../../kube/kinds.ts";
import { stringAt } from "../../model/fields.ts";
import type { KubeObject, Status, View } from "../../model/index.ts";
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

export const DAEMON_SET: BuiltInKind = {
  kind: KINDS.DaemonSet,
  readyWhen: READY_WHEN,
  status,
  health: {
    when: READY_WHEN,
    judge: (set, view) =>
      excusingDrainingPods(
        notingOldTemplate(status(set), counter(set, "updatedNumberScheduled"), wantedPods(set)),
        set,
        () => pods(set, view),
      ),
  },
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
