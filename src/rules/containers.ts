/**
 * A kubelet calls a crashing container Ready between its crashes, and restarts one that fails its liveness probe without
 * ever calling it unready. So a container is judged by its history, not by its present state.
 */

import { containersOf, hasCrashed } from "../kube/containers.ts";
import { keyOf } from "../kube/queries.ts";
import { specIdentity } from "../kube/spec-identity.ts";
import type { ContainerHistory, ContainerState, History, Judgement, KubeObject, Status, View } from "../model/index.ts";
import { andAlso, pending } from "../model/index.ts";
import { builtInKind } from "./kinds/index.ts";
import { livePods } from "./owner-tree.ts";
import type { Requirement } from "./policy.ts";

/** Added to the time that a container has to stay up, since a busy kubelet reports a crash this much later. */
const REPORTING_LAG_MS = 15_000;
/** A container that had run for days cannot be asked to outlive that. */
const LONGEST_PROOF_MS = 120_000;
/** One restart is common in a healthy deploy, as when the database was not up yet. */
const RESTARTS_OF_A_LOOP = 2;
/** With no probe, a container is Ready from its first instant. Most that cannot work crash within this time. */
const UNPROBED_START_MS = 10_000;
/** How many crashes of Pods that are no longer current a history keeps. */
const MOST_PAST_CRASHES = 10;

export function seconds(ms: number): string {
  return `${Math.round(ms / 1000)}s`;
}

export function titleOf({ pod, container }: ContainerHistory): string {
  return `${container.title} of Pod ${pod.metadata.name}`;
}

/** How long the container has to stay up to show that it has stopped crashing: a little longer than its last run. */
function proofMsOf({ container: { exit, lastExit } }: ContainerHistory): number {
  return Math.min((exit ?? lastExit)?.ranMs ?? 0, LONGEST_PROOF_MS) + REPORTING_LAG_MS;
}

/** Whether it has crashed during the run, and has not stayed up since. */
export function isCrashing(seen: ContainerHistory, view: View): boolean {
  const { pod, container, upSince, crashes } = seen;
  // An init container that completes in the end has nothing more to prove.
  if (!crashes || (container.exit && !hasCrashed(pod, container))) return false;
  return upSince === undefined || view.hasElapsed(proofMsOf(seen), upSince) !== true;
}

type Sighting = Pick<ContainerHistory, "key" | "pod" | "container">;

export function sighting(pod: KubeObject, container: ContainerState): Sighting {
  return { key: `${pod.metadata.uid ?? pod.metadata.name} ${container.title}`, pod, container };
}

function crashCount({ pod, container }: Sighting): number {
  return container.restarts + Number(hasCrashed(pod, container));
}

function observe(seen: Sighting, before: ContainerHistory | undefined, view: View): ContainerHistory {
  const { running, restarts } = seen.container;
  // Restarts from before the first look are not crashes of this run.
  const hasNewCrash = crashCount(seen) > (before ? crashCount(before) : restarts);
  const upSince = running ? (!hasNewCrash && before?.upSince) || view.time : undefined;
  const current = { ...seen, isCurrent: true, upSince, wasSeenDown: !running || before?.wasSeenDown };
  if (!hasNewCrash) return { ...current, crashes: before?.crashes };
  const firstAt = (before && isCrashing(before, view) && before.crashes?.firstAt) || view.time;
  return { ...current, crashes: { firstAt, lastAt: view.time } };
}

/** Each container once, as it was last seen, and only the latest few of those that are no longer current. */
export function latestOf(sightings: readonly ContainerHistory[]): ContainerHistory[] {
  const all = [...new Map(sightings.map((each) => [each.key, each])).values()];
  const kept = all.filter(({ isCurrent }) => !isCurrent).slice(-MOST_PAST_CRASHES);
  return all.filter((each) => each.isCurrent || kept.includes(each));
}

/** The history, once it is known that `pods` are the target's live Pods. */
export function withPods(history: History, pods: readonly KubeObject[], view: View): History {
  const { containers = [] } = history;
  const before = new Map(containers.map((each) => [each.key, each]));
  const current = pods
    .flatMap((pod) => containersOf(pod).map((container) => sighting(pod, container)))
    .map((seen) => observe(seen, before.get(seen.key), view));
  const crashed = containers.flatMap((each) => (each.crashes ? { ...each, isCurrent: false } : []));
  const hasNewCrash = current.some(({ key, crashes }) => crashes !== before.get(key)?.crashes);
  const lastCrashAt = hasNewCrash ? view.time : history.lastCrashAt;
  return { ...history, containers: latestOf([...crashed, ...current]), lastCrashAt };
}

