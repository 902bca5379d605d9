/** The table of docs/permissions.md: each feature works with its rules, and not with one of them left out. */
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import {
  configMap,
  deployment,
  eventually,
  freshNamespace,
  object,
  PROJECT_ROOT,
  pod,
  service,
  tempFile,
  uniqueName,
} from "./support/index.ts";
import { nodeWithLogs } from "./support/node-with-logs.ts";
import { JSON_OUTPUT, ONCE } from "./support/results.ts";
import { exists, suite } from "./support/suites.ts";
import { afflict, badImage, crashLoop, warn } from "./support/troubles.ts";

/** `list deployments.apps`, and `cluster` after it for a ClusterRole. */
function ruleOf(grant) {
  const [verb, resource] = grant.split(" ");
  const [name, ...group] = resource.split(".");
  return { apiGroups: [group.join(".")], resources: [name], verbs: [verb] };
}

function userWith(ns, grants) {
  const rules = (wide) => grants.filter((grant) => grant.endsWith(" cluster") === wide).map(ruleOf);
  return ns.newUser(rules(false), rules(true));
}

const base64 = (bytes) => Buffer.from(bytes).toString("base64");
const passes = ({ code }) => code === 0;
const says =
  (...words) =>
  ({ stdout }) =>
    words.every((word) => stdout.includes(word));
const record = (name, labels, data) => object("v1", "Secret", name, { metadata: { labels }, data });

async function readyWeb(ns) {
  await ns.createAll([deployment("web"), service("web")]);
  await ns.markReady("app=web");
}

async function definedWidget(ns) {
  const widget = await ns.defineType();
  const labels = { "resource.yoke.cd/readiness": "conditions" };
  await ns.createAll([
    widget.object("w"),
    configMap("rules", { metadata: { labels }, data: { [`Widget.${widget.group}`]: "Synced" } }),
  ]);
  return widget;
}

