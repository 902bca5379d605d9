/** `wait --helm-release`, after the real helm. */
import { expect, test } from "bun:test";
import { chart, hook, look, start, startHelm } from "./support/helm.ts";
import {
  configMap,
  deployment,
  eventually,
  freshNamespace,
  job,
  object,
  pod,
  podFailed,
  podSucceeded,
} from "./support/index.ts";
import { statesIn } from "./support/suites.ts";

test.concurrent("waits for an install, then for all of it but the hooks", async () => {
  const [ns, other] = await Promise.all([freshNamespace(), freshNamespace()]);
  using running = start(ns);
  await running.untilStderr(/Helm release.*not found/);
  const objects = [
    deployment("web"),
    configMap("elsewhere", { metadata: { namespace: other.name } }),
    object("rbac.authorization.k8s.io/v1", "ClusterRole", ns.name),
    object("v1", "Secret", "token", { stringData: { key: "hunter2" } }),
    configMap("before", hook("pre-install")),
    job("smoke", hook("test")),
  ];
  await ns.helm(["install", "shop", chart(...objects)]);
  await running.untilStderr("0 of 1");
  await ns.markReady("app=web");
  const { code, json, stdout, stderr } = await running.exited;
  expect(json.results.map(({ kind, namespace }) => `${kind} ${namespace}`).sort()).toEqual([
    "ClusterRole undefined",
    `ConfigMap ${other.name}`,
    `Deployment ${ns.name}`,
    `Secret ${ns.name}`,
  ]);
  expect(json.results[0].release).toBe(`Helm release ${ns.name}/shop, revision 1`);
  expect(stdout + stderr).not.toMatch(/hunter2|aHVudGVyMg/);
  expect([code, json.warnings]).toEqual([0, []]);
});

test.concurrent("follows an upgrade during the wait, a rollback and an uninstall that keeps its history", async () => {
  const ns = await freshNamespace();
  await ns.helm(["install", "shop", chart(deployment("stuck"))]);
  using running = start(ns);
  await running.untilStderr("0 of 1");
  await ns.helm(["upgrade", "shop", chart(configMap("second"))]);
  const { code, json } = await running.exited;
  expect([code, ...statesIn(json)]).toEqual([0, "second passed"]);
  expect(json.warnings).toEqual([expect.stringMatching(/changed during the wait, from .*revision 1 to .*revision 2/)]);

  await ns.helm(["rollback", "shop", "1"]);
  expect((await look(ns)).json.results).toMatchObject([
    { name: "stuck", state: "pending", release: expect.stringMatching(/revision 3$/) },
  ]);

  await ns.helm(["uninstall", "shop", "--keep-history"]);
  expect((await look(ns)).json.results).toMatchObject([
    { name: "shop", state: "pending", message: expect.stringContaining("uninstalled") },
  ]);
});

test.concurrent("an upgrade is pending while its hook runs, and a failure once that fails", async () => {
  const ns = await freshNamespace();
  await ns.helm(["install", "shop", chart(configMap("settings"))]);
  using _helm = startHelm(
    ns,
    "upgrade",
    "shop",
    chart(configMap("settings"), job("sync-secrets", hook("pre-upgrade"))),
  );
  await eventually(() => ns.get(job("sync-secrets")));
  using running = start(ns);
  await running.untilStderr("saw pending-upgrade");
  await ns.setPodStatus("app=sync-secrets", podFailed());
  const { code, json } = await running.exited;
  expect([code, ...statesIn(json)]).toEqual([1, "shop failed", "settings passed"]);
  expect(json.results[0].message).toMatch(/revision 2 failed: .*pre-upgrade/);
});

test.concurrent("the reason for a failure is not shown when it quotes a Secret", async () => {
  const ns = await freshNamespace();
  await startHelm(ns, "install", "shop", chart(object("v1", "Secret", "pin", { stringData: { pin: 31415926 } })))
    .exited;
  const { code, stdout, stderr } = await look(ns);
  expect(stdout + stderr).not.toContain("31415926");
  expect([code, stdout]).toEqual([1, expect.stringContaining("helm status")]);
});

test.concurrent("helm template | wait -f - skips the hooks", async () => {
  const ns = await freshNamespace();
  await ns.create(configMap("settings"));
  const { stdout } = await ns.helm([
    "template",
    "shop",
    chart(configMap("settings"), job("migrate", hook("pre-install"))),
  ]);
  const { code, json } = await ns.tazuna(["wait", "-f", "-", "-o", "json"], { stdin: stdout });
  expect([code, ...statesIn(json)]).toEqual([0, "settings passed", "migrate skipped"]);
});

test.concurrent("in a post-install or post-upgrade hook of its own, it judges the pending revision", async () => {
  const ns = await freshNamespace();
  const narrow = await ns.newUser([{ apiGroups: [""], resources: ["secrets", "configmaps"], verbs: ["list"] }]);
  for (const [verb, when, expected] of [
    ["install", "post-install", [0, "install passed"]],
    ["upgrade", "post-upgrade", [0, "upgrade passed"]],
    ["upgrade", "pre-upgrade", [1, "shop pending"]],
  ]) {
    using helm = startHelm(ns, verb, "shop", chart(configMap(verb), job(when, hook(when))));
    const [{ metadata }] = await ns.pods(`app=${when}`);
    const env = { KUBERNETES_SERVICE_HOST: "127.0.0.1", HOSTNAME: metadata.name, POD_NAMESPACE: ns.name };
    for (const user of [ns.admin, narrow]) {
      const { code, json } = await user.tazuna(["wait", "--helm-release", "shop", "--wait=0", "-ojson"], { env });
      expect([code, ...statesIn(json)]).toEqual(expected);
    }
    expect(statesIn((await look(ns)).json)).toEqual(["shop pending"]);
    await ns.setPodStatus(`app=${when}`, podSucceeded);
    expect((await helm.exited).code).toBe(0);
  }
});

test.concurrent("with no type, a failed hook counts until its release is rolled back", async () => {
  const ns = await freshNamespace();
  const web = deployment("web", { spec: { replicas: 0 } });
  await ns.helm(["install", "shop", chart(web), "--wait=legacy"]);
  using helm = startHelm(ns, "upgrade", "shop", chart(web, job("migrate", hook("pre-upgrade"))));
  await ns.setPodStatus("app=migrate", podFailed());
  await helm.exited;
  const verdicts = async () => statesIn((await ns.tazuna(["wait", "--wait=0", "-ojson"])).json);
  expect(await verdicts()).toEqual(["web passed", "migrate failed"]);
  await ns.helm(["rollback", "shop", "1"]);
  expect(await verdicts()).toEqual(["web passed", "migrate skipped"]);
});

test.concurrent("with no type, a failed test counts until the next revision", async () => {
  const ns = await freshNamespace();
  const shop = chart(deployment("web", { spec: { replicas: 0 } }), pod("smoke", hook("test")));
  await ns.helm(["install", "shop", shop, "--wait=legacy"]);
  using helm = startHelm(ns, "test", "shop");
  await ns.setPodStatus("app=smoke", podFailed());
  await helm.exited;
  const verdicts = async () => statesIn((await ns.tazuna(["wait", "--wait=0", "-ojson"])).json);
  expect(await verdicts()).toEqual(["web passed", "smoke failed"]);
  await ns.helm(["upgrade", "shop", shop]);
  expect(await verdicts()).toEqual(["web passed", "smoke skipped"]);
});
