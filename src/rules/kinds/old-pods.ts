/** Tells the Pods that a rollout is replacing, when they were found without their workload. */

import { isKind, KINDS, WELL_KNOWN_KINDS } from "../../kube/kinds.ts";
import { lookUp } from "../../kube/look-up.ts";
import { type KubeObject, knownValue, uniqueBy, type View } from "../../model/index.ts";
import { isReadyButForDraining } from "../workloads.ts";
import { DAEMON_SET } from "./daemon-set.ts";
import { BY_DEPLOYMENT, DEPLOYMENT, isPaused } from "./deployment.ts";
import type { WorkloadPods } from "./kind.ts";
import { STATEFUL_SET } from "./stateful-set.ts";

type Workload = WorkloadPods & { readonly object: KubeObject };

const ROLLING_KINDS = [DEPLOYMENT, STATEFUL_SET, DAEMON_SET];

/** The Pod's Deployment, StatefulSet or DaemonSet, with all its Pods. */
function workloadOf(pod: KubeObject, view: View): Workload | undefined {
  const [owner] = pod.metadata.ownerReferences ?? [];
  const [deployment] = BY_DEPLOYMENT.valuesOf(pod);
  const builtIn = deployment ? DEPLOYMENT : ROLLING_KINDS.find(({ kind }) => owner && isKind(owner, kind));
  const found = builtIn && owner && lookUp(view, builtIn.kind, pod.metadata.namespace, deployment ?? owner.name);
  const object = knownValue(found);
  return object && { object, pods: [], oldPods: [], ...builtIn?.pods?.(object, view) };
}

/** The workloads of these Pods. A paused Deployment is left out, since it replaces none. */
export function workloadsOf(pods: readonly KubeObject[], view: View): Workload[] {
  return uniqueBy(pods, ({ metadata }) => metadata.ownerReferences?.[0]?.uid)
    .flatMap((pod) => workloadOf(pod, view) ?? [])
    .filter(({ object }) => !isPaused(object));
}

function namesOf(pods: readonly KubeObject[]): Set<string> {
  return new Set(pods.map(({ metadata }) => metadata.name));
}

export function withoutOldPods(pods: readonly KubeObject[], view: View): KubeObject[] {
  const old = namesOf(workloadsOf(pods, view).flatMap(({ oldPods }) => oldPods));
  return pods.filter(({ metadata }) => !old.has(metadata.name));
}

/** Also leaves out those whose revision cannot be told, such as an Argo Rollout's, and those of Jobs. */
export function onlyCurrentPods(pods: readonly KubeObject[], view: View): KubeObject[] {
  const current = namesOf(workloadsOf(pods, view).flatMap((workload) => workload.pods));
  return pods.filter(({ metadata }) => !metadata.ownerReferences || current.has(metadata.name));
}

function hasLostOwner({ metadata }: KubeObject, view: View): boolean {
  const [owner] = metadata.ownerReferences ?? [];
  const kind = owner && WELL_KNOWN_KINDS.find((each) => isKind(owner, each));
  const found = kind && lookUp(view, kind, metadata.namespace, owner.name);
  return found?.state === "known" && !found.caveat && found.value?.metadata.uid !== owner?.uid;
}

/** Whether it is a Pod that is being deleted, and whose workload has gone or is ready without it. */
export function isDrainingPod(object: KubeObject, view: View): boolean {
  if (!object.metadata.deletionTimestamp || !isKind(object, KINDS.Pod)) return false;
  const workload = workloadOf(object, view);
  return workload ? isReadyButForDraining(workload.object, workload) : hasLostOwner(object, view);
}
