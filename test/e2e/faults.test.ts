/** Faults on the way to a real API server. */
import { describe, expect, test } from "bun:test";
import { createAuthority } from "../../scripts/control-plane/certificates.ts";
import {
  ANY,
  answer,
  FaultProxy,
  halfOfIt,
  hang,
  LIST,
  refusal,
  relay,
  splitCharacters,
  WATCH,
} from "./support/fault-proxy.ts";
import { configMap, eventually, freshNamespace, pod, podUnready, tempFile } from "./support/index.ts";
import { JSON_OUTPUT, ONCE, states } from "./support/results.ts";

const LONG = ["--wait", "2m", ...JSON_OUTPUT];
const HTML = { "content-type": "text/html" };
const PAGE = "<html><h1>Sign in</h1>Authorization: Bearer unused</html>";

const READ_FAULTS = [
  ["a 429", refusal(429, "slow down", { "retry-after": "1" }), "HTTP 429: slow down"],
  ["a 503", refusal(503, "starting", { "retry-after": "1" }), "HTTP 503: starting"],
  ["a 500", refusal(500, "etcd is down"), "HTTP 500: etcd is down"],
  ["an HTML error page", answer(502, PAGE, HTML), "HTTP 502"],
  ["an HTML page with a 200", answer(200, PAGE, HTML), "not JSON"],
  ["JSON that is no list", answer(200, "{}"), "the answer "],
  ["a body that ends early", halfOfIt((response) => response.end()), "cut short"],
  ["a body whose stream is reset", halfOfIt((response) => response.stream.close(2)), "lost the rest of the answer"],
  ["a 404 in plain text", answer(404, "404 page not found"), "HTTP 404"],
  ["a 404 that names no object", refusal(404, "the server could not find the requested resource"), "HTTP 404"],
];

describe.each(READ_FAULTS)("%s", (_, fault, word) => {
  test.concurrent("is said, and the wait recovers", async () => {
    const ns = await freshNamespace();
    using proxy = await FaultProxy.before(ns);
    await ns.create(configMap("x"));
    proxy.fail(LIST, fault, 2);
    const result = await proxy.start(["wait", "cm/x", ...LONG]).exited;
    expect(states(result)).toEqual([0, "ConfigMap/x passed"]);
    expect(result.stderr).toMatch(new RegExp(`notice: cannot list configmaps in namespace \\S+: .*${word}`));
    expect(result.stderr).not.toContain("Bearer");
    expect(proxy.matching(LIST).length).toBeGreaterThanOrEqual(3);
  });

  test.concurrent("that lasts is exit 4, and never absence", async () => {
    const ns = await freshNamespace();
    using proxy = await FaultProxy.before(ns);
    proxy.fail(/configmaps/, fault);
    const runs = [ONCE, ["--wait", "1s", ...JSON_OUTPUT]].map((flags) =>
      proxy.start(["wait", "cm/x", "--for-delete", ...flags]),
    );
    for (const run of runs) expect(states(await run.exited)).toEqual([4, "ConfigMap/x error"]);
  });
});

