import { describe, expect, test } from "bun:test";
import { absence, matching } from "../../src/goals/goal.ts";
import { KINDS } from "../../src/kube/kinds.ts";
import { compileCondition } from "../../src/lang/cel/condition.ts";
import { judgeObject, subjectOf } from "../../src/targets/target.ts";
import { conditions, job, object, rulingOn, viewOf } from "../rules/support.ts";

const unknown = { state: "unknown", problem: { reason: "denied", message: "forbidden", lasting: false } };

function verdict(goal, snapshot, namespace = "shop") {
  const view = viewOf([object("v1", "Namespace", "shop")]);
  return judgeObject(view, goal, KINDS.Job, subjectOf(KINDS.Job, namespace, "j"), snapshot);
}

describe("absence, and a condition that always holds", () => {
  const goals = [absence("deleted"), matching("cel", [compileCondition("true")])];
  test.each([
    ["an object", { state: "known", value: job("j") }, ["pending", "passed"]],
    ["none", { state: "known", value: undefined }, ["passed", "pending"]],
    ["a kind that was never served", { state: "not-served", removed: false, message: "" }, ["pending", "pending"]],
    ["a kind that was removed", { state: "not-served", removed: true, message: "" }, ["passed", "pending"]],
    ["a read that failed", unknown, ["error", "error"]],
  ])("of %s", (_, snapshot, states) => expect(goals.map((goal) => verdict(goal, snapshot).state)).toEqual(states));
});

test("absence in a namespace that is not there gets a warning", () => {
  const warnings = ["shop", "shpo"].map(
    (namespace) => verdict(absence("deleted"), { state: "known" }, namespace).warning,
  );
  expect(warnings).toEqual([undefined, "the namespace shpo does not exist; is it misspelt?"]);
});

test.each([
  ["Complete", "== 1", { state: "passed", message: "complete", finished: true }],
  [
    "Complete",
    "== 2",
    {
      state: "pending",
      message: "wanted object.status.succeeded == 2; saw object.status.succeeded = 1",
      finished: undefined,
    },
  ],
  ["Failed", "== 1", { state: "failed" }],
])("readiness and a condition: a %s Job, succeeded %s", (ending, comparison, wanted) => {
  const further = matching("cel", [compileCondition(`object.status.succeeded ${comparison}`)]);
  const ruling = rulingOn(job("j", { status: { succeeded: 1, ...conditions(ending) } }), { further });
  expect(ruling).toMatchObject({ rule: "builtin", ...wanted });
});

test.each([
  [false, "error"],
  [true, "passed"],
])("with forgivesRunaways %p, the object after a runaway is %s", (forgives, state) => {
  const answers = [{ state: "runaway", message: "too slow" }, { state: "true" }];
  const goal = matching("cel", [{ source: "", evaluate: () => answers.shift() }], forgives);
  const states = ["a", "b"].map((name) => verdict(goal, { state: "known", value: job(name) }).state);
  expect(states).toEqual(["error", state]);
});
