/** Many objects of a realistic size, which are not ready or keep changing. */
import { type Cluster, type Namespace, object, podReady, podUnready } from "../../test/e2e/support/index.ts";
import { metered } from "../../test/e2e/support/metered.ts";
import type { Json } from "../../test/e2e/support/process.ts";
import { realisticDeployment, realisticPod, replicaSetOf } from "../../test/e2e/support/realistic.ts";
import { afflict, badImage, crashLoop } from "../../test/e2e/support/troubles.ts";
import { besideAlone } from "./busy.ts";
import {
  alternately,
  type Contender,
  EXIT_TERMINATED,
  EXIT_TIMED_OUT,
  footprint,
  median,
  milliseconds,
  type Row,
  race,
  size,
  Trial,
  watching,
} from "./measure.ts";
import { forEachOf, nameOf, ours, realisticFleet, type Scenario, SETTLE_MS, setReady, setReplicas } from "./stage.ts";

/** For the runs that take seconds each. */
const FEW_ROUNDS = 3;
const UPDATE_MS = 10;
const DEADLINE_MS = 10_000;

/** A Deployment with its ReplicaSet, and Pods that have no status yet. */
async function rollOut(ns: Namespace, name: string, replicas: number): Promise<{ target: Json; pods: Json[] }> {
  const target = await ns.create(realisticDeployment(name, replicas));
  await setReplicas(ns, target, 0, replicas);
  const replicaSet = await ns.create(replicaSetOf(target));
  const pods: Json[] = [];
  await forEachOf(replicas, async (index) => pods.push(await ns.create(realisticPod(name, index, replicaSet))));
  return { target, pods };
}

async function rolloutCpuMs(cluster: Cluster, replicas: number): Promise<number> {
  const ns = await cluster.freshNamespace();
  const { target, pods } = await rollOut(ns, "web", replicas);
  const trial = await watching(ours(ns, "", "wait", "deploy/web", "--fail-fast"));
  await Bun.sleep(SETTLE_MS);
  for (const [index, pod] of pods.entries()) {
    await ns.patchStatus(pod, podReady(pod));
    await setReplicas(ns, target, index + 1, replicas);
  }
  return (await trial.ended()).cpuMs;
}

/** Updates a Pod every 10 ms until `work` is done, or for a minute at most. */
async function whileUpdating<T>(ns: Namespace, pods: readonly Json[], work: Promise<T>): Promise<T> {
  const started = performance.now();
  const writes: Promise<unknown>[] = [];
  for (let index = 0; index < 60_000 / UPDATE_MS && Bun.peek.status(work) === "pending"; index++) {
    const pod = pods[index % pods.length];
    writes.push(ns.patchStatus(pod, { ...podUnready(pod), message: `update ${started + index}` }));
    await Bun.sleep(Math.max(started + index * UPDATE_MS - performance.now(), 0));
  }
  await Promise.all(writes);
  return work;
}

async function afterDeadlineMs(contender: Contender): Promise<number> {
  const trial = new Trial(contender);
  return (await trial.ended(EXIT_TIMED_OUT)).at - trial.startedAt - DEADLINE_MS;
}

async function afterSignalMs(contender: Contender): Promise<number> {
  const trial = new Trial(contender);
  await Bun.sleep(DEADLINE_MS / 2);
  const signalledAt = performance.now();
  trial.stop();
  return (await trial.ended(EXIT_TERMINATED)).at - signalledAt;
}

async function medianFootprint(contender: Contender): ReturnType<typeof footprint> {
  const runs: Awaited<ReturnType<typeof footprint>>[] = [];
  for (let round = 0; round < FEW_ROUNDS; round++) runs.push(await footprint(contender));
  const of = (figure: keyof (typeof runs)[number]): number => median(runs.map((run) => run[figure]));
  return { requests: of("requests"), megabytes: of("megabytes"), cpuMs: of("cpuMs") };
}

