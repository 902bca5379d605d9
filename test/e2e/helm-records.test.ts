/** What the real helm records and prints, beyond a plain install. */
import { expect, test } from "bun:test";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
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
  service,
  tempDirectory,
} from "./support/index.ts";
import { statesIn } from "./support/suites.ts";
import { afflict, badImage, crashLoop } from "./support/troubles.ts";

const SECRET = { apiVersion: "v1", kind: "Secret" };
const EVENT = { apiVersion: "v1", kind: "Event" };
const generated = (prefix) => ({ metadata: { name: null, generateName: prefix } });
const running = (image) => ({ spec: { template: { spec: { containers: [{ name: "app", image }] } } } });
const mayList = (group, ...resources) => ({ apiGroups: [group], resources, verbs: ["list"] });

test.concurrent.each([
  ["Job", job("migrate", hook("pre-install"))],
  ["Pod", pod("migrate", hook("pre-install"))],
])("a hook's %s that cannot pull its image is the cause, and --fail-fast applies", async (kind, manifest) => {
  const ns = await freshNamespace();
  using _helm = startHelm(ns, "install", "shop", chart(configMap("settings"), manifest));
  await afflict(ns, await ns.pods("app=migrate"), badImage());
  const [waiting, failing] = await Promise.all([look(ns), start(ns, "--fail-fast=1s").exited]);
  const message = `wanted status deployed, saw pending-install, at the hook ${kind} migrate`;
  expect(waiting.json.results).toMatchObject([{ name: "shop", state: "pending", message }]);
  expect(JSON.stringify(waiting.json.results[0].causes)).toContain("example.com/app:1: not found");
  expect([failing.code, ...statesIn(failing.json)]).toEqual([1, "shop failed"]);
  expect(failing.json.results[0].message).toMatch(/Pod migrate\S* stays in ImagePullBackOff/);
});

test.concurrent("while helm --wait waits, the workload that holds it up is the cause", async () => {
  const ns = await freshNamespace();
  using _helm = startHelm(ns, "install", "shop", chart(configMap("settings"), deployment("web")), "--wait");
  await afflict(ns, await ns.pods("app=web"), badImage());
  await ns.untilObserved(deployment("web"));
  const [{ state, message, causes }] = (await look(ns)).json.results;
  expect([state, message]).toEqual(["pending", "wanted status deployed, saw pending-install"]);
  expect(causes.map(({ message }) => message).join("\n")).toMatch(/^Deployment web: 0 of.*cannot pull image/s);
});

test.concurrent("a release that is not found is answered with a like name, or with its missing namespace", async () => {
  const ns = await freshNamespace();
  await ns.helm(["install", "shop-prod", chart(configMap("settings"))]);
  const causesOf = ({ json }) => json.results[0].causes.map(({ message }) => message);
  expect(causesOf(await look(ns))).toEqual(['Helm release "shop-prod" exists; is that the one meant?']);
  expect(causesOf(await look(ns, "-n", "no-such-place"))).toEqual([expect.stringMatching(/no-such-place.* not exist/)]);
});

test.concurrent("a hook that failed is the cause of the release's failure", async () => {
  const ns = await freshNamespace();
  using helm = startHelm(ns, "install", "shop", chart(job("migrate", hook("pre-install"))));
  await ns.setPodStatus("app=migrate", podFailed(42));
  await helm.exited;
  const { code, json } = await look(ns);
  expect([code, JSON.stringify(json.results[0].causes)]).toEqual([
    1,
    expect.stringMatching(/Pod migrate.* exited with 42/),
  ]);
});

test.concurrent("a failed hook's container stays the cause after Helm has deleted the hook", async () => {
  const ns = await freshNamespace();
  const annotations = { "helm.sh/hook": "pre-install", "helm.sh/hook-delete-policy": "hook-failed" };
  const migrate = job("migrate", { metadata: { annotations }, spec: { backoffLimit: 5 } });
  using _helm = startHelm(ns, "install", "shop", chart(migrate));
  using waiting = start(ns);
  await ns.setPodStatus("app=migrate", podFailed(42));
  await waiting.untilStderr("exited with 42");
  await ns.patch(migrate, { spec: { activeDeadlineSeconds: 1 } });
  const { code, json } = await waiting.exited;
  expect([code, await ns.get(migrate), JSON.stringify(json.results[0].causes)]).toEqual([
    1,
    undefined,
    expect.stringContaining("exited with 42"),
  ]);
});

