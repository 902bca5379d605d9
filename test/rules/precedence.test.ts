import { describe, expect, test } from "bun:test";
import {
  conditions,
  configMap,
  definitions,
  failingFor,
  job,
  object,
  ownedBy,
  statusOf,
  viewOf,
  widget,
} from "./support.ts";

const ofAirway = ownedBy(object("yoke.cd/v1alpha1", "Airway", "widgets.example.com"));
const exact = definitions("conditions", { "Widget.example.com": "Exact" }, { name: "exact" });
const wildcard = definitions("conditions", { "_.example.com": "Wild" }, { name: "a-wildcard" });
const unready = conditions("Ready=False", "Exact=False", "Wild=False");

describe("the five steps", () => {
  test.each([
    [
      "builtin",
      job("j", { ...ofAirway, status: conditions("Complete") }),
      [definitions("conditions", { "Job.batch": "No", "_.batch": "No" })],
      "complete",
    ],
    ["airway", widget(unready, ofAirway), [exact, wildcard], "Ready is False"],
    ["definition", widget(unready), [exact, wildcard], "Exact is False"],
    ["wildcard", widget(unready), [wildcard], "Wild is False"],
    ["assumed", widget(unready), [], "exists; its kind has no readiness rule"],
  ])("%s", (rule, target, beside, message) => expect(statusOf(target, { beside })).toMatchObject({ rule, message }));
});

test.each([
  ["yoke.cd/v1", "Airway", "airway"],
  ["example.com/v1alpha1", "Airway", "assumed"],
  ["yoke.cd/v1alpha1", "Flight", "assumed"],
])("what %s %s owns is judged as %s", (apiVersion, kind, rule) => {
  const instance = widget(conditions("Ready@2"), ownedBy(object(apiVersion, kind, "owner")));
  expect(statusOf(instance)).toMatchObject({ state: "passed", rule });
});

test.each([
  "_.com",
  "_.sub.example.com",
  "_",
  "Widget._",
  "_._",
  "Widget",
  "widget.example.com",
  "Widget.v1.example.com",
])("the key %s does not match Widget.example.com", (key) =>
  expect(statusOf(widget(), { beside: [definitions("conditions", { [key]: "Ready" })] }).rule).toBe("assumed"),
);

test.each([
  ["ConfigMap", "definition"],
  ["_", "wildcard"],
])("the key %s matches in the core group", (key, rule) => {
  expect(statusOf(configMap("c"), { beside: [definitions("conditions", { [key]: "Ready" })] }).rule).toBe(rule);
});

test("what is assumed ready but says otherwise gets a warning", () => {
  const denial = { type: "Ready", status: "False", message: "no issuer" };
  expect(statusOf(widget(conditions(denial)))).toMatchObject({
    state: "passed",
    warning:
      "Widget shop/w is assumed ready, but says Ready=False (no issuer); give its kind a readiness definition, or use --strict",
  });
  expect(statusOf(widget(conditions("Ready"))).warning).toBeUndefined();
  expect(statusOf(widget(conditions("Ready=False@1"))).warning).toContain("its status disagrees (Ready is stale");
});

test("an object that is being deleted is pending under every rule", () => {
  const deleted = { metadata: { deletionTimestamp: "2025-01-01T00:00:00Z" } };
  const ready = conditions("Ready", "Exact", "Wild");
  expect(statusOf(widget(ready, deleted, ofAirway)).state).toBe("pending");
  for (const beside of [[exact], [wildcard], []])
    expect(statusOf(widget(ready, deleted), { beside }).state).toBe("pending");
});

test("nothing is assumed while the definitions cannot be read", () => {
  const view = failingFor("ConfigMap", "denied", viewOf([widget()]));
  expect(statusOf(widget(), { view })).toMatchObject({
    state: "error",
    message: expect.stringContaining("--readiness-namespace"),
  });
});