export const FAILING: Record<string, Scenario> = {
  async rollout({ cluster }) {
    const [many, few] = await alternately(
      () => rolloutCpuMs(cluster, 1200),
      () => rolloutCpuMs(cluster, 300),
      FEW_ROUNDS,
    );
    const work = "CPU for a Deployment whose 1,200 Pods turn ready";
    return [{ work, ours: milliseconds(many), peer: `${milliseconds(few)}, for 300`, ratio: many / few }];
  },

  async updates({ cluster }) {
    const ns = await cluster.freshNamespace();
    const { pods } = await rollOut(ns, "web", 2000);
    const own = ours(ns, "", "wait", "deploy/web", "--fail-fast", "--wait", `${DEADLINE_MS}ms`);
    const late = await whileUpdating(ns, pods, afterDeadlineMs(own));
    const signalled = await whileUpdating(ns, pods, afterSignalMs(own));
    return [
      { work: "2,000 Pods, 100 updates a second: from the deadline to the exit", ours: milliseconds(late) },
      { work: "The same, from SIGTERM to the exit", ours: milliseconds(signalled) },
    ];
  },

  async realistic(stage) {
    const [ns, alone] = [await realisticFleet(stage.cluster, 10_000), await realisticFleet(stage.cluster, 20)];
    // These Deployments have no Pods, so the goal is the one that reads none.
    const all = ["wait", "deploy", "--all", "--for-ready"];
    const unready = await medianFootprint({ ...ours(ns, "", ...all, "--wait", "0"), exitCode: 1 });
    const timedOut = await medianFootprint({ ...ours(ns, "", ...all, "--wait", "4s"), exitCode: EXIT_TIMED_OUT });
    await forEachOf(10_000, (index) => setReady(ns, index, true));
    await forEachOf(20, (index) => setReady(alone, index, true));
    const ready = await medianFootprint(ours(ns, "", ...all));
    const againstReady = (work: string, { cpuMs, requests, megabytes }: typeof ready): Row => ({
      work,
      ours: milliseconds(cpuMs),
      peer: `${milliseconds(ready.cpuMs)}, all ready`,
      ratio: cpuMs / ready.cpuMs,
      requests: `${requests} (${ready.requests})`,
      megabytes,
    });
    const named = (count: number): string[] => [
      "wait",
      "--for-ready",
      "deploy",
      ...Array.from({ length: count }, (_, index) => nameOf(index)),
    ];
    return [
      await race("10,000 ready Deployments of 8 KB", ours(ns, "", ...all), stage.bareList(ns), FEW_ROUNDS),
      againstReady("CPU when all 10,000 fail a single check", unready),
      againstReady("CPU when all 10,000 time out", timedOut),
      await besideAlone("2 of those 10,000", ns, alone, named(2)),
      await besideAlone("20 of those 10,000", ns, alone, named(20)),
    ];
  },

  async causes({ cluster }) {
    const ns = await cluster.freshNamespace();
    await forEachOf(10_000, (index) => ns.create(realisticPod("other", index)));
    await forEachOf(50_000, (index) => {
      const involvedObject = { apiVersion: "v1", kind: "Pod", namespace: ns.name, name: `other-${index % 10_000}` };
      const event = { type: "Warning", reason: "Unhealthy", message: "Readiness probe failed", involvedObject };
      return ns.create(object("v1", "Event", `event-${index}`, event));
    });
    await afflict(ns, (await rollOut(ns, "web", 2)).pods, badImage());
    await afflict(ns, (await rollOut(ns, "worker", 2)).pods, crashLoop());
    const started = performance.now();
    const { json, bytes, reads } = await metered(ns, [
      "wait",
      "deploy/web",
      "deploy/worker",
      "--wait",
      "0",
      "-o",
      "json",
    ]);
    const explained = json.results.filter(({ causes }: Json) => causes.length > 0).length;
    return [
      {
        work: "Two failing Deployments among 10,000 Pods and 50,000 Events",
        ours: `${milliseconds(performance.now() - started)}, ${explained} explained`,
        requests: String(reads.length),
        fetched: size(bytes),
      },
    ];
  },
};
