import { containersOf } from "../kube/containers.ts";
import type { KubeObject, Status, StuckState, View } from "../model/index.ts";
import { failed } from "../model/index.ts";
import { builtInKind } from "./kinds/index.ts";

const RARELY_HEALS = new Set([
  "CrashLoopBackOff",
  "ImagePullBackOff",
  "InvalidImageName",
  "CreateContainerConfigError",
]);

function stuckContainers(pod: KubeObject): StuckState[] {
  const { uid, name } = pod.metadata;
  return containersOf(pod).flatMap(({ title, waiting }) => {
    if (!waiting || !RARELY_HEALS.has(waiting.reason)) return [];
    const message = `${title} of Pod ${name} stays in ${waiting.reason} (--fail-fast)`;
    return { id: `${uid} ${title} ${waiting.reason}`, message };
  });
}

/** Fails a pending status if the controller has given up, and otherwise adds its stuck containers for the runner to time. */
export function withFailFast(status: Status, view: View, object: KubeObject): Status {
  if (status.state !== "pending" || object.metadata.deletionTimestamp) return status;
  const builtIn = builtInKind(object);
  const stalled = builtIn?.stalled?.(object);
  if (stalled) return { ...status, ...failed(`${status.message}; ${stalled}`) };
  let { warning } = status;
  const objects: View["objects"] = (query) => {
    const snapshot = view.objects(query);
    if (snapshot.state === "unknown") warning = `--fail-fast could not see the Pods: ${snapshot.problem.message}`;
    return snapshot;
  };
  const stuck = builtIn?.currentPods?.(object, { ...view, objects }).flatMap(stuckContainers) ?? [];
  // A new spec may be the fix, so it gets a grace period of its own.
  const { uid, generation } = object.metadata;
  if (status.degraded) stuck.push({ id: `${uid} ${generation}`, message: "it stays degraded (--fail-fast)" });
  return { ...status, stuck, warning };
}
