import { expect, test } from "bun:test";
import { readDefinitionFile } from "../../src/rules/formats/index.ts";
import { failingFor, object, viewOf, widget } from "./support.ts";

function judge(step, view) {
  const text = `{ kind: ReadinessRules, rules: [{ kinds: [Widget.example.com], steps: [${step}, { ready: "true" }] }] }`;
  return readDefinitionFile({ name: "rules.yaml", text }, {})[0].definitions[0].judge(widget(), view);
}

const IF_ABSENT = `{ degraded: "isAbsent('Service', 'web')" }`;
const other = object("v1", "Service", "other", { metadata: { namespace: "shop" } });

test("an object is absent only if its kind was read", () => {
  expect(judge(IF_ABSENT, viewOf([other])).state).toBe("pending");
  expect(judge(IF_ABSENT, viewOf([])).state).toBe("passed");
});

test("an object that could not be read is not absent", () => {
  expect(judge(IF_ABSENT, failingFor("Service", "denied", viewOf([other]))).state).toBe("passed");
});

test("a rule does not pass while discovery is failing", () => {
  const problem = { reason: "unavailable", message: "cannot discover the server's APIs" };
  const view = { ...viewOf([other]), kinds: () => ({ state: "unknown", problem }) };
  expect(judge(IF_ABSENT, view)).toMatchObject({ state: "error", problem });
});

test("a rule cannot quote a Secret", () => {
  const secret = object("v1", "Secret", "db", { metadata: { namespace: "shop" }, data: { password: "c2VjcmV0" } });
  const step = `{ each: "lookUp('Secret', 'db')", pending: "item.data.password != ''" }`;
  const { state, message } = judge(step, viewOf([secret]));
  expect(state).toBe("pending");
  expect(message).toContain("may not look up a Secret");
  expect(message).not.toContain("c2VjcmV0");
});
