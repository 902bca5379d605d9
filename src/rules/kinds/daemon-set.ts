import { conditionCause, conditionsOf, conditionThatIs } from "../../kube/conditions.ts";
import { KINDS } from "../../kube/kinds.ts";
import { lookUp } from "../../kube/look-up.ts";
import { stringAt } from "../../model/fields.ts";
import type { Cause, KubeObject, Status, View } from "../../model/index.ts";
import { unobserved } from "../status.ts";
import {
  allPodsOf,
  byRevision,
  counter,
  excusingDrainingPods,
  hasOtherRevision,
  isStopping,
  isTerminatedPod,
  matchCounts,
  notingOldTemplate,
  updatesOnDelete,
  wantedPods,
} from "../workloads.ts";
import type { BuiltInKind, WorkloadPods } from "./kind.ts";

const READY_WHEN = "the status is current, and every node that should have a Pod has an updated, available one";
/** Each node takes a read, and trouble on more of them than this is rarely the nodes' own. */
const MOST_NODES = 5;

function isOld(pod: KubeObject, daemonSet: KubeObject): boolean {
  const generation = stringAt(daemonSet.metadata.annotations, "deprecated.daemonset.template.generation");
  return !updatesOnDelete(daemonSet) && hasOtherRevision(pod, "pod-template-generation", generation);
}

function pods(daemonSet: KubeObject, view: View): WorkloadPods {
  return byRevision(daemonSet, allPodsOf(view, daemonSet), (pod) => isOld(pod, daemonSet));
}

function status(daemonSet: KubeObject): Status {
  return (
    unobserved(daemonSet) ??
    matchCounts({
      noun: "pods",
      wanted: wantedPods(daemonSet),
      existing: counter(daemonSet, "currentNumberScheduled"),
      ready: counter(daemonSet, "numberReady"),
      available: counter(daemonSet, "numberAvailable"),
      updated: counter(daemonSet, "updatedNumberScheduled"),
      dueForUpdate: updatesOnDelete(daemonSet) ? 0 : wantedPods(daemonSet),
    })
  );
}

/** A Pod on a lost node cannot move to another, and neither becomes ready nor finishes being deleted. */
function nodeCauses(daemonSet: KubeObject, view: View): Cause[] {
  const held = allPodsOf(view, daemonSet).filter((pod) => isStopping(pod) || !conditionThatIs(pod, "Ready", "True"));
  const names = new Set(held.flatMap((pod) => stringAt(pod, "spec", "nodeName") ?? []));
  if (names.size > MOST_NODES) return [];
  return [...names].flatMap((name): Cause[] => {
    const node = lookUp(view, KINDS.Node, undefined, name);
    if (node.state === "unknown" && node.problem.reason === "denied")
      return [{ type: "NotReady", message: `it waits for its Pod on node ${name}` }];
    const about = node.state === "known" ? node.value : undefined;
    const ready = about && conditionsOf(about).find(({ type }) => type === "Ready");
    return ready && ready.status !== "True" ? [{ ...conditionCause(ready), about }] : [];
  });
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
  causes: ({ object, pods }, view, causesOfPod) => [...nodeCauses(object, view), ...pods.flatMap(causesOfPod)],
  pods,
  selectedByDefault: true,
  followOwners: true,
  isLeftover: isTerminatedPod,
};
