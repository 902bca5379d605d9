/** A check that reads many objects takes their changes in batches. */
import { describe, expect, test } from "bun:test";
import { KINDS } from "../../src/kube/kinds.ts";
import { lookUp } from "../../src/kube/look-up.ts";
import { allOf } from "../../src/kube/queries.ts";
import { passed, pending, unread } from "../../src/model/index.ts";
import { FLIGHT } from "./support/fake-server.ts";
import { ending, flight, named, pod, Simulation, selected } from "./support/simulation.ts";

const pods = (ready, count = 300) => Array.from({ length: count }, (_, index) => pod(`a/pod-${index}`, ready));

/** Passes when every Pod is ready, as a workload's check might. */
function walking(walked = () => {}) {
  const subject = { apiVersion: "", kind: "pods", name: "" };
  const judge = (snapshot) => {
    if (snapshot.state !== "known") return unread(snapshot);
    walked();
    const unready = [...snapshot.value.values()].filter(({ status }) => status.conditions[0].status !== "True");
    return unready.length === 0 ? passed("") : pending(`${unready.length} unready`);
  };
  const evaluate = (view) => ({ value: { subject, rule: "builtin", ...judge(view.objects(allOf(KINDS.Pod, "a"))) } });
  return [{ id: "walk", evaluate }];
}

test("300 events in 300 ms take a few walks", async () => {
  const simulation = new Simulation(...pods(false));
  for (const [index, object] of pods(true).entries()) simulation.putAt(1000 + index, object);
  let walks = 0;
  expect(ending(await simulation.wait(walking(() => walks++)))).toBe("passed after 1s");
  expect(walks).toBeLessThanOrEqual(5);
});

describe("a target whose own status changes with each of its many Pods", () => {
  const at = (count, phase) => ({ ...flight("a/owner"), status: { count, phase } });
  const OWNER = at(0);
  const owning = (walked) => {
    const evaluate = (view) => {
      const own = lookUp(view, { ...KINDS.Pod, ...FLIGHT, plural: "flights" }, "a", "owner");
      const { phase = "pending", count } = own.value?.status ?? {};
      if (view.objects(allOf(KINDS.Pod, "a")).state === "known") walked();
      return { value: { subject: { ...FLIGHT, name: "owner" }, rule: "builtin", state: phase, message: `${count}` } };
    };
    return [{ id: "owner", evaluate }];
  };

  test("takes a few walks, and is reported in its last state", async () => {
    const simulation = new Simulation(OWNER, ...pods(false));
    for (let count = 1; count <= 300; count++) simulation.putAt(1000 + count, at(count));
    let walks = 0;
    const { results } = await simulation.wait(
      owning(() => walks++),
      { deadline: 2000 },
    );
    expect(results[0].message).toBe("300");
    expect(walks).toBeLessThanOrEqual(6);
  });

  test("fails at once on a state that is gone again in the same instant", async () => {
    const simulation = new Simulation(OWNER, ...pods(false));
    for (const object of [at(1), at(2, "failed"), at(3)]) simulation.putAt(1000, object);
    expect(
      (
        await simulation.wait(
          owning(() => {}),
          { deadline: 2000 },
        )
      ).outcome,
    ).toBe("failed");
  });
});

test("a hold sees a lapse that comes and goes in the same instant", async () => {
  const simulation = new Simulation(...pods(true));
  simulation.putAt(4000, pod("a/pod-7", false));
  simulation.putAt(4000, pod("a/pod-7"));
  expect(ending(await simulation.wait(walking(), { holdMs: 10_000 }))).toBe("passed after 14s");
});

test("a pass does not rest on a check that is still deferred", async () => {
  const simulation = new Simulation(...pods(true), pod("a/x", false, "other"));
  const [{ evaluate }] = walking();
  const lessX = (snapshot) =>
    snapshot.state === "known"
      ? { ...snapshot, value: new Map([...snapshot.value].filter(([key]) => key !== "a/x")) }
      : snapshot;
  const others = { id: "others", evaluate: (view) => evaluate({ objects: (query) => lessX(view.objects(query)) }) };
  simulation.putAt(1000, pod("a/pod-7", false));
  simulation.putAt(1001, pod("a/x"));
  expect((await simulation.wait([others, ...named([pod("a/x")])], { deadline: 5000 })).outcome).toBe("timed-out");
});

test("a member of a large selection is judged in each of its states", async () => {
  const simulation = new Simulation(...pods(false));
  simulation.putAt(1000, { ...pod("a/pod-7"), status: { phase: "Failed" } });
  simulation.clock.at(1000, () => simulation.server.delete(pod("a/pod-7")));
  expect(ending(await simulation.wait(selected(["pods"])))).toBe("failed after 1s");
});

test("a backlog of events does not keep a signal waiting", async () => {
  const simulation = new Simulation(pod("a/x", false));
  const { clock, server } = simulation;
  const event = { type: "MODIFIED", object: server.objectsAt(1)[0] };
  const backlog = `${JSON.stringify(event)}\n`.repeat(1000);
  Object.assign(server, { chunkBytes: 1000, fault: ({ verb }) => verb === "watch" && { status: 200, body: backlog } });
  clock.at(1000, () => simulation.interruption.abort());
  expect(ending(await simulation.wait(walking(() => clock.spend(20))))).toBe("interrupted after 1s");
});
