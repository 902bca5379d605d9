/** Tells the Pods that a rollout is replacing, when they were found without their workload. */

import { isKind } from "../../kube/kinds.ts";
import { lookUp } from "../../kube/look-up.ts";
import { type KubeObject, uniqueBy, type View } from "../../model/index.ts";
import { DAEMON_SET } from "./daemon-set.ts";
import { BY_DEPLOYMENT, DEPLOYMENT } from "./deployment.ts";
import { STATEFUL_SET } from "./stateful-set.ts";

/** The old Pods of this Pod's workload, and whether their replacements are ready. */
function rolloutOf(pod: KubeObject, view: View): { oldPods: string[]; isDone: boolean } | undefined {
  const [owner] = pod.metadata.ownerReferences ?? [];
  const [deployment] = BY_DEPLOYMENT.valuesOf(pod);
  const builtIn = deployment ? DEPLOYMENT : [STATEFUL_SET, DAEMON_SET].find(({ kind }) => owner && isKind(owner, kind));
  const found = builtIn && owner && lookUp(view, builtIn.kind, pod.metadata.namespace, deployment ?? owner.name);
  if (!builtIn || found?.state !== "known" || !found.value) return undefined;
  const oldPods = builtIn.pods?.(found.value, view).oldPods?.map(({ metadata }) => metadata.name) ?? [];
  return { oldPods, isDone: builtIn.status?.(found.value, view).state === "passed" };
}

export function withoutOldPods(pods: readonly KubeObject[], view: View): KubeObject[] {
  const onePerOwner = uniqueBy(pods, ({ metadata }) => metadata.ownerReferences?.[0]?.uid);
  const old = new Set(onePerOwner.flatMap((pod) => rolloutOf(pod, view)?.oldPods ?? []));
  return pods.filter(({ metadata }) => !old.has(metadata.name));
}

/** Whether it is an old Pod that is being deleted, and whose workload is ready without it. */
export function isDrainingPod(object: KubeObject, view: View): boolean {
  const rollout = object.metadata.deletionTimestamp ? rolloutOf(object, view) : undefined;
  return rollout?.isDone === true && rollout.oldPods.includes(object.metadata.name);
}
