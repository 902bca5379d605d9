/** The two test plugins, and the loop that runs them. */
import { describe, expect, test } from "bun:test";
import { freePort } from "../../scripts/control-plane/server.ts";
import { configMap, deployment, eventually, freshNamespace, object, tazuna } from "./support/index.ts";
import { absent, exists, statesIn, waitUntil } from "./support/suites.ts";

const FLAG = configMap("flag", { data: { on: "no" } });
const IS_ON = 'object.data.on == "yes"';
const ON = { data: { on: "yes" } };

/** A test with a streak to count reads again and again, and one without follows a watch. */
const LOOPS = [
  ["following", {}],
  ["in streaks", { minConsecutiveSuccessCount: 2, intervalSeconds: 0 }],
];

const start = (ns, tests, flags = [], user = ns.admin) =>
  user.start(["test", "-f", "-", "-n", ns.name, "-o", "json", ...flags], { stdin: { tests } });
const run = (...args) => start(...args).exited;
const getsBy = (user) => user.requests().filter(({ verb, objectRef }) => verb === "get" && objectRef?.name === "flag");
const arrivalOf = ({ requestReceivedTimestamp }) => Date.parse(requestReceivedTimestamp);

describe.each(LOOPS)("%s", (_, loop) => {
  test.concurrent("WaitUntil waits out a 404, a missing key and a false condition", async () => {
    const ns = await freshNamespace();
    using running = start(ns, [waitUntil(FLAG, IS_ON, loop)]);
    await running.untilStderr("not found");
    await ns.create(configMap("flag"));
    await running.untilStderr(/no such key: data/i);
    await ns.patch(FLAG, { data: FLAG.data });
    await running.untilStderr('"no"');
    await ns.patch(FLAG, ON);
    const { code, json } = await running.exited;
    expect(json).toMatchObject({
      command: "test",
      outcome: "passed",
      results: [{ kind: "ConfigMap", namespace: ns.name, name: "flag", state: "passed", rule: "WaitUntil" }],
    });
    expect(code).toBe(0);
  });

  test.concurrent("ExistNonExist waits for an object to come, and for one to go", async () => {
    const ns = await freshNamespace();
    const old = await ns.create(configMap("old", { metadata: { finalizers: ["example.com/hold"] } }));
    using running = start(ns, [exists(FLAG, loop), absent(old, loop)]);
    await running.untilStderr("not found");
    await ns.create(FLAG);
    await running.untilStderr("still exists");
    await ns.delete(old);
    await running.untilStderr("and is being deleted");
    await ns.patch(old, { metadata: { finalizers: null } });
    expect(statesIn((await running.exited).json)).toEqual(["flag passed", "old passed"]);
  });

  test.concurrent("a kind that is served only later is waited for", async () => {
    const ns = await freshNamespace();
    const group = `${ns.name}.example.com`;
    const widget = object(`${group}/v1`, "Widget", "w");
    using running = start(ns, [exists(widget, loop)]);
    await running.untilStderr(/pending.*Widget/);
    await ns.defineType("Widget", { group });
    await ns.create(widget);
    expect((await running.exited).code).toBe(0);
  });

  test.concurrent("timeoutSeconds is exit 3 with wanted against seen, and cuts a long interval short", async () => {
    const ns = await freshNamespace();
    await ns.create(FLAG);
    const { code, json } = await run(ns, [
      waitUntil(FLAG, IS_ON, { ...loop, timeoutSeconds: 6, intervalSeconds: 3600 }),
    ]);
    expect(json).toMatchObject({ outcome: "timed-out", results: [{ state: "pending" }] });
    expect(json.results[0].message).toMatch(/wanted object.data.on == "yes".*saw object.data.on .*"no"/);
    expect(json.results[0].elapsedMs).toBeGreaterThanOrEqual(6000);
    expect(code).toBe(3);
  });

  test.concurrent("timeoutSeconds cuts short a request that is never answered", async () => {
    using server = Bun.serve({ hostname: "127.0.0.1", port: 0, idleTimeout: 0, fetch: () => new Promise(() => {}) });
    const args = ["test", "-f", "-", "-n", "shop", "--server", `http://127.0.0.1:${server.port}`, "-o", "json"];
    const { code, json } = await tazuna(args, { stdin: { tests: [absent(FLAG, { ...loop, timeoutSeconds: 1 })] } });
    expect([code, ...statesIn(json)]).toEqual([4, "flag error"]);
  });

  test.concurrent.each([
    ["a 403", 4, FLAG, /cannot get or list configmaps/],
    ["a misspelt kind", 3, object("v1", "ConfigMapp", "flag"), /ConfigMapp/],
    ["a kind in the wrong case", 3, object("v1", "configmap", "flag"), /configmap/],
    ["a version that is not served", 3, object("apps/v1beta1", "Deployment", "flag"), /v1beta1/],
    ["a group that is not served", 3, object("nowhere.example.com/v1", "Widget", "flag"), /nowhere/],
  ])("shouldExist: false never passes on %s, and settles to 5 requests a second", async (_, exit, target, message) => {
    const ns = await freshNamespace();
    const user = await ns.newUser();
    const { code, json } = await run(ns, [absent(target, { ...loop, timeoutSeconds: 6 })], [], user);
    expect(json.results[0].message).toMatch(message);
    expect(code).toBe(exit);
    expectSettled(user);
  });

  test.concurrent("shouldExist: false never passes while the server is down", async () => {
    const ns = await freshNamespace();
    const flags = ["--server", `https://127.0.0.1:${await freePort()}`];
    const { code, json, stderr } = await run(ns, [absent(FLAG, { ...loop, timeoutSeconds: 3 })], flags);
    expect([code, ...statesIn(json)]).toEqual([4, "flag error"]);
    expect(stderr).toMatch(/notice: .*refused/i);
  });

  test.concurrent("a denial is a failed attempt, so a later grant lets the test pass", async () => {
    const ns = await freshNamespace();
    const user = await ns.newUser();
    using running = start(ns, [absent(FLAG, loop)], [], user);
    await running.untilStderr("cannot get or list");
    await ns.grant(user.name, [{ apiGroups: [""], resources: ["configmaps"], verbs: ["get"] }]);
    expect((await running.exited).json).toMatchObject({ outcome: "passed", warnings: [] });
  });

  test.concurrent.each([
    ["every right", ["*"]],
    ["only get", ["get"]],
  ])("with no interval and %s, a false condition settles to 5 requests a second", async (_, verbs) => {
    const ns = await freshNamespace();
    const [user] = await Promise.all([
      ns.newUser([{ apiGroups: [""], resources: ["configmaps"], verbs }]),
      ns.create(FLAG),
    ]);
    expect((await run(ns, [waitUntil(FLAG, IS_ON, { ...loop, timeoutSeconds: 6 })], ["-q"], user)).code).toBe(3);
    expectSettled(user);
  });

  test.concurrent("absence from a namespace that does not exist passes with a warning", async () => {
    const ns = await freshNamespace();
    const { code, json } = await run(ns, [absent(configMap("flag", { metadata: { namespace: "shpo" } }), loop)]);
    expect(json.warnings).toEqual([expect.stringMatching(/shpo does not exist.*misspelt/)]);
    expect(code).toBe(0);
  });
});

