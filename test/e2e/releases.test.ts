/** Releases whose records the tests write themselves, as Yoke, Helm and Tazuna do. */
import { expect, test } from "bun:test";
import { createHash, randomBytes } from "node:crypto";
import { gzipSync } from "node:zlib";
import { configMap, deployment, freshNamespace, object, tempDirectory, uniqueName } from "./support/index.ts";
import { metered } from "./support/metered.ts";
import { kustomization, statesIn, suite } from "./support/suites.ts";

const base64 = (bytes) => Buffer.from(bytes).toString("base64");
const packed = (value) => gzipSync(JSON.stringify(value));
const sha1 = (text) => createHash("sha1").update(text).digest("hex");
const activeAt = (time) => ({ metadata: { annotations: { "internal.yoke/active-at": time } } });
const look = (ns, ...flags) => ns.tazuna(["wait", "--wait", "0", "-o", "json", ...flags]);

function yokeRevision(id, bytes, { label = sha1("shop"), time = "2026-01-01T00:00:00Z" } = {}) {
  const labels = { "internal.yoke/kind": "revision", "internal.yoke/release": label };
  return object(
    "v1",
    "Secret",
    `yoke.${id}`,
    { metadata: { labels }, data: { resources: base64(bytes) } },
    activeAt(time),
  );
}

function helmRevision(version, bytes) {
  const labels = { owner: "helm", name: "shop", version: String(version) };
  return object("v1", "Secret", `sh.helm.release.v1.shop.v${version}`, {
    metadata: { labels },
    data: { release: base64(base64(bytes)) },
  });
}

const deployed = (manifest) => packed({ info: { status: "deployed" }, manifest });

test.concurrent.each([
  ["gzipped stages", packed([[configMap("a")], null, [configMap("b")]]), "shop", sha1("shop")],
  ["a plain flat list, labelled with the name", JSON.stringify([configMap("a"), configMap("b")]), "shop", "shop"],
  [
    "a name that no label could hold",
    packed([[configMap("a"), configMap("b")]]),
    "ns/Backend.example.com:x",
    sha1("ns/Backend.example.com:x"),
  ],
])("Yoke: %s", async (_, bytes, name, label) => {
  const ns = await freshNamespace();
  const another = yokeRevision("b", packed([[configMap("c")]]), { label: sha1("other"), time: "2027-01-01T00:00:00Z" });
  await ns.createAll([yokeRevision("a", bytes, { label }), another, configMap("a")]);
  const { json } = await look(ns, "--yoke-release", name);
  expect(statesIn(json)).toEqual(["a passed", "b pending"]);
  expect(json.results[0].release).toBe(`Yoke release ${ns.name}/${name}, revision yoke.a`);
});

test.concurrent("Yoke: a release is waited for, and a rollback during the wait is followed", async () => {
  const ns = await freshNamespace();
  using running = ns.start(["wait", "--yoke-release", "shop", "-o", "json"]);
  await running.untilStderr(/Yoke release.*not found/);
  await ns.create(yokeRevision("new", packed([[configMap("broken")]]), { time: "2026-01-01T09:00:00.0000002+09:00" }));
  const old = yokeRevision("old", packed([[configMap("sound")]]), {
    label: "shop",
    time: "2026-01-01T00:00:00.00000015Z",
  });
  await ns.createAll([old, configMap("sound")]);
  await running.untilStderr(/broken +not found/);
  expect(statesIn((await look(ns, "--yoke-release", "shop")).json)).toEqual(["broken pending"]);

  await ns.patch(old, activeAt("2026-01-01T00:00:00.000000201Z"));
  const { code, json } = await running.exited;
  expect([code, ...statesIn(json)]).toEqual([0, "sound passed"]);
  expect(json.warnings).toEqual([expect.stringMatching(/from .*yoke.new to .*yoke.old/)]);
});

test.concurrent("Yoke: a lock is not a revision", async () => {
  const ns = await freshNamespace();
  const labels = { "internal.yoke/kind": "lock", "internal.yoke/release": "shop" };
  await ns.createAll([object("v1", "Secret", `yoke.${sha1("shop")}`, { metadata: { labels } }), configMap("a")]);
  expect((await look(ns, "--yoke-release", "shop")).json.results).toMatchObject([
    { state: "pending", message: "not found" },
  ]);
  await ns.create(yokeRevision("a", packed([[configMap("a")]])));
  expect(statesIn((await look(ns, "--yoke-release", "shop")).json)).toEqual(["shop pending", "a passed"]);
  const { code, json } = await look(ns, "--yoke-release", "shop", "--for-ready");
  expect([code, json.warnings]).toEqual([0, [expect.stringContaining("is locked")]]);
});

