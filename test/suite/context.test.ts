import { expect, test } from "bun:test";
import { refusal } from "../input/support.ts";
import { errors, load } from "./support.ts";

const TEXT = `spec:
  context_matches: ["kind-.*", ".*-dev"]
  context_match_mode: and
  environments:
    prod: {context_matches: [prod, "eu|us"], context_match_mode: or}
    staging: {context_matches: ["(?i)STAGING.*", ".*-1"]}
    anywhere:
`;

async function check(environment: string | undefined, context: string | undefined): Promise<void> {
  await (await load(TEXT, { environment })).checkContext(context);
}

test.each([
  [undefined, "kind-dev"],
  ["prod", "prod"],
  ["prod", "us"],
  ["staging", "staging-1"],
  ["anywhere", "anything"],
  ["anywhere", undefined],
])("-e %p allows context %p", async (environment, context) => {
  expect(await check(environment, context)).toBeUndefined();
});

test.each([
  [undefined, "kind-a", 't.yaml:2: context "kind-a" does not match context_matches ".*-dev" ['],
  [undefined, undefined, "t.yaml:2: no context is in use"],
  ["prod", "kind-dev", 't.yaml:5: context "kind-dev" does not match context_matches "prod", "eu|us" [Choose another'],
  ["prod", "preprod", '"prod" matches only a part of the name'],
  ["prod", "europe", '"eu|us" matches only a part of the name'],
  ["staging", "staging-2", 'does not match context_matches ".*-1"'],
])("-e %p refuses context %p", async (environment, context, message) => {
  expect(await refusal(() => check(environment, context))).toContain(message);
});

test("the mode is `or` by default", async () => {
  expect(await (await load("spec: {context_matches: [a, b]}")).checkContext("b")).toBeUndefined();
});

test("-e must be declared, in its letter case", async () => {
  expect(await refusal(() => check("Prod", "prod"))).toBe(
    't.yaml:4: -e "Prod" is not under spec.environments [Did you mean prod?]',
  );
  expect(await refusal(() => load("tests: []", { environment: "prod" }))).toContain("leave out -e");
});

test("refuses a pattern that is not RE2, and an unknown mode", async () => {
  expect(await errors('spec:\n  context_matches:\n    - "*-dev"\n    - (a)\\1\n  context_match_mode: AND')).toEqual([
    expect.stringContaining("t.yaml:3: error parsing regexp"),
    expect.stringContaining("t.yaml:4: error parsing regexp"),
    't.yaml:5: context_match_mode cannot be "AND"',
  ]);
});
