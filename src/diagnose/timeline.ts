/** What happened to a target and its Pods, and when. */

import { containersOf } from "../kube/containers.ts";
import { isKind, KINDS } from "../kube/kinds.ts";
import { withoutSecrets } from "../kube/secrets.ts";
import { stringAt } from "../model/fields.ts";
import { type History, oncePerObject, type PodState, type Status, type TimelineEntry } from "../model/index.ts";
import { isReadyPod } from "../rules/workloads.ts";
import { counted } from "../text/phrases.ts";

/** A longer timeline loses its middle. */
const [FIRST_KEPT, LAST_KEPT] = [10, 40];
/** The further Pods of a large rollout would only repeat these, and push out everything else. */
const MOST_PODS_AT_ONCE = 5;

const stateOf = oncePerObject((pod): PodState => {
  const containers = containersOf(pod);
  const restarts = containers.reduce((sum, each) => sum + each.restarts, 0);
  const [trouble] = containers.flatMap(
    ({ waiting, exit }) => waiting?.reason ?? (exit?.code ? exit.reason : undefined) ?? [],
  );
  const isReady = !trouble && isReadyPod(pod);
  const phase = stringAt(pod, "status", "phase") ?? "Pending";
  const running = isReady ? "Ready" : "Running, not ready";
  const word = pod.metadata.deletionTimestamp ? "Terminating" : (trouble ?? (phase === "Running" ? running : phase));
  return {
    name: pod.metadata.name,
    isReady,
    message: restarts > 0 ? `${word}, ${counted(restarts, "restart")}` : word,
  };
});

/** The Pods that the check follows, and any others that a cause is about. Those that are not ready come first. */
function podsIn({ containers = [], causes = [] }: History): PodState[] {
  const blamed = causes.flatMap(({ about, isPast }) => (about && !isPast && isKind(about, KINDS.Pod) ? about : []));
  const followed = containers.flatMap(({ isCurrent, pod }) => (isCurrent ? pod : []));
  const byName = new Map([...blamed, ...followed].map((pod) => [pod.metadata.name, stateOf(pod)]));
  return [...byName.values()].sort((a, b) => Number(a.isReady) - Number(b.isReady));
}

/** Adds an entry for whatever has changed. A Pod that is ready when it is first seen gets none. */
export function withTimeline(history: History, status: Status, elapsedMs: number): History {
  const { timeline = [] } = history;
  const [state, message] = [status.state, withoutSecrets(status.message)];
  if (timeline.length === 0 && state === "passed") return { ...history, timeline: [{ elapsedMs, state, message }] };
  const pods = podsIn(history);
  const before = new Map(history.pods?.map((pod) => [pod.name, pod.message]));
  const added = pods
    .filter((pod) => (before.has(pod.name) ? before.get(pod.name) !== pod.message : !pod.isReady))
    .slice(0, MOST_PODS_AT_ONCE)
    .map((pod): TimelineEntry => ({ elapsedMs, pod: pod.name, message: pod.message }));
  const last = timeline.findLast((entry) => entry.state);
  if (last?.state !== state || last.message !== message) added.push({ elapsedMs, state, message });
  const all = [...timeline, ...added];
  all.splice(FIRST_KEPT, all.length - FIRST_KEPT - LAST_KEPT);
  return { ...history, pods, timeline: all };
}
