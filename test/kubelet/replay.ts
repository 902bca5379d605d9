/** Plays a recording to the real runner and the real cluster source, on the fake clock. */
import { parseArguments } from "../../src/cli/arguments.ts";
import { WAIT_FLAGS } from "../../src/cli/wait/flags.ts";
import { timingOf } from "../../src/cli/wait/timing.ts";
import { waitFor } from "../../src/engine/wait.ts";
import { Warnings } from "../../src/engine/warnings.ts";
import { readyGoal } from "../../src/goals/ready.ts";
import type { Report } from "../../src/model/index.ts";
import { NO_DEFINITIONS } from "../../src/rules/definition-source.ts";
import { Cluster } from "../../src/source/cluster/cluster.ts";
import { FakeClock } from "../engine/support/fake-clock.ts";
import { FakeServer } from "../engine/support/fake-server.ts";
import { named, READY } from "../engine/support/simulation.ts";
import { readRecording } from "./recording.ts";

/** The wait starts when the workload's last spec is applied. Every container that exists has written `logs`. */
export function replay(name: string, flagsText: string, logs = ""): Promise<Report> {
  const events = readRecording(name);
  const workloads = events.filter(({ object }) => object.kind !== "Event" && !object.metadata.ownerReferences);
  const applied = workloads.reduce((a, b) => (b.object.metadata.generation > a.object.metadata.generation ? b : a));
  const clock = new FakeClock();
  clock.origin = Date.parse(workloads[0].object.metadata.creationTimestamp) + applied.atMs - workloads[0].atMs;
  const server = new FakeServer(clock);
  for (const { atMs, type, object } of events) {
    const play = () => (type === "DELETED" ? server.delete(object) : server.put(object));
    if (atMs <= applied.atMs) play();
    else clock.at(atMs - applied.atMs, play);
  }
  server.fault = ({ path }) => {
    const [, pod] = /\/pods\/([^/]+)\/log$/.exec(path) ?? [];
    if (!pod) return undefined;
    const exists = server.objectsAt(Infinity).some(({ metadata }) => metadata.name === pod);
    return exists ? { status: 200, body: logs } : { status: 404 };
  };

  const { flags } = parseArguments(flagsText.split(" "), WAIT_FLAGS);
  const timing = timingOf(flags);
  const goal = readyGoal({
    definitions: NO_DEFINITIONS,
    strict: flags.strict,
    failFast: timing.graceMs !== undefined,
    holds: Boolean(timing.holdMs),
  });
  const ignore = () => {};
  const progress = { changed: ignore, removed: ignore, flush: ignore, deadline: ignore, holding: ignore, warning: ignore, notice: ignore };
  return clock.until(
    waitFor(
      named([applied.object], { ...READY, goal }),
      { ...timing, deadline: timing.waitMs },
      { source: new Cluster(server, clock, { requestTimeoutMs: Infinity }), clock, signal: new AbortController().signal },
      { progress, warnings: new Warnings(progress), liveCauses: true, logs: Boolean(flags.logs) },
    ),
  );
}
