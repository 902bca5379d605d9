/** Crashes as causes. By the end of a wait their Pods may be healthy again, or gone. */

import { specIdentity } from "../kube/spec-identity.ts";
import type { Attempt, Cause, History, Verdict, View } from "../model/index.ts";
import { currentContainers, latestOf, mayBeLooping, sighting } from "../rules/containers.ts";
import { crashCause } from "./pod.ts";

/** Which container a cause is about, if any. */
export function containerIn({ logsFrom }: Cause): string | undefined {
  return logsFrom && `${logsFrom.pod} ${logsFrom.name}`;
}

export function isCrash(cause: Cause): cause is Cause & { readonly type: "Container" } {
  if (cause.type !== "Container") return false;
  const { exit, lastExit, waiting } = cause.container;
  return (
    exit !== undefined || (waiting !== undefined && lastExit !== undefined) || waiting?.reason === "CrashLoopBackOff"
  );
}

/**
 * A crash says nothing about a later revision or spec, or about what went wrong after its hook had succeeded. One whose
 * object has gone still explains a failure, since deployers delete a hook that has failed.
 */
function isAbout({ revision, specId, hooks = [] }: Attempt, verdict: Verdict): boolean {
  const hooksHaveSucceeded = hooks.length > 0 && !hooks.some((hook) => verdict.hooks?.includes(hook));
  const object = verdict.seen?.object;
  return revision === verdict.revision && !hooksHaveSucceeded && (!object || specId === specIdentity(object));
}

/** Adds the crashes among `causes`, whose Pods the check may not follow itself, and notes which attempt they are of. */
export function withCrashesSeen(history: History, verdict: Verdict, causes: readonly Cause[], now: number): History {
  const crashes = causes.filter(isCrash);
  const { revision, hooks, seen } = verdict;
  const current = currentContainers({ history });
  if (crashes.length === 0 && !current.some((each) => each.crashes)) return history;
  const kept = history.crashedIn && isAbout(history.crashedIn, verdict) ? (history.containers ?? []) : current;
  const followed = new Set(current.map(({ key }) => key));
  const added = crashes
    .flatMap(({ container, about = seen?.object }) => (about ? sighting(about, container) : []))
    .filter(({ key }) => !followed.has(key))
    .map((each) => ({ ...each, isCurrent: false, crashes: { firstAt: now, lastAt: now } }));

  const crashedIn = { revision, hooks, specId: seen?.object && specIdentity(seen.object) };
  return { ...history, containers: latestOf([...kept, ...added]), crashedIn };
}

/** The crashes that the `present` causes do not show. Those of past Pods are left out if another container is to blame. */
export function earlierCrashes(view: View, verdict: Verdict, present: readonly Cause[]): Cause[] {
  const { containers, crashedIn } = verdict.history ?? {};
  if (!containers) return [];
  const showsPast = crashedIn && isAbout(crashedIn, verdict) && !present.some(({ type }) => type === "Container");
  const explained = new Set(present.map(containerIn));
  return containers
    .filter((seen) => (seen.isCurrent ? seen.crashes || mayBeLooping(seen, view) : showsPast))
    .map(({ pod, container }) => ({ ...crashCause(pod, container), isPast: true }))
    .filter((crash) => !explained.has(containerIn(crash)));
}
