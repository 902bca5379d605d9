/** What readiness needs from a workload's Pods under `--strict`, `--fail-fast` and `--hold`. */

import { containersOf, FAILED_STARTS } from "../kube/containers.ts";
import { isRetriedRead, notingFailedRead } from "../kube/look-up.ts";
import { specIdentity } from "../kube/spec-identity.ts";
import type { KubeObject, Status, StuckState, View } from "../model/index.ts";
import { andAlso, degraded, oncePerObject, pending, unread } from "../model/index.ts";
import { counted } from "../text/counted.ts";
import { builtInKind } from "./kinds/index.ts";
import { ownedWorkloads } from "./owned-workloads.ts";
import { isStopping } from "./workloads.ts";

/** The waiting reasons that rarely heal. The kubelet alternates between the reasons of one trouble. */
const TROUBLE_OF: ReadonlyMap<string, string> = new Map([
  ...[
    "ErrImagePull",
    "ImagePullBackOff",
    "ErrImageNeverPull",
    "InvalidImageName",
    "ImageInspectError",
    "RegistryUnavailable",
  ].map((reason) => [reason, "image"] as const),
  ...["CreateContainerConfigError", "CreateContainerError"].map((reason) => [reason, "creation"] as const),
  ...FAILED_STARTS.map((reason) => [reason, "start"] as const),
]);

export const stuckContainers = oncePerObject((pod): StuckState[] => {
  const { uid, name } = pod.metadata;
  return containersOf(pod).flatMap(({ title, waiting, restarts }) => {
    const trouble = waiting && TROUBLE_OF.get(waiting.reason);
    const message = `${title} of Pod ${name} stays in ${waiting?.reason} (--fail-fast)`;
    // A restart begins a new state. Whether the container then crashes again is for its history to say.
    return trouble ? { id: `${uid} ${title} ${trouble} ${restarts}`, message } : [];
  });
});

/** What runs the object's Pods: the object itself, or the workloads that its operator made for it. */
function workloadsOf(object: KubeObject, { owns }: Status, view: View): KubeObject[] {
  return builtInKind(object)?.currentPods ? [object] : ownedWorkloads(view, object, owns ?? []);
}

function oldPodsGone(workloads: readonly KubeObject[], view: View): Status | undefined {
  // The deletion timestamp is the end of the grace period, after which only a lost node keeps a Pod around.
  const stopping = workloads
    .flatMap((workload) => builtInKind(workload)?.oldPods?.(workload, view) ?? [])
    .filter((pod) => isStopping(pod) && view.now() < Date.parse(pod.metadata.deletionTimestamp ?? ""));
  return stopping.length > 0 ? pending(`${counted(stopping.length, "old Pod")} still terminating`) : undefined;
}

/** A new spec or revision may be the fix, so it gets a grace period of its own. */
export function stuckIfDegraded(status: Status, object: KubeObject, revision = ""): StuckState[] {
  if (status.reason !== "Degraded") return [];
  return [{ id: `${specIdentity(object)} ${revision}`, message: "it stays degraded (--fail-fast)" }];
}

function firstStalled(object: KubeObject, workloads: readonly KubeObject[], view: View): Status | undefined {
  const [stalled] = workloads.flatMap((workload) => builtInKind(workload)?.stalled?.(workload, view) ?? []);
  // An operator may be about to update a workload that it owns, so its stall is a failure only after the grace period.
  return stalled && !workloads.includes(object) ? degraded(stalled.message) : stalled;
}

function failingFast(
  status: Status,
  object: KubeObject,
  stalled: Status | undefined,
  pods: readonly KubeObject[],
): Status {
  const judged = stalled ? { ...status, ...stalled, message: `${status.message}; ${stalled.message}` } : status;
  return { ...judged, stuck: [...stuckIfDegraded(judged, object), ...pods.flatMap(stuckContainers)] };
}

export interface ContainerOptions {
  readonly strict: boolean;
  readonly failFast: boolean;
  /** `--hold`. */
  readonly holds?: boolean;
}

/** Adds the Pods, and what is stuck, to a status. The runner follows them over time. */
export function withContainers(
  status: Status,
  view: View,
  object: KubeObject,
  { strict, failFast, holds }: ContainerOptions,
): Status {
  const isOpen = status.state === "pending" || (status.state === "passed" && status.reason !== "Finished");
  if (!(strict || failFast || holds) || !isOpen || object.metadata.deletionTimestamp) return status;
  // Outside `notingFailedRead`, so that if one kind of workload cannot be listed, the other kinds' Pods still count.
  const workloads = workloadsOf(object, status, view);
  const { value, failedRead } = notingFailedRead(view, (noting) => {
    const current = workloads.flatMap((workload) => builtInKind(workload)?.currentPods?.(workload, noting) ?? []);
    const settled = andAlso(status, () => (strict ? oldPodsGone(workloads, noting) : undefined));
    if (!failFast || settled.state !== "pending") return { current, judged: settled };
    return { current, judged: failingFast(settled, object, firstStalled(object, workloads, noting), current) };
  });
  const { current, judged } = value;
  if (workloads.length === 0) return judged;
  if (!failedRead) return { ...judged, pods: { current, mustStayUp: strict || failFast } };
  if (judged.state === "passed" && isRetriedRead(failedRead)) return { ...judged, ...unread(failedRead) };
  const flag = failFast ? "--fail-fast" : strict ? "--strict" : "--hold";
  return { ...judged, warning: `${flag} could not see the Pods: ${unread(failedRead).message}` };
}
