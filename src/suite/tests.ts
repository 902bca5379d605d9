import type { GoalSpec } from "../goals/index.ts";
import type { Field } from "../input/field.ts";
import type { Test } from "./suite.ts";
import { EXIST_NON_EXIST } from "./types/exist-non-exist.ts";
import { HTTP_TEST } from "./types/http.ts";
import { READY_TEST } from "./types/ready.ts";
import type { TestType } from "./types/target.ts";
import { WAIT_UNTIL } from "./types/wait-until.ts";

/** By the value of a test's `type`. */
export const TEST_TYPES: Readonly<Record<string, TestType>> = {
  WaitUntil: WAIT_UNTIL,
  ExistNonExist: EXIST_NON_EXIST,
  Ready: READY_TEST,
  HTTP: HTTP_TEST,
};

const TYPES = Object.entries(TEST_TYPES);
const TYPE_HINT = `Write \`type:\` and one of ${Object.keys(TEST_TYPES).join(", ")}.`;
const RETRY_KEYS = [
  "minConsecutiveSuccessCount",
  "minConsecutiveFailureCount",
  "timeoutSeconds",
  "intervalSeconds",
] as const;
const TEST_KEYS = ["type", ...TYPES.map(([, { key }]) => key), ...RETRY_KEYS, "name"];

/** The valid tests of a list. The goals of all of them, valid or not, are added to `goals` to be checked. */
export function readTests(list: Field, manifest: string | undefined, goals: (readonly GoalSpec[])[]): Test[] {
  return list.list().flatMap((entry) => readTest(entry, manifest, goals) ?? []);
}

function readTest(entry: Field, manifest: string | undefined, allGoals: (readonly GoalSpec[])[]): Test | undefined {
  if (entry.absent) return entry.refuse("a test is empty", TYPE_HINT);
  const fields = entry.mapping(TEST_KEYS, "unknown");
  if (fields === undefined) return undefined;
  const count = (key: (typeof RETRY_KEYS)[number]): number => fields[key]?.count() ?? 0;
  const retries = {
    successStreak: count("minConsecutiveSuccessCount") || 1,
    failureStreak: count("minConsecutiveFailureCount"),
    timeoutMs: (count("timeoutSeconds") || Infinity) * 1000,
    intervalMs: count("intervalSeconds") * 1000,
  };
  if (Math.max(retries.successStreak, retries.failureStreak) > 1 && fields.intervalSeconds?.absent) {
    entry.warn(
      "the test counts attempts in a row with no intervalSeconds, so they may all fall within a moment. Add one.",
    );
  }

  const title = fields.name?.text() || undefined;
  const type = fields.type?.required(TYPE_HINT)?.choice(Object.keys(TEST_TYPES));
  const blocks = TYPES.flatMap(([name, { key, read }]) => (fields[key] ? { name, field: fields[key], read } : []));
  const own = blocks.find(({ name }) => name === type)?.field;
  const stray = blocks.find(({ name, field }) => name !== type && !field.absent)?.field;
  if (own && stray)
    stray.refuse(`${stray.name} does not go with type ${type}`, `Keep only ${own.name}, or change the type.`);
  else own?.required(`A test of type ${type} has its arguments under \`${own.name}:\`.`);

  // Every block is read whatever the type, so that all the mistakes are reported in one run.
  let test: Test | undefined;
  for (const { name, field, read } of blocks) {
    const { target, goals } = read(field);
    allGoals.push(goals);
    if (name === type && target && goals.length > 0)
      test = { type, title, manifest, location: entry.location, target, goals, ...retries };
  }
  return test;
}
