import { expect, test } from "bun:test";
import { STRICT } from "../../src/rules/policies.ts";
import { ending, judgedBy, named, pod, Simulation } from "./support/simulation.ts";

test.each([
  [1500, "timed-out"],
  [3000, "error"],
])("a streak whose server falls silent %d ms before the deadline has %s", async (silentMs, outcome) => {
  const unready = pod("a/x", false);
  const simulation = new Simulation(unready);
  simulation.server.fault = () => simulation.during(10_000 - silentMs, Infinity) && "hang";
  const streak = { until: "inARow", successStreak: 2, failureStreak: 0, intervalMs: 100, deadline: 10_000 };
  expect((await simulation.wait(named([unready]), streak)).outcome).toBe(outcome);
});

test.each([
  [0, "passed after 3s"],
  [20, "timed-out after 30s"],
])("a streak remembers restarts between its attempts: with %d, it has %s", async (restarts, expected) => {
  const after = (restartCount) => {
    const ready = pod("a/x");
    const containerStatuses = [{ name: "app", ready: true, restartCount, state: { running: {} } }];
    return { ...ready, status: { ...ready.status, containerStatuses } };
  };
  const simulation = new Simulation(after(0));
  for (let count = 1; count <= restarts; count++) simulation.putAt(count * 2000, after(count));
  const streak = { until: "inARow", successStreak: 3, failureStreak: 0, intervalMs: 1500, deadline: 30_000 };
  expect(ending(await simulation.wait(named([after(0)], judgedBy(STRICT)), streak))).toBe(expected);
});