test.concurrent("Helm: version 10 is higher than version 9", async () => {
  const ns = await freshNamespace();
  await ns.createAll(
    [9, 10].map((version) => helmRevision(version, deployed(JSON.stringify(configMap(`v${version}`))))),
  );
  expect(statesIn((await look(ns, "--helm-release", "shop")).json)).toEqual(["v10 pending"]);
});

test.concurrent.each(["helm", "yoke"])("%s: of 256 revisions one is downloaded, and list is enough", async (tool) => {
  const ns = await freshNamespace();
  const padding = randomBytes(15_000).toString("hex");
  const revision = (number) => {
    const manifest = configMap(`v${number}`, { data: { padding } });
    if (tool === "helm") return helmRevision(number, deployed(JSON.stringify(manifest)));
    return yokeRevision(number, packed([[manifest]]), { time: new Date(number * 1000).toISOString() });
  };
  const revisions = Array.from({ length: 256 }, (_, index) => revision(index + 1));
  await ns.createAll([...revisions, configMap("v256")]);
  const args = ["wait", `--${tool}-release`, "shop", "-o", "json"];
  const { code, json, bytes, reads } = await metered(ns, args);
  expect([code, ...statesIn(json)]).toEqual([0, "v256 passed"]);
  const named = new Set(reads.flatMap((path) => /secrets.*metadata\.name=([^&]+)/.exec(path)?.[1] ?? []));
  expect([...named]).toEqual([revisions[255].metadata.name]);
  expect(bytes).toBeLessThan(JSON.stringify(revisions).length / 10);
  const user = await ns.newUser([{ apiGroups: [""], resources: ["secrets", "configmaps"], verbs: ["list"] }]);
  expect((await user.tazuna(args)).code).toBe(0);
});

test.concurrent("Yoke: --for-applied compares with the record, and a generateName is skipped", async () => {
  const ns = await freshNamespace();
  const mode = (name, mode) => configMap(name, { data: { mode } });
  const unnamed = configMap("", { metadata: { name: null, generateName: "run-" } });
  const revision = yokeRevision("a", packed([[mode("a", "new"), mode("b", "new"), unnamed]]));
  await ns.createAll([revision, mode("a", "new"), mode("b", "old")]);
  const { json } = await look(ns, "--yoke-release", "shop", "--for-applied");
  expect(statesIn(json)).toEqual(["a passed", "b pending", "run- skipped"]);
  expect(json.warnings).toEqual([expect.stringContaining("generateName")]);
});

test.concurrent("Helm: a corrupt record behind a rollback may hide a failed upgrade, which only --for-ready passes", async () => {
  const ns = await freshNamespace();
  const info = { status: "deployed", description: "Rollback to 1" };
  const rollback = helmRevision(3, packed({ info, manifest: JSON.stringify(configMap("a")) }));
  await ns.createAll([helmRevision(2, "hunter2"), rollback, configMap("a")]);
  expect((await look(ns, "--helm-release", "shop")).code).toBe(4);
  const { code, json } = await look(ns, "--helm-release", "shop", "--for-ready");
  expect([code, json.warnings]).toEqual([0, [expect.stringMatching(/was rolled back.*v2, is corrupt/)]]);
});

const BOMB = gzipSync(Buffer.alloc(200 * 2 ** 20, " "));

test.concurrent.each([
  ["yoke", "no JSON", yokeRevision("a", '[{"hunter2'), "it is not JSON"],
  ["yoke", "a cut archive", yokeRevision("a", packed([[configMap("hunter2")]]).subarray(0, 30)), "cannot be unpacked"],
  ["yoke", "a bomb", yokeRevision("a", BOMB), "over the limit of 64 MiB"],
  ["yoke", "no list", yokeRevision("a", packed({ hunter2: 1 })), "not a list"],
  ["yoke", "no object", yokeRevision("a", packed([["hunter2"]])), "not a Kubernetes object"],
  ["yoke", "no key", { ...yokeRevision("a", ""), data: {} }, 'no key "resources"'],
  ["helm", "no JSON", helmRevision(1, gzipSync("hunter2")), "it is not JSON"],
  ["helm", "a bomb", helmRevision(1, BOMB), "over the limit of 64 MiB"],
  ["helm", "no status", helmRevision(1, packed({ manifest: "hunter2" })), "no status"],
  ["helm", "bad YAML", helmRevision(1, deployed("kind: Secret\ndata: {key: *hunter2}")), "manifest:2"],
  ["helm", "no version", helmRevision("x", deployed("")), "not a number"],
])("a %s record with %s is exit 4, named and not quoted", async (tool, _, record, flaw) => {
  const ns = await freshNamespace();
  await ns.create(record);
  const { code, stdout, stderr } = await ns.tazuna(["wait", `--${tool}-release`, "shop", "-v", "9"]);
  expect(stdout).toContain(`Secret ${ns.name}/${record.metadata.name}, is corrupt`);
  expect(stdout).toContain(flaw);
  expect(stdout + stderr).not.toContain("hunter2");
  expect(code).toBe(4);
});

