/** Pod statuses as a kubelet would report them, for `Namespace.setPodStatus`. The real controllers do the rest. */
import { object } from "./objects.ts";
import type { Json } from "./process.ts";

/**
 * Every cluster's one Node: a Pod that is on none is left out of EndpointSlices. A test that adds another to the
 * shared cluster taints it `NoSchedule`, so that a DaemonSet always wants one Pod.
 */
export const NODE = object("v1", "Node", "node-1", {
  status: { capacity: { cpu: "4", memory: "8Gi", pods: "10000" }, conditions: [{ type: "Ready", status: "True" }] },
});

export type PodStatus = (pod: Json) => object;

export const podReady: PodStatus = (pod) => status(pod, "Running", { ready: true, ...running() });

export const podUnready: PodStatus = (pod) => status(pod, "Running", running());

export const podSucceeded: PodStatus = (pod) => status(pod, "Succeeded", terminated(0, "Completed"));

export function podFailed(exitCode = 1, reason = "Error"): PodStatus {
  return (pod) => status(pod, "Failed", terminated(exitCode, reason));
}

/** Gives every container these fields: `{ restartCount: 4, state: { waiting: { reason: "CrashLoopBackOff" } } }`. */
export function podWithContainers(container: object, phase = "Running"): PodStatus {
  return (pod) => status(pod, phase, container);
}

function status(pod: Json, phase: string, container: Json): object {
  const condition = { status: container.ready ? "True" : "False", lastTransitionTime: new Date().toISOString() };
  const ip = pod.status.podIP ?? nextAddress();
  return {
    phase,
    podIP: ip,
    podIPs: [{ ip }],
    conditions: [
      { ...condition, type: "Initialized", status: "True" },
      ...["ContainersReady", "Ready"].map((type) => ({ type, ...condition })),
    ],
    containerStatuses: pod.spec.containers.map(({ name, image }: Json) => ({
      name,
      image,
      imageID: "",
      ready: false,
      restartCount: 0,
      ...container,
    })),
  };
}

/** Long enough ago that a container with no probe has shown that it stays up. */
function running(): object {
  return { started: true, state: { running: { startedAt: new Date(Date.now() - 60_000).toISOString() } } };
}

function terminated(exitCode: number, reason: string): object {
  return { state: { terminated: { exitCode, reason, finishedAt: new Date().toISOString() } } };
}

let addresses = 0;

function nextAddress(): string {
  addresses += 1;
  return `10.244.${Math.floor(addresses / 256)}.${addresses % 256}`;
}
