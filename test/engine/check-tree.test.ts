import { expect, test } from "bun:test";
import { named, pod, READY, Simulation, selected } from "./support/simulation.ts";

const COUNT = 300;
const pods = (ready) => Array.from({ length: COUNT }, (_, index) => pod(`a/pod-${index}`, ready));

function counting(judged) {
  const judge = (view, target) => {
    judged.push(target.object.metadata.name);
    return READY.goal.judge(view, target);
  };
  return { ...READY, goal: { ...READY.goal, judge } };
}

test.each([
  ["names", (options) => named(pods(), options)],
  ["a selection", (options) => selected(["pods"], options)],
])("an event judges only its own object, and a list that changes nothing none: %s", async (_, checksOf) => {
  const simulation = new Simulation(...pods(false));
  for (const [index, object] of pods(true).entries()) simulation.putAt(1000 + index, object);
  simulation.putAt(500, pod("a/stranger", false, "other"));
  simulation.clock.at(600, () => simulation.server.cutWatches());
  const judged = [];
  expect((await simulation.wait(checksOf(counting(judged)))).outcome).toBe("passed");
  const names = pods().map(({ metadata }) => metadata.name);
  expect(judged).toEqual([...names, ...names]);
  expect(simulation.secondsOf("list")).toHaveLength(2);
});

test("slow judging does not keep a signal waiting", async () => {
  const simulation = new Simulation(...pods(true));
  const slow = { push: () => simulation.clock.spend(100) };
  simulation.clock.at(1000, () => simulation.interruption.abort());
  const { outcome, elapsedMs } = await simulation.wait(named(pods(), counting(slow)));
  expect(outcome).toBe("interrupted");
  expect(elapsedMs).toBeLessThan(2000);
});
