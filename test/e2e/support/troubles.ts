/** What a kubelet with containerd reports of a Pod in trouble: its status, and the Events that go with it. */
import { uniqueName } from "./files.ts";
import { type PodStatus, podWithContainers } from "./kubelet.ts";
import type { Namespace } from "./namespace.ts";
import { object } from "./objects.ts";
import type { Json } from "./process.ts";

export type Warning = readonly [reason: string, message: string];

export interface Trouble {
  readonly status: PodStatus;
  /** Oldest first. */
  warnings?(pod: Json): readonly Warning[];
}

const IMAGE = "example.com/app:1";
const NOT_FOUND = `rpc error: code = NotFound desc = failed to pull and unpack image "${IMAGE}": failed to resolve reference "${IMAGE}": ${IMAGE}: not found`;

export function waiting(reason: string, message?: string): PodStatus {
  return podWithContainers({ started: false, state: { waiting: { reason, message } } }, "Pending");
}

/** The states of a failing pull. Only newer kubelets keep the reason in the message while they back off. */
export const PULL_STATES = {
  failed: waiting("ErrImagePull", NOT_FOUND),
  backingOff: waiting("ImagePullBackOff", `Back-off pulling image "${IMAGE}": ErrImagePull: ${NOT_FOUND}`),
  backingOffTersely: waiting("ImagePullBackOff", `Back-off pulling image "${IMAGE}"`),
};

export function badImage(status = PULL_STATES.backingOff): Trouble {
  return {
    status,
    warnings: () => [
      ["Failed", `Failed to pull image "${IMAGE}": ${NOT_FOUND}`],
      ["Failed", "Error: ErrImagePull"],
      ["Failed", "Error: ImagePullBackOff"],
    ],
  };
}

export function crashedContainer(pod: Json, name: string, terminated: object): object {
  const message = `back-off 1m20s restarting failed container=${name} pod=${idOf(pod)}`;
  const state = { waiting: { reason: "CrashLoopBackOff", message } };
  return { name, image: IMAGE, imageID: "", ready: false, restartCount: 4, state, lastState: { terminated } };
}

export function crashLoop(exitCode = 1, reason = "Error", message?: string): Trouble {
  return {
    status: (pod) => podWithContainers(crashedContainer(pod, "app", { exitCode, reason, message }))(pod),
    warnings: (pod) => [["BackOff", `Back-off restarting failed container app in pod ${idOf(pod)}`]],
  };
}

function idOf({ metadata }: Json): string {
  return `${metadata.name}_${metadata.namespace}(${metadata.uid})`;
}

export async function warn(ns: Namespace, about: Json, warnings: readonly Warning[]): Promise<void> {
  const { name, uid } = about.metadata;
  const fieldPath = about.kind === "Pod" ? "spec.containers{app}" : undefined;
  const involvedObject = { apiVersion: about.apiVersion, kind: about.kind, namespace: ns.name, name, uid, fieldPath };
  await ns.createAll(
    warnings.map(([reason, message], index) => {
      const lastTimestamp = new Date(Date.now() - (warnings.length - index) * 1000).toISOString();
      return object("v1", "Event", uniqueName(name), {
        type: "Warning",
        reason,
        message,
        involvedObject,
        lastTimestamp,
      });
    }),
  );
}

/** Gives the trouble to each of these Pods. */
export async function afflict(ns: Namespace, pods: readonly Json[], { status, warnings }: Trouble): Promise<void> {
  for (const pod of pods) {
    await ns.setPodStatus(pod, status);
    await warn(ns, pod, warnings?.(await ns.get(pod)) ?? []);
  }
}
