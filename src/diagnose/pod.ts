/** Why a Pod is not ready: its containers, its scheduling, its volumes and its Events. */

import { conditionThatIs } from "../kube/conditions.ts";
import { containersOf, isBeingCreated } from "../kube/containers.ts";
import { KINDS } from "../kube/kinds.ts";
import { isKnownAbsent, lookUp } from "../kube/look-up.ts";
import { listAt, stringAt } from "../model/fields.ts";
import type { Cause, ContainerState, KubeObject, View } from "../model/index.ts";
import { knownValue, oncePerObject } from "../model/index.ts";
import { claimCauses } from "../rules/kinds/persistent-volume-claim.ts";
import { podStatusMessage } from "../rules/kinds/pod.ts";
import { isReadyPod, isTerminatedPod } from "../rules/workloads.ts";
import { restartEvents, stripErrorPrefixes, warningEvents } from "./events.ts";

/** The reason and message of a container that is not doing well. */
function troubleOf(container: ContainerState): Pick<Cause, "reason" | "message"> | undefined {
  const { waiting, exit, lastExit, running, ready, mustComplete, restarts } = container;
  // A termination message may be the whole tail of a log.
  const message = (exit ?? lastExit)?.message?.trim().split("\n").at(-1);
  if (exit) return exit.code === 0 && (mustComplete || restarts === 0) ? undefined : { reason: exit.reason, message };
  if (running && !ready) return { reason: mustComplete ? "InitContainerRunning" : "ProbeNotPassed" };
  if (!waiting || isBeingCreated(container)) return undefined;
  // The kubelet's message for a crash loop only repeats the Pod's name and the delay.
  const { reason } = waiting;
  return { reason, message: reason === "CrashLoopBackOff" ? message : stripErrorPrefixes(waiting.message) };
}

function containerCause(pod: KubeObject, container: ContainerState, trouble: Pick<Cause, "reason" | "message">): Cause {
  const { namespace = "", name } = pod.metadata;
  const { exit, lastExit, running, ready } = container;
  // The run to read is the one that is in trouble: the present one, unless that is doing well or has not begun.
  const previous = !exit && (!running || ready);
  const logsFrom = exit || lastExit || running ? { namespace, pod: name, name: container.name, previous } : undefined;
  return { type: "Container", container, logsFrom, about: pod, ...trouble };
}

/** For a container that crashed during the wait, and may be running again. */
export function crashCause(pod: KubeObject, container: ContainerState): Cause {
  const restarted = { reason: "Restarted", message: container.lastExit?.message?.trim().split("\n").at(-1) };
  return containerCause(pod, container, troubleOf(container) ?? restarted);
}

const ownCauses = oncePerObject((pod): Cause[] => [
  ...statusCauses(pod).map((cause) => ({ ...cause, about: pod })),
  ...containersOf(pod).flatMap((container) => {
    // The kubelet stops a Pod's sidecars once it has ended, and how they exit has no part in its phase.
    const trouble = container.isSidecar && container.exit && isTerminatedPod(pod) ? undefined : troubleOf(container);
    return trouble ? containerCause(pod, container, trouble) : [];
  }),
]);

function statusCauses(pod: KubeObject): Cause[] {
  const unscheduled = conditionThatIs(pod, "PodScheduled", "False");
  if (unscheduled)
    return [{ type: "Unschedulable", reason: unscheduled.reason, message: stripErrorPrefixes(unscheduled.message) }];
  const message = podStatusMessage(pod);
  return message ? [{ type: "PodStatus", reason: stringAt(pod, "status", "reason"), message }] : [];
}

function volumeCauses(view: View, pod: KubeObject): Cause[] {
  return listAt(pod, "spec", "volumes").flatMap((volume): Cause[] => {
    const name = stringAt(volume, "persistentVolumeClaim", "claimName");
    if (name === undefined) return [];
    const snapshot = lookUp(view, KINDS.PersistentVolumeClaim, pod.metadata.namespace, name);
    if (isKnownAbsent(snapshot)) return [{ type: "ClaimNotFound", name, about: pod }];
    const claim = knownValue(snapshot);
    const unbound = claim ? claimCauses(claim) : [];
    if (!claim || unbound.length === 0) return [];
    return [...unbound, ...warningEvents(view, claim, [])].map((cause) => ({ ...cause, about: claim }));
  });
}

const progressOf = oncePerObject((about): Cause => {
  const container = containersOf(about).find(({ waiting }) => waiting);
  if (container) return { type: "Container", about, container, reason: container.waiting?.reason };
  // The message may name a readiness gate, or a node that has stopped reporting.
  const message = conditionThatIs(about, "Ready", "False")?.message;
  const phase = stringAt(about, "status", "phase") ?? "Pending";
  return { type: "PodStarting", about, phase, scheduled: Boolean(stringAt(about, "spec", "nodeName")), message };
});

const isDoingWell = oncePerObject((pod) => {
  const phase = stringAt(pod, "status", "phase");
  return phase === "Succeeded" || (phase !== "Failed" && isReadyPod(pod));
});

/** Events and claims take reads of their own, and a workload's further Pods would only repeat them. */
const MOST_PODS_IN_DEPTH = 20;

/** Why the kubelet restarted the containers of these causes, if it was the one to stop them. */
export function restartCauses(view: View, crashes: readonly Cause[]): Cause[] {
  return crashes.slice(0, MOST_PODS_IN_DEPTH).flatMap((crash) => {
    const { about } = crash;
    if (crash.type !== "Container" || !about) return [];
    return restartEvents(view, about, crash.container.name).map((cause) => ({ ...cause, about, isPast: true }));
  });
}

/** Makes the function that explains the Pods of one target. It gives nothing for a Pod that is ready or has succeeded. */
export function podExplainer(view: View): (pod: KubeObject) => Cause[] {
  let inDepth = 0;
  return (pod) => {
    if (isDoingWell(pod)) return [];
    const own = ownCauses(pod);
    const phase = stringAt(pod, "status", "phase") ?? "Pending";
    const known = own.map(({ message = "" }) => message);
    const further =
      ++inDepth > MOST_PODS_IN_DEPTH
        ? []
        : [...warningEvents(view, pod, known), ...(phase === "Pending" ? volumeCauses(view, pod) : [])];
    return own.length + further.length > 0
      ? [...own, ...further.map((cause) => ({ about: pod, ...cause }))]
      : [progressOf(pod)];
  };
}
