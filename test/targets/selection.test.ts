/** What a real API server cannot be made to show: an object that is days old, and metrics that stop answering. */
import { expect, test } from "bun:test";
import { HEALTHY } from "../../src/rules/policies.ts";
import { targetCheck } from "../../src/targets/index.ts";
import { judgedBy, pod, Simulation, selected } from "../engine/support/simulation.ts";

const [LONG_AGO, JUST_NOW] = ["2029-12-01T00:00:00Z", "2029-12-31T23:58:00Z"];

test.each([
  [LONG_AGO, "passed", "skipped", [expect.stringContaining("Pod broken was deleted before it passed")]],
  [JUST_NOW, "failed", "failed", []],
])("an old member whose spec was written at %s is deleted unready: %s", async (time, outcome, state, warnings) => {
  const broken = pod("a/broken", false);
  Object.assign(broken.metadata, {
    creationTimestamp: LONG_AGO,
    managedFields: [{ time, fieldsV1: { "f:spec": {} } }],
  });
  const simulation = new Simulation(broken, pod("a/fine"));
  // A rollback can come long after the change.
  simulation.clock.at(600_000, () => simulation.server.delete(broken));
  const report = await simulation.wait(selected(["pods"]), { deadline: 900_000 });
  expect([report.outcome, report.results[0].state, report.warnings]).toEqual([outcome, state, warnings]);
});

test("--all-kinds does not list metrics, which discovery goes on naming after their server has failed", async () => {
  const simulation = new Simulation(pod("a/fine"));
  simulation.server.customTypes = [{ apiVersion: "metrics.k8s.io/v1beta1", kind: "PodMetric" }];
  simulation.server.fault = ({ plural }) => plural === "podmetrics" && { status: 503 };
  const check = targetCheck("all", { form: "selection", types: [], namespace: "a", allKinds: true }, judgedBy(HEALTHY));
  expect((await simulation.wait([check])).outcome).toBe("passed");
});

test.each([
  ["a later deploy's", JUST_NOW, undefined, "skipped"],
  ["one that was made while it ran", "2029-12-01T00:10:00Z", undefined, "failed"],
  ["a workload's", JUST_NOW, [{ apiVersion: "example.com/v1", kind: "Set", name: "web" }], "failed"],
])("with no type, an old failed Pod that has no owner is followed by %s", async (_, time, ownerReferences, state) => {
  const [old, later] = [{ ...pod("a/old"), status: { phase: "Failed" } }, pod("a/later")];
  const managedFields = [{ time: "2029-12-01T00:15:00Z", fieldsV1: { "f:status": {} } }];
  Object.assign(old.metadata, { creationTimestamp: LONG_AGO, managedFields });
  Object.assign(later.metadata, { creationTimestamp: time, ownerReferences });
  const everything = { form: "selection", types: [], namespace: "a", leavesToOwners: true };
  const report = await new Simulation(old, later).wait([targetCheck("all", everything, judgedBy(HEALTHY))]);
  expect(report.results.find(({ name }) => name === "old").state).toBe(state);
});
