/**
 * A kubelet calls a crashing container Ready between its crashes, and restarts one that fails its liveness probe without
 * ever calling it unready. So a container is judged by what it has done during the wait, not by its present state.
 */

import { crashCause } from "../diagnose/pod.ts";
import { containersOf, hasCrashed } from "../kube/containers.ts";
import type { Cause, ContainerExit, ContainerState, KubeObject, Verdict } from "../model/index.ts";
import { failed, pending } from "../model/index.ts";

/** Added to the time that a container has to stay up, since a busy kubelet reports a crash this much later. */
const REPORTING_LAG_MS = 15_000;
/** A container that had run for days cannot be asked to outlive that. */
const LONGEST_PROOF_MS = 120_000;

/** One restart is common in a healthy deploy, as when the database was not up yet. */
const RESTARTS_OF_A_LOOP = 2;

interface ContainerRecord {
  crashes: number;
  /** Set from its first crash during the wait until it has stayed up for long enough. */
  loop?: { readonly since: number; readonly lastCrashAt: number; proofMs: number; upSince?: number };
}

interface Judged {
  readonly verdict: Verdict;
  /** When the verdict will change if nothing else does. */
  readonly dueAt: number;
  /** Whether a container has crashed since the last call. */
  readonly crashed: boolean;
}

function proofAfter(lastRun: ContainerExit | undefined): number {
  return Math.min(lastRun?.ranMs ?? 0, LONGEST_PROOF_MS) + REPORTING_LAG_MS;
}

/** The history of the containers of one target's current Pods. */
export class ContainerHistory {
  #pods = new Map<string, { pod: KubeObject; readonly containers: Map<string, ContainerRecord> }>();
  readonly #looping = new Map<ContainerRecord, string>();
  /** The last crash of each container that had one, kept after it has recovered. */
  readonly #crashes = new Map<string, Map<string, Cause>>();

  /** `graceMs` is that of `--fail-fast`. */
  constructor(private readonly graceMs = Infinity) {}

  judge(verdict: Verdict, now: number): Judged {
    if (!verdict.pods) return { verdict, dueAt: Infinity, crashed: false };
    const crashed = this.#observe(verdict.pods.current, now);
    const recentCrashes = [...this.#crashes.values()].flatMap((causes) => [...causes.values()]);
    let judged: Verdict = recentCrashes.length > 0 ? { ...verdict, recentCrashes } : verdict;
    let dueAt = Infinity;
    for (const [record, who] of this.#looping) {
      const { loop } = record;
      const provenAt = (loop?.upSince ?? Infinity) + (loop?.proofMs ?? 0);
      if (!loop || now >= provenAt) {
        record.loop = undefined;
        this.#looping.delete(record);
      } else if (
        loop.lastCrashAt > loop.since &&
        loop.lastCrashAt - loop.since >= this.graceMs &&
        judged.state !== "failed" &&
        judged.reason !== "Finished"
      ) {
        const message = `${who} crashed again ${seconds(loop.lastCrashAt - loop.since)} after its first crash in this wait (--fail-fast)`;
        judged = { ...judged, ...failed(`${verdict.message}; ${message}`) };
      } else if (verdict.pods.mustStayUp && verdict.state === "passed" && verdict.reason !== "Finished") {
        dueAt = Math.min(dueAt, provenAt);
        const message = `${verdict.message}, but ${who} has crashed, and has to stay up for ${seconds(loop.proofMs)}`;
        if (judged.state === "passed") judged = { ...judged, ...pending(message) };
      }
    }
    return { verdict: judged, dueAt, crashed };
  }

  #observe(current: readonly KubeObject[], now: number): boolean {
    const before = this.#pods;
    let crashed = false;
    this.#pods = new Map();
    for (const pod of current) {
      const id = pod.metadata.uid ?? pod.metadata.name;
      const known = before.get(id);
      const containers = known?.containers ?? new Map<string, ContainerRecord>();
      before.delete(id);
      this.#pods.set(id, { pod, containers });
      if (known?.pod === pod) continue;
      for (const container of containersOf(pod))
        crashed = this.#observeContainer(id, pod, container, containers, now) || crashed;
    }
    for (const [id, { containers }] of before) {
      this.#crashes.delete(id);
      for (const record of containers.values()) this.#looping.delete(record);
    }
    return crashed;
  }

  #observeContainer(
    podId: string,
    pod: KubeObject,
    container: ContainerState,
    records: Map<string, ContainerRecord>,
    now: number,
  ): boolean {
    const { title, restarts, running, exit, lastExit } = container;
    const isDown = hasCrashed(pod, container);
    // Restarts from before the first look are not held against it.
    const record = records.get(title) ?? { crashes: restarts };
    const crashes = restarts + Number(isDown);
    const isNewCrash = crashes > record.crashes;
    record.crashes = crashes;
    records.set(title, record);
    if (isNewCrash) {
      record.loop = { since: record.loop?.since ?? now, lastCrashAt: now, proofMs: 0 };
      this.#looping.set(record, `${title} of Pod ${pod.metadata.name}`);
    }
    const { loop } = record;
    if (!loop) return false;
    this.#crashes.set(podId, (this.#crashes.get(podId) ?? new Map()).set(title, crashCause(pod, container)));
    loop.proofMs = proofAfter(isDown && exit ? exit : lastExit);
    loop.upSince = running ? (loop.upSince ?? now) : undefined;
    // An init container that completes in the end has nothing more to prove.
    if (exit && !isDown) record.loop = undefined;
    return isNewCrash;
  }
}

/**
 * A container that was crash-looping before the wait may be up at the first look. Only the node's clock can tell that
 * it has not outlived its last run, and that may differ from ours, so this is a warning and changes no verdict.
 */
export function withRecentRestartWarning(verdict: Verdict, timeOfDay: number): Verdict {
  if (verdict.state !== "passed" || verdict.reason === "Finished" || verdict.warning) return verdict;
  for (const pod of verdict.pods?.current ?? []) {
    for (const { title, restarts, runningSince = -Infinity, lastExit } of containersOf(pod)) {
      const upMs = Math.max(timeOfDay - runningSince, 0);
      if (restarts < RESTARTS_OF_A_LOOP || upMs >= proofAfter(lastExit)) continue;
      const who = `${title} of Pod ${pod.metadata.namespace}/${pod.metadata.name}`;
      const seen = `has restarted ${restarts} times, and has been up for only ${seconds(upMs)}`;
      return { ...verdict, warning: `${who} ${seen}, so it may still be in a crash loop` };
    }
  }
  return verdict;
}

function seconds(ms: number): string {
  return `${Math.round(ms / 1000)}s`;
}
