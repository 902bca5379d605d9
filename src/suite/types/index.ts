import { EXIST_NON_EXIST } from "./exist-non-exist.ts";
import { HTTP_TEST } from "./http.ts";
import { READY_TEST } from "./ready.ts";
import type { TestType } from "./target.ts";
import { WAIT_UNTIL } from "./wait-until.ts";

/** By the value of a test's `type`. */
export const TEST_TYPES: Readonly<Record<string, TestType>> = {
  WaitUntil: WAIT_UNTIL,
  ExistNonExist: EXIST_NON_EXIST,
  Ready: READY_TEST,
  HTTP: HTTP_TEST,
};
