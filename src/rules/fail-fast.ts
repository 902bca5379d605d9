import { isKind, KINDS } from "../kube/kinds.ts";
import type { KubeObject, StuckState, View } from "../model/index.ts";
import { failed, type Status } from "../model/index.ts";
import { conditionThatIs, reasonAndMessage, unobserved } from "./conditions.ts";
import { containersOf, currentPods } from "./pods.ts";

const RARELY_HEALS = new Set([
  "CrashLoopBackOff",
  "ImagePullBackOff",
  "InvalidImageName",
  "CreateContainerConfigError",
]);

function troublesOf(pod: KubeObject): StuckState[] {
  const { uid, name } = pod.metadata;
  return containersOf(pod).flatMap(({ title, waiting }) =>
    waiting && RARELY_HEALS.has(waiting.reason)
      ? {
          id: `${uid} ${title} ${waiting.reason}`,
          message: `${title} of Pod ${name} stays in ${waiting.reason} (--fail-fast)`,
        }
      : [],
  );
}

/** Adds to a pending ruling what `--fail-fast` fails on, at once or once it has lasted. */
export function failingFast(ruling: Status, view: View, object: KubeObject): Status {
  if (ruling.state !== "pending" || object.metadata.deletionTimestamp) return ruling;
  const isCurrentDeployment = isKind(object, KINDS.Deployment) && !unobserved(object);
  const stopped = isCurrentDeployment ? conditionThatIs(object, "Progressing", "False") : undefined;
  if (stopped?.reason === "ProgressDeadlineExceeded")
    return { ...ruling, ...failed(`${ruling.message}; ${reasonAndMessage(stopped)}`) };
  let { warning } = ruling;
  const objects: View["objects"] = (query) => {
    const snapshot = view.objects(query);
    if (snapshot.state === "unknown") warning = `--fail-fast could not see the Pods: ${snapshot.problem.message}`;
    return snapshot;
  };
  const stuck = currentPods({ ...view, objects }, object).flatMap(troublesOf);
  return { ...ruling, stuck, warning };
}
