/** `--fail-fast`: trouble that rarely heals is a failure, once it has outlasted a grace period. */

import { FAILED_STARTS } from "../kube/containers.ts";
import { containerNamedIn, timeOf, warningsAbout } from "../kube/events.ts";
import { specIdentity } from "../kube/spec-identity.ts";
import { listAt, stringAt, valueAt } from "../model/fields.ts";
import type { ContainerHistory, Judgement, View } from "../model/index.ts";
import { degraded } from "../model/index.ts";
import { currentContainers, isCrashing, seconds, titleOf } from "./containers.ts";
import { builtInKind } from "./kinds/index.ts";
import { branchesOf } from "./owner-tree.ts";
import type { Requirement } from "./policy.ts";

/** The waiting reasons that rarely heal. The kubelet alternates between the reasons of one trouble. */
const WAITING_TROUBLES: readonly (readonly string[])[] = [
  [
    "ErrImagePull",
    "ImagePullBackOff",
    "ErrImageNeverPull",
    "InvalidImageName",
    "ImageInspectError",
    "RegistryUnavailable",
  ],
  ["CreateContainerConfigError", "CreateContainerError"],
  FAILED_STARTS,
];

/** Its id, and its words. */
type Trouble = readonly [id: string, message: string];

function troublesOf(seen: ContainerHistory): Trouble[] {
  const { waiting, restarts } = seen.container;
  const sort = WAITING_TROUBLES.findIndex((reasons) => reasons.includes(waiting?.reason ?? ""));
  // A restart begins a new trouble. Whether the container then crashes again is for its history to say.
  const id = `${seen.key} ${sort} ${restarts}`;
  return sort < 0 ? [] : [[id, `${titleOf(seen)} stays in ${waiting?.reason}`]];
}

/** Each takes a read of Events, and a workload's further Pods would only repeat them. */
const MOST_PROBES = 3;

function waitsForHttpProbe({ pod, container: { name, running, started, ready } }: ContainerHistory): boolean {
  if (!running || !started || ready) return false;
  const specs = [...listAt(pod, "spec", "containers"), ...listAt(pod, "spec", "initContainers")];
  return specs.some((spec) => stringAt(spec, "name") === name && valueAt(spec, "readinessProbe", "httpGet"));
}

/** A server that is starting refuses connections, or answers 5xx. One that only ever answers 404 lacks the path. */
function probeTroublesOf(seen: ContainerHistory, view: View): Trouble[] {
  const { name, runningSince = 0 } = seen.container;
  const failures = warningsAbout(view, seen.pod)
    .filter((event) => containerNamedIn(event) === name && timeOf(event) >= runningSince)
    .sort((a, b) => timeOf(a) - timeOf(b))
    .map((event) => stringAt(event, "message") ?? "")
    .filter((message) => message.includes("Readiness probe failed"));
  const codes = failures.map((message) => /statuscode: (\d+)/.exec(message)?.[1]);
  if (codes.at(-1) !== "404" || codes.some((code) => code && code !== "404")) return [];
  return [[`${seen.key} probe`, `the readiness probe of ${titleOf(seen)} keeps getting 404`]];
}

function failing<J extends Judgement>(status: J, why: string): J {
  // How long a container had to stay up no longer matters.
  const before = status.reason === "Crashed" ? "" : `${status.message}; `;
  return { ...status, state: "failed", message: `${before}${why} (--fail-fast)` };
}

/**
 * A trouble's timer pauses while it is absent. Resetting it would miss a failure that is retried, and letting it run
 * would fail a healthy deploy on two brief troubles far apart. `attempt` names the spec or revision, since a new one
 * may be the fix.
 */
export function failAfterGrace<J extends Judgement>(status: J, view: View, graceMs: number, attempt: string): J {
  const history = status.history ?? view.history;
  if (status.state === "passed")
    return history.troubles ? { ...status, history: { ...history, troubles: undefined } } : status;
  if (status.state !== "pending") return status;
  const containers = currentContainers(status);
  for (const seen of containers) {
    const loopMs = seen.crashes && isCrashing(seen, view) ? seen.crashes.lastAt - seen.crashes.firstAt : 0;
    if (loopMs > 0 && loopMs >= graceMs)
      return failing(status, `${titleOf(seen)} crashed again ${seconds(loopMs)} after its first crash in this wait`);
  }

  const { at = view.time, present = [], spentMs: earlier } = history.troubles ?? {};
  const spentMs = new Map(earlier);
  for (const id of present) spentMs.set(id, (spentMs.get(id) ?? 0) + view.time - at);
  const probed = containers.filter(waitsForHttpProbe).slice(0, MOST_PROBES);
  const troubles = new Map([
    ...(status.reason === "Degraded" ? [[attempt, "it stays degraded"] as const] : []),
    ...containers.flatMap(troublesOf),
    ...probed.flatMap((seen) => probeTroublesOf(seen, view)),
  ]);
  for (const [id, message] of troubles) {
    const leftMs = graceMs - (spentMs.get(id) ?? 0);
    if (leftMs <= 0 || view.hasElapsed(leftMs, view.time)) return failing(status, message);
  }
  return {
    ...status,
    history: { ...history, troubles: { at: view.time, spentMs: [...spentMs], present: [...troubles.keys()] } },
  };
}

export function failsFast(graceMs: number): Requirement {
  return (status, { view, object, tree }) => {
    const workloads = status.state === "pending" ? branchesOf(tree()).map((branch) => branch.object) : [];
    const [stalled] = workloads.flatMap((each) => builtInKind(each)?.stalled?.(each, view) ?? []);
    if (!stalled) return failAfterGrace(status, view, graceMs, specIdentity(object));
    // An operator may be about to update a workload that it owns, so its stall is a failure only after the grace period.
    const { state, reason } = builtInKind(object) ? stalled : degraded("");
    const message = `${status.message}; ${stalled.message}`;
    return failAfterGrace({ ...status, state, reason, message }, view, graceMs, specIdentity(object));
  };
}
