/** A ReplicaSet's own status is enough for a pass, so its Pods stand here for any further read that a rule makes. */
import { expect, test } from "bun:test";
import { summarize } from "../../src/output/summary.ts";
import { HEALTHY } from "../../src/rules/policies.ts";
import { ending, judgedBy, named, Simulation } from "./support/simulation.ts";

const READY_SET = {
  apiVersion: "apps/v1",
  kind: "ReplicaSet",
  metadata: { namespace: "a", name: "web", generation: 1 },
  spec: { replicas: 1, selector: { matchLabels: { app: "web" } } },
  status: { observedGeneration: 1, replicas: 1, readyReplicas: 1, availableReplicas: 1 },
};

function waitWhilePodsAnswer(status, until) {
  const simulation = new Simulation(READY_SET);
  simulation.server.fault = ({ plural }) => plural === "pods" && simulation.during(0, until) && { status };
  return simulation.wait(named([READY_SET], judgedBy(HEALTHY)), { deadline: 20_000 });
}

test("a pass does not rest on a read that will be retried", async () => {
  expect(ending(await waitWhilePodsAnswer(500, Infinity))).toStartWith("error");
  const report = await waitWhilePodsAnswer(500, 3000);
  expect(report).toMatchObject({ outcome: "passed", unchecked: [] });
  expect(report.elapsedMs).toBeGreaterThan(3000);
});

test("a denied read holds nothing up, and the last line names it", async () => {
  const report = await waitWhilePodsAnswer(403, Infinity);
  expect(ending(report)).toBe("passed after 0s");
  expect(summarize({ ...report, goal: "ready" })).toEndWith(
    "1 of 1 ready. Not checked, as the role may not read them: pods.",
  );
});
