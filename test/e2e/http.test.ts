/** Requests to Pods. The API server is real, and a stand-in on loopback plays the kubelet's side. */
import { expect, test } from "bun:test";
import http from "node:http";
import https from "node:https";
import { kubeconfigFor } from "../../scripts/control-plane/client.ts";
import { httpProxy, listen } from "../source/connection/servers.ts";
import { forwardingKubelet } from "./support/forwarding-kubelet.ts";
import {
  configMap,
  deployment,
  eventually,
  freshNamespace,
  object,
  pod,
  podUnready,
  Run,
  service,
  tempFile,
  uniqueName,
} from "./support/index.ts";

const SLICE = { apiVersion: "discovery.k8s.io/v1", kind: "EndpointSlice" };
const PORTS = [{ name: "http", containerPort: 8080 }];
const READ = {
  apiGroups: ["", "discovery.k8s.io"],
  resources: ["services", "endpointslices"],
  verbs: ["list", "watch"],
};
const FORWARD = { apiGroups: [""], resources: ["pods/portforward"], verbs: ["get", "create"] };

const ok = (_, response) => response.end("ok");
const broken = (_, response) => response.writeHead(500).end("database is down");
const version = (commit) => (_, response) => response.end(JSON.stringify({ commit }));

/** The Service `web` before a ready Pod for each of `handlers`, which can be replaced. Only port 8080 is open. */
async function shop(handlers, { ports = [{ port: 80, targetPort: "http" }], secure = false } = {}) {
  const ns = await freshNamespace();
  const requests = [];
  const apps = new Map();
  const listeners = [];
  const kubelet = await forwardingKubelet(ns.cluster, (name, port) => (port === 8080 ? apps.get(name) : undefined));
  const nodeName = uniqueName("node");
  const taints = [{ key: "forwarding", effect: "NoSchedule" }];
  await ns.create(object("v1", "Node", nodeName, { spec: { taints }, status: kubelet.status }));
  const spec = { nodeName, containers: [{ name: "app", image: "example.com/app:1", ports: PORTS }] };
  const serve = async (name, handler) => {
    handlers[name] = handler;
    const handle = (request, response) => {
      requests.push({ pod: name, method: request.method, url: request.url, headers: request.headers });
      handlers[name](request, response);
    };
    const keyPair = secure && (await ns.cluster.authority.issue("CN=app", ["127.0.0.1"]));
    apps.set(name, keyPair ? https.createServer(keyPair, handle) : http.createServer(handle));
    listeners.push(await listen(apps.get(name)));
  };
  const untilEndpoints = (count) =>
    eventually(async () => {
      const endpoints = (await ns.list(SLICE)).flatMap((slice) => slice.endpoints ?? []);
      return endpoints.filter(({ conditions }) => conditions.ready).length === count;
    });
  await ns.create(service("web", { spec: { ports } }));
  for (const [name, handler] of Object.entries(handlers)) {
    await serve(name, handler);
    await ns.markReady(await ns.create(pod(name, { metadata: { labels: { app: "web" } }, spec })));
  }
  await untilEndpoints(apps.size);
  return {
    ns,
    spec,
    handlers,
    requests,
    serve,
    untilEndpoints,
    once: (target, goal, ...more) => ns.tazuna(["wait", target, `--for=http=${goal}`, "--wait=0", ...more]),
    suite: (block, loop = { minConsecutiveFailureCount: 1 }) => [
      ...["test", "-n", ns.name, "-f"],
      tempFile("tazuna.yaml", { tests: [{ type: "HTTP", ...loop, http: { service: "web", ...block } }] }),
    ],
    [Symbol.dispose]() {
      for (const listener of listeners) listener.close();
      kubelet[Symbol.dispose]();
    },
  };
}

const exit = (code, text) => ({ code, stdout: expect.stringContaining(text) });

test.concurrent("each Pod behind a Service is asked once, with none of the cluster's credentials", async () => {
  using app = await shop({ a: ok, b: ok, c: ok });
  const user = await app.ns.newUser([READ, FORWARD]);
  const { code, json } = await user.tazuna(["wait", "svc/web", "--for=http=/healthz?token=hush", "-o", "json"]);
  expect(json.results).toMatchObject([{ state: "passed", rule: "http", message: "GET /healthz?… passes on 3 Pods" }]);
  expect(code).toBe(0);
  expect(new Set(app.requests.map(({ pod, url }) => pod + url))).toEqual(
    new Set(["a", "b", "c"].map((name) => `${name}/healthz?token=hush`)),
  );
  expect(Object.keys(app.requests[0].headers).sort()).toEqual(["accept", "connection", "host", "user-agent"]);
  expect(app.requests[0].headers.host).toBe("localhost:8080");
});

