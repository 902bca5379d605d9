/** The one walk from an object down to its Pods. */

import { KINDS } from "../kube/kinds.ts";
import { ownedBy } from "../kube/look-up.ts";
import type { Kind, KubeObject, View } from "../model/index.ts";
import { builtInKind } from "./kinds/index.ts";
import type { WorkloadPods } from "./kinds/kind.ts";
import { isTerminatedPod } from "./workloads.ts";

/** The kinds that a rule can list under `owns`. */
export const OWNABLE_KINDS: readonly Kind[] = [KINDS.Deployment, KINDS.StatefulSet, KINDS.DaemonSet];

export interface OwnerTree extends WorkloadPods {
  readonly object: KubeObject;
  /** The workloads that an operator made for it. */
  readonly workloads: readonly OwnerTree[];
}

/** `owns` are the kinds of workload to look for. With `followsSelectors`, a Service has the Pods that it selects. */
export function ownerTree(
  view: View,
  object: KubeObject,
  owns: readonly Kind[] = [],
  followsSelectors = false,
): OwnerTree {
  const { pods: owned, selectedPods } = builtInKind(object) ?? {};
  const { pods = [], oldPods = [] } = (followsSelectors && selectedPods ? selectedPods : owned)?.(object, view) ?? {};
  const workloads = owns.flatMap((kind) => ownedBy(view, kind, object)).map((each) => ownerTree(view, each));
  return { object, pods, oldPods, workloads };
}

export function branchesOf(tree: OwnerTree): OwnerTree[] {
  return [tree, ...tree.workloads];
}

/** The Pods in the tree that are of a current revision and have not ended. */
export function livePods(tree: OwnerTree): KubeObject[] {
  return branchesOf(tree).flatMap(({ pods }) => pods.filter((pod) => !isTerminatedPod(pod)));
}

/** The owned workloads that their built-in rule does not pass. */
export function unreadyWorkloads(view: View, tree: OwnerTree): { workload: OwnerTree; message: string }[] {
  return tree.workloads.flatMap((workload) => {
    const builtIn = builtInKind(workload.object);
    const status = builtIn?.health?.judge(workload.object, view, {}) ?? builtIn?.status?.(workload.object, view);
    return status && status.state !== "passed" ? { workload, message: status.message } : [];
  });
}
