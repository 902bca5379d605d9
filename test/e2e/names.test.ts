import { expect, test } from "bun:test";
import { whyNotAName } from "../../src/kube/names.ts";
import { configMap, deployment, freshNamespace, object, pod, service, tazuna, tempFile } from "./support/index.ts";
import { absent, exists } from "./support/suites.ts";

const NAMES = ["web", "web.v2", "Web", "web_1", "web-*", "$PREVIEW", "system:web", "web-", "a..b", "a".repeat(64)];
const RBAC = "rbac.authorization.k8s.io/v1";

test.concurrent.each([
  pod("x"),
  deployment("x"),
  service("x"),
  configMap("x"),
  object("v1", "Secret", "x"),
  object("v1", "ServiceAccount", "x"),
  object("v1", "Namespace", "x"),
  object("policy/v1", "PodDisruptionBudget", "x"),
  object(RBAC, "Role", "x"),
  object(RBAC, "ClusterRole", "x"),
])("we refuse the names of a $kind that the API server refuses", async (sample) => {
  const ns = await freshNamespace();
  const path = `${await ns.collection(sample)}?dryRun=All`;
  const isAccepted = (name) =>
    ns.request("POST", path, { ...sample, metadata: { name } }).then(
      () => true,
      (error) => (/metadata\.name/.test(error.message) ? false : Promise.reject(error)),
    );
  const accepted = await Promise.all(NAMES.map(isAccepted));
  expect(NAMES.filter((name) => !whyNotAName(sample, name))).toEqual(NAMES.filter((_, index) => accepted[index]));
});

const saved = tempFile("saved.yaml", configMap("c", { metadata: { namespace: "shop" } }));
const offline = (args, tests) => tazuna([...args, "--offline", saved, "-o", "json"], { stdin: { tests } });

test.concurrent.each([
  ["pod/web-*", "Select by label"],
  ["pods Web", "lower-case"],
  ["widgets.example.com/$NAME", "variable"],
])("wait %s --for-delete is exit 2", async (target, hint) => {
  const { code, stderr } = await offline(["wait", ...target.split(" "), "--for-delete"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(hint)]);
});

test.concurrent.each([configMap("$PREVIEW"), configMap("c", { metadata: { namespace: "$PREVIEW" } })])(
  "a test of an impossible name is exit 2",
  async (target) => {
    const { code, stderr } = await offline(["test", "-f", "-", "-n", "shop"], [absent(target)]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(/stdin:\d+.*cannot be "\$PREVIEW"/)]);
  },
);

test.concurrent.each([
  ["wait cm/c -n shop -n shop", {}, []],
  ["test -f - -n shop --var SHA= --var TAG=1", {}, ["--var SHA is empty"]],
  ["test -f - -n shop --context a --context b", {}, ["--context has no effect"]],
  ["test -f - -n shop", { minConsecutiveSuccessCount: 10 }, ["no intervalSeconds"]],
  ["test -f - -n shop", { minConsecutiveSuccessCount: 10, intervalSeconds: 1 }, []],
])("the warnings of %s with %j", async (line, loop, warnings) => {
  const { code, json } = await offline(line.split(" "), [exists(configMap("c"), loop)]);
  expect([code, json.warnings]).toEqual([0, warnings.map((text) => expect.stringContaining(text))]);
});

test.concurrent("a file's object with an impossible name is exit 2", async () => {
  const { code, stderr } = await offline(["wait", "-f", tempFile("a.yaml", configMap("web-$PR")), "--for-delete"]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/a\.yaml:1: .*\n.*variable/)]);
});

test.concurrent("test warns of a saved object that a repeated key hides", async () => {
  const file = tempFile("saved.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\nmetadata: {name: c}\n");
  const { json } = await tazuna(["test", "-f", "-", "-n", "shop", "--offline", file, "-o", "json"], {
    stdin: { tests: [exists(configMap("c"))] },
  });
  expect(json.warnings).toEqual([expect.stringMatching(/saved\.yaml:4.*metadata/)]);
});

test.concurrent.each([
  ["role/web-*", 0, "looks like a pattern"],
  ["crd/widgets", 2, "its plural and its group"],
])("the deletion of %s", async (target, wanted, words) => {
  const { code, stderr } = await (await freshNamespace()).tazuna(["wait", target, "--for=delete"]);
  expect([code, stderr]).toEqual([wanted, expect.stringContaining(words)]);
});

test.concurrent("a pass on the absence of a name that no custom resource can have gets a warning", async () => {
  const ns = await freshNamespace();
  const { resource } = await ns.defineType();
  const { code, json } = await ns.tazuna(["wait", resource, "My_App", "my-app", "--for=delete", "-o", "json"]);
  expect([code, json.warnings]).toEqual([0, [expect.stringMatching(/"My_App".*no custom resource can have/)]]);
});
