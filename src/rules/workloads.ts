/** What the kinds that run Pods have in common. */

import { conditionThatIs } from "../kube/conditions.ts";
import { isKind, KINDS } from "../kube/kinds.ts";
import { isOwnedBy, objectsOrNone, ownedBy } from "../kube/look-up.ts";
import { byOwner, selectorOf } from "../kube/queries.ts";
import { numberAt, stringAt } from "../model/fields.ts";
import type { KubeObject, Status, View } from "../model/index.ts";
import { andAlso, excused, passed, pending, withDetail } from "../model/index.ts";
import { counted } from "../text/phrases.ts";
import type { WorkloadPods } from "./kinds/kind.ts";
import { unobserved } from "./status.ts";

/** What each kind of workload calls the counters of its status. */
const REPLICA_COUNTERS = {
  existing: "replicas",
  ready: "readyReplicas",
  available: "availableReplicas",
  updated: "updatedReplicas",
};
const DAEMON_COUNTERS = {
  existing: "currentNumberScheduled",
  ready: "numberReady",
  available: "numberAvailable",
  updated: "updatedNumberScheduled",
};

/** A counter of the status. Go leaves out one that is 0. */
export function counter(object: KubeObject, name: string): number {
  return numberAt(object, "status", name) ?? 0;
}

/** `keptOld` is how many Pods the update strategy leaves at the old revision. */
export function matchCounts(workload: KubeObject, keptOld: number): Status {
  const stale = unobserved(workload);
  if (stale) return stale;
  const [noun, names] = isKind(workload, KINDS.DaemonSet) ? ["pods", DAEMON_COUNTERS] : ["replicas", REPLICA_COUNTERS];
  const [existing, ready] = [counter(workload, names.existing), counter(workload, names.ready)];
  const [available, updated] = [counter(workload, names.available), counter(workload, names.updated)];
  const wanted = wantedPods(workload);
  const dueForUpdate = Math.max(wanted - keptOld, 0);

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

/** Whether the Pods that are to stay are all there and ready, and any old ones are on their way out. */
export function isReadyButForDraining(workload: KubeObject, { pods, oldPods }: WorkloadPods): boolean {
  const live = pods.filter(isLivePod);
  const areReady = live.length === wantedPods(workload) && live.every(isReadyPod);
  return areReady && !unobserved(workload) && !oldPods.some(isLivePod);
}

/** An old Pod that is draining gets no new traffic, and may take an hour. */
export function stillTerminating(pods: readonly KubeObject[]): Status | undefined {
  return pods.length > 0 ? excused(`${counted(pods.length, "old Pod")} still terminating`) : undefined;
}

/** Unlike a Deployment, a StatefulSet that has shrunk and a DaemonSet that has surged count a Pod until it has gone. */
export function excusingDrainingPods(status: Status, workload: KubeObject, readPods: () => WorkloadPods): Status {
  const found = status.state === "pending" ? readPods() : undefined;
  const draining = found?.oldPods.filter(isStopping) ?? [];
  if (!found || draining.length === 0 || !isReadyButForDraining(workload, found)) return status;
  const wanted = wantedPods(workload);
  return andAlso(passed(`${wanted} of ${wanted} pods ready`), () => stillTerminating(draining));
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

/** Those that are being deleted too. */
export function allPodsOf(view: View, workload: KubeObject): KubeObject[] {
  const named = objectsOrNone(view.objects(byOwner(KINDS.Pod, workload, selectorOf(workload))));
  return named.filter((pod) => isOwnedBy(pod, workload));
}

export function podsOf(view: View, workload: KubeObject): KubeObject[] {
  return ownedBy(view, KINDS.Pod, workload, selectorOf(workload));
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

export function isReadyPod(pod: KubeObject): boolean {
  return conditionThatIs(pod, "Ready", "True") !== undefined;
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
