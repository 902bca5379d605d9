/** `--save DIR`, and `--offline DIR`. */
import { expect, test } from "bun:test";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chart } from "./support/helm.ts";
import {
  configMap,
  deployment,
  eventually,
  freshNamespace,
  object,
  pod,
  podUnready,
  podWithContainers,
  run,
  service,
  TAZUNA,
  tazuna,
  tempDirectory,
  tempFile,
} from "./support/index.ts";
import { nodeWithLogs } from "./support/node-with-logs.ts";
import { JSON_OUTPUT, ONCE, states } from "./support/results.ts";
import { suite, waitUntil } from "./support/suites.ts";
import { afflict, crashLoop } from "./support/troubles.ts";

const FILES = ["events.yaml", "evidence.json", "objects.yaml", "report.json", "timeline.txt"];
const namesIn = (directory) => readdirSync(directory).sort();
const read = (directory, name) => readFileSync(join(directory, name), "utf8");
const replay = (directory, ...args) => tazuna(["wait", "--offline", directory, ...JSON_OUTPUT, ...args]);
const verdicts = ({ json }) =>
  json.results.map(({ name, state, message, causes }) => ({ name, state, message, causes }));
const runningNow = (more) =>
  podWithContainers({ ready: true, state: { running: { startedAt: new Date().toISOString() } }, ...more });

test.concurrent("a failure is replayed as it was reported, and its objects give the same verdicts again", async () => {
  const [ns, saved] = [await freshNamespace(), join(tempDirectory(), "new", "evidence")];
  const labels = { labels: { env: "prod" } };
  await ns.createAll([
    deployment("web"),
    service("web"),
    deployment("api", { spec: { template: { metadata: labels } } }),
  ]);
  await afflict(ns, await ns.pods("app=web"), crashLoop(137, "OOMKilled"));
  await afflict(ns, await ns.pods("app=api"), {
    status: podUnready,
    warnings: () => [["Unhealthy", "Readiness probe failed: 503"]],
  });
  for (const name of ["web", "api"]) await ns.untilObserved(deployment(name));
  const targets = ["deploy/web", "deploy/api", "svc/web", "deploy/webb"];
  const live = await ns.tazuna(["wait", ...targets, "--wait", "5s", "--save", saved, ...JSON_OUTPUT]);

  expect([live.code, namesIn(saved)]).toEqual([3, FILES]);
  expect(live.stdout).toMatch(/OOMKilled.*event Unhealthy: Readiness probe failed: 503.*is that the one meant/s);
  expect(read(saved, "report.json")).toBe(live.stdout);
  expect(read(saved, "timeline.txt")).toMatch(
    /^\d{4}-\S+Z {2}Deployment \S+web {2}Pod \S+: CrashLoopBackOff, 4 restarts$/m,
  );
  expect(read(saved, "objects.yaml")).toContain("env: prod");
  expect(await replay(saved)).toMatchObject({ code: 3, stdout: live.stdout });
  expect(verdicts(await replay(saved, ...targets))).toEqual(verdicts(live));
  const ofAll = await replay(saved, "--for-ready");
  const pending = (name) => `Deployment/${name} pending`;
  expect(states(ofAll)).toEqual([1, pending("web"), pending("api"), "Service/web passed", pending("webb")]);
  expect(ofAll.json.warnings).toContainEqual(expect.stringMatching(/^Service web did not pass in the saved run/));
});

test.concurrent("a kind that was read, and had no objects, is known to have none", async () => {
  const [ns, saved] = [await freshNamespace(), join(tempDirectory(), "new")];
  await ns.create(service("typo"));
  const flags = ["--save", saved, "--junit", join(saved, "junit.xml")];
  const live = await ns.tazuna(["wait", "svc/typo", "--helm-release", "absent", ...flags, ...ONCE]);
  expect(live.stdout).toContain("matches no Pod and no workload");
  const again = await replay(saved, "--for=healthy");
  expect(verdicts(again)).toEqual(verdicts(live).slice(0, 1));
  expect(again.json.warnings).toEqual([expect.stringMatching(/absent, with no object to judge again/)]);
  expect((await replay(saved, "--logs")).stderr).toContain("--logs has no effect");
});

