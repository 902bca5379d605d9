import { describe, expect, test } from "bun:test";
import { HEALTHY } from "../../src/rules/policies.ts";
import { ending, FAILING_FAST, judgedBy, LATCHED, named, pod, Simulation, selected } from "./support/simulation.ts";

const [X, UNREADY] = [pod("a/x"), pod("a/x", false)];
const forbid =
  (...verbs) =>
  ({ verb }) =>
    verbs.includes(verb) && { status: 403 };

describe("a hold", () => {
  const HOLD = { holdMs: 10_000 };

  test("begins when all is ready, and ends with a fresh read", async () => {
    const simulation = new Simulation(UNREADY);
    simulation.putAt(3000, X);
    expect(ending(await simulation.wait(named([X]), HOLD))).toBe("passed after 13s");
    expect(simulation.secondsOf("list")).toEqual([0, 13]);
  });

  test.each([
    ["a watch", () => {}, "passed after 14s"],
    ["polling by list", ({ server }) => Object.assign(server, { fault: forbid("watch") }), "passed after 15s"],
    ["polling by get", ({ server }) => Object.assign(server, { fault: forbid("list") }), "passed after 15s"],
    ["a dead watch", ({ server, clock }) => clock.at(1000, () => server.killWatches()), "passed after 20s"],
  ])("starts again after a flap of a millisecond, under %s", async (_, arrange, expected) => {
    const simulation = new Simulation(X);
    arrange(simulation);
    simulation.putAt(4500, UNREADY);
    simulation.putAt(4501, X);
    expect(ending(await simulation.wait(named([X]), HOLD))).toBe(expected);
  });

  test("starts again after a flap that a list split by a denial would hide", async () => {
    const sharingOneList = [X, ...Array.from({ length: 40 }, (_, index) => pod(`a/y-${index}`))];
    const simulation = new Simulation(...sharingOneList);
    simulation.clock.at(1000, () => simulation.server.killWatches());
    simulation.server.fault = ({ plural, name }) =>
      simulation.during(1000, Infinity) && plural && !name && { status: 403 };
    simulation.putAt(4500, UNREADY);
    simulation.putAt(4501, X);
    expect(ending(await simulation.wait(named(sharingOneList), HOLD))).toBe("passed after 20s");
  });

  test("goes on through a change that a watch shows to be harmless", async () => {
    const simulation = new Simulation(X);
    simulation.putAt(4000, X);
    simulation.putAt(5000, pod("a/y"));
    expect(ending(await simulation.wait(selected(["pods"]), HOLD))).toBe("passed after 10s");
  });

  test.each([
    ["down, which shows at once", "cutWatches", "refuse", 4000],
    ["silent, which shows late", "killWatches", "hang", 0],
  ])("does not count the time in which the server is %s", async (_, mishap, fault, countedMs) => {
    const simulation = new Simulation(X);
    simulation.clock.at(4000, () => simulation.server[mishap]());
    simulation.server.fault = () => simulation.during(4000, 15_000) && fault;
    const { outcome, elapsedMs } = await simulation.wait(named([X]), HOLD);
    const recoveredAt = simulation.server.reads[1].at;
    expect(outcome).toBe("passed");
    expect(recoveredAt).toBeGreaterThanOrEqual(15_000);
    expect(elapsedMs - recoveredAt).toBeCloseTo(HOLD.holdMs - countedMs, -3);
  });

  test.each([503, 429])("does not count the time in which every watch is answered %d", async (status) => {
    const simulation = new Simulation(X);
    simulation.clock.at(4000, () => simulation.server.cutWatches());
    simulation.server.fault = ({ verb }) => simulation.during(4000, 30_000) && verb === "watch" && { status };
    const { outcome, elapsedMs } = await simulation.wait(selected(["pods"]), HOLD);
    const watchedAgainAt = simulation.server.requests.find(({ verb, at }) => verb === "watch" && at >= 30_000).at;
    expect(outcome).toBe("passed");
    expect(elapsedMs - watchedAgainAt).toBeCloseTo(HOLD.holdMs - 4000, -3);
  });

  test("never ends while no watch works, though a wait without one does", async () => {
    const waitFor = (options) => {
      const simulation = new Simulation(UNREADY);
      simulation.putAt(1000, X);
      simulation.server.fault = ({ verb }) => verb === "watch" && { status: 503 };
      return simulation.wait(named([X]), { deadline: 60_000, ...options });
    };
    expect((await waitFor(HOLD)).results[0].message).toBe("ready, but held for 0s of 10s");
    expect((await waitFor({})).outcome).toBe("passed");
  });

  test("does not count the time of a dead watch", async () => {
    const simulation = new Simulation(X);
    simulation.clock.at(1000, () => simulation.server.killWatches());
    expect(ending(await simulation.wait(named([X]), { holdMs: 100_000 }))).toBe("passed after 165s");
  });

  test("ends on time although its end falls between two readings of the clock", async () => {
    for (let stepMs = 1; stepMs <= 12; stepMs++) {
      const simulation = new Simulation(X);
      const { clock } = simulation;
      const now = clock.now.bind(clock);
      clock.now = () => {
        clock.spend(stepMs);
        return now();
      };
      expect((await simulation.wait(named([X]), { holdMs: 24 })).elapsedMs).toBeLessThan(5000);
    }
  });

  test("that the deadline cuts short says how far it got", async () => {
    const simulation = new Simulation(UNREADY);
    simulation.putAt(8000, X);
    const { outcome, results } = await simulation.wait(named([X]), { ...HOLD, deadline: 12_000 });
    expect([outcome, results[0].state, results[0].message]).toEqual([
      "timed-out",
      "pending",
      "ready, but held for 4s of 10s",
    ]);
  });
});

