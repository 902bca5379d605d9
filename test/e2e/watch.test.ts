/** `wait --watch`: a line for each change, under definitions that may change too. */
import { expect, test } from "bun:test";
import { runCli } from "../../src/cli/cli.ts";
import { systemClock } from "../../src/clock.ts";
import { configMap, deployment, eventually, freshNamespace, job, podFailed, privateCluster } from "./support/index.ts";

const LABEL = "resource.yoke.cd/readiness";
const labelled = (language) => ({ metadata: { labels: { [LABEL]: language } } });
const definitions = (name, language, data) => configMap(name, { ...labelled(language), data });
const script = (expression) => `return function(resource) return ${expression} end`;
const CONDITIONS = { status: { conditions: [{ type: "Up", status: "True" }] } };

async function withWidgets(ns, widgets = { w: CONDITIONS }) {
  const type = await ns.defineType("Widget", { statusSubresource: false });
  await ns.createAll(Object.entries(widgets).map(([name, more]) => type.object(name, more)));
  return { type, key: `Widget.${type.group}` };
}

const linesOf = ({ stdout }) =>
  stdout
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));

/** Waits until the latest line about a target is like this. */
function untilLatest(running, name, like) {
  return eventually(() => {
    expect(linesOf(running).findLast((line) => line.name === name)).toMatchObject(like);
    return true;
  });
}

const watch = (ns, ...args) => ns.start(["wait", "--watch", "--for-ready", "-o", "json", ...args]);

test.concurrent("every add, edit and removal of a definition takes effect", async () => {
  const [ns, platform] = await Promise.all([freshNamespace(), freshNamespace()]);
  const { type, key } = await withWidgets(ns);
  const [a, b] = [
    definitions("a", "conditions", { [key]: "Ready" }),
    definitions("b", "lua", { [key]: script("false") }),
  ];
  const wildcard = { [`_.${type.group}`]: "Up" };
  using running = watch(ns, `${type.resource}/w`);
  const expected = [];
  for (const [change, state, rule, source] of [
    [() => {}, "passed", "assumed"],
    [() => platform.create(a), "pending", "definition", "a"],
    [() => platform.patch(a, { data: { [key]: "Up" } }), "passed", "definition", "a"],
    // As Lua, `Up` does not load.
    [() => platform.patch(a, labelled("lua")), "error", "definition", "a"],
    [() => platform.patch(a, labelled("conditions")), "passed", "definition", "a"],
    [() => platform.patch(a, { data: { [key]: null, ...wildcard } }), "passed", "wildcard", "a"],
    [() => platform.patch(a, labelled(null)), "passed", "assumed"],
    [() => platform.patch(a, { ...labelled("conditions"), data: { [key]: "Up" } }), "passed", "definition", "a"],
    [() => platform.create(b).then(() => platform.delete(a)), "pending", "definition", "b"],
    [() => platform.delete(b), "passed", "assumed"],
  ]) {
    await change();
    expected.push({ state, rule, ...(source && { ruleSource: `ConfigMap ${platform.name}/${source}` }) });
    await untilLatest(running, "w", expected.at(-1));
  }
  const { code } = await running.kill("SIGINT");
  expect(linesOf(running)).toMatchObject(expected);
  expect(code).toBe(130);
});

test.concurrent("a script's error or runaway is reported on its object, and the rest go on", async () => {
  const ns = await freshNamespace();
  const { type, key } = await withWidgets(ns, {
    bare: {},
    endless: { spec: { loop: true } },
    good: { spec: { up: false } },
  });
  const source = "return function(r)\n  while r.spec.loop do end\n  return r.spec.up\nend";
  await ns.create(definitions("rules", "lua", { [key]: source }));
  // Otherwise each change to another test's definitions would run the endless script again, for a second.
  using running = watch(ns, type.resource, "--all", "--readiness-namespace", ns.name);
  await untilLatest(running, "bare", {
    state: "error",
    message: expect.stringContaining(`${ns.name}/rules, key ${key}, line 2`),
  });
  await untilLatest(running, "endless", { state: "error", message: expect.stringContaining("ran for more than") });
  await untilLatest(running, "good", { state: "pending" });
  for (const name of ["good", "bare", "endless"]) {
    await ns.patch(type.object(name), { spec: { up: true, loop: false } });
    await untilLatest(running, name, { state: "passed" });
  }
});

test.concurrent("a script that runs away on object after object is given up on, until it is edited", async () => {
  const ns = await freshNamespace();
  const { type, key } = await withWidgets(
    ns,
    Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`w${index}`, {}])),
  );
  const rules = await ns.create(definitions("rules", "lua", { [key]: script('("x"):rep(2^30)') }));
  using running = watch(ns, type.resource, "--all", "--readiness-namespace", ns.name);
  await eventually(() => linesOf(running).filter(({ state }) => state === "error").length === 30);
  expect(linesOf(running).filter(({ message }) => message.includes("no longer run"))).toHaveLength(27);
  await ns.patch(rules, { data: { [key]: script("true") } });
  await eventually(() => linesOf(running).filter(({ state }) => state === "passed").length === 30);
});

