import type { GoalSpec } from "../../goals/index.ts";
import type { Field } from "../../input/field.ts";
import type { Test } from "../suite.ts";
import { EXIST_NON_EXIST } from "./exist-non-exist.ts";
import { READY_TEST } from "./ready.ts";
import { WAIT_UNTIL } from "./wait-until.ts";

export interface TestType {
  /** The key under which a test of this type has its arguments. */
  readonly key: string;
  /** Records its mistakes on the fields. The goals are returned even without a target, so that they are checked too. */
  read(block: Field): { readonly target?: Test["target"]; readonly goals: readonly GoalSpec[] };
}

/** By the value of a test's `type`. */
export const TEST_TYPES: Readonly<Record<string, TestType>> = {
  WaitUntil: WAIT_UNTIL,
  ExistNonExist: EXIST_NON_EXIST,
  Ready: READY_TEST,
};