test.concurrent("a 500 is pending and names the Pod, the port and the answer; a pass after it is confirmed", async () => {
  using app = await shop({ a: ok, b: broken });
  const message = "1 of 2 Pods pass; GET /healthz on Pod b port 8080: wanted 2xx; saw 500: database is down";
  expect(await app.once("svc/web", "/healthz")).toMatchObject(exit(1, message));
  expect(await app.ns.tazuna(["wait", "svc/web", "--for=http=/healthz", "--wait=3s"])).toMatchObject(exit(3, message));

  using run = app.ns.start(["wait", "svc/web", "--for=http=/healthz", "--poll=50ms"]);
  await run.untilStderr(message);
  const answers = [ok, broken, ok, ok];
  app.handlers.b = (...args) => (answers.shift() ?? ok)(...args);
  expect(await run.exited).toMatchObject({ code: 0 });
  expect(answers).toEqual([]);
});

test.concurrent.each([
  [9090, "GET / on Pod a port 9090: connection refused\n"],
  ["htpp", `Pod a has no port "htpp", which is the Service's targetPort`],
])("a wrong targetPort, %j, does not pass", async (targetPort, message) => {
  using app = await shop({ a: ok }, { ports: [{ port: 80, targetPort }] });
  expect(await app.once("svc/web", "/")).toMatchObject(exit(1, message));
});

test.concurrent("a Pod that answers for the Service's earlier selector makes no pass", async () => {
  using app = await shop({ a: ok });
  const web = await app.ns.get(service("web"));
  const [{ addressType, ports, endpoints }] = await app.ns.list(SLICE);
  // The controller leaves a slice that it does not manage alone, just as if it were behind with its work.
  const metadata = { labels: { "kubernetes.io/service-name": "web" } };
  await app.ns.create(object(SLICE.apiVersion, SLICE.kind, "behind", { metadata, addressType, ports, endpoints }));
  await eventually(() => Date.now() > Date.parse(web.metadata.creationTimestamp) + 1000);
  await app.ns.patch(web, { spec: { selector: { app: "green" } } });
  expect(await app.once("svc/web", "/")).toMatchObject(exit(1, "still have Pod a, which its selector does not match"));
});

test.concurrent("one Pod of three on the old version is named, until it stops getting traffic", async () => {
  using app = await shop({ a: version("new"), b: version("old"), c: version("new") });
  const block = { path: "/version", condition: "response.json.commit == vars.SHA" };
  const message = `GET /version on Pod b port 8080: wanted ${block.condition}; saw response.json.commit = "old"`;
  expect(await app.ns.tazuna([...app.suite(block), "--var=SHA=new"])).toMatchObject(exit(1, message));
  using run = app.ns.start([...app.suite(block, { timeoutSeconds: 600 }), "--var=SHA=new"]);
  await run.untilStderr(message);
  await app.ns.patch(pod("b"), { metadata: { finalizers: ["example.com/hold"] } });
  await app.ns.delete(pod("b"));
  expect(await run.exited).toMatchObject(exit(0, "passes on 2 Pods"));
});

test.concurrent.each([
  ["before its answer", (request) => request.socket.destroy(), "the connection was closed"],
  [
    "in its body",
    (request, response) => response.writeHead(200, { "content-length": 9 }).write("half", () => request.socket.end()),
    "200, but its body could not be read: the connection was closed",
  ],
])("a Pod that dies %s does not pass", async (_, dying, message) => {
  using app = await shop({ a: dying });
  expect(await app.once("svc/web", "/")).toMatchObject(exit(1, `GET / on Pod a port 8080: ${message}`));
});

test.concurrent("the others do not pass without a Pod that went down on its request, until it is replaced", async () => {
  using app = await shop({ a: ok, b: (request) => request.socket.destroy() });
  using run = app.ns.start(["wait", "svc/web", "--for=healthy", "--for=http=/"]);
  await run.untilStderr("the connection was closed");
  await app.ns.setPodStatus(pod("b"), podUnready);
  await run.untilStderr("GET / on Pod b port 8080: the connection was closed; the Pod is not ready now");
  await app.ns.delete(pod("b"));
  expect((await run.exited).code).toBe(0);
});

