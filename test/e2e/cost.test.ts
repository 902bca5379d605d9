/** What a run fetches follows its targets, and not what else is in the cluster. */
import { expect, test } from "bun:test";
import { configMap, deployment, eventually, freshNamespace, object, pod, tempFile } from "./support/index.ts";
import { metered } from "./support/metered.ts";
import { realisticPod } from "./support/realistic.ts";
import { JSON_OUTPUT, ONCE, states } from "./support/results.ts";
import { exists, waitUntil } from "./support/suites.ts";
import { afflict, badImage, crashLoop, warn } from "./support/troubles.ts";

const KB = 1000;
/** Makes a run read whole objects. */
const READS_DATA = ["--for-cel", "has(object.data)"];

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const sized = (name, bytes) => configMap(name, { data: { text: "x".repeat(bytes) } });

test.concurrent("a few names fetch only their own objects", async () => {
  const ns = await freshNamespace();
  await ns.createAll([
    ...times(20, (index) => sized(`c${index}`, KB)),
    ...times(5, (index) => sized(`o${index}`, 200 * KB)),
  ]);
  for (const count of [2, 20]) {
    const { code, bytes, reads } = await metered(ns, [
      "wait",
      "cm",
      ...times(count, (index) => `c${index}`),
      ...READS_DATA,
    ]);
    expect([code, reads.length]).toEqual([0, count]);
    expect(bytes).toBeLessThan(count * 2 * KB);
  }
});

test.concurrent("one Secret in each of 11 namespaces is read by name, and without its data unless a condition reads it", async () => {
  const namespaces = await Promise.all(times(11, () => freshNamespace()));
  const [ns] = namespaces;
  const data = { key: btoa("x".repeat(30 * KB)) };
  const secrets = namespaces.map(({ name }) => object("v1", "Secret", "tls", { metadata: { namespace: name }, data }));
  await ns.createAll(secrets);
  const args = ["wait", "-f", tempFile("secrets.yaml", secrets)];
  for (const flags of [[], ONCE]) {
    const { code, bytes, reads } = await metered(ns, [...args, ...flags]);
    expect(code).toBe(0);
    expect(reads).toEqual(times(11, () => expect.stringMatching(/\/namespaces\/.*tls/)));
    expect(bytes).toBeLessThan(11 * KB);
  }
  expect((await ns.tazuna([...args, ...READS_DATA, ...ONCE])).code).toBe(0);
});

test.concurrent("a test that a Secret exists does not fetch its data, though another test's condition reads a ConfigMap's", async () => {
  const ns = await freshNamespace();
  const secret = object("v1", "Secret", "tls", { data: { key: btoa("x".repeat(30 * KB)) } });
  const objects = await ns.createAll([secret, sized("flags", 10)]);
  const tests = [exists(objects[0]), waitUntil(objects[1], "has(object.data)")];
  const { code, bytes } = await metered(ns, ["test", "--timeout", "1m", "-f", tempFile("tazuna.yaml", { tests })]);
  expect(code).toBe(0);
  expect(bytes).toBeLessThan(10 * KB);
});

test.concurrent("a role that may only list Secrets can wait for one", async () => {
  const ns = await freshNamespace();
  const user = await ns.newUser([{ apiGroups: [""], resources: ["secrets"], verbs: ["list"] }]);
  using run = user.start(["wait", "secret/a", "secret/b", "--poll", "100ms", ...JSON_OUTPUT]);
  await run.untilStderr("not found");
  await ns.createAll(["a", "b"].map((name) => object("v1", "Secret", name)));
  expect(states(await run.exited)).toEqual([0, "Secret/a passed", "Secret/b passed"]);
});

test.concurrent("two failing Deployments are explained without the Pods and Events of others", async () => {
  const ns = await freshNamespace();
  const [other] = await ns.createAll(times(40, (index) => realisticPod("other", index)));
  await warn(
    ns,
    other,
    times(300, () => ["Unhealthy", "x".repeat(8 * KB)]),
  );
  await ns.createAll([deployment("web"), deployment("worker")]);
  await afflict(ns, await ns.pods("app=web"), badImage());
  await afflict(ns, await ns.pods("app=worker"), crashLoop());
  // The search for causes has two seconds, which a busy machine may not give it.
  const { bytes, reads } = await eventually(async () => {
    const run = await metered(ns, ["wait", "deploy/web", "deploy/worker", "--wait", "0"]);
    return /cannot pull image.*CrashLoopBackOff/s.test(run.stdout) && run;
  });
  // Each Deployment's Pods are read for its verdict, and then both at once for the causes.
  const podLists = reads.filter((path) => path.includes("/pods"));
  expect(podLists.length).toBeLessThanOrEqual(3);
  for (const path of podLists) expect(path).toContain("labelSelector=app");
  expect(podLists.at(-1)).toContain(" in (");
  expect(bytes).toBeLessThan(1200 * KB);
  for (const resource of ["pods", "events"]) await ns.request("DELETE", `/api/v1/namespaces/${ns.name}/${resource}`);
});

test.concurrent("--latch notices a rollout that changes only a variable", async () => {
  const ns = await freshNamespace();
  const withMode = (value) => {
    const containers = [{ name: "app", image: "example.com/app:1", env: [{ name: "MODE", value }] }];
    return { spec: { template: { spec: { containers } } } };
  };
  await ns.createAll([deployment("web", withMode("old")), pod("last")]);
  await ns.markReady("app=web");
  using run = ns.start(["wait", "deploy/web", "pod/last", "--latch"]);
  await run.untilStderr(/passed +Deployment/);
  const heard = run.stderr.length;
  await ns.patch(deployment("web"), withMode("new"));
  await run.untilStderr(/pending +Deployment/, heard);
});

// These two run alone. Their megabytes slow the server down, and a run reads again what was slow to come.
test("many names leave a wide list after its first page, if the rest would cost more", async () => {
  const ns = await freshNamespace();
  const names = times(33, (index) => `z${index}`);
  await ns.createAll([...names.map((name) => sized(name, KB)), ...times(170, (index) => sized(`a${index}`, 30 * KB))]);
  await ns.createAll(times(100, (index) => sized(`b${index}`, 30 * KB)));
  const { code, reads, stderr } = await metered(ns, ["wait", "cm", ...names, ...READS_DATA]);
  expect(code).toBe(0);
  expect(
    reads.filter((path) => !path.includes("metadata.name=")),
    stderr,
  ).toEqual([expect.stringMatching(/\?limit=166$/)]);

  // Without their data the same objects are small, and one list of them is the cheaper.
  const bare = await metered(ns, ["wait", "cm", ...names]);
  expect([bare.code, bare.reads.length]).toEqual([0, 2]);
  await ns.request("DELETE", `/api/v1/namespaces/${ns.name}/configmaps`);
});

test("a page of very large objects is asked for again in small ones", async () => {
  const ns = await freshNamespace();
  await ns.createAll(times(36, (index) => sized(`c${index}`, 1000 * KB)));
  const { json, reads } = await metered(ns, [
    "wait",
    "cm",
    "--field-selector",
    "metadata.name!=kube-root-ca.crt",
    ...READS_DATA,
    ...ONCE,
  ]);
  expect(json.results.filter(({ state }) => state === "passed")).toHaveLength(36);
  expect(reads.map((path) => /limit=(\d+)/.exec(path)[1])).toEqual(["1000", "10", "10", "10", "10"]);
  await ns.request("DELETE", `/api/v1/namespaces/${ns.name}/configmaps`);
});