describe("a latch", () => {
  const withTemplate = (object, image) => ({ ...object, spec: { template: { image } } });

  test.each([
    ["outlasts unreadiness", withTemplate(UNREADY, "1"), "passed"],
    ["opens for a new template", withTemplate(UNREADY, "2"), "timed-out"],
    ["outlasts scaling", { ...UNREADY, spec: { ...withTemplate(X, "1").spec, replicas: 9 } }, "passed"],
    ["opens for any other edit", { ...UNREADY, spec: { ...withTemplate(X, "1").spec, selector: "a" } }, "timed-out"],
    ["opens for other data", { ...withTemplate(UNREADY, "1"), data: { mode: "debug" } }, "timed-out"],
    ["opens for a new UID", { ...withTemplate(UNREADY, "1"), metadata: { ...X.metadata, uid: "new" } }, "timed-out"],
  ])("%s", async (_, later, outcome) => {
    const simulation = new Simulation(withTemplate(X, "1"), pod("a/y", false));
    simulation.putAt(1000, later);
    simulation.putAt(2000, pod("a/y"));
    expect((await simulation.wait(selected(["pods"], LATCHED), { deadline: 5000 })).outcome).toBe(outcome);
  });

  test.each([
    [3000, "passed"],
    [Infinity, "error"],
  ])("counts only while its object can be read, which is again from %d ms", async (until, outcome) => {
    const simulation = new Simulation(X, pod("b/z", false));
    simulation.clock.at(1000, () => simulation.server.cutWatches("/a/pods"));
    simulation.server.fault = ({ namespace }) => namespace === "a" && simulation.during(1000, until) && "refuse";
    simulation.putAt(1500, UNREADY);
    simulation.putAt(2000, pod("b/z"));
    expect((await simulation.wait(named([X, pod("b/z")], LATCHED), { deadline: 9000 })).outcome).toBe(outcome);
  });
});