test.concurrent("a Pod that never answers is a timeout, and no fault of the cluster's", async () => {
  using app = await shop({ a: () => {} });
  const [waited, counted, checked] = await Promise.all([
    app.ns.tazuna(["wait", "svc/web", "--for=http=/", "--wait=3s"]),
    app.ns.tazuna(app.suite({}, { timeoutSeconds: 3, minConsecutiveFailureCount: 1 })),
    app.once("pod/a", "/"),
  ]);
  for (const run of [waited, counted]) expect(run).toMatchObject(exit(3, "GET / on Pod a port 8080: no answer yet"));
  expect(checked).toMatchObject(exit(1, "GET / on Pod a port 8080: timed out after 10s"));
});

test.concurrent("with no ready Pod it waits for one", async () => {
  using app = await shop({ a: ok });
  await app.ns.setPodStatus(pod("a"), podUnready);
  await app.untilEndpoints(0);
  using run = app.ns.start(["wait", "svc/web", "pod/a", "--for=http=/"]);
  await run.untilStderr("no ready Pod to ask");
  expect(app.requests).toEqual([]);
  await app.ns.markReady(pod("a"));
  expect(await run.exited).toMatchObject({ code: 0 });
});

test.concurrent("of more than ten Pods, those at both ends of the list are asked, and the message says so", async () => {
  using app = await shop(Object.fromEntries([..."abcdefghijkl"].map((name) => [name, ok])));
  expect(await app.once("svc/web", "/", "--for=healthy")).toMatchObject(exit(0, "the 10 of 12 Pods that were asked"));
  expect(app.requests.map(({ pod }) => pod).sort()).toEqual([..."abcdehijkl"]);
});

async function deployOnePod({ ns, spec, serve }) {
  await ns.create(deployment("web", { spec: { template: { spec } } }));
  const [first] = await ns.pods("app=web");
  await serve(first.metadata.name, ok);
  await ns.markReady(first);
  return first;
}

test.concurrent("a workload's current Pods are asked, and with --for=healthy only once it is healthy", async () => {
  using app = await shop({});
  const { ns } = app;
  await deployOnePod(app);
  await ns.patch(deployment("web"), {
    spec: {
      strategy: { rollingUpdate: { maxSurge: 2 } },
      minReadySeconds: 500,
      template: { metadata: { labels: { v: "2" } } },
    },
  });
  const [current] = await ns.pods("v=2");
  await ns.untilObserved(deployment("web"));
  expect(await app.once("deploy/web", "/")).toMatchObject(exit(1, "no ready Pod to ask"));
  await app.serve(current.metadata.name, broken);
  await ns.markReady(current);
  expect(await app.once("deploy/web", "/", "--for=healthy")).toMatchObject({ code: 1 });
  expect(app.requests).toEqual([]);
  for (const goal of ["/", ":http/", ":8080/"])
    expect(await app.once("deploy/web", goal)).toMatchObject(exit(1, `Pod ${current.metadata.name} port 8080: wanted`));
  expect(await app.once("deploy/web", ":81/")).toMatchObject(exit(1, "port 81: connection refused"));

  const blind = await ns.newUser([{ apiGroups: ["apps"], resources: ["*"], verbs: ["list", "watch"] }, FORWARD]);
  expect(await blind.tazuna(["wait", "deploy/web", "--for=http=/", "--wait=0"])).toMatchObject(exit(4, "list pods"));
});

test.concurrent("a Service does not pass on the Pods that a rollout has yet to replace", async () => {
  using app = await shop({});
  const { ns } = app;
  const old = await deployOnePod(app);
  await app.untilEndpoints(1);
  await ns.untilObserved(deployment("web"));
  expect(await app.once("svc/web", "/", "--for=healthy")).toMatchObject(exit(0, "endpoint; GET / passes on 1 Pod"));
  await ns.patch(deployment("web"), { spec: { template: { metadata: { labels: { v: "2" } } } } });
  expect((await app.once("svc/web", "/")).code).toBe(1);
  await ns.untilObserved(deployment("web"));
  expect(await app.once("svc/web", "/")).toMatchObject(exit(1, `has yet to replace Pod ${old.metadata.name}`));
  using run = ns.start(["wait", "svc/web", "--for=http=/"]);
  const [current] = await ns.pods("v=2");
  await app.serve(current.metadata.name, ok);
  await ns.markReady(current);
  expect((await run.exited).code).toBe(0);
  expect(app.requests.map(({ pod }) => pod)).toContain(current.metadata.name);
});