test.concurrent("judging again has the saved run's clock and history, which the objects alone lack", async () => {
  const [ns, saved] = [await freshNamespace(), tempDirectory()];
  const probed = {
    spec: { containers: [{ name: "app", image: "app:1", readinessProbe: { tcpSocket: { port: 1 } } }] },
  };
  const [crashed, young] = await ns.createAll([pod("crashed", probed), pod("young")]);
  await ns.setPodStatus(crashed, crashLoop().status);
  const targets = ["pod/crashed", "pod/young"];
  const waiting = ns.start(["wait", ...targets, "--save", saved, ...JSON_OUTPUT]);
  await waiting.untilStderr("CrashLoopBackOff");
  const longAgo = { state: { running: { startedAt: "2020-01-01T00:00:00Z" } }, restartCount: 5 };
  await ns.setPodStatus(crashed, runningNow({ ...longAgo, lastState: { terminated: { exitCode: 7 } } }));
  await ns.setPodStatus(young, runningNow());
  await waiting.untilStderr(/has crashed.*no readiness probe|no readiness probe.*has crashed/s);
  const live = await waiting.kill("SIGTERM");

  expect([states(live), namesIn(saved)]).toEqual([[143, "Pod/crashed pending", "Pod/young pending"], FILES]);
  expect(await replay(saved)).toMatchObject({ code: 130, stdout: live.stdout });
  expect((await ns.tazuna(["wait", "pod/young"])).code).toBe(0);
  expect(verdicts(await replay(saved, ...targets))).toEqual(verdicts(live));
  expect((await replay(join(saved, "objects.yaml"), ...targets)).code).toBe(0);
});

test.concurrent("a test's evidence is replayed, and its tests can be run on it", async () => {
  const [ns, saved] = [await freshNamespace(), tempDirectory()];
  const web = await ns.create(deployment("web"));
  const named = 'object.spec.template.spec.containers[0].imagePullPolicy == "IfNotPresent"';
  const tests = [waitUntil(web, named), waitUntil(web, "object.spec.replicas == 2", { timeoutSeconds: 2 })];
  const file = tempFile("tazuna.yaml", suite({ tests }));
  const live = await ns.tazuna(["test", "-f", file, "--save", saved]);
  expect(await tazuna(["wait", "--offline", saved])).toMatchObject({ code: 3, stdout: live.stdout });
  const again = await tazuna(["test", "-f", file, "--offline", saved, ...JSON_OUTPUT]);
  expect(states(again)).toEqual([1, "Deployment/web passed", "Deployment/web failed"]);
});

/** Every secret in these tests has `hush` in it, which reads like this in base64 at its three offsets. */
function expectNoSecret(directory) {
  const all = namesIn(directory).map((name) => read(directory, name));
  expect(all.join("\n").match(/.{0,80}(hush|aHVza|h1c2|odXNo|H4sI|SDRzS|PRIVATE KEY).{0,20}/)?.[0]).toBeUndefined();
  return all.join("\n");
}

const container = {
  name: "app",
  image: "app:1",
  args: ["--password=hush-arg"],
  env: [{ name: "DB_PASSWORD", value: "hush-env" }],
  readinessProbe: { httpGet: { port: 80, httpHeaders: [{ name: "Authorization", value: "hush-header" }] } },
};
const withSecrets = () => [
  deployment("web", { spec: { template: { spec: { containers: [container] } } } }),
  configMap("app", { data: { name: "hush-name", mode: "hush-mode" }, binaryData: { key: btoa("hush-binary") } }),
  object("v1", "Secret", "db", { stringData: { password: "hush-secret" } }),
];