test.concurrent("a hook that succeeded at its second try is not the cause of a later failure", async () => {
  const ns = await freshNamespace();
  const migrate = pod("migrate", { ...hook("pre-install"), spec: { restartPolicy: "OnFailure" } });
  const refused = service("web", { spec: { ports: [{ port: 99_999 }] } });
  using _helm = startHelm(ns, "install", "shop", chart(migrate, refused));
  using waiting = start(ns);
  await ns.setPodStatus(migrate, crashLoop().status);
  await waiting.untilStderr("CrashLoopBackOff");
  await ns.setPodStatus(migrate, podSucceeded);
  const { code, json } = await waiting.exited;
  // The timeline does keep the crash.
  const said = JSON.stringify(json.results.map(({ message, causes }) => [message, causes]));
  expect([code, said.includes("99999"), said.includes("CrashLoopBackOff")]).toEqual([1, true, false]);
});

test.concurrent("objects are in the release's namespace, wherever its record is kept", async () => {
  const [ns, storage] = await Promise.all([freshNamespace(), freshNamespace()]);
  await ns.helm(["install", "shop", chart(configMap("settings"))]);
  const [{ metadata, type, data }] = await ns.list(SECRET, "owner=helm");
  await storage.create(object("v1", "Secret", metadata.name, { metadata: { labels: metadata.labels }, type, data }));
  const { code, json } = await look(storage);
  expect([code, json.results]).toMatchObject([0, [{ name: "settings", namespace: ns.name }]]);
});

test.concurrent("HELM_DRIVER says where the records are", async () => {
  const ns = await freshNamespace();
  await ns.helm(["install", "shop", chart(configMap("settings"))], { env: { HELM_DRIVER: "configmap" } });
  const [configMaps, secrets, sql] = await Promise.all(
    ["configmap", "", "sql"].map((HELM_DRIVER) =>
      ns.tazuna(["wait", "--helm-release", "shop", "--wait", "0", "-o", "json"], { env: { HELM_DRIVER } }),
    ),
  );
  expect([configMaps.code, ...statesIn(configMaps.json)]).toEqual([0, "settings passed"]);
  expect(secrets.json.results).toMatchObject([{ name: "shop", message: "not found" }]);
  expect([sql.code, sql.stderr]).toEqual([2, expect.stringContaining("HELM_DRIVER")]);
});

test.concurrent("images are compared with the record's, by what they are", async () => {
  const ns = await freshNamespace();
  const web = (image) => deployment("web", { spec: { replicas: 0, ...running(image).spec } });
  await ns.helm(["install", "shop", chart(web("nginx:1"))]);
  // A spec that the controller never saw leaves no revision to go back to.
  await ns.untilObserved(deployment("web"));
  await ns.helm(["upgrade", "shop", chart(web("nginx:2"))]);
  await ns.untilObserved(deployment("web"));
  await ns.kubectl(["rollout", "undo", "deploy/web"]);
  await ns.untilObserved(deployment("web"));
  const [healthy, lenient] = await Promise.all([look(ns), look(ns, "--for-ready")]);
  const message = 'wanted image nginx:2 for container "app", saw nginx:1';
  expect(healthy.json.results).toMatchObject([{ state: "pending", message }]);
  expect([lenient.code, lenient.json.warnings]).toEqual([0, [expect.stringContaining(message)]]);

  await ns.patch(deployment("web"), running(`docker.io/library/nginx:2@sha256:${"a".repeat(64)}`));
  const { code, json } = await start(ns, "--strict").exited;
  expect([code, json.warnings]).toEqual([0, []]);
});

