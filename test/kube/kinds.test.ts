import { expect, test } from "bun:test";
import { groupKindOf } from "../../src/kube/kinds.ts";
import { isSecret } from "../../src/kube/secrets.ts";
import { builtInKind } from "../../src/rules/kinds/index.ts";

test("a manifest's own field named group does not change its kind", () => {
  const stray = { metadata: { name: "a" }, group: "team-a" };
  expect(isSecret({ ...stray, apiVersion: "v1", kind: "Secret" })).toBe(true);
  expect(groupKindOf({ ...stray, apiVersion: "apps/v1", kind: "Deployment" })).toBe("Deployment.apps");
});

test("a custom kind with the name of a built-in one is not that one", () => {
  expect(builtInKind({ apiVersion: "v1", kind: "Service" })).toBeDefined();
  expect(builtInKind({ apiVersion: "serving.knative.dev/v1", kind: "Service" })).toBeUndefined();
});