/** A slow machine can only lower the count. The allowance is for the quick first tries and the closing reads. */
function expectSettled(user) {
  const arrivals = user.requests().map(arrivalOf);
  expect(arrivals.length).toBeGreaterThan(0);
  expect(arrivals.length).toBeLessThanOrEqual(12 + (5 * (Math.max(...arrivals) - Math.min(...arrivals))) / 1000);
}

test.concurrent("a kind that is removed between attempts is asked about no more often", async () => {
  const ns = await freshNamespace();
  const type = await ns.defineType();
  using running = start(ns, [exists(type.object("w"), { minConsecutiveSuccessCount: 2 })]);
  await running.untilStderr("not found");
  await ns.delete(type.crd);
  await running.untilStderr("no longer has");
  const from = ns.requests().length;
  const gets = await eventually(() => {
    const later = ns.requests().filter(({ objectRef }, index) => index >= from && objectRef?.name === "w");
    return later.length >= 6 && later.slice(-2);
  });
  // Each attempt is a get and both roots of discovery.
  expect(arrivalOf(gets[1]) - arrivalOf(gets[0])).toBeGreaterThanOrEqual(3 * 200);
});

test.concurrent("the reference's conditions hold of a real Deployment", async () => {
  const ns = await freshNamespace();
  const web = await ns.create(deployment("web", { spec: { replicas: 3 } }));
  using running = start(ns, [
    waitUntil(web, "object.status.readyReplicas == object.spec.replicas", { intervalSeconds: 3600 }),
    waitUntil(web, 'object.status.conditions.exists(c,\n  c.type == "Available" && c.status == "True")'),
    waitUntil(web, "type(object.spec.replicas) == int && object.spec.replicas / 2 == 1"),
  ]);
  await running.untilStderr("readyReplicas");
  await ns.markReady("app=web", 3);
  expect((await running.exited).code).toBe(0);
});

