/** Why a Pod is not ready: its containers, its scheduling, its volumes and its Events. */

import { conditionThatIs } from "../kube/conditions.ts";
import { containersOf, isBeingCreated } from "../kube/containers.ts";
import { KINDS } from "../kube/kinds.ts";
import { isKnownAbsent, lookUp } from "../kube/look-up.ts";
import { listAt, stringAt } from "../model/fields.ts";
import type { Cause, ContainerState, KubeObject, View } from "../model/index.ts";
import { claimCauses } from "../rules/kinds/persistent-volume-claim.ts";
import { podStatusMessage } from "../rules/kinds/pod.ts";
import { stripErrorPrefixes } from "./error-prefixes.ts";
import { warningEvents } from "./events.ts";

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
  return { reason, message: reason === "CrashLoopBackOff" ? message : stripErrorPrefixes(waiting.message ?? "") };
}

function containerCauses(pod: KubeObject): Cause[] {
  const { namespace = "", name } = pod.metadata;
  return containersOf(pod).flatMap((container) => {
    const { exit, lastExit, running } = container;
    const trouble = troubleOf(container);
    const hasRun = Boolean(exit ?? lastExit) || running;
    const logsFrom = hasRun ? { namespace, pod: name, name: container.name, previous: !exit && !running } : undefined;
    return trouble ? { type: "Container", container, logsFrom, ...trouble } : [];
  });
}

function statusCauses(pod: KubeObject): Cause[] {
  const unscheduled = conditionThatIs(pod, "PodScheduled", "False");
  if (unscheduled) {
    return [
      { type: "Unschedulable", reason: unscheduled.reason, message: stripErrorPrefixes(unscheduled.message ?? "") },
    ];
  }
  const message = podStatusMessage(pod);
  return message ? [{ type: "PodStatus", reason: stringAt(pod, "status", "reason"), message }] : [];
}

function volumeCauses(view: View, pod: KubeObject): Cause[] {
  return listAt(pod, "spec", "volumes").flatMap((volume): Cause[] => {
    const name = stringAt(volume, "persistentVolumeClaim", "claimName");
    if (name === undefined) return [];
    const snapshot = lookUp(view, KINDS.PersistentVolumeClaim, pod.metadata.namespace, name);
    if (isKnownAbsent(snapshot)) return [{ type: "ClaimNotFound", name, about: pod }];
    const claim = snapshot.state === "known" ? snapshot.value : undefined;
    const unbound = claim ? claimCauses(claim) : [];
    if (!claim || unbound.length === 0) return [];
    return [...unbound, ...warningEvents(view, claim, [])].map((cause) => ({ ...cause, about: claim }));
  });
}

function progressOf(pod: KubeObject, phase: string): Cause {
  const container = containersOf(pod).find(({ waiting }) => waiting);
  if (container) return { type: "Container", container, reason: container.waiting?.reason };
  // The message may name a readiness gate, or a node that has stopped reporting.
  const message = conditionThatIs(pod, "Ready", "False")?.message;
  return { type: "PodStarting", phase, scheduled: Boolean(stringAt(pod, "spec", "nodeName")), message };
}

/** Empty for a Pod that is ready or has succeeded. */
export function podCauses(view: View, pod: KubeObject): Cause[] {
  const phase = stringAt(pod, "status", "phase") ?? "Pending";
  if (phase === "Succeeded" || (phase !== "Failed" && conditionThatIs(pod, "Ready", "True"))) return [];
  const own = [...statusCauses(pod), ...containerCauses(pod)];
  const known = own.map(({ message = "" }) => message);
  const causes = [...own, ...warningEvents(view, pod, known), ...(phase === "Pending" ? volumeCauses(view, pod) : [])];
  return (causes.length > 0 ? causes : [progressOf(pod, phase)]).map((cause) => ({ about: pod, ...cause }));
}
