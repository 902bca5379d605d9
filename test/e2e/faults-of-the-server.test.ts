/** Faults of the API server itself, on a control plane that no other test uses. */
import { afterAll, beforeAll, expect, test } from "bun:test";
import { appendFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { RSA, withoutDigitalSignature } from "../source/connection/key-usage.ts";
import { type Cluster, configMap, eventually, object, pod, privateCluster } from "./support/index.ts";
import { JSON_OUTPUT, ONCE, states } from "./support/results.ts";
import { User } from "./support/user.ts";

const LONG = ["--wait", "170s", ...JSON_OUTPUT];

let cluster: Cluster;
beforeAll(async () => {
  cluster = await privateCluster({ controllers: false });
});
afterAll(() => cluster[Symbol.asyncDispose]());

test("a wait outlasts a restart, and takes nothing for deleted meanwhile", async () => {
  const ns = await cluster.freshNamespace();
  const widget = await ns.defineType();
  await ns.createAll([pod("web"), widget.object("w")]);
  using ready = ns.start(["wait", "pod/web", ...LONG]);
  using gone = ns.start(["wait", `${widget.resource}/w`, "--for-delete", ...LONG]);
  await Promise.all([ready.untilStderr("Pending"), gone.untilStderr("still exists")]);

  await cluster.apiServer.stop();
  await Promise.all([ready, gone].map((run) => run.untilStderr(/notice: cannot list .*cannot reach/)));
  const whileDown = await ns.tazuna(["wait", "pod/absent", "--for-delete", "--wait", "1s", ...JSON_OUTPUT]);
  expect(states(whileDown)).toEqual([4, "Pod/absent error"]);
  const heardSoFar = gone.stderr.length;
  await cluster.apiServer.start();

  await gone.untilStderr("still exists", heardSoFar);
  await Promise.all([ns.markReady(pod("web")), ns.delete(widget.object("w"))]);
  expect(states(await ready.exited)).toEqual([0, "Pod/web passed"]);
  expect(states(await gone.exited)).toEqual([0, "Widget/w passed"]);
});

test("a client's RSA certificate needs no digitalSignature usage, as with kubectl", async () => {
  const ns = await cluster.freshNamespace();
  const user = new User(cluster, "s", await withoutDigitalSignature(RSA), ns.name);
  await ns.grant(user.name, [{ apiGroups: [""], resources: ["configmaps"], verbs: ["get"] }]);
  await ns.create(configMap("x"));
  // The server reads its authorities again when the file changes.
  appendFileSync(join(dirname(cluster.kubeconfig), "ca.crt"), `${user.credentials.cert}\n`);
  await eventually(() => user.kubectl(["get", "cm/x"]));
  expect(states(await user.tazuna(["wait", "cm/x", ...ONCE]))).toEqual([0, "ConfigMap/x passed"]);
});

test("an aggregated API with no backend makes its own kinds unknown, and no others", async () => {
  const ns = await cluster.freshNamespace();
  // Its name must be the only one of its sort in this cluster, since it is asked for without its group.
  const sprocket = await ns.defineType("Sprocket");
  const [group, service] = ["metrics.example.com", { namespace: ns.name, name: "missing" }];
  const spec = { group, version: "v1", service, groupPriorityMinimum: 100, versionPriority: 100 };
  await ns.createAll([
    configMap("x"),
    sprocket.object("w"),
    object("apiregistration.k8s.io/v1", "APIService", `v1.${group}`, { spec }),
  ]);
  const check = (...args: string[]) => ns.tazuna(["wait", ...args, ...ONCE]);
  const byName = await eventually(async () => {
    const result = await check(`gauges.${group}/g`, "--for-delete");
    expect(result.code).not.toBe(0);
    return result.code === 4 && result;
  });
  expect(byName.json.results[0].message).toContain(`the API ${group}/v1 is not answering`);
  const stdin = object(`${group}/v1`, "Gauge", "g");
  expect(states(await ns.tazuna(["wait", "-f", "-", "--for-delete", ...ONCE], { stdin }))).toEqual([
    4,
    "Gauge/g error",
  ]);

  await ns.patchStatus(sprocket.object("w"), { conditions: [{ type: "Ready", status: "True" }] });
  expect(states(await check("cm/x", "sprocket/w"))).toEqual([0, "ConfigMap/x passed", "Sprocket/w passed"]);
  expect(states(await check("gadgets.example.org/g"))).toEqual([1, "gadgets.example.org/g pending"]);
});