test.concurrent("no value of a Secret, a ConfigMap or a variable is saved, even where a message quotes it", async () => {
  const ns = await freshNamespace();
  await ns.kubectl(["apply", "-f", "-"], { stdin: withSecrets() });
  const changed = tempFile(
    "all.json",
    JSON.stringify({ kind: "List", items: withSecrets() }).replaceAll("hush-", "hush-new-"),
  );
  const all = ["deploy/web", "cm/app", "secret/db"];
  for (const args of [
    ["-f", changed, "--for-applied"],
    ["cm/app", "--for-cel", 'object.data.mode == "hush-wanted"'],
    ["cm/app", "--for=jsonpath={.data.mode}=live"],
    ["deploy/web", "--for-cel", "object.spec.template.spec.containers[0].env[0].value == 'x'"],
    ["deploy/web", "--for-cel", "object.spec.template.spec.containers[0] == {}"],
    [...all, "--for-cel", "object.metadata.annotations == {}"],
    [...all, "--for-cel", "dyn(object) == {}"],
    [...all, "--for-cel", "object.metadata[vars.KEY] == 1", "--var", "KEY=hush-var"],
  ]) {
    const saved = tempDirectory();
    expect((await ns.tazuna(["wait", ...args, "--save", saved, ...ONCE])).code).toBe(1);
    expect(expectNoSecret(saved)).toContain("(hidden)");
  }
});

test.concurrent("a release's record is not saved, nor what it holds, and its report is replayed", async () => {
  const ns = await freshNamespace();
  await ns.helm(["install", "shop", chart(...withSecrets()), "--set", "token=hush-value"]);
  await ns.create(
    object("v1", "Secret", "yoke.1", {
      metadata: {
        labels: { "internal.yoke/release": "shop" },
        annotations: { "internal.yoke/active-at": "2025-01-01T00:00:00Z", source: "https://me:hush@git.example" },
      },
      data: { resources: gzipSync(JSON.stringify([withSecrets()])).toString("base64") },
    }),
  );
  await afflict(ns, await ns.pods("app=web"), crashLoop());
  const user = await ns.newUser([{ apiGroups: ["*"], resources: ["*"], verbs: ["get", "list", "watch"] }]);
  for (const flag of ["--helm-release", "--yoke-release"]) {
    const saved = tempDirectory();
    const live = await user.tazuna(["wait", flag, "shop", "--save", saved, ...ONCE]);
    expect(states(live)).toContain("Deployment/web pending");
    const text = expectNoSecret(saved);
    expect(text).toContain("name: DB_PASSWORD");
    expect(text).not.toContain(user.credentials.token);
    expect(await replay(saved)).toMatchObject({ code: 1, stdout: live.stdout });
    // A verdict on data that is not there would be a guess.
    for (const args of [
      [flag, "shop"],
      ["cm/app", "--for-cel", 'object.data.mode != "x"'],
    ]) {
      expect(await replay(saved, ...args)).toMatchObject({
        code: 4,
        stdout: expect.stringContaining("evidence holds no"),
      });
    }
  }
});

test.concurrent("what a custom resource embeds is left out of its history too", async () => {
  const [ns, saved] = [await freshNamespace(), tempDirectory()];
  const type = await ns.defineType();
  const spec = {
    values: { db: { url: "hush-values", pin: 987654321 } },
    extraEnv: [{ name: "A", value: "hush-env" }],
    adminPassword: "hush-field",
    credentials: { user: "u", pass: "hush-map" },
    extraArgs: ["-p", "hush-args"],
    tokens: ["hush-list"],
    settings: [{ name: "db.password", value: "hush-pair" }],
    dsn: "jdbc:postgresql://db/shop?password=hush-query",
    "example.com/api-key": "hush-dashed",
    config: "[db]\nkey = hush-file\n",
    manifest: JSON.stringify(withSecrets()[2]),
  };
  const widget = await ns.create(type.object("w", { spec }));
  const message = 'spec.containers[0].env[0].value: Invalid value: "hush-quoted"';
  await ns.patchStatus(widget, {
    applied: spec,
    lastError: "cannot load\ndb_pass: hush-second-line",
    conditions: [{ type: "Ready", status: "False", reason: "Error", message }],
  });
  const live = await ns.tazuna([
    "wait",
    `${type.resource}/w`,
    "--fail-fast=1s",
    "--wait",
    "20s",
    "--save",
    saved,
    ...JSON_OUTPUT,
  ]);
  expect(states(live)).toEqual([1, "Widget/w failed"]);
  expect(expectNoSecret(saved)).not.toContain("987654321");
  expect(states(await replay(saved, `${type.resource}/w`, "--fail-fast=1s"))).toEqual(states(live));
});

