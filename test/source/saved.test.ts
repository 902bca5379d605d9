import { describe, expect, test } from "bun:test";
import { KINDS } from "../../src/kube/kinds.ts";
import { allOf, byName } from "../../src/kube/queries.ts";
import { customType, object, pod, viewOf } from "../rules/support.ts";

describe("kinds", () => {
  const names = { plural: "mice", shortNames: ["ms"], categories: ["pets"] };
  const { crd } = customType("Mouse", { group: "example.com", scope: "Cluster", statusSubresource: false });
  const view = viewOf([
    object("example.com/v2", "Mouse", "m"),
    { ...crd, spec: { ...crd.spec, names: { kind: "Mouse", ...names } } },
    object("example.com/v1", "Policy", "p", { metadata: { namespace: "a" } }),
    object("example.com/v1", "Class", "c"),
  ]);

  test.each([
    ["deploy", { kind: "Deployment" }],
    ["mice", { apiVersion: "example.com/v2", namespaced: false, hasStatusSubresource: false }],
    ["ms", { kind: "Mouse" }],
    ["pets", { kind: "Mouse" }],
    ["policies", { kind: "Policy", namespaced: true }],
    ["classes.example.com", { kind: "Class", namespaced: false }],
    [{ apiVersion: "example.com/v9", kind: "Policy" }, { apiVersion: "example.com/v1" }],
  ])("%j", (type, kind) => expect(view.kinds(type).value).toMatchObject([kind]));

  test("all is kubectl's category", () => {
    expect(view.kinds("all").value.map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(["Pod", "Deployment", "Job"]),
    );
  });

  test("a type that it has never heard of is not served", () => {
    expect(view.kinds("zebras")).toEqual({
      state: "not-served",
      removed: false,
      message: "saved.yaml has no type zebras",
    });
  });
});

describe("objects", () => {
  const view = viewOf([
    pod("a", { status: { phase: "Pending" } }),
    pod("b", { metadata: { namespace: "other" }, status: { phase: "Pending" } }),
    pod("a", { status: { phase: "Running" } }),
    object("v1", "Node", "n", { metadata: { namespace: "stray" } }),
  ]);

  test.each([
    ["a namespace", allOf(KINDS.Pod, "shop"), ["shop/a"]],
    ["every namespace", allOf(KINDS.Pod, undefined), ["shop/a", "other/b"]],
    ["a name", byName(KINDS.Pod, "other", "b"), ["other/b"]],
    ["a name elsewhere", byName(KINDS.Pod, "shop", "b"), []],
    ["a label", { kind: KINDS.Pod, labelSelector: "app!=a" }, ["other/b"]],
    [
      "a field that only the later of two copies has",
      { kind: KINDS.Pod, fieldSelector: "status.phase=Running" },
      ["shop/a"],
    ],
    ["a field that only the earlier has", { kind: KINDS.Pod, fieldSelector: "status.phase=Pending" }, ["other/b"]],
    ["a cluster-scoped kind", byName(KINDS.Node, "shop", "n"), ["/n"]],
  ])("by %s", (_, query, keys) => expect([...view.objects(query).value.keys()]).toEqual(keys));

  test("finding none of a kind, or nothing in a namespace, comes with a caveat", () => {
    expect(view.objects(allOf(KINDS.Job, "shop")).caveat).toBe("saved.yaml holds no Job at all");
    expect(view.objects(allOf(KINDS.Pod, "nowhere")).caveat).toBe("saved.yaml holds nothing in the namespace nowhere");
    expect(view.objects(byName(KINDS.Pod, "shop", "absent")).caveat).toBeUndefined();
  });

  test("a field that no object has is refused", () => {
    expect(view.objects({ kind: KINDS.Pod, fieldSelector: "status.phse!=Failed" }).problem.reason).toBe("invalid");
  });
});