test.concurrent("an object is found although the record's version of its kind is no longer served", async () => {
  const ns = await freshNamespace();
  const type = await ns.defineType();
  await ns.helm(["install", "shop", chart(type.object("gear"))]);
  const [v1] = type.crd.spec.versions;
  await ns.patch(type.crd, {
    spec: {
      versions: [
        { ...v1, served: false, storage: false },
        { ...v1, name: "v2" },
      ],
    },
  });
  await eventually(async () => !(await ns.cluster.send("GET", "/apis")).includes(`"${type.apiVersion}"`));
  const { code, json } = await start(ns, "--for-ready", "--wait", "20s").exited;
  expect([code, json.results]).toMatchObject([0, [{ name: "gear", apiVersion: `${type.group}/v2` }]]);
});

test.concurrent("the Events of its last run decide about a Job that its TTL has removed", async () => {
  const ns = await freshNamespace();
  const migrate = job("migrate", { spec: { ttlSecondsAfterFinished: 0 } });
  const files = chart(configMap("settings"), migrate);
  const run = async (ending, reason) => {
    await ns.helm(["upgrade", "--install", "shop", files]);
    await ns.setPodStatus("app=migrate", ending);
    await eventually(async () => (await ns.list(EVENT)).some((event) => event.reason === reason));
    await eventually(async () => (await ns.list(migrate)).length + (await ns.list(pod("any"))).length === 0);
    return look(ns);
  };
  const failure = await run(podFailed(), "BackoffLimitExceeded");
  expect([failure.code, ...statesIn(failure.json)]).toEqual([1, "settings passed", "migrate failed"]);
  const success = await run(podSucceeded, "Completed");
  expect([success.code, ...statesIn(success.json)]).toEqual([0, "settings passed", "migrate passed"]);

  const user = await ns.newUser([mayList("", "secrets", "configmaps"), mayList("batch", "jobs")]);
  const denied = await user.tazuna(["wait", "--helm-release", "shop", "--wait", "0", "-o", "json"]);
  expect(statesIn(denied.json)).toEqual(["settings passed", "migrate pending"]);
  expect(denied.json.unchecked).toContain("events");

  await ns.kubectl(["delete", "events", "--field-selector", "reason=Completed"]);
  expect(statesIn((await look(ns)).json)).toEqual(["settings passed", "migrate pending"]);

  await ns.kubectl(["delete", "events", "--all"]);
  const { code, json } = await look(ns);
  expect([code, ...statesIn(json)]).toEqual([0, "settings passed", "migrate skipped"]);
  expect(json.warnings).toEqual([expect.stringContaining("no Event says how it ended")]);
});

test.concurrent("a Job with no TTL that has been deleted is not found", async () => {
  const ns = await freshNamespace();
  await ns.helm(["install", "shop", chart(job("migrate"))]);
  await ns.kubectl(["delete", "job/migrate"]);
  expect((await look(ns)).json.results).toMatchObject([{ state: "pending", message: "not found" }]);
});

test.concurrent("an object with a generateName is skipped, with a warning", async () => {
  const ns = await freshNamespace();
  const files = chart(configMap("settings"), configMap("", generated("run-")));
  await ns.helm(["install", "shop", files, "--server-side=false"]);
  const { code, json } = await look(ns);
  expect([code, ...statesIn(json)]).toEqual([0, "settings passed", "run- skipped"]);
  expect(json.warnings).toEqual([expect.stringMatching(/ConfigMap run- is skipped.*generateName/)]);
});

test.concurrent("Argo CD's hooks in a file are skipped, but Helm installs them like anything else", async () => {
  const ns = await freshNamespace();
  const annotations = { "argocd.argoproj.io/hook": "PreSync" };
  const objects = [configMap("settings"), job("migrate", { metadata: { annotations } })];
  await ns.helm(["install", "shop", chart(...objects)]);
  const unnamed = job("smoke", { metadata: { ...generated("smoke-").metadata, annotations } });
  const { stdout: stdin } = await ns.helm(["template", "shop", chart(...objects, unnamed)]);
  const { code, json } = await ns.tazuna(["wait", "-f", "-", "--wait", "0", "-o", "json"], { stdin });
  expect([code, ...statesIn(json)]).toEqual([0, "settings passed", "migrate skipped", "smoke- skipped"]);
  expect(statesIn((await look(ns)).json)).toEqual(["settings passed", "migrate pending"]);
});