/** The containers that `followsPods` saw in this evaluation. */
export function currentContainers({ history }: Pick<Judgement, "history">): ContainerHistory[] {
  return history?.containers?.filter(({ isCurrent }) => isCurrent) ?? [];
}

/** Keeps the containers' history, for the requirements after it. */
export const followsPods: Requirement = (status, { view, tree }) => {
  const isOpen = status.state === "pending" || (status.state === "passed" && status.reason !== "Finished");
  const pods = isOpen ? livePods(tree()) : [];
  const history = status.history ?? view.history;
  if (status.state === "error" || (pods.length === 0 && !history.containers)) return status;
  return { ...status, history: withPods(history, pods, view) };
};

function ofFirstContainer(status: Judgement, judge: (seen: ContainerHistory) => Status | undefined): Judgement {
  return andAlso(status, () => currentContainers(status).map(judge).find(Boolean));
}

export const staysUp: Requirement = (status, { view }) =>
  ofFirstContainer(status, (seen) => {
    if (!isCrashing(seen, view)) return undefined;
    return pending(
      `${status.message}, but ${titleOf(seen)} has crashed, and has to stay up for ${seconds(proofMsOf(seen))}`,
      "Crashed",
    );
  });

/** Up to `marginMs` after the start that its node gives, but no later than it was seen: that clock may be ahead. */
function startOf({ container, upSince = Infinity }: ContainerHistory, marginMs = 0): number {
  return Math.min((container.runningSince ?? -Infinity) + marginMs, upSince);
}

/** A container that was crash-looping before the wait may be up at the first look. */
export function mayBeLooping(seen: ContainerHistory, view: View): boolean {
  return seen.container.restarts >= RESTARTS_OF_A_LOOP && view.hasElapsed(proofMsOf(seen), startOf(seen)) === false;
}

export const hasLeftCrashLoop: Requirement = (status, { view }) =>
  ofFirstContainer(status, (seen) => {
    if (!mayBeLooping(seen, view)) return undefined;
    const facts = `has restarted ${seen.container.restarts} times, and has to stay up for ${seconds(proofMsOf(seen))}`;
    return pending(`${status.message}, but ${titleOf(seen)} ${facts}`);
  });

export const outlivesItsStart: Requirement = (status, { view }) =>
  ofFirstContainer(status, (seen) => {
    // A start has whole seconds. And a kubelet that was seen to report it late will be as late with a crash.
    const startedAt = startOf(seen, seen.wasSeenDown ? REPORTING_LAG_MS : 1000);
    if (seen.container.isProbed || view.hasElapsed(UNPROBED_START_MS, startedAt) !== false) return undefined;
    const facts = `has no readiness probe, and has to stay up for ${seconds(UNPROBED_START_MS)}`;
    return { ...pending(`${status.message}, but ${titleOf(seen)} ${facts}`), isSettling: true };
  });

export const warnsOfRestarts: Requirement = (status, { view }) =>
  ofFirstContainer(status, (seen) => {
    if (!mayBeLooping(seen, view)) return undefined;
    const { title, restarts } = seen.container;
    const facts = `has restarted ${restarts} times, and has been up for only ${seconds(view.time - startOf(seen))}`;
    return {
      ...status,
      warning: `${title} of Pod ${keyOf(seen.pod.metadata)} ${facts}, so it may still be in a crash loop`,
    };
  });

/** For a policy that does not follow Pods: the search for causes may have seen a crash. */
export const warnsOfCrash: Requirement = (status, { view, object }) =>
  andAlso(status, () => {
    const { containers, crashedIn } = view.history;
    if (status.reason === "Finished" || !containers || crashedIn?.specId !== specIdentity(object)) return undefined;
    const crashed = containers.find((seen) => isCrashing(seen, view));
    // A Service's crashing Pod may be one that the deploy has replaced.
    if (!crashed || (builtInKind(object) && !builtInKind(object)?.pods)) return undefined;
    const advice = "--strict or --fail-fast would wait for it to stay up";
    const warning = `${object.kind} ${keyOf(object.metadata)} passed, but ${titleOf(crashed)} crashed during the wait; ${advice}`;
    return { ...status, warning };
  });