test.concurrent("a --var is left out of an HTTP test's name, URL and answer", async () => {
  const [ns, saved] = [await freshNamespace(), tempDirectory()];
  const echo = ({ headers }) => new Response(`bad key ${headers.get("x-key")}`, { status: 401 });
  using server = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: echo });
  const http = { url: `${server.url}hooks/{{ .Vars.KEY }}`, headers: { "X-Key": "{{ .Vars.KEY }}" } };
  const tests = [{ type: "HTTP", name: "with {{ .Vars.KEY }}", timeoutSeconds: 3, http }];
  const file = tempFile("tazuna.yaml", suite({ tests }));
  expect((await ns.tazuna(["test", "-f", file, "--var", "KEY=hush-var", "--save", saved])).code).toBe(3);
  expect(expectNoSecret(saved)).toMatch(/hooks\/\(hidden\).*401/s);
});

test.concurrent("the whole log is saved, and a context's name stays text in a file's", async () => {
  const [ns, saved] = [await freshNamespace(), tempDirectory()];
  using node = await nodeWithLogs(ns);
  await afflict(ns, [await ns.create(pod("web", { spec: { nodeName: node.name } }))], crashLoop());
  const config = JSON.parse((await ns.kubectl(["config", "view", "--raw", "-o", "json"])).stdout);
  const contexts = ["../a:b", "../a*b"].map((name) => ({ ...config.contexts[0], name }));
  const flags = [
    "--kubeconfig",
    tempFile("config", { ...config, contexts }),
    ...contexts.flatMap(({ name }) => ["--context", name]),
  ];
  // Logs are given up after two seconds, which on a busy machine may be too soon.
  const live = await eventually(async () => {
    const ran = await ns.tazuna(["wait", "pod/web", "--logs=2", "--save", saved, ...flags, ...ONCE]);
    return ran.json.results.every(({ causes }) => causes[0].logs?.length === 2) && ran;
  });
  const own = ["events.yaml", "objects.yaml", `${ns.name}-web-app.log`];
  expect(namesIn(saved).slice(0, -3)).toEqual([1, 2].flatMap((nth) => own.map((name) => `${nth}-___a_b-${name}`)));
  expect(read(saved, namesIn(saved)[2]).trimEnd().split("\n")).toHaveLength(20);
  expect((await replay(saved)).stdout).toBe(live.stdout);
  expect((await replay(saved, "pod/web")).stderr).toContain("is the evidence of 2 clusters");
  expect((await ns.tazuna(["wait", "pod/web", "--save", saved, ...ONCE])).code).toBe(1);
  expect(namesIn(saved)).toEqual(FILES);
});

test.concurrent.each([
  ["long", 10_000],
  ["slow", 500],
])("the report has the lines of a %s log, and the evidence as many as came", async (name, lines) => {
  const [ns, saved] = [await freshNamespace(), tempDirectory()];
  using node = await nodeWithLogs(ns);
  await afflict(ns, [await ns.create(pod(name, { spec: { nodeName: node.name } }))], crashLoop());
  await eventually(async () => {
    const { json } = await ns.tazuna(["wait", `pod/${name}`, "--logs=2", "--save", saved, ...ONCE]);
    return json.results[0].causes[0].logs?.length === 2;
  });
  expect(read(saved, namesIn(saved)[0]).trimEnd().split("\n")).toHaveLength(lines);
});

const saveFrom = (objects, directory) =>
  tazuna(["wait", "--offline", tempFile("all.json", objects), "--save", directory]);