/** As much of an OCI registry as it takes to pull one chart. */
function serveChart(archive) {
  const blobs = new Map();
  const stored = (mediaType, bytes) => {
    const digest = `sha256:${createHash("sha256").update(bytes).digest("hex")}`;
    blobs.set(digest, { bytes, headers: { "content-type": mediaType, "docker-content-digest": digest } });
    return { mediaType, digest, size: bytes.length };
  };
  const config = stored("application/vnd.cncf.helm.config.v1+json", '{"name":"shop","version":"1.0.0"}');
  const layers = [stored("application/vnd.cncf.helm.chart.content.v1.tar+gzip", archive)];
  const manifest = JSON.stringify({ schemaVersion: 2, config, layers });
  blobs.set("1.0.0", blobs.get(stored("application/vnd.oci.image.manifest.v1+json", manifest).digest));
  return Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch({ url }) {
      const blob = blobs.get(url.split("/").at(-1));
      return blob ? new Response(blob.bytes, { headers: blob.headers }) : new Response("", { status: 404 });
    },
  });
}

test.concurrent("what helm prints as it pulls a chart is passed over, before each of several charts", async () => {
  const [ns, cwd] = [await freshNamespace(), tempDirectory()];
  await Promise.all([ns.helm(["package", chart(configMap("settings"))], { cwd }), ns.create(configMap("settings"))]);
  using registry = serveChart(readFileSync(join(cwd, "shop-1.0.0.tgz")));
  const address = `oci://127.0.0.1:${registry.port}/shop`;
  const { stdout, stderr } = await ns.helm(["template", "shop", address, "--version", "1.0.0", "--plain-http"]);
  // Which stream has the notice depends on the version of Helm.
  const printed = stderr + stdout;
  expect(printed).toStartWith("Pulled: ");
  const args = ["wait", "-f", "-", "--for-applied", "--wait", "0", "-o", "json"];
  const { code, json } = await ns.tazuna(args, { stdin: printed + printed });
  expect([code, ...statesIn(json)]).toEqual([0, "settings passed"]);
});

test.concurrent("-A and --all beside a release say that they select more", async () => {
  const ns = await freshNamespace();
  await ns.helm(["install", "shop", chart(configMap("settings"))]);
  const [everywhere, here, chosen] = await Promise.all([
    // With a goal that everything meets, it does not search for the causes of every other test's workloads.
    look(ns, "-A", "--for-cel", "true"),
    look(ns, "--all"),
    look(ns, "-l", "a=b"),
  ]);
  expect(everywhere.json.warnings).toContainEqual(
    expect.stringMatching(/^-A also selects every workload in the cluster/),
  );
  expect(here.json.warnings).toEqual([expect.stringMatching(/^--all also selects every workload in the namespace/)]);
  expect(chosen.json.warnings).toEqual([]);
});

test.concurrent("--for-applied holds right after an install, and not after an edit", async () => {
  const ns = await freshNamespace();
  const container = { name: "app", image: "app:1", resources: { limits: { cpu: 0.5, memory: "1024Mi" } }, env: [] };
  const objects = [
    deployment("web", { spec: { template: { spec: { containers: [container] } } } }),
    service("web"),
    configMap("settings", { metadata: { labels: { "app.kubernetes.io/managed-by": "us" } }, data: { mode: "new" } }),
    object("v1", "Secret", "token", { stringData: { key: "hunter2" } }),
  ];
  await ns.helm(["install", "shop", chart(...objects)]);
  const fresh = await look(ns, "--for-applied");
  expect([fresh.code, fresh.json.results.length]).toEqual([0, 4]);

  await ns.patch(configMap("settings"), { data: { mode: "old" } });
  await ns.patch(object("v1", "Secret", "token"), { stringData: { key: "other" } });
  const { json, stdout, stderr } = await look(ns, "--for-applied");
  expect(json.results.filter(({ state }) => state !== "passed")).toMatchObject([
    { name: "token", state: "pending" },
    { name: "settings", state: "pending", message: expect.stringMatching(/data\.mode.*new.*old/) },
  ]);
  expect(stdout + stderr).not.toMatch(/hunter2|aHVudGVyMg/);
});