test.concurrent("--no-load-custom-readiness reads no definitions", async () => {
  const ns = await freshNamespace();
  const { type, key } = await withWidgets(ns);
  await ns.create(definitions("rules", "conditions", { [key]: "Ready" }));
  using running = watch(ns, `${type.resource}/w`, "--no-load-custom-readiness");
  await untilLatest(running, "w", { state: "passed", rule: "assumed" });
  expect(ns.requests().filter(({ objectRef }) => objectRef?.resource === "configmaps")).toEqual([]);
});

test.concurrent("it goes on past ready and past a failure, with a line only when a state changes", async () => {
  const ns = await freshNamespace();
  await ns.createAll([deployment("web", { spec: { replicas: 2 } }), job("migrate")]);
  using running = ns.start(["wait", "--watch", "deploy,job", "--all"]);
  await running.untilStdout(/pending.*web/);
  await running.untilStdout(/pending.*migrate/);
  await ns.setPodStatus("app=migrate", podFailed());
  await running.untilStdout(/failed.*migrate/);
  for (const pod of await ns.pods("app=web", 2)) await ns.markReady(pod);
  await running.untilStdout(/passed.*web/);
  await ns.patch(deployment("web"), { spec: { replicas: 3 } });
  await running.untilStdout(/passed +Deployment.*pending +Deployment/s);
  await ns.delete(job("migrate"));
  await running.untilStdout(/migrate.*no longer a target/);
  const { code, stdout } = await running.kill();
  expect(stdout.match(/(?<=^\[\S+\] )\w+(?= +Deployment)/gm)).toEqual(["pending", "passed", "pending"]);
  expect(code).toBe(143);
});

test.concurrent.each([
  ["true", "passed", 0],
  ["false", "pending", 3],
  ["1", "error", 4],
])("--wait ends it with the code of the last states: a script that returns %s", async (expression, state, exit) => {
  const ns = await freshNamespace();
  const { type, key } = await withWidgets(ns);
  await ns.create(definitions("rules", "lua", { [key]: script(expression) }));
  const started = performance.now();
  const result = await watch(ns, `${type.resource}/w`, "--wait", "8s").exited;
  expect(performance.now() - started).toBeGreaterThan(8000);
  expect([result.code, ...linesOf(result).map((line) => line.state)]).toEqual([exit, state]);
});

test.concurrent("definitions are watched, and listed again each minute", async () => {
  const ns = await freshNamespace();
  await ns.create(configMap("target"));
  // In this process, so that the minute need not be waited out.
  const minutes = new Set();
  const after = (ms, callback) => {
    if (ms !== 60_000) return systemClock.after(ms, callback);
    minutes.add(callback);
    return () => minutes.delete(callback);
  };
  const [stop, sink] = [new AbortController(), { write() {} }];
  const host = { env: { KUBECONFIG: ns.admin.kubeconfig }, stdout: sink, stderr: sink, signal: stop.signal };
  const exited = runCli(["wait", "--watch", "cm/target"], { ...host, clock: { ...systemClock, after } });
  const verbs = () =>
    ns.requests().flatMap(({ verb, requestURI }) => (requestURI.includes("labelSelector") ? verb : []));
  for (const count of [2, 4]) {
    await eventually(() => verbs().length === count && minutes.size === 1);
    for (const callback of [...minutes]) callback();
  }
  await eventually(() => verbs().length === 6);
  stop.abort(130);
  expect(await exited).toBe(130);
  expect(verbs()).toEqual(["list", "watch", "list", "watch", "list", "watch"]);
});

// It runs alone, since an API server that is starting can make the read at another test's deadline time out.
test("it outlasts a restart of the API server, and follows objects and definitions after it", async () => {
  await using cluster = await privateCluster({ controllers: false });
  const ns = await cluster.freshNamespace();
  const { type, key } = await withWidgets(ns);
  const rules = await ns.create(definitions("rules", "conditions", { [key]: "Up" }));
  using running = watch(ns, type.resource, "--all");
  await untilLatest(running, "w", { state: "passed" });

  await cluster.apiServer.stop();
  await untilLatest(running, "w", { state: "error" });
  await cluster.apiServer.start();
  await untilLatest(running, "w", { state: "passed", rule: "definition" });
  await ns.patch(rules, { data: { [key]: "Ready" } });
  await untilLatest(running, "w", { state: "pending" });
  await ns.create(type.object("new", { status: { conditions: [{ type: "Ready", status: "True" }] } }));
  await untilLatest(running, "new", { state: "passed" });
});