test.concurrent("an earlier run's files are replaced, and nobody else's are touched", async () => {
  const saved = tempDirectory({ "notes.txt": "mine", "1-mine.log": "mine" });
  expect((await saveFrom([configMap("first")], saved)).code).toBe(0);
  expect((await saveFrom([configMap("second")], saved)).code).toBe(0);
  expect(
    namesIn(saved)
      .map((name) => read(saved, name))
      .join(),
  ).not.toMatch(/name\W+first/);
  expect((await tazuna(["wait", "--offline", join(saved, "objects.yaml"), "--save", saved])).code).toBe(2);
  // A run that has no report leaves none of an earlier one's to be taken for its own.
  expect((await saveFrom("", saved)).code).toBe(2);
  expect(namesIn(saved)).toEqual(["1-mine.log", "notes.txt"]);

  await saveFrom([configMap("first")], saved);
  writeFileSync(join(saved, "objects.yaml"), "# edited");
  for (const directory of [saved, tempDirectory({ "report.json": "mine" }), tempDirectory({ "evidence.json": "{}" })]) {
    const contents = () => namesIn(directory).map((name) => [name, read(directory, name)]);
    const before = contents();
    const refused = await saveFrom([configMap("second")], directory);
    expect([refused.code, refused.stderr, contents()]).toEqual([2, expect.stringContaining("it holds a"), before]);
  }
  expect((await saveFrom([configMap("first")], tempFile("file", ""))).code).toBe(2);
});

test.concurrent.each([
  [0, "true"],
  [1, "false"],
])("a disk that fills keeps exit %d, and leaves only whole files", async (code, condition) => {
  const saved = tempDirectory();
  const large = pod("web", { spec: { notes: "x".repeat(100_000) } });
  const script = `trap '' XFSZ; ulimit -f 40; exec "$0" wait --offline "$1" --for-cel ${condition} --save "$2"`;
  const ran = await run([
    "sh",
    "-c",
    script,
    TAZUNA,
    tempFile("all.json", code ? [configMap("a"), large] : large),
    saved,
  ]);
  expect([ran.code, ran.stderr]).toEqual([code, expect.stringContaining("the evidence could not be written")]);
  const whole = code ? [] : ["evidence.json", "report.json", "timeline.txt"];
  expect(namesIn(saved)).toEqual(whole);
  expect((await replay(saved)).code).toBe(code ? 2 : 0);
});

test.concurrent("the job summary is appended to, and one that cannot be written changes no exit code", async () => {
  const args = ["wait", "--offline", tempFile("all.json", configMap("app")), "-o", "github"];
  const directory = tempDirectory({ summary: "earlier" });
  await tazuna(args, { env: { GITHUB_STEP_SUMMARY: join(directory, "summary") } });
  expect(read(directory, "summary")).toMatch(/^earlier\n### ✅ .*\n\n {4}✔ ConfigMap default\/app/);
  const ran = await tazuna(args, { env: { GITHUB_STEP_SUMMARY: directory } });
  expect([ran.code, ran.stderr]).toEqual([0, expect.stringContaining("the job summary could not be written")]);
});

/** Saved from a real kubelet. It stands for what users have kept, so it must never be written again. */
const VERSION_1 = join(import.meta.dir, "fixtures/evidence-1");

test.concurrent("evidence of version 1 is replayed, and judged again", async () => {
  const report = JSON.parse(read(VERSION_1, "report.json"));
  expect((await replay(VERSION_1)).json).toMatchObject(report);
  const again = await replay(VERSION_1, "deploy/web", "--fail-fast=10s");
  expect([again.code, again.json.results[0].state]).toEqual([1, "failed"]);
  expect(again.json.results[0].message).toMatch(/crashed again \d+s after its first crash/);
  expect(again.json.results[0].causes.map(({ reason }) => reason)).toEqual(
    report.results[0].causes.map(({ reason }) => reason),
  );
});

test.concurrent.each([
  [
    "a later version",
    (text) => text.replace('"version":1', '"version":2'),
    2,
    /version 2, and this .* version 1\n.*Upgrade/,
  ],
  ["an edit", (text) => text.replace('"failed"', '"passed"'), 2, /has been edited or cut short/],
  ["a cut", (text) => text.slice(0, 500), 2, /has been edited or cut short/],
  [
    "a BOM, CRLF and indents",
    (text) => `\ufeff${JSON.stringify(JSON.parse(text), null, 2).replaceAll("\n", "\r\n")}`,
    1,
    /saved run's report/,
  ],
])("an index with %s", async (_, change, code, words) => {
  const copy = tempDirectory();
  cpSync(VERSION_1, copy, { recursive: true });
  writeFileSync(join(copy, "evidence.json"), change(read(copy, "evidence.json")));
  expect(await replay(copy)).toMatchObject({ code, stderr: expect.stringMatching(words) });
});
