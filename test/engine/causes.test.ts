import { expect, test } from "bun:test";
import { CauseFinder, findCauses } from "../../src/diagnose/finder.ts";
import { KINDS } from "../../src/kube/kinds.ts";
import { Cluster } from "../../src/source/cluster/cluster.ts";
import { named, pod, Simulation } from "./support/simulation.ts";

function verdictOn(index, message = `0 of ${index} ready`) {
  const object = pod(`a/pod-${index}`, false);
  const subject = { apiVersion: "v1", kind: "Pod", ...object.metadata };
  return { subject, state: "pending", message, seen: { kind: KINDS.Pod, object } };
}

function warningAbout({ subject: { name } }) {
  const event = { type: "Warning", reason: "Unhealthy", message: "no", involvedObject: { kind: "Pod", name } };
  return { apiVersion: "v1", kind: "Event", metadata: { namespace: "a", name }, ...event };
}

function stage(verdicts) {
  const { clock, server, interruption } = new Simulation(...verdicts.map(warningAbout));
  const source = new Cluster(server, clock, { requestTimeoutMs: Infinity });
  const context = { source, clock, signal: interruption.signal };
  const warnings = new Set();
  const search = async () => (await clock.until(findCauses(verdicts, context, warnings))).map(([{ type }]) => type);
  return { clock, server, context, warnings, search };
}

const alike = (count) => Array.from({ length: count }, (_, index) => verdictOn(index));

test("a sample of like targets is searched, an odd one always, and the report says so", async () => {
  const { search, warnings } = stage([...alike(100), verdictOn(100, "something else")]);
  expect(await search()).toEqual([...Array(20).fill("Event"), ...Array(80).fill("PodStarting"), "Event"]);
  expect([...warnings]).toEqual([expect.stringMatching(/in 20 of each group of like targets; for 80 more/)]);
});

test("a search that runs out of time says so, and keeps what it has found", async () => {
  const { search, server, warnings } = stage(alike(1));
  server.fault = () => "hang";
  expect(await search()).toEqual(["PodStarting"]);
  expect([...warnings]).toEqual([expect.stringContaining("some may be missing")]);
});

test("a search is given longer when the server answers slowly", async () => {
  const { search, server, warnings } = stage(alike(3));
  Object.assign(server, { listMs: 1800, pageSize: 1 });
  expect(await search()).toEqual(["Event", "Event", "Event"]);
  expect([...warnings]).toEqual([]);
});

/** A ReplicaSet with one unready Pod, about which there is an Event. */
function troubledReplicaSet() {
  const metadata = { namespace: "a", name: "web", uid: "web", generation: 1 };
  const spec = { replicas: 1, selector: { matchLabels: { app: "web" } } };
  const owner = { apiVersion: "apps/v1", kind: "ReplicaSet", metadata, spec, status: { observedGeneration: 1 } };
  const verdict = verdictOn(0);
  const owned = verdict.seen.object;
  owned.metadata.ownerReferences = [{ apiVersion: "apps/v1", kind: "ReplicaSet", name: "web", uid: "web" }];
  const simulation = new Simulation(owner, owned, warningAbout(verdict));
  const causeTypes = async (options) =>
    (await simulation.wait(named([owner]), options)).results[0].causes.map(({ type }) => type);
  return { simulation, causeTypes };
}

test("Events are asked for after the Pods, and one slow read earns the next more time", async () => {
  const { simulation, causeTypes } = troubledReplicaSet();
  simulation.server.fault = ({ path }) => {
    simulation.server.listMs = /pods$|events$/.test(path) ? 1100 : 0;
  };
  expect(await causeTypes({ until: "judged" })).toEqual(["Event"]);
  const [pods, events] = [/pods$/, /events$/].map((end) =>
    simulation.server.requests.find(({ path }) => end.test(path)),
  );
  expect(events.at - pods.at).toBeGreaterThanOrEqual(1100);
});

test("the causes that were found while waiting stand if the report's search gets no answer", async () => {
  const { simulation, causeTypes } = troubledReplicaSet();
  simulation.liveCauses = true;
  simulation.server.fault = ({ path }) =>
    simulation.during(5000, Infinity) && /pods$/.test(path) ? "hang" : undefined;
  expect(await causeTypes({ deadline: 10_000 })).toEqual(["Event"]);
});

test("while waiting, the last target of a group is searched once its sample has passed", async () => {
  const verdicts = alike(21);
  const { clock, context } = stage(verdicts);
  const explained = Promise.withResolvers();
  const found = (id, [{ type }]) => id === "20" && type === "Event" && explained.resolve(clock.now());
  const finder = new CauseFinder(context, { pollMs: 1000 }, found, () => {});
  finder.update(verdicts.map((verdict, index) => [String(index), verdict]));
  clock.at(5000, () => finder.update(verdicts.slice(0, 20).map((_, index) => [String(index), undefined])));
  expect(await clock.until(explained.promise)).toBeWithin(5000, 6000);
  finder.close();
});
