import { expect, test } from "bun:test";
import { parseObjects, toKubeObject } from "../../src/input/objects.ts";
import { refusal } from "./support.ts";

const POD = { apiVersion: "v1", kind: "Pod" };
const pod = (name: string) => `{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "${name}"}}`;
const found = (text: string) =>
  parseObjects({ name: "f", text }).map(
    ({ object, location }) => `${object.kind}/${object.metadata.name}@${location.line}`,
  );

test("a list's item gets its type, and keeps its parts uncopied", () => {
  const item = { metadata: { name: "a", labels: { app: "web" } }, spec: {} };
  const object = toKubeObject(item, POD);
  expect(object).toEqual({ ...POD, ...item });
  expect(object?.metadata).toBe(item.metadata);
  expect(object?.spec).toBe(item.spec);
  expect(toKubeObject({ ...item, kind: "Node" }, POD)?.kind).toBe("Node");
});

test.each([[null], [[]], [POD], [{ ...POD, metadata: { name: "" } }], [{ ...POD, kind: 1, metadata: { name: "a" } }]])(
  "%j is no object",
  (value) => expect(toKubeObject(value)).toBeUndefined(),
);

test("numbers read as text, and metadata of another type as absent", () => {
  const owner = { ...POD, name: "o" };
  const metadata = {
    name: 1,
    namespace: 2,
    labels: { a: 3, b: true, c: null },
    annotations: [],
    generation: "1",
    deletionTimestamp: null,
    ownerReferences: [owner, null],
  };
  expect(toKubeObject({ ...POD, metadata })?.metadata).toStrictEqual({
    name: "1",
    namespace: "2",
    labels: { a: "3", b: "true", c: "" },
    ownerReferences: [owner],
  });
});

test("opens Lists, typed and nested, with the line of each item", () => {
  const text = `${pod("a")}
---
kind: List
items:
  - ${pod("b")}
  - apiVersion: apps/v1
    kind: DeploymentList
    items:
      - metadata: {name: c}
---
{kind: List, items: null}
`;
  expect(found(text)).toEqual(["Pod/a@1", "Pod/b@5", "Deployment/c@6"]);
  expect(found(`{"items": [\n${pod("a")},\n\n${pod("b")}\n], "kind": "List", "x": [{}]}`)).toEqual([
    "Pod/a@2",
    "Pod/b@4",
  ]);
});

test("a named object whose kind ends in List is an object", () => {
  expect(found("{apiVersion: a.io/v1, kind: AllowList, metadata: {name: a}, items: [x]}")).toEqual(["AllowList/a@1"]);
});

test.each([
  [`${pod("a")}\n---\nError: no chart`, "f:3: the object has no apiVersion or kind"],
  ["kind: List\nitems:\n  - kind: Pod", "f:3: the object has no apiVersion ["],
  ["apiVersion: v1\nkind: Pod\nmetadata: {name: a, namespace: [b]}", "f:1: metadata.namespace is not text"],
  [`// exported\n${pod("a")}\n${pod("b")}`.replaceAll(": ", ":"), "f:1: a // comment is not valid"],
  ["hello", "f:1: a lone value is not a Kubernetes object"],
  [`[${pod("a")}]`, "f:1: a list is not a Kubernetes object"],
  ["apiVersion: v1\nkind: Pod", "f:1: the object has no metadata.name"],
  ["apiVersion: v1\nkind: Pod\nmetadata: {generateName: a-}", "kubectl create -f"],
  ["apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization", "with -k"],
  ["apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nmetadata: {name: a}", "with -k"],
])("refuses %j", async (text, message) => {
  expect(await refusal(() => found(text))).toContain(message);
});

test("knows a bare kustomization by its file's name", async () => {
  expect(await refusal(() => parseObjects({ name: "a/kustomization.yaml", text: "resources: []" }))).toContain(
    "with -k",
  );
});

test("refuses more than 100,000 objects", async () => {
  const text = `kind: List\nitems: [&a ${pod("a")}${", *a".repeat(100_000)}]`;
  expect(await refusal(() => found(text))).toContain("limit of 100000 objects");
});

const yamlPod = (name: string) => `apiVersion: v1\nkind: Pod\nmetadata:\n  name: ${name}\n`;
function warnings(text: string) {
  const said = [];
  parseObjects({ name: "f", text, warn: (message) => said.push(message) });
  return said;
}

test.each([
  [yamlPod("a") + yamlPod("b"), "f:6: kind is written twice, and only the last one counts. If these are two objects"],
  [`${yamlPod("a")}  name: b`, "f:5: metadata.name is written twice, and only the last one counts"],
  [`kind: List\nitems: [${pod("a")}]\nitems: [${pod("b")}, ${pod("c")}]`, "f:3: items is"],
  [`${yamlPod("a")}---\nkind: List\nitems: [${pod("b")}]\nitems: []`, "f:8: items is"],
  ["kind: PodList\napiVersion: v1\nitems:\n- metadata: {name: a}\n  metadata: {name: b}", "f:5: metadata is"],
  [pod("a").replace("}}", '},\n"metadata": {"name": "b"}}'), "f:2: metadata is"],
  [pod("a").replace("}}", ',\n"name": "b"}}'), "f:2: metadata.name is"],
  [`{"kind": "List", "items": [${pod("a")}],\n"items": [${pod("b")}]}`, "f:2: items is"],
  [`{"kind": "List", "items": [\n${pod("a").replace("}}", ', "name": "b"}}')}]}`, "f:2: metadata.name is"],
])("warns that a repeated key hides an object in %j", (text, warning) => {
  expect(warnings(text)).toEqual([expect.stringContaining(warning)]);
});

test.each([
  `${yamlPod("a")}  labels: {name: a, name: b}\nspec: {kind: a, kind: b, metadata: {name: a, name: b}}`,
  `<<: ${pod("a")}\nmetadata: {<<: {name: a}, name: b}`,
  pod("a").replace("}}", '}, "spec": {"kind": 1, "kind": 2, "metadata": {"name": 1, "name": 2}}}'),
])("does not warn of %j, which hides no object", (text) => expect(warnings(text)).toEqual([]));
