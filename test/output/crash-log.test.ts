/** What a CI log gets when watch streams recorded from a real kubelet go through the real engine. */
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { waitFor } from "../../src/engine/wait.ts";
import { Warnings } from "../../src/engine/warnings.ts";
import { Cluster } from "../../src/source/cluster/cluster.ts";
import { named, Simulation } from "../engine/support/simulation.ts";
import { open } from "./support.ts";

async function progressOf(recording, holdMs) {
  const lines = gunzipSync(readFileSync(new URL(`fixtures/${recording}.jsonl.gz`, import.meta.url))).toString();
  const events = lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const simulation = new Simulation();
  const { clock, server, interruption } = simulation;
  // The wait starts half a second after the apply.
  for (const { atMs, object } of events) simulation.putAt(atMs - 500, object);
  // The fake server knows only selectors of one label, and a recording has only one workload.
  const get = server.get.bind(server);
  server.get = (request) => get({ ...request, path: request.path.replace(/labelSelector=[^&]*/, "") });
  const { display, stderr } = await open({ clock, holds: holdMs > 0 });
  const deployment = events.find(({ object }) => object.kind === "Deployment").object;
  await clock.until(
    waitFor(
      named([deployment]),
      { until: "passed", deadline: 150_000, holdMs },
      { source: new Cluster(server, clock, { requestTimeoutMs: Infinity }), clock, signal: interruption.signal },
      { progress: display, warnings: new Warnings(display), liveCauses: true, logs: false },
    ),
  );
  display.close();
  return stderr.take();
}

test.each([
  ["crash-at-once", 30_000],
  ["crash-after-8s", 30_000],
  ["crash-three-replicas", 0],
])("150 s of %s name the crash once, in about ten lines", async (recording, holdMs) => {
  const log = await progressOf(recording, holdMs);
  expect(log.match(/exited with \d|CrashLoopBackOff/g)).toHaveLength(1);
  expect(log).not.toMatch(/\] passed/);
  expect(log.trimEnd().split("\n").length).toBeLessThanOrEqual(12);
});
