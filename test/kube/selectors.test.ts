import { describe, expect, test } from "bun:test";
import fc from "fast-check";
import { parseFieldSelector } from "../../src/kube/field-selector.ts";
import { parseLabelSelector } from "../../src/kube/label-selector.ts";
import { refusal, resultOrClearError } from "../input/support.ts";

describe("labels", () => {
  const LABELS = { app: "web", empty: "", in: "in", count: "7", "example.com/tier": "db" };

  test.each([
    ...["", " ", "app", "!tier", "! tier", "app=web", "app == web", "app!=db", "tier!=db", "empty=", "empty= ,app"],
    ...["app in (db, web)", "app in(web,)", "empty in ()", "tier notin (a)", "in in (in)", "count>6,count<08"],
    ...["example.com/tier=db", "!constructor"],
  ])("%j matches", (text) => expect(parseLabelSelector(text, "-l")(LABELS)).toBe(true));

  test.each(["tier", "!app", "app=Web", "tier=", "app=web,tier", "app notin (web)", "tier in ()", "count>7", "app<1"])(
    "%j does not match",
    (text) => expect(parseLabelSelector(text, "-l")(LABELS)).toBe(false),
  );

  test.each([
    ...[",", "app,", ",app", "app web", "=web", "app=a=b", "app===a", "!app=web", "app in web", "app in (a b)"],
    ...["app in (a", "app in (a,,)", "app>", "app>x", "app>-1", "app=-a", "app=é", "-app", "A/b", "a/b/c", "/a"],
    `app=${"a".repeat(64)}`,
  ])("%j is refused", async (text) => expect(await refusal(() => parseLabelSelector(text, "-l"))).toStartWith("-l: "));
});

describe("fields", () => {
  const POD = { apiVersion: "v1", kind: "Pod", metadata: { name: "a,b=c\\" }, status: { phase: "Running" } };

  test.each([
    ["", true],
    ["status.phase=Running,", true],
    ["status.phase==Running,status.phase!=Failed", true],
    ["status.phase=Running,metadata.name=x", false],
    ["metadata.name=a\\,b\\=c\\\\", true],
    ["spec.nodeName=", true],
    ["spec.nodeName!=", false],
    ["spec.hostNetwork=false", true],
  ])("%j gives %p", (text, matches) => expect(parseFieldSelector(text, "--field-selector")(POD)).toBe(matches));

  test("a Job's status.successful is its status.succeeded", () => {
    const job = { apiVersion: "batch/v1", kind: "Job", metadata: { name: "a" }, status: { succeeded: 1 } };
    expect(parseFieldSelector("status.successful=1", "--field-selector")(job)).toBe(true);
  });

  test.each(["status.phase", "a in (b)", "a=b=c", "a=b\\", "a=\\b", "a = b", "=b"])("%j is refused", async (text) => {
    expect(await refusal(() => parseFieldSelector(text, "--field-selector"))).toStartWith("--field-selector: ");
  });
});

test("any text gives a selector or a clear error", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."a1 ,=!<>()\\/.é", " in ", "notin") });
  const object = { apiVersion: "v1", kind: "Pod", metadata: { name: "a" }, a: Object.create(null) };
  const parses = async (text: string) =>
    (await resultOrClearError(() => parseLabelSelector(text, "-l")({ a: "1" }))) &&
    resultOrClearError(() => parseFieldSelector(text, "--field-selector")(object));
  await fc.assert(fc.asyncProperty(text, parses), { seed: 1, numRuns: 3000 });
});
