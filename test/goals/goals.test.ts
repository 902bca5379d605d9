import { describe, expect, test } from "bun:test";
import { celGoal } from "../../src/goals/cel.ts";
import { DELETED_GOAL } from "../../src/goals/existence.ts";
import { createGoal } from "../../src/goals/index.ts";
import { KINDS } from "../../src/kube/kinds.ts";
import { NO_DEFINITIONS } from "../../src/rules/definition-source.ts";
import { judgeObject, subjectOf } from "../../src/targets/target.ts";
import { conditions, job, object, statusOf, viewOf } from "../rules/support.ts";

const unknown = { state: "unknown", problem: { reason: "denied", message: "forbidden", lasting: false } };

function verdict(goal, snapshot, namespace = "shop") {
  const view = viewOf([object("v1", "Namespace", "shop")]);
  return judgeObject(view, goal, subjectOf(KINDS.Job, namespace, "j"), snapshot, { kind: KINDS.Job });
}

describe("absence, and a condition that always holds", () => {
  const goals = [DELETED_GOAL, celGoal(["true"], {})];
  test.each([
    ["an object", { state: "known", value: job("j") }, ["pending", "passed"]],
    ["none", { state: "known", value: undefined }, ["passed", "pending"]],
    ["a kind that was never served", { state: "not-served", removed: false, message: "" }, ["pending", "pending"]],
    ["a kind that was removed", { state: "not-served", removed: true, message: "" }, ["passed", "pending"]],
    ["a read that failed", unknown, ["error", "error"]],
  ])("of %s", (_, snapshot, states) => expect(goals.map((goal) => verdict(goal, snapshot).state)).toEqual(states));
});

test("absence in a namespace that is not there gets a warning", () => {
  const warnings = ["shop", "shpo"].map((namespace) => verdict(DELETED_GOAL, { state: "known" }, namespace).warning);
  expect(warnings).toEqual([undefined, "the namespace shpo does not exist; is it misspelt?"]);
});

test.each([
  ["Complete", "== 1", { state: "passed", message: "complete", reason: "Finished" }],
  [
    "Complete",
    "== 2",
    {
      state: "pending",
      message: "wanted object.status.succeeded == 2; saw object.status.succeeded = 1",
      reason: undefined,
    },
  ],
  ["Failed", "== 1", { state: "failed" }],
])("readiness and a condition: a %s Job, succeeded %s", async (ending, comparison, wanted) => {
  const specs = [{ type: "ready" }, { type: "cel", values: [`object.status.succeeded ${comparison}`] }];
  const goal = await createGoal(specs, { definitions: NO_DEFINITIONS });
  const status = statusOf(job("j", { status: { succeeded: 1, ...conditions(ending) } }), { goal });
  expect(status).toMatchObject({ rule: "builtin", ...wanted });
});

test("a condition that goes over a limit on one object is still tried on the next", () => {
  const doubling = `cel.bind(s, "x", ${"cel.bind(s, s + s, ".repeat(28)}size(s) > 0${")".repeat(29)}`;
  const goal = celGoal([`object.metadata.name == "b" || ${doubling}`], {});
  const states = ["a", "b"].map((name) => verdict(goal, { state: "known", value: job(name) }).state);
  expect(states).toEqual(["error", "passed"]);
});