test.concurrent("a query that the answer echoes is hidden, apart from its short values", async () => {
  using app = await shop({ a: ({ url }, response) => response.writeHead(404).end(`Cannot GET ${url}`) });
  expect(await app.once("svc/web", "/x?k=hush-hush-7&full=true")).toMatchObject(exit(1, "/x?k=(hidden)&full=true"));
});

test.concurrent("a Pod that is added during --hold does not start it again", async () => {
  using app = await shop({ a: ok });
  using run = app.ns.start(["wait", "svc/web", "--for=http=/", "--hold=10m", "--wait=1h"]);
  await eventually(() => app.requests.length > 4);
  await app.serve("b", ok);
  await app.ns.markReady(await app.ns.create(pod("b", { metadata: { labels: { app: "web" } }, spec: app.spec })));
  await run.untilStderr("passes on 2 Pods");
  // Five requests, a second apart, were made before it.
  expect(Number(/held for ([\d.]+)s/.exec((await run.kill()).stdout)[1])).toBeGreaterThan(3);
});

test.concurrent("a port that is not there, or a target with no Pods, is a mistake that ends the run at once", async () => {
  const ports = [
    { name: "http", port: 80, targetPort: 8080 },
    { name: "metrics", port: 9090 },
    { name: "dns", port: 53, protocol: "UDP" },
  ];
  using app = await shop({ a: ok }, { ports });
  const { ns } = app;
  await ns.createAll([
    configMap("settings"),
    service("alias", { spec: { type: "ExternalName", externalName: "example.com", selector: null } }),
    service("manual", { spec: { selector: null } }),
    object(SLICE.apiVersion, SLICE.kind, "manual", {
      metadata: { labels: { "kubernetes.io/service-name": "manual" } },
      addressType: "IPv4",
      endpoints: [{ addresses: ["192.0.2.1"] }],
      ports: [{ port: 80 }],
    }),
  ]);
  for (const [target, goal, message] of [
    ["svc/web", "/", "web has several ports; name one of http (80), metrics (9090)"],
    ["svc/web", ":8080/", "web declares no TCP port 8080, only http (80), metrics (9090)"],
    ["svc/web", ":dns/", "web declares no TCP port dns"],
    ["pod/a", ":admin/", "a declares no TCP port admin, only http (8080)"],
    ["svc/alias", "/", "alias is an ExternalName"],
    ["svc/manual", "/", "manual has endpoints that are not Pods"],
    ["cm/settings", "/", "settings has no Pods to ask"],
  ]) {
    const run = await ns.tazuna(["wait", target, `--for=http=${goal}`]);
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  }
  for (const loop of [{}, { minConsecutiveSuccessCount: 2 }]) {
    const { code, stdout } = await ns.tazuna(app.suite({}, loop));
    expect([code, stdout]).toEqual([4, expect.stringMatching(/has several ports.*tazuna\.yaml:\d+/s)]);
  }
  for (const goal of [":http/", ":80/"]) expect(await app.once("svc/web", goal)).toMatchObject({ code: 0 });
});

test.concurrent("a denied port-forward is exit 4 and names the rule, also under --as", async () => {
  using app = await shop({ a: ok });
  const user = await app.ns.newUser([READ]);
  const denied = exit(4, "grant get and create on pods/portforward");
  expect(await user.tazuna(["wait", "svc/web", "--for=http=/"])).toMatchObject(denied);
  expect(await app.once("svc/web", "/", `--as=${user.name}`)).toMatchObject(denied);
  expect(app.requests).toEqual([]);
  await app.ns.grant(user.name, [FORWARD]);
  expect(await app.once("svc/web", "/", `--as=${user.name}`)).toMatchObject({ code: 0 });
});