test.concurrent("a success streak is that many fresh reads, an interval apart, and no watch", async () => {
  const ns = await freshNamespace();
  await ns.create(FLAG);
  const { code, stderr } = await run(ns, [exists(FLAG, { minConsecutiveSuccessCount: 3, intervalSeconds: 1 })]);
  expect(stderr).toContain("2 of 3 passes in a row");
  const requests = ns.requests();
  expect(requests.map(({ requestURI }) => requestURI)).toEqual(Array(3).fill(await ns.path(FLAG)));
  for (const index of [1, 2]) expect(arrivalOf(requests[index]) - arrivalOf(requests[index - 1])).toBeGreaterThan(990);
  expect(code).toBe(0);
});

test.concurrent("a success count of 0 is 1, and no failure count lets failures go on", async () => {
  const ns = await freshNamespace();
  await ns.create(FLAG);
  expect((await run(ns, [exists(FLAG, { minConsecutiveSuccessCount: 0, minConsecutiveFailureCount: 1 })])).code).toBe(
    0,
  );
  expect(getsBy(ns.admin)).toHaveLength(1);
  using running = start(ns, [absent(FLAG, { minConsecutiveSuccessCount: 2, minConsecutiveFailureCount: 0 })]);
  await eventually(() => getsBy(ns.admin).length > 10);
  expect(running.running).toBe(true);
});

test.concurrent.each([
  [1, "failed once"],
  [4, "failed 4 times in a row"],
])("a failure streak of %d is exit 1 after that many reads", async (minConsecutiveFailureCount, message) => {
  const ns = await freshNamespace();
  await ns.create(FLAG);
  const { code, json } = await run(ns, [waitUntil(FLAG, IS_ON, { minConsecutiveFailureCount })]);
  expect(json).toMatchObject({
    outcome: "failed",
    results: [{ state: "failed", message: expect.stringContaining(message) }],
  });
  expect(getsBy(ns.admin)).toHaveLength(minConsecutiveFailureCount);
  expect(code).toBe(1);
});

test.concurrent("a failure streak of reads that were denied is exit 4", async () => {
  const ns = await freshNamespace();
  const { code, json } = await run(ns, [absent(FLAG, { minConsecutiveFailureCount: 2 })], [], await ns.newUser());
  expect([code, ...statesIn(json)]).toEqual([4, "flag error"]);
});

test.concurrent.each([
  ["a failure restarts the successes", "YYnYYY", 0],
  ["a success restarts the failures", "nnYnnYnnn", 1],
  ["a read that fails restarts the successes", "YY!YYY", 0],
])("%s", async (_, answers, exit) => {
  let reads = 0;
  // Only a stand-in can answer each attempt differently.
  using server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch({ url }) {
      const answer = url.endsWith("/flag") ? answers[reads++] : "!";
      if (answer === "!") return new Response("broken", { status: 500 });
      return Response.json(
        configMap("flag", { metadata: { namespace: "shop" }, data: (answer === "Y" ? ON : FLAG).data }),
      );
    },
  });
  const tests = [waitUntil(FLAG, IS_ON, { minConsecutiveSuccessCount: 3, minConsecutiveFailureCount: 3 })];
  const { code } = await tazuna(["test", "-f", "-", "-n", "shop", "-s", `http://127.0.0.1:${server.port}`], {
    stdin: { tests },
  });
  expect([code, reads]).toEqual([exit, answers.length]);
});

test.concurrent("a dyn result gets a warning, and has to be a bool when it is run", async () => {
  const ns = await freshNamespace();
  await ns.create(configMap("flag", { immutable: true, data: { on: "true" } }));
  const once = { minConsecutiveFailureCount: 1 };
  const { json } = await run(ns, [waitUntil(FLAG, "object.immutable", once), waitUntil(FLAG, "object.data.on", once)]);
  expect(statesIn(json)).toEqual(["flag passed", "flag failed"]);
  expect(json.results[1].message).toContain("bool");
  expect(json.warnings[0]).toContain("== true");
});

test.concurrent("a failed test of a Secret does not show its data", async () => {
  const ns = await freshNamespace();
  const secret = await ns.create(object("v1", "Secret", "token", { stringData: { key: "hunter2" } }));
  const once = { minConsecutiveFailureCount: 1 };
  const tests = [
    waitUntil(secret, 'object.data.key == "x"', once),
    waitUntil(secret, "int(object.data.key) == 1", once),
  ];
  const { code, stdout, stderr } = await run(ns, tests, ["--keep-going", "-v", "9"]);
  expect(stdout + stderr).not.toContain(secret.data.key);
  expect(code).toBe(1);
});
