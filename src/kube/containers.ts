/** Reading the container statuses of a Pod. */

import { listAt, numberAt, stringAt, timeAt, valueAt } from "../model/fields.ts";
import { type ContainerExit, type ContainerState, type KubeObject, oncePerObject } from "../model/index.ts";

function exitIn(ended: unknown): ContainerExit | undefined {
  const code = numberAt(ended, "exitCode");
  if (code === undefined) return undefined;
  // A container that could not be started has the start of 1970 as its start time.
  const startedAt = timeAt(ended, "startedAt");
  const ranMs = (startedAt > 0 && Math.max(timeAt(ended, "finishedAt") - startedAt, 0)) || undefined;
  return { code, ranMs, reason: stringAt(ended, "reason"), message: stringAt(ended, "message") };
}

/** The reasons for which a container waits after a start that has failed. */
export const FAILED_STARTS: readonly string[] = ["CrashLoopBackOff", "RunContainerError", "PostStartHookError"];

export const containersOf = oncePerObject((pod): readonly ContainerState[] => {
  const read = (status: unknown, isInit: boolean): ContainerState => {
    const name = stringAt(status, "name") ?? "";
    const spec = listAt(pod, "spec", isInit ? "initContainers" : "containers").find(
      (each) => stringAt(each, "name") === name,
    );
    const reason = stringAt(status, "state", "waiting", "reason");
    const isSidecar = isInit && stringAt(spec, "restartPolicy") === "Always";
    return {
      name,
      title: `${isInit ? "init " : ""}container "${name}"`,
      mustComplete: isInit && !isSidecar,
      isSidecar,
      isProbed: Boolean(valueAt(spec, "readinessProbe") ?? valueAt(spec, "startupProbe")),
      image: stringAt(status, "image"),
      ready: valueAt(status, "ready") === true,
      running: valueAt(status, "state", "running") !== undefined,
      runningSince: timeAt(status, "state", "running", "startedAt") || undefined,
      started: valueAt(status, "started") !== false,
      restarts: numberAt(status, "restartCount") ?? 0,
      waiting: reason === undefined ? undefined : { reason, message: stringAt(status, "state", "waiting", "message") },
      exit: exitIn(valueAt(status, "state", "terminated")),
      lastExit: exitIn(valueAt(status, "lastState", "terminated")),
    };
  };
  return [
    ...listAt(pod, "status", "initContainerStatuses").map((status) => read(status, true)),
    ...listAt(pod, "status", "containerStatuses").map((status) => read(status, false)),
  ];
});

/** Whether it has stopped, or could not start, when it was meant to run. */
export function hasCrashed(pod: KubeObject, { exit, waiting, mustComplete }: ContainerState): boolean {
  if (!exit) return FAILED_STARTS.includes(waiting?.reason ?? "");
  return exit.code !== 0 || (!mustComplete && (stringAt(pod, "spec", "restartPolicy") ?? "Always") === "Always");
}

/** Whether it is waiting for its first start, with nothing wrong. */
export function isBeingCreated({ waiting }: ContainerState): boolean {
  return waiting?.reason === "PodInitializing" || waiting?.reason === "ContainerCreating";
}
