import { absence, existence, type Goal, matching, onOneLine } from "../../goals/goal.ts";
import type { Condition } from "../../lang/cel/condition.ts";
import type { Check } from "../../model/index.ts";
import { targetCheck } from "../../targets/target.ts";
import type { Test } from "../suite.ts";

function goalOf(test: Test<Condition>): Goal {
  if (test.type === "WaitUntil") return matching(test.type, [test.condition]);
  return test.shouldExist ? existence(test.type) : absence(test.type);
}

/** `namespace` is `-n`, which alone may stand in for a test's own. */
export function testCheck(id: string, test: Test<Condition>, namespace: string | undefined): Check {
  const { resource, name, location } = test;
  const target = { type: resource, namespace: test.namespace ?? namespace, name, location };
  return targetCheck(id, target, { goal: goalOf(test), exclusions: [] });
}

export function describeTest(test: Test<Condition>): string {
  if (test.type === "WaitUntil") return onOneLine(test.condition);
  return test.shouldExist ? "should exist" : "should not exist";
}