describe("a watch", () => {
  test.concurrent("that gets the server's own 410 as an event is replaced by a list", async () => {
    const ns = await freshNamespace();
    using proxy = await FaultProxy.before(ns);
    // The server remembers nothing from before a type was defined.
    const widget = await ns.defineType();
    proxy.fail(WATCH, (exchange) =>
      relay(exchange, { path: exchange.path.replace(/resourceVersion=\d+/, "resourceVersion=1") }),
    );
    using run = proxy.start(["wait", `${widget.resource}/w`, "--for=create", ...LONG]);
    await run.untilStderr(/HTTP 410: too old.*listing again/);
    expect(proxy.matching(WATCH).map(({ response }) => response.statusCode)).not.toContain(410);
    await ns.create(widget.object("w"));
    expect(states(await run.exited)).toEqual([0, "Widget/w passed"]);
  });

  test.concurrent.each([
    ["410 as a status", refusal(410, "too old resource version"), "HTTP 410: too old"],
    ["a 429", refusal(429, "storage is initializing", { "retry-after": "1" }), "HTTP 429"],
    ["an HTML page", answer(200, `${PAGE}\n`, HTML), "something other than an event"],
    ["half an event", answer(200, '{"type":"DELETED","object":{"metadata":'), "ended inside an event"],
    ["no answer", hang, "timed out after"],
  ])("that gets %s is replaced by a list", async (_, fault, word) => {
    const ns = await freshNamespace();
    using proxy = await FaultProxy.before(ns);
    proxy.fail(WATCH, fault, 1);
    // A short timeout could run out before any of the other faults has arrived.
    const timeout = fault === hang ? ["--request-timeout", "2s"] : [];
    using run = proxy.start(["wait", "cm/x", ...timeout, ...LONG]);
    await run.untilStderr(word);
    await ns.create(configMap("x"));
    expect(states(await run.exited)).toEqual([0, "ConfigMap/x passed"]);
    expect(proxy.matching(LIST).length).toBeGreaterThan(1);
  });

  test.concurrent("that is cut is replaced by a list, which shows what it missed", async () => {
    const ns = await freshNamespace();
    using proxy = await FaultProxy.before(ns);
    await ns.create(pod("old", { metadata: { labels: { app: "web" } } }));
    using run = proxy.start(["wait", "pods", "-l", "app=web", ...LONG]);
    await proxy.killWatchOf("pods");
    await ns.patch(pod("old"), { metadata: { labels: null } });
    await ns.create(pod("web"));
    await ns.markReady(pod("web"));
    proxy.cutConnections();
    const result = await run.exited;
    expect(states(result)).toEqual([0, "Pod/web passed"]);
    expect(result.stderr).toMatch(/notice: cannot watch pods .*listing again/);
  });

  test.concurrent("that is dead cannot lend its old news to a pass", async () => {
    const ns = await freshNamespace();
    using proxy = await FaultProxy.before(ns);
    await ns.create(pod("web"));
    await ns.markReady(pod("web"));
    using run = proxy.start(["wait", "pod/web", "cm/x", ...LONG]);
    await proxy.killWatchOf("pods");
    await run.untilStderr("not found");
    await ns.setPodStatus(pod("web"), podUnready);
    await ns.create(configMap("x"));
    await run.untilStderr(/Pod \S*web .*False/);
    await ns.markReady(pod("web"));
    expect(states(await run.exited)).toEqual([0, "Pod/web passed", "ConfigMap/x passed"]);
  });

  test.concurrent("that is dead does not cause a timeout", async () => {
    const ns = await freshNamespace();
    using proxy = await FaultProxy.before(ns);
    proxy.fail(WATCH, ({ response }) => response.writeHead(200));
    proxy.fail(LIST, (exchange) => relay(exchange).then(() => ns.create(configMap("x"))), 1);
    const result = await proxy.start(["wait", "cm/x", "-q", "--wait", "6s", ...JSON_OUTPUT]).exited;
    expect(states(result)).toEqual([0, "ConfigMap/x passed"]);
    // The watch was never seen to fail, so only the last read, at the deadline, can have found it.
    expect(result.stderr).not.toContain("notice");
  });
});

test.concurrent("an expired continue starts the list again, and its first page passes nothing", async () => {
  const ns = await freshNamespace();
  using proxy = await FaultProxy.before(ns);
  await ns.createAll([pod("a"), pod("b")]);
  await ns.markReady(pod("a"));
  proxy.fail(LIST, (exchange) => relay(exchange, { path: exchange.path.replace(/limit=\d+/, "limit=1") }));
  const check = () => proxy.start(["wait", "pods", "--all", ...ONCE]).exited;
  expect(states(await check())).toEqual([1, "Pod/a passed", "Pod/b pending"]);
  proxy.fail(/continue=/, refusal(410, "the provided continue parameter is too old"));
  const result = await check();
  expect(states(result)).toEqual([1, "Pod/a passed", "Pod/b pending"]);
  expect(result.stderr).toContain("continue parameter is too old; listing again");
});

test.concurrent("chunks may end inside a character, in a list and in a watch", async () => {
  const ns = await freshNamespace();
  using proxy = await FaultProxy.before(ns);
  await ns.create(configMap("listed", { data: { word: "手綱🐎" } }));
  proxy.fail(ANY, splitCharacters);
  using run = proxy.start(["wait", "cm/listed", "cm/watched", "--for-cel", 'object.data.word == "手綱🐎"', ...LONG]);
  await proxy.watchOf("configmaps");
  await ns.create(configMap("watched", { data: { word: "手綱🐎" } }));
  const result = await run.exited;
  expect(states(result)).toEqual([0, "ConfigMap/listed passed", "ConfigMap/watched passed"]);
  expect(result.stderr).not.toContain("notice");
});

describe("a request that never answers", () => {
  test.concurrent("is given up at --request-timeout, and made again", async () => {
    const ns = await freshNamespace();
    using proxy = await FaultProxy.before(ns);
    await ns.create(configMap("x"));
    proxy.fail(ANY, hang, 1);
    const result = await proxy.start(["wait", "cm/x", "--request-timeout", "2s", ...LONG]).exited;
    expect(states(result)).toEqual([0, "ConfigMap/x passed"]);
    expect(result.stderr).toMatch(/timed out after \d(\.\d)?s with no answer/);
  });

  test.concurrent.each([
    ["for objects", "cm/x", hang],
    ["for discovery", "leases/x", hang],
    ["past its headers", "cm/x", ({ response }) => response.writeHead(200).write("{")],
    [
      "in full, though it never falls silent,",
      "cm/x",
      ({ response }) => {
        const trickle = setInterval(() => response.write(" "), 100);
        response.writeHead(200).on("close", () => clearInterval(trickle));
      },
    ],
  ])("%s is exit 4", async (_, target, fault) => {
    const ns = await freshNamespace();
    using proxy = await FaultProxy.before(ns);
    proxy.fail(ANY, fault);
    const { code, json } = await proxy.start(["wait", target, "--wait", "1s", ...JSON_OUTPUT]).exited;
    expect([code, json.results[0].message]).toEqual([4, expect.stringContaining("timed out after")]);
  });
});