// It runs alone, since the hundreds of writes above can make the read at its deadline time out.
test("a release that is missing, unreadable or empty never passes", async () => {
  const ns = await freshNamespace();
  await ns.create(yokeRevision("a", packed([])));
  expect((await ns.tazuna(["wait", "--helm-release", "shop", "--wait", "3s"])).code).toBe(3);
  expect((await look(ns, "--yoke-release", "shop")).code).toBe(2);
  const { code, stdout } = await (await ns.newUser()).tazuna(["wait", "--yoke-release", "shop", "--wait", "0"]);
  expect([code, stdout]).toEqual([4, expect.stringContaining("list secrets")]);
});

const state = (name, ...keys) =>
  configMap(`tazuna-state-${name}`, {
    data: Object.fromEntries(["_metadata", ...keys.map((key) => `${name}__${key}`)].map((key) => [key, "{}"])),
  });

test.concurrent("Tazuna: the state of each selected manifest is waited for, and its keys decode", async () => {
  const [ns, states] = await Promise.all([freshNamespace(), freshNamespace("tazuna")]);
  const [web, db] = [uniqueName("web"), uniqueName("db")];
  const role = object("rbac.authorization.k8s.io/v1", "ClusterRole", `${ns.name}:a_b__é`);
  await ns.createAll([role, configMap("a.b"), configMap("plain"), deployment("web")]);
  const manifests = [{ name: web, tags: ["front"] }, { name: db }];
  const cwd = tempDirectory({ "tazuna.yaml": suite({ manifests }) });

  using running = ns.start(["wait", "-f", "tazuna.yaml", "-t", "front", "-o", "json"], { cwd });
  await running.untilStderr(/Tazuna state.*not found/);
  await states.create(
    state(
      web,
      `__v1__ConfigMap__${ns.name}__a.b`,
      "__v1__ConfigMap__plain",
      `__v1__Namespace__${ns.name}`,
      `apps__v1__Deployment__${ns.name}__web`,
      `rbac.authorization.k8s.io__v1__ClusterRole__elsewhere__${ns.name}_x3Aa_x5fb_x5f_x5f_xc3_xa9`,
    ),
  );
  await running.untilStderr("0 of 1");
  await ns.markReady("app=web");
  const { code, json } = await running.exited;
  expect(json.results.map(({ name }) => name).sort()).toEqual(
    ["a.b", "plain", ns.name, role.metadata.name, "web"].sort(),
  );
  expect(code).toBe(0);

  await states.create(state(db, "v1__ConfigMap"));
  const corrupt = await ns.tazuna(["wait", "-f", "tazuna.yaml", "--manifest", db], { cwd });
  expect([corrupt.code, corrupt.stdout]).toEqual([
    4,
    expect.stringContaining(`ConfigMap tazuna/tazuna-state-${db}, is corrupt`),
  ]);
});

test.concurrent.each([
  [["-f", "-"], { manifests: [{ path: "a" }] }, "has no name"],
  [["-f", "-"], { manifests: [{ name: "My_App" }] }, "My_App"],
  [["-f", "-"], { manifests: [{ name: "a" }], context_matches: ["prod"] }, "context"],
  [["--helm-release", "a,owner=x"], {}, "cannot be a release's name"],
  [["--yoke-release", "shop", "--for-delete"], {}, "--for-delete"],
])("%j with %j is exit 2", async (flags, spec, message) => {
  const ns = await freshNamespace();
  const { code, stderr } = await ns.tazuna(["wait", "--wait", "0", ...flags], { stdin: suite(spec) });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test.concurrent("-k waits for what the kustomization builds", async () => {
  const ns = await freshNamespace();
  const cwd = tempDirectory({
    ...kustomization("base", [configMap("a"), configMap("b")]),
    "prod/kustomization.yaml": { resources: ["../base"], namePrefix: "prod-" },
  });
  await ns.createAll([configMap("prod-a"), configMap("b")]);
  const { json } = await ns.tazuna(["wait", "-k", "prod", "--wait", "0", "-o", "json"], { cwd });
  expect(statesIn(json)).toEqual(["prod-a passed", "prod-b pending"]);
  const missing = await ns.tazuna(["wait", "-k", "nowhere"], { cwd });
  expect([missing.code, missing.stderr]).toEqual([2, expect.stringContaining("cannot build the kustomization")]);
});
