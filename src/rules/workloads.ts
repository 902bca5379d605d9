/** What the kinds that run Pods have in common. */

import { conditionThatIs } from "../kube/conditions.ts";
import { isKind, KINDS } from "../kube/kinds.ts";
import { isOwnedBy, objectsOrNone, ownedBy } from "../kube/look-up.ts";
import { byOwner, selectorOf } from "../kube/queries.ts";
import { numberAt, stringAt } from "../model/fields.ts";
import type { KubeObject, Status, View } from "../model/index.ts";
import { passed, pending, withDetail } from "../model/index.ts";
import { counted } from "../text/phrases.ts";
import type { WorkloadPods } from "./kinds/kind.ts";
import { unobserved } from "./status.ts";

interface Counts {
  readonly noun: string;
  readonly wanted: number;
  readonly existing: number;
  readonly ready: number;
  readonly available: number;
  readonly updated: number;
  /** Fewer than `wanted` where the update strategy leaves some Pods at the old revision. */
  readonly dueForUpdate: number;
}

/** A counter of the status. Go leaves out one that is 0. */
export function counter(object: KubeObject, name: string): number {
  return numberAt(object, "status", name) ?? 0;
}

export function matchCounts({ noun, wanted, existing, ready, available, updated, dueForUpdate }: Counts): Status {
  const readiness = `${ready} of ${wanted} ${noun} ready`;
  const outdated = updated < dueForUpdate ? `${updated} of ${dueForUpdate} ${noun} updated` : undefined;
  if (ready < wanted) return pending(outdated ? `${readiness}, ${updated} of ${dueForUpdate} updated` : readiness);
  if (outdated) return pending(outdated);
  if (existing !== wanted) {
    const surplus =
      dueForUpdate === wanted && updated < existing ? `${existing - updated} of them old` : `${ready} ready`;
    return pending(`${existing} ${noun} for ${wanted} wanted, ${surplus}`);
  }
  if (ready > wanted) return pending(readiness);
  if (updated > wanted) return pending(`${updated} of ${wanted} ${noun} updated`);
  return available === wanted ? passed(readiness) : pending(`${available} of ${wanted} ${noun} available`);
}

export function wantedPods(workload: KubeObject): number {
  if (isKind(workload, KINDS.DaemonSet)) return counter(workload, "desiredNumberScheduled");
  return numberAt(workload, "spec", "replicas") ?? 1;
}

/** `keptOld` is how many replicas the update strategy leaves at the old revision. */
export function matchReplicas(workload: KubeObject, keptOld: number): Status {
  const wanted = wantedPods(workload);
  return (
    unobserved(workload) ??
    matchCounts({
      noun: "replicas",
      wanted,
      existing: counter(workload, "replicas"),
      ready: counter(workload, "readyReplicas"),
      available: counter(workload, "availableReplicas"),
      updated: counter(workload, "updatedReplicas"),
      dueForUpdate: Math.max(wanted - keptOld, 0),
    })
  );
}

/** Whether the Pods that are to stay are all there and ready, and any old ones are on their way out. */
export function isReadyButForDraining(workload: KubeObject, { pods, oldPods }: WorkloadPods): boolean {
  const live = pods.filter(isLivePod);
  const areReady = live.length === wantedPods(workload) && live.every((pod) => conditionThatIs(pod, "Ready", "True"));
  return areReady && !unobserved(workload) && !oldPods.some(isLivePod);
}

/** Unlike a Deployment, a StatefulSet that has shrunk and a DaemonSet that has surged count a Pod until it has gone. */
export function excusingDrainingPods(status: Status, workload: KubeObject, readPods: () => WorkloadPods): Status {
  const found = status.state === "pending" ? readPods() : undefined;
  const draining = found?.oldPods.filter(isStopping) ?? [];
  if (!found || draining.length === 0 || !isReadyButForDraining(workload, found)) return status;
  const missing = `${counted(draining.length, "old Pod")} still terminating`;
  return { ...passed(`${wantedPods(workload)} of ${wantedPods(workload)} pods ready; ${missing}`), missing };
}

/** Under `OnDelete` or a partition, a workload passes although its Pods run an old template. */
export function notingOldTemplate(status: Status, updated: number, existing: number): Status {
  if (status.state !== "passed" || updated >= existing) return status;
  const note = updated === 0 ? "no Pod runs the new template yet" : `the new template runs on only ${updated} of them`;
  return withDetail(status, note, "; ");
}

export function isScaledToZero(workload: KubeObject): boolean {
  return numberAt(workload, "spec", "replicas") === 0;
}

export function updatesOnDelete(workload: KubeObject): boolean {
  return stringAt(workload, "spec", "updateStrategy", "type") === "OnDelete";
}

export function podsOf(view: View, workload: KubeObject): KubeObject[] {
  return ownedBy(view, KINDS.Pod, workload, selectorOf(workload));
}

/** Those that are being deleted too. */
export function allPodsOf(view: View, workload: KubeObject): KubeObject[] {
  return objectsOrNone(view.objects(byOwner(KINDS.Pod, workload, selectorOf(workload)))).filter((pod) =>
    isOwnedBy(pod, workload),
  );
}

/** Sorts Pods by revision. While the workload's status is stale, none is known to be current. */
export function byRevision(
  workload: KubeObject,
  all: readonly KubeObject[],
  isOld: (pod: KubeObject) => boolean,
): WorkloadPods {
  const pods = unobserved(workload) ? [] : all.filter((pod) => !isOld(pod) && !pod.metadata.deletionTimestamp);
  return { pods, oldPods: all.filter(isOld) };
}

export function isLivePod(pod: KubeObject): boolean {
  return !pod.metadata.deletionTimestamp && !isTerminatedPod(pod);
}

/** Whether it is being deleted and its containers may still be running. */
export function isStopping(pod: KubeObject): boolean {
  return pod.metadata.deletionTimestamp !== undefined && !isTerminatedPod(pod);
}

/** Whether the Pod's label names another revision than the wanted one. If either is unknown, it does not. */
export function hasOtherRevision(pod: KubeObject, label: string, wanted: string | undefined): boolean {
  return wanted !== undefined && (stringAt(pod.metadata.labels, label) ?? wanted) !== wanted;
}

/** Succeeded counts too: a node that shuts down leaves such Pods, and they are replaced just as Failed ones are. */
export function isTerminatedPod(object: KubeObject): boolean {
  return isKind(object, KINDS.Pod) && /^(Failed|Succeeded)$/.test(stringAt(object, "status", "phase") ?? "");
}