test.concurrent("a fault that is over by the deadline leaves exit 3", async () => {
  const ns = await freshNamespace();
  using proxy = await FaultProxy.before(ns);
  proxy.fail(LIST, refusal(500, "etcd is down"), 1);
  const result = await proxy.start(["wait", "cm/x", "--wait", "3s", ...JSON_OUTPUT]).exited;
  expect(states(result)).toEqual([3, "ConfigMap/x pending"]);
});

test.concurrent("a certificate from another authority is exit 4", async () => {
  const ns = await freshNamespace();
  const stranger = tempFile("ca.crt", (await createAuthority()).cert);
  const result = await ns.tazuna(["wait", "cm/x", "--certificate-authority", stranger, ...LONG]);
  expect(states(result)).toEqual([4, "ConfigMap/x error"]);
  expect(result.json.results[0].message).toContain("certificate");
});

test.concurrent("a 401 is exit 4, and not only at the deadline", async () => {
  const user = await (await freshNamespace()).newUser();
  const result = await user.tazuna(["wait", "cm/x", "--token", "expired", "--wait", "24h", ...JSON_OUTPUT]);
  expect(states(result)).toEqual([4, "ConfigMap/x error"]);
  expect(result.stderr).toContain("401 Unauthorized");
});

test.concurrent("a server without aggregated discovery is asked group by group", async () => {
  const ns = await freshNamespace();
  using proxy = await FaultProxy.before(ns);
  const widget = await ns.defineType();
  await ns.create(widget.object("w"));
  proxy.fail(/^\/apis?$/, (exchange) => relay(exchange, { accept: "application/json" }));
  proxy.fail(/^\/apis\/coordination/, refusal(503, "service unavailable"));
  const targets = [`${widget.resource}/w`, "leases.coordination.k8s.io/x", "gadgets.example.org/x"];
  const { code, json } = await proxy.start(["wait", ...targets, "--for=create", ...ONCE]).exited;
  expect([code, ...json.results.map(({ state }) => state)]).toEqual([1, "passed", "error", "pending"]);
  expect(proxy.matching(new RegExp(`^/apis/${widget.apiVersion}$`))).not.toBeEmpty();
});

describe("of the three 404s", () => {
  test.concurrent.each([
    ["a missing object is absence", "v1", "ConfigMap", 0, "does not exist"],
    [
      "an unknown resource is not",
      "apps/v1",
      "Deploymnet",
      1,
      "no type Deploymnet (apps/v1); did you mean Deployment?",
    ],
    ["an unknown group is not", "example.org/v1", "Gadget", 1, "no type Gadget (example.org/v1)"],
  ])("%s", async (_, apiVersion, kind, code, words) => {
    const ns = await freshNamespace();
    const stdin = { apiVersion, kind, metadata: { name: "x" } };
    const result = await ns.tazuna(["wait", "-f", "-", "--for-delete", ...ONCE], { stdin });
    expect([result.code, result.json.results[0].message]).toEqual([code, expect.stringContaining(words)]);
  });

  test.concurrent.each([
    ["its type is removed", 0, "no longer has the type", (ns, crd) => ns.delete(crd)],
    [
      "only its version is",
      143,
      "but not as",
      (ns, crd) => {
        const [v1] = crd.spec.versions;
        const versions = [
          { ...v1, served: false },
          { ...v1, name: "v2", storage: false },
        ];
        return ns.patch(crd, { spec: { versions } });
      },
    ],
  ])("an object that was seen is gone or not when %s", async (_, code, words, withdraw) => {
    const ns = await freshNamespace();
    using proxy = await FaultProxy.before(ns);
    const widget = await ns.defineType();
    await ns.create(widget.object("w"));
    using run = proxy.start(["wait", `${widget.resource}/w`, "--for-delete", ...LONG]);
    await proxy.killWatchOf("widgets");
    await withdraw(ns, widget.crd);
    await eventually(async () => !(await ns.cluster.send("GET", "/apis")).includes(`"${widget.apiVersion}"`));
    proxy.cutConnections();
    if (code !== 0) await run.untilStderr(words).then(() => run.kill());
    const result = await run.exited;
    expect([result.code, result.json.results[0].message]).toEqual([code, expect.stringContaining(words)]);
  });
});
