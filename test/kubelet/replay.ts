/** Plays a recording to the real runner and the real cluster source, on the fake clock. */
import { parseArguments } from "../../src/cli/arguments.ts";

import { WAIT_FLAGS } from "../../src/cli/wait/flags.ts";
import { goalSpecs } from "../../src/cli/wait/goals.ts";
import { timingOf } from "../../src/cli/wait/timing.ts";
import type { Progress, Report } from "../../src/model/index.ts";
import { waitFor } from "../../src/run/wait.ts";
import { Warnings } from "../../src/run/warnings.ts";
import { Cluster } from "../../src/source/cluster/cluster.ts";
import type { Json } from "../e2e/support/process.ts";
import { FakeClock } from "../engine/support/fake-clock.ts";
import { FakeServer } from "../engine/support/fake-server.ts";
import { judgedBy, NO_PROGRESS, named } from "../engine/support/simulation.ts";
import { readRecording } from "./recording.ts";
import { wordsOf } from "./scenarios.ts";

interface ReplayOptions {
  /** What the kubelet answers for the logs of any Pod that exists. */
  readonly logs?: string;
  readonly clock?: FakeClock;
  readonly progress?: Progress;
}

/** A server that plays a recording. The clock starts half a second after the workload's last spec is applied. */
export function playing(name: string, clock: FakeClock, logs: string): { server: FakeServer; workload: Json } {
  const events = readRecording(name);
  const workloads = events.filter(({ object }) => object.metadata.generation && !object.metadata.ownerReferences);
  const applied = workloads.reduce((a, b) => (b.object.metadata.generation > a.object.metadata.generation ? b : a));
  const startMs = applied.atMs + 500;
  clock.origin = Date.parse(workloads[0].object.metadata.creationTimestamp) + startMs - workloads[0].atMs;
  const server = new FakeServer(clock);
  for (const { atMs, type, object } of events) {
    const play = () => (type === "DELETED" ? server.delete(object) : server.put(object));
    if (atMs <= startMs) play();
    else clock.at(atMs - startMs, play);
  }
  server.fault = ({ path }) => {
    const [, pod] = /\/pods\/([^/]+)\/log$/.exec(path) ?? [];
    if (!pod) return undefined;
    const exists = server.objectsAt(Infinity).some(({ metadata }) => metadata.name === pod);
    return exists ? { status: 200, body: logs } : { status: 404 };
  };
  return { server, workload: applied.object };
}

export function replay(name: string, flagsText: string, options: ReplayOptions = {}): Promise<Report> {
  const { logs = "", clock = new FakeClock(), progress = NO_PROGRESS } = options;
  const { server, workload } = playing(name, clock, logs);
  const { flags } = parseArguments(wordsOf(flagsText), WAIT_FLAGS);
  const timing = timingOf(flags);
  const policy = (timing.adjust ?? ((same) => same))(goalSpecs(flags)[0].policy);
  return clock.until(
    waitFor(
      named([workload], judgedBy(policy)),
      timing.stoppingRule(timing.waitMs),
      {
        source: new Cluster(server, clock, { requestTimeoutMs: Infinity }),
        clock,
        signal: new AbortController().signal,
      },
      {
        progress,
        warnings: new Warnings(progress),
        liveCauses: true,
        logs: flags.logs ? 10 : undefined,
      },
    ),
  );
}
