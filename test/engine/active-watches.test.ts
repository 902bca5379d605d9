/** At the deadline, a large list is not read again. */
import { expect, test } from "bun:test";
import { ending, flight, named, pod, Simulation, selected } from "./support/simulation.ts";

const DEADLINE = 10_000;
const crowd = (ready) => Array.from({ length: 300 }, (_, index) => pod(`a/pod-${index}`, ready));
const podListsFrom = ({ server }, time) =>
  server.requests.filter(({ verb, path, at }) => verb === "list" && path.endsWith("/pods") && at >= time).length;

test.each([
  ["has just had an event", "timed-out after 10s", DEADLINE - 500, () => {}],
  ["has been silent", "timed-out after 11s", 5000, () => {}],
  ["has died", "timed-out after 11s", 5000, (server) => server.killWatches("")],
])("a timeout has the latest states of a large watch that %s", async (_, expected, eventAt, mishap) => {
  const simulation = new Simulation(...crowd(true), pod("a/late", false));
  simulation.clock.at(4000, () => mishap(simulation.server));
  simulation.putAt(eventAt, pod("a/pod-0", false));
  const report = await simulation.wait(selected(["pods"]), { deadline: DEADLINE });
  expect(report.results.filter(({ state }) => state === "pending").map(({ name }) => name)).toEqual(["late", "pod-0"]);
  expect([ending(report), podListsFrom(simulation, DEADLINE)]).toEqual([expected, 0]);
});

test.each([
  ["is gone", () => "hang", "error"],
  ["no longer has the version", ({ verb }) => (verb === "watch" ? { status: 410 } : undefined), "passed"],
])("a large watch has died, and at the deadline the server %s", async (_, fault, outcome) => {
  const simulation = new Simulation(...crowd(true), pod("a/late", false));
  simulation.clock.at(4000, () => {
    simulation.server.killWatches("");
    simulation.server.fault = fault;
  });
  simulation.putAt(5000, pod("a/late"));
  expect((await simulation.wait(selected(["pods"]), { deadline: DEADLINE })).outcome).toBe(outcome);
});

test("a pass at the deadline is still confirmed, though the watch was busy a moment before it died", async () => {
  const simulation = new Simulation(...crowd(true), flight("a/f", false));
  simulation.putAt(DEADLINE - 500, pod("a/new"));
  simulation.clock.at(DEADLINE - 400, () => simulation.server.killWatches(""));
  simulation.putAt(DEADLINE - 300, pod("a/pod-0", false));
  simulation.putAt(DEADLINE - 200, flight("a/f"));
  const report = await simulation.wait([...selected(["pods"]), ...named([flight("a/f")])], { deadline: DEADLINE });
  expect(ending(report)).toBe("timed-out after 10s");
});

test("the report's causes come from the watch that followed them during the wait", async () => {
  const metadata = { namespace: "a", name: "web", uid: "web", generation: 1 };
  const spec = { replicas: 300, selector: { matchLabels: { app: "web" } } };
  const owner = { apiVersion: "apps/v1", kind: "ReplicaSet", metadata, spec, status: { observedGeneration: 1 } };
  const ownerReferences = [{ apiVersion: "apps/v1", kind: "ReplicaSet", name: "web", uid: "web" }];
  const owned = crowd(false).map((each) => ({ ...each, metadata: { ...each.metadata, ownerReferences } }));
  const simulation = new Simulation(owner, ...owned);
  simulation.liveCauses = true;
  simulation.putAt(DEADLINE - 100, { ...owned[0], status: { ...owned[0].status, message: "the last word" } });
  const { results } = await simulation.wait(named([owner]), { deadline: DEADLINE });
  expect(results[0].causes.map(({ message }) => message)).toContain("the last word");
  expect(podListsFrom(simulation, DEADLINE)).toBe(0);
});