test.each([
  ["before the wait, 6 s after it", undefined, -6, "passed after 5s"],
  ["at once", 2000, 2, "passed after 12s"],
  ["6 s late", 8000, 2, "passed after 18s"],
  ["an hour late, as by a node whose clock is behind", 2000, -3600, "passed after 2s"],
])("a container with no probe, whose start is reported %s", async (_, reportedAt, startSecond, expected) => {
  const withState = (object, state) => ({
    ...object,
    status: { ...object.status, containerStatuses: [{ name: "app", state }] },
  });
  const simulation = new Simulation(withState(UNREADY, { waiting: { reason: "ContainerCreating" } }));
  const startedAt = new Date(simulation.clock.origin + startSecond * 1000).toISOString();
  const running = withState(X, { running: { startedAt } });
  if (reportedAt) simulation.putAt(reportedAt, running);
  else simulation.server.put(running);
  expect(ending(await simulation.wait(named([X], judgedBy(HEALTHY))))).toBe(expected);
});

describe("failing fast", () => {
  const GRACE = { deadline: 100_000 };
  const waiting = (reason, object = UNREADY, restartCount = 0) => ({
    ...object,
    status: { ...object.status, containerStatuses: [{ name: "app", restartCount, state: { waiting: { reason } } }] },
  });

  test.each([
    ["CrashLoopBackOff", "failed after 35s"],
    ["ImagePullBackOff", "failed after 35s"],
    ["InvalidImageName", "failed after 35s"],
    ["CreateContainerConfigError", "failed after 35s"],
    ["ContainerCreating", "timed-out after 100s"],
  ])("on %s from second 5 has %s", async (reason, expected) => {
    const simulation = new Simulation(UNREADY);
    simulation.putAt(5000, waiting(reason));
    expect(ending(await simulation.wait(named([X], FAILING_FAST), GRACE))).toBe(expected);
  });

  test.each([
    ["keeps a crash loop's age while its container runs for a moment", UNREADY, "failed after 40s"],
    ["counts from the first crash although its target has been ready since", X, "failed after 40s"],
  ])("%s", async (_, between, expected) => {
    const simulation = new Simulation(waiting("CrashLoopBackOff"), pod("a/y", false));
    simulation.putAt(20_000, between);
    simulation.putAt(40_000, waiting("CrashLoopBackOff", UNREADY, 1));
    expect(ending(await simulation.wait(selected(["pods"], FAILING_FAST), GRACE))).toBe(expected);
  });

  test.each([
    [3, 5, [expect.stringMatching(/a\/x has restarted 3 times, and has been up for only 5s, so it may still be/)]],
    [3, 20, [expect.stringContaining("only 20s")]],
    [3, 21, []],
    [1, 5, []],
  ])("passes a container with %d restarts that came up %d s before the wait", async (restartCount, upFor, warnings) => {
    const simulation = new Simulation();
    const ago = (seconds) => new Date(simulation.clock.origin - seconds * 1000).toISOString();
    const state = { running: { startedAt: ago(upFor) } };
    const lastState = { terminated: { exitCode: 1, startedAt: ago(106), finishedAt: ago(100) } };
    const containerStatuses = [{ name: "app", ready: true, restartCount, state, lastState }];
    simulation.server.put({ ...X, status: { ...X.status, containerStatuses } });
    const report = await simulation.wait(named([X], FAILING_FAST), GRACE);
    expect([ending(report), report.warnings]).toEqual(["passed after 0s", warnings]);
  });

  test.each([
    ["two brief troubles far apart do not fail it", 52_000, "timed-out after 100s"],
    ["a trouble that comes back goes on from the time that it had", 90_000, "failed after 75s"],
  ])("counts only the time in trouble: %s", async (_, healsAt, expected) => {
    const simulation = new Simulation(waiting("ErrImagePull"));
    simulation.putAt(5000, UNREADY);
    simulation.putAt(50_000, waiting("ErrImagePull"));
    simulation.putAt(healsAt, UNREADY);
    expect(ending(await simulation.wait(named([X], FAILING_FAST), GRACE))).toBe(expected);
  });

  test("times each target's trouble by itself", async () => {
    const simulation = new Simulation(waiting("CrashLoopBackOff"), pod("a/y", false));
    simulation.putAt(10_000, waiting("ImagePullBackOff", pod("a/y", false)));
    simulation.putAt(20_000, X);
    expect(ending(await simulation.wait(selected(["pods"], FAILING_FAST), GRACE))).toBe("failed after 40s");
  });
});
