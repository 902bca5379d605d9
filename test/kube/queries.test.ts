import { expect, test } from "bun:test";
import { KINDS } from "../../src/kube/kinds.ts";
import { isObjectName, whyNotAName } from "../../src/kube/names.ts";
import { allOf, byName, nameIn, selectorOf } from "../../src/kube/queries.ts";

test("a name cannot add a term to its field selector", () => {
  expect(byName(KINDS.Role, "shop", "a,b=c\\").lookup.alone).toEqual({ fieldSelector: "metadata.name=a\\,b\\=c\\\\" });
});

test("only one name in one place can be had by a get", () => {
  const queries = [
    byName(KINDS.Pod, "shop", "a"),
    byName(KINDS.Node, "shop", "b"),
    byName(KINDS.Pod, undefined, "c"),
    allOf(KINDS.Pod, "shop"),
  ];
  expect(queries.map(nameIn)).toEqual(["a", "b", undefined, undefined]);
});

test("a workload's selector becomes a query string", () => {
  const matchExpressions = [
    { key: "a", operator: "In", values: ["1", "2"] },
    { key: "b", operator: "NotIn", values: ["3"] },
    { key: "c", operator: "Exists" },
    { key: "d", operator: "DoesNotExist" },
  ];
  const selector = { matchLabels: { app: "web" }, matchExpressions };
  expect(selectorOf({ spec: { selector } })).toBe("app=web,a in (1,2),b notin (3),c,!d");
});

test("names that would change a URL's path are refused", () => {
  expect(["", ".", "..", "a/b", "%2e", "system:node", "a.b"].filter(isObjectName)).toEqual(["system:node", "a.b"]);
  expect(["", "..", "Shop", "a-", "a".repeat(64), "shop-1"].filter((name) => !whyNotAName("namespace", name))).toEqual([
    "shop-1",
  ]);
});