test.concurrent("a port-forward goes through the kubeconfig's proxy, and renews a token that is refused", async () => {
  using app = await shop({ a: ok });
  const { ns } = app;
  const { credentials } = await ns.newUser([READ, FORWARD]);
  const proxy = await httpProxy(Number(new URL(ns.cluster.url).port));
  const config = JSON.parse(kubeconfigFor(ns.cluster, credentials, ns.name));
  config.clusters[0].cluster["proxy-url"] = `http://127.0.0.1:${proxy.port}`;
  const tokenFile = tempFile("token", credentials.token);
  config.users[0].user = { tokenFile };
  app.handlers.a = broken;
  using run = ns.start(["wait", "svc/web", "--for=http=/", "--kubeconfig", tempFile("kubeconfig", config), "-v=6"]);
  await run.untilStderr("saw 500");
  expect(proxy.asked.length).toBeGreaterThan(1);

  await Bun.write(tokenFile, (await ns.newUser([READ, FORWARD])).credentials.token);
  const [, account] = /:([^:]+)$/.exec(JSON.parse(Buffer.from(credentials.token.split(".")[1], "base64url")).sub);
  await ns.delete(object("v1", "ServiceAccount", account));
  await eventually(() =>
    ns.admin
      .kubectl([
        "get",
        "--raw=/api",
        `--kubeconfig=${tempFile("old", kubeconfigFor(ns.cluster, credentials, ns.name))}`,
      ])
      .then(
        () => false,
        () => true,
      ),
  );
  app.handlers.a = ok;
  const { code, stderr } = await run.exited;
  proxy.close();
  expect(code).toBe(0);
  expect(stderr).not.toContain("Unauthorized");
});

test.concurrent("a port-forward goes through kubectl proxy, in a tunnel if an HTTP proxy is before that", async () => {
  using app = await shop({ a: ok });
  using front = new Run(["kubectl", "proxy", "--port=0"], { env: { KUBECONFIG: app.ns.admin.kubeconfig } });
  await front.untilStdout(/127\.0\.0\.1:\d+\n/);
  const [address, port] = /127\.0\.0\.1:(\d+)/.exec(front.stdout);
  const proxy = await httpProxy(Number(port));
  const config = JSON.parse(kubeconfigFor(app.ns.cluster, { token: "unused" }, app.ns.name));
  config.users[0].user = {};
  for (const route of [{}, { "proxy-url": `http://127.0.0.1:${proxy.port}` }]) {
    config.clusters[0].cluster = { server: `http://${address}`, ...route };
    expect(await app.once("svc/web", "/", `--kubeconfig=${tempFile("kubeconfig", config)}`)).toMatchObject({ code: 0 });
  }
  proxy.close();
  expect(proxy.asked).toContain(`CONNECT ${address}`);
});

test.concurrent("HTTPS to a Pod takes any certificate, unless the test says otherwise", async () => {
  using app = await shop({ a: ok }, { secure: true });
  expect(await app.once("svc/web", "https:///")).toMatchObject({ code: 0 });
  expect(await app.once("svc/web", "/")).toMatchObject({ code: 1 });
  const checking = app.suite({ scheme: "https", insecureSkipVerify: false });
  expect(await app.ns.tazuna(checking)).toMatchObject(exit(1, "is not trusted"));
  using plain = await shop({ a: ok });
  expect(await plain.once("svc/web", "https://:80/")).toMatchObject(exit(1, "the port does not speak TLS"));
});

test.concurrent("--hold starts again after a bad answer, and --watch reports each change once", async () => {
  using app = await shop({ a: ok });
  const args = ["wait", "svc/web", "--for=http=/", "--poll=50ms"];
  using watching = app.ns.start([...args, "--watch"]);
  await eventually(() => app.requests.length > 5);
  app.handlers.a = broken;
  await watching.untilStdout("saw 500");
  expect((await watching.kill()).stdout.match(/^\[.*passes on 1 Pod/gm)).toHaveLength(1);

  app.handlers.a = (...each) => (app.requests.length % 4 ? ok : broken)(...each);
  expect(await app.ns.tazuna([...args, "--hold=2s", "--wait=4s"])).toMatchObject({ code: 3 });
  app.handlers.a = ok;
  expect(await app.ns.tazuna([...args, "--hold=1s"])).toMatchObject({ code: 0 });
});

test.concurrent("each context's own Pods are asked", async () => {
  using good = await shop({ a: ok });
  using bad = await shop({ a: broken });
  const config = JSON.parse(kubeconfigFor(good.ns.cluster, good.ns.admin.credentials, good.ns.name));
  const [{ context }] = config.contexts;
  config.contexts.push(
    ...Object.entries({ eu: good, us: bad }).map(([name, { ns }]) => ({
      name,
      context: { ...context, namespace: ns.name },
    })),
  );
  const { json } = await good.once(
    "svc/web",
    "/",
    `--kubeconfig=${tempFile("kubeconfig", config)}`,
    "--context=eu",
    "--context=us",
    "-ojson",
  );
  expect(json.results.map(({ context, state }) => `${context} ${state}`)).toEqual(["eu passed", "us pending"]);
});