/** Each sets its stage, and gives the grants, the command line and how to tell that the feature worked. */
const FEATURES = {
  async "named targets"(ns) {
    await readyWeb(ns);
    return [["get deployments.apps"], ["wait", "deploy/web", ...ONCE], passes];
  },
  async selections(ns) {
    await readyWeb(ns);
    return [["list deployments.apps"], ["wait", "deploy", "-l", "app=web", ...ONCE], passes];
  },
  async "the default types, under --for-ready"(ns) {
    await readyWeb(ns);
    const apps = ["deployments", "statefulsets", "daemonsets", "replicasets"].map((name) => `${name}.apps`);
    const resources = [...apps, "jobs.batch", "pods", "services", "endpointslices.discovery.k8s.io"];
    return [resources.map((resource) => `list ${resource}`), ["wait", "--for-ready", ...ONCE], passes];
  },
  async "a Service"(ns) {
    await readyWeb(ns);
    return [["get services", "list endpointslices.discovery.k8s.io"], ["wait", "svc/web", "--strict", ...ONCE], passes];
  },
  async "--strict on a claim"(ns) {
    const storageClassName = uniqueName("class");
    const spec = { storageClassName, accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
    await ns.createAll([
      object("storage.k8s.io/v1", "StorageClass", storageClassName, {
        provisioner: "example.com/none",
        volumeBindingMode: "WaitForFirstConsumer",
      }),
      object("v1", "PersistentVolumeClaim", "data", { spec }),
    ]);
    const grants = ["get persistentvolumeclaims", "get storageclasses.storage.k8s.io cluster"];
    return [grants, ["wait", "pvc/data", "--strict", ...ONCE], passes];
  },
  async "--fail-fast"(ns) {
    await ns.create(deployment("web"));
    await afflict(ns, await ns.pods("app=web"), badImage());
    const grants = ["get deployments.apps", "list pods"];
    return [grants, ["wait", "deploy/web", "--fail-fast=0", ...ONCE], says("stays in ImagePullBackOff")];
  },
  async causes(ns) {
    const volumes = [{ name: "data", persistentVolumeClaim: { claimName: "data" } }];
    const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
    await ns.create(object("v1", "PersistentVolumeClaim", "data", { spec }));
    const web = await ns.create(deployment("web", { spec: { template: { spec: { volumes } } } }));
    await warn(ns, web, [["Odd", "something odd"]]);
    const grants = ["get deployments.apps", "list pods", "list events", "get persistentvolumeclaims"];
    return [grants, ["wait", "deploy/web", ...ONCE], says("something odd", "PersistentVolumeClaim")];
  },
  async "a misspelt namespace"() {
    const grants = ["get configmaps cluster", "get namespaces cluster"];
    return [grants, ["wait", "cm/a", "-n", uniqueName("none"), "--for-delete", ...ONCE], says("misspelt")];
  },
  async "--logs"(ns, stack) {
    const node = stack.use(await nodeWithLogs(ns));
    await afflict(ns, [await ns.create(pod("web", { spec: { nodeName: node.name } }))], crashLoop());
    return [["get pods", "get pods/log"], ["wait", "pod/web", "--logs", ...ONCE], says("web previous 20")];
  },
  async "--load-custom-readiness"(ns) {
    const { resource } = await definedWidget(ns);
    const args = ["wait", `${resource}/w`, "--load-custom-readiness", ...ONCE];
    return [[`get ${resource}`, "list configmaps cluster"], args, says("Synced")];
  },
  async "--readiness-namespace"(ns) {
    const { resource } = await definedWidget(ns);
    const args = ["wait", `${resource}/w`, "--load-custom-readiness", "--readiness-namespace", ns.name, ...ONCE];
    return [[`get ${resource}`, "list configmaps"], args, says("Synced")];
  },
  async "--watch"(ns) {
    const { resource } = await definedWidget(ns);
    const args = ["wait", `${resource}/w`, "--watch", "--wait", "1s", ...JSON_OUTPUT];
    return [[`get ${resource}`, "list configmaps cluster"], args, says("Synced")];
  },
  async "--helm-release"(ns) {
    await readyWeb(ns);
    const release = gzipSync(
      JSON.stringify({ info: { status: "deployed" }, manifest: JSON.stringify(deployment("web")) }),
    );
    await ns.create(
      record("helm", { owner: "helm", name: "shop", version: "1" }, { release: base64(base64(release)) }),
    );
    return [["list secrets", "get deployments.apps"], ["wait", "--helm-release", "shop", ...ONCE], passes];
  },
  async "--yoke-release"(ns) {
    await readyWeb(ns);
    const labels = { "internal.yoke/kind": "revision", "internal.yoke/release": "shop" };
    const revision = await ns.create(
      record("yoke", labels, { resources: base64(JSON.stringify([deployment("web")])) }),
    );
    await ns.patch(revision, { metadata: { annotations: { "internal.yoke/active-at": "2026-01-01T00:00:00Z" } } });
    return [["list secrets", "get deployments.apps"], ["wait", "--yoke-release", "shop", ...ONCE], passes];
  },
  async test(ns) {
    const target = await ns.create(configMap("a"));
    const file = tempFile("tazuna.yaml", suite({ tests: [exists(target, { minConsecutiveFailureCount: 1 })] }));
    return [["get configmaps"], ["test", "-f", file], passes];
  },
};

test.concurrent.each(Object.entries(FEATURES))("%s", async (_, stage) => {
  const ns = await freshNamespace();
  using stack = new DisposableStack();
  const [grants, args, worked] = await stage(ns, stack);
  const user = await userWith(ns, grants);
  await eventually(async () => worked(await user.tazuna(args)));
  for (const missing of grants) {
    const narrower = await userWith(
      ns,
      grants.filter((grant) => grant !== missing),
    );
    const result = await narrower.tazuna(args);
    expect([missing, worked(result)]).toEqual([missing, false]);
    if (result.code === 4) expect(result.stdout).toContain(missing.split(" ")[1]);
  }
});

test.concurrent("Tazuna's state is read with get on its name, in the namespace tazuna", async () => {
  const [ns, tazuna] = await Promise.all([freshNamespace(), freshNamespace("tazuna")]);
  const name = uniqueName("app");
  await ns.create(configMap("a"));
  await tazuna.create(
    configMap(`tazuna-state-${name}`, { data: { [`${name}____v1__ConfigMap__${ns.name}__a`]: "{}" } }),
  );
  const file = tempFile("tazuna.yaml", suite({ manifests: [{ name, type: "kustomize", path: "." }] }));
  const user = await userWith(ns, ["get configmaps"]);
  const denied = await user.tazuna(["wait", "-f", file, ...ONCE]);
  expect([denied.code, denied.stdout]).toEqual([4, expect.stringContaining("configmaps in namespace tazuna")]);
  await tazuna.grant(user.name, [{ ...ruleOf("get configmaps"), resourceNames: [`tazuna-state-${name}`] }]);
  expect((await user.tazuna(["wait", "-f", file, ...ONCE])).code).toBe(0);
});

test.concurrent("the page's Role for a pipeline explains a failure, and then passes, with no denial", async () => {
  const page = readFileSync(join(PROJECT_ROOT, "docs/permissions.md"), "utf8");
  const ns = await freshNamespace();
  const user = await ns.newUser(Bun.YAML.parse(/```yaml\n(.*?)```/s.exec(page)[1]).rules);
  await ns.createAll([deployment("web"), service("web")]);
  await afflict(ns, await ns.pods("app=web"), badImage());
  using run = user.start(["wait", "--logs"]);
  await run.untilStderr("ImagePullBackOff");
  await ns.markReady("app=web");
  const { code, stderr } = await run.exited;
  expect([code, stderr]).toEqual([0, expect.not.stringContaining("Forbidden")]);
});
