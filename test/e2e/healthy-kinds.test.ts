/** The default goal's rules for built-in kinds, on what Kubernetes' own controllers write. */
import { describe, expect, test } from "bun:test";
import { chart, look } from "./support/helm.ts";
import {
  daemonSet,
  deployment,
  eventually,
  freshNamespace,
  job,
  NODE,
  object,
  POD,
  pod,
  podUnready,
  podWithContainers,
  privateCluster,
  service,
  statefulSet,
} from "./support/index.ts";
import { JSON_OUTPUT, ONCE, states } from "./support/results.ts";
import { afflict, badImage } from "./support/troubles.ts";

const SLICE = { apiVersion: "discovery.k8s.io/v1", kind: "EndpointSlice" };
const reads = (group, ...resources) => ({ apiGroups: [group], resources, verbs: ["get", "list", "watch"] });
const causesOf = ({ json }) => json.results.flatMap(({ causes }) => causes.map(({ message }) => message));
/** A container with no probe has to have been up for a while. */
const longReady = podWithContainers({
  ready: true,
  started: true,
  state: { running: { startedAt: "2020-01-01T00:00:00Z" } },
});

/** The exit code and message of a wait on one target, which must print no warning. */
async function outcome(user, ...args) {
  const { code, json } = await user.tazuna(["wait", ...args, ...JSON_OUTPUT]);
  expect(json.warnings).toEqual([]);
  return `${code}: ${json.results.map(({ message }) => message)}`;
}

const once = (user, ...args) => outcome(user, ...args, "--wait", "0");

function untilEndpoint(ns, name) {
  return eventually(async () =>
    (await ns.list(SLICE, `kubernetes.io/service-name=${name}`)).some(({ endpoints }) => endpoints?.length),
  );
}

describe.concurrent("a Service", () => {
  test("that publishes a crashing Pod has no ready endpoint", async () => {
    const ns = await freshNamespace();
    await ns.createAll([pod("web"), service("web", { spec: { publishNotReadyAddresses: true } })]);
    await ns.setPodStatus("app=web", podWithContainers({ state: { waiting: { reason: "CrashLoopBackOff" } } }));
    await untilEndpoint(ns, "web");
    expect(await once(ns, "svc/web")).toBe("1: 0 of 1 endpoint ready, and at least 1 wanted");
    await ns.markReady("app=web");
    expect(await outcome(ns, "svc/web")).toBe("0: 1 ready endpoint");
  });

  test("needs its named targetPort on a Pod", async () => {
    const ns = await freshNamespace();
    const ports = (targetPort) => ({ spec: { ports: [{ port: 80, targetPort }] } });
    const containers = [{ name: "app", image: "example.com/app:1", ports: [{ name: "web", containerPort: 8080 }] }];
    await ns.createAll([pod("web", { spec: { containers } }), service("web", ports("http"))]);
    await ns.markReady("app=web");
    await untilEndpoint(ns, "web");
    expect(await once(ns, "svc/web")).toStartWith('1: its targetPort "http" is not');
    await ns.patch(service("web"), ports("web"));
    expect(await outcome(ns, "svc/web")).toBe("0: 1 ready endpoint");
  });

  test("may be empty while its workload wants no Pods", async () => {
    const ns = await freshNamespace();
    await ns.createAll([deployment("web", { spec: { replicas: 0 } }), service("web")]);
    expect(await once(ns, "svc/web")).toBe("0: no ready endpoint, but Deployment web wants no Pods");
    expect(await once(ns, "svc/web", "--strict")).toBe("1: no ready endpoint");
    const narrow = await ns.newUser([
      reads("", "services"),
      reads("apps", "deployments"),
      reads("discovery.k8s.io", "endpointslices"),
    ]);
    expect(await once(narrow, "svc/web")).toStartWith("0:");
    await ns.patch(deployment("web"), { spec: { replicas: 1 } });
    expect(await once(ns, "svc/web")).toStartWith("1:");
  });

  test("may name a role that is vacant", async () => {
    const ns = await freshNamespace();
    await ns.createAll([statefulSet("db"), service("standby", { spec: { selector: { app: "db", active: "false" } } })]);
    await ns.pods("app=db");
    await ns.patch(pod("db-0"), { metadata: { labels: { active: "true" } } });
    expect(await once(ns, "svc/standby")).toBe("1: no ready endpoint; it waits for the Pods of StatefulSet db");
    await ns.markReady("app=db");
    expect(await outcome(ns, "svc/standby")).toMatch(/^0: .*it selects on active, which is set at run time/);
  });

  test("may be headless, with nothing to scrape", async () => {
    const ns = await freshNamespace();
    await ns.create(service("scheduler", { spec: { clusterIP: "None" } }));
    await ns.create(service("etcd", { spec: { clusterIP: "None", selector: null } }));
    expect(await once(ns, "svc/scheduler", "svc/etcd")).toMatch(/^0: .*headless.*headless/);
  });

  test("is ended by --fail-fast when its Pods cannot start, but not for a Job's", async () => {
    const ns = await freshNamespace();
    const task = { metadata: { labels: { app: "web" } }, spec: { restartPolicy: "OnFailure" } };
    const [run, server] = await ns.createAll([pod("task", task), pod("web"), service("web")]);
    await afflict(ns, [run], badImage());
    expect(await once(ns, "svc/web", "--fail-fast=0")).not.toContain("--fail-fast");
    await afflict(ns, [server], badImage());
    expect(await outcome(ns, "svc/web", "--fail-fast=0")).toMatch(/^1: .*Pod web stays in ImagePullBackOff/);
  });

  test("is not said to match no workload where some may not be read", async () => {
    const ns = await freshNamespace();
    await ns.create(service("web"));
    const narrow = await ns.newUser([reads("", "services", "pods"), reads("discovery.k8s.io", "endpointslices")]);
    expect(await once(narrow, "svc/web")).toEndWith("matches no Pod and no workload that may be read");
    expect(await once(ns, "svc/web")).toEndWith("matches no Pod and no workload");
  });

  test("that matches nothing is ended by --fail-fast, unless its workload is applied next", async () => {
    const ns = await freshNamespace();
    await ns.createAll([service("wbe"), service("web")]);
    const [mistyped, early] = [outcome(ns, "svc/wbe", "--fail-fast=1s"), ns.start(["wait", "svc/web", "--fail-fast"])];
    await early.untilStderr("matches no Pod");
    await ns.create(deployment("web"));
    await ns.markReady("app=web");
    expect((await early.exited).code).toBe(0);
    expect(await mistyped).toMatch(/^1: .*its selector app=wbe matches no Pod and no workload.*--fail-fast/);
  });
});

describe.concurrent("an address", () => {
  const ingress = (name, port) =>
    object("networking.k8s.io/v1", "Ingress", name, { spec: { defaultBackend: { service: { name: "web", port } } } });

  test("is waited for only while a controller may supply one", async () => {
    const ns = await freshNamespace();
    const port = { number: 80 };
    await ns.createAll([pod("web"), ingress("claimed", port)]);
    await ns.patch(ingress("claimed"), { metadata: { finalizers: ["example.com/balancer"] } });
    const { apiVersion, kind, metadata } = await ns.create(ingress("refused", port));
    const involvedObject = { apiVersion, kind, namespace: ns.name, name: metadata.name, uid: metadata.uid };
    await ns.create(object("v1", "Event", "e", { type: "Warning", reason: "NoSubnet", involvedObject }));
    await ns.createAll([ingress("ignored", port), service("web", { spec: { type: "LoadBalancer" } })]);
    await ns.markReady("app=web");
    expect(await outcome(ns, "svc/web", "ing/ignored")).toMatch(/^0: 1 ready endpoint; .*claimed it,.*claimed it$/);
    expect(states(await ns.tazuna(["wait", "ing", "--all", ...ONCE]))).toEqual([
      1,
      "Ingress/claimed pending",
      "Ingress/ignored passed",
      "Ingress/refused pending",
    ]);
    expect(await once(ns, "svc/web", "--strict")).toBe("1: wanted a load balancer address, saw none");
  });

  test("does not make up for an Ingress's backend", async () => {
    const ns = await freshNamespace();
    await ns.patchStatus(await ns.create(ingress("web", { name: "http" })), { loadBalancer: { ingress: [{}] } });
    expect(await once(ns, "ing/web")).toBe("1: its backend Service web does not exist");
    await ns.create(service("web"));
    expect(await once(ns, "ing/web")).toBe("1: its backend Service web has no port http");
    await ns.patch(service("web"), { spec: { ports: [{ name: "http", port: 80 }] } });
    expect(await once(ns, "ing/web", "--strict")).toStartWith("0:");
  });
});

describe.concurrent("a claim", () => {
  const storage = { storage: "1Gi" };
  const claim = (more) =>
    object("v1", "PersistentVolumeClaim", "data", {
      spec: { accessModes: ["ReadWriteOnce"], resources: { requests: storage }, ...more },
    });

  test("whose class may not be read has to bind once a Pod mounts it", async () => {
    const ns = await freshNamespace();
    const lazy = { provisioner: "example.com/disk", volumeBindingMode: "WaitForFirstConsumer" };
    await ns.create(object("storage.k8s.io/v1", "StorageClass", ns.name, lazy));
    await ns.create(claim({ storageClassName: ns.name }));
    const narrow = await ns.newUser([reads("", "persistentvolumeclaims", "pods")]);
    expect(await once(ns, "pvc/data")).toBe("0: waits for its first consumer");
    expect(await once(narrow, "pvc/data")).toMatch(/^0: .*no Pod is known to mount it/);
    await ns.create(pod("db", { spec: { volumes: [{ name: "data", persistentVolumeClaim: { claimName: "data" } }] } }));
    expect(await once(narrow, "pvc/data")).toBe("1: wanted phase Bound, saw Pending");
  });

  test("whose class does not exist is in trouble, which a role that may not read classes learns from its Warning", async () => {
    const ns = await freshNamespace();
    await ns.create(claim({ storageClassName: "misspelt" }));
    const narrow = await ns.newUser([reads("", "persistentvolumeclaims", "pods", "events")]);
    expect(await outcome(ns, "pvc/data", "--fail-fast=0")).toMatch(/^1: .*it stays degraded/);
    expect(await once(narrow, "pvc/data")).toBe("1: wanted phase Bound, saw Pending");
  });

  test("is held up by a failed resize", async () => {
    const ns = await freshNamespace();
    const spec = { accessModes: ["ReadWriteOnce"], capacity: storage, hostPath: { path: "/data" } };
    await ns.create(object("v1", "PersistentVolume", ns.name, { spec }));
    await ns.create(claim({ storageClassName: "", volumeName: ns.name }));
    expect(await outcome(ns, "pvc/data")).toBe("0: Bound");
    await ns.patchStatus(claim(), { allocatedResourceStatuses: { storage: "ControllerResizeInfeasible" } });
    expect(await once(ns, "pvc/data")).toBe("1: Bound, but its resize has failed: ControllerResizeInfeasible");
  });
});

test.concurrent("an autoscaler passes at its minimum, on a cluster with no metrics API", async () => {
  const ns = await freshNamespace();
  const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name: "web" };
  const autoscaler = object("autoscaling/v1", "HorizontalPodAutoscaler", "web", {
    spec: { scaleTargetRef, minReplicas: 2, maxReplicas: 9 },
  });
  await ns.createAll([deployment("web", { spec: { replicas: 2 } }), autoscaler]);
  const NO_API = /^0: it cannot scale, since the cluster does not serve its metrics API/;
  expect(await outcome(ns, "hpa/web", "--wait", "2m")).toMatch(NO_API);
  expect(await once(ns, "hpa.v1.autoscaling/web")).toMatch(NO_API);
  expect(await once(ns, "hpa/web", "--strict")).toStartWith("1:");
  const run = ns.start(["wait", "hpa/web", "--watch", "--wait", "2m"]);
  await ns.patch(autoscaler, { spec: { minReplicas: 3 } });
  await run.untilStdout("2 of at least 3 replicas");
  await run.kill();
});

test.concurrent("a suspended Job is skipped, unless it is named", async () => {
  const ns = await freshNamespace();
  const objects = [deployment("web", { spec: { replicas: 0 } }), job("backfill", { spec: { suspend: true } })];
  await ns.helm(["install", "shop", chart(...objects)]);
  const SKIPPED = [0, "Deployment/web passed", "Job/backfill skipped"];
  expect(states(await ns.tazuna(["wait", ...JSON_OUTPUT]))).toEqual(SKIPPED);
  expect(states(await ns.tazuna(["wait", "-f", "-", ...ONCE], { stdin: objects }))).toEqual(SKIPPED);
  expect(states(await look(ns))).toEqual(expect.arrayContaining(SKIPPED));
  expect(states(await ns.tazuna(["wait", "job/backfill", ...ONCE]))).toEqual([1, "Job/backfill pending"]);
});

test.concurrent("an OnDelete StatefulSet says that no Pod runs its new template", async () => {
  const ns = await freshNamespace();
  const db = await ns.create(statefulSet("db", { spec: { updateStrategy: { type: "OnDelete" } } }));
  await ns.setPodStatus("app=db", longReady);
  expect(await outcome(ns, "sts/db")).toBe("0: 1 of 1 replicas ready");
  await ns.patch(db, { spec: { template: { metadata: { annotations: { version: "2" } } } } });
  expect(await outcome(ns, "sts/db")).toBe("0: 1 of 1 replicas ready; no Pod runs the new template yet");
});

describe.concurrent("a Pod that drains", () => {
  const drain = (ns, pods) => Promise.all(pods.map((each) => ns.patch(each, { metadata: { finalizers: ["a.b/c"] } })));
  const untilDraining = (ns) =>
    eventually(async () => (await ns.list(POD)).some(({ metadata }) => metadata.deletionTimestamp));

  test.each([
    ["StatefulSet", statefulSet("web", { spec: { replicas: 2, podManagementPolicy: "Parallel" } })],
    ["Deployment", deployment("web", { spec: { replicas: 2 } })],
  ])("does not hold up a %s that has shrunk, nor its Pods", async (kind, workload) => {
    const ns = await freshNamespace();
    await ns.create(workload);
    await drain(ns, await ns.pods("app=web", 2));
    await ns.setPodStatus("app=web", longReady, 2);
    await ns.patch(workload, { spec: { replicas: 1 } });
    await untilDraining(ns);
    expect(await outcome(ns, `${kind}/web`)).toMatch(/^0: 1 of 1 /);
    expect(await once(ns, "pods", "--all")).toBe("0: ready");
    expect(await once(ns, "pods", "--all", "--strict")).toMatch(/^1: .*being deleted/);
  });

  test.each([
    [0, /^0: status.phase is Ready/],
    [3600, /^1: its StatefulSet web is not ready/],
  ])("of an operator's StatefulSet, whose minReadySeconds is %d", async (minReadySeconds, message) => {
    const ns = await freshNamespace();
    const type = await ns.defineType("Store", { statusSubresource: false });
    const owner = await ns.create(type.object("db", { status: { phase: "Ready", observedGeneration: 1 } }));
    const ownerReferences = [{ apiVersion: owner.apiVersion, kind: owner.kind, name: "db", uid: owner.metadata.uid }];
    const spec = { replicas: 2, podManagementPolicy: "Parallel", minReadySeconds };
    const set = await ns.create(statefulSet("web", { metadata: { ownerReferences }, spec }));
    await drain(ns, await ns.pods("app=web", 2));
    await ns.markReady("app=web", 2);
    await ns.patch(set, { spec: { replicas: 1 } });
    await untilDraining(ns);
    await ns.untilObserved(set);
    expect(await (minReadySeconds ? once : outcome)(ns, `${type.resource}/db`)).toMatch(message);
  });

  test("holds up a selection while its replacement is not ready", async () => {
    const ns = await freshNamespace();
    await ns.create(statefulSet("web"));
    const [only] = await drain(ns, await ns.pods("app=web"));
    await ns.setPodStatus("app=web", longReady);
    await ns.delete(only);
    expect(await once(ns, "pods", "--all")).toMatch(/^1: being deleted/);
  });

  test("is left out of a wait with no type once its workload has been removed", async () => {
    const ns = await freshNamespace();
    await ns.createAll([deployment("old"), deployment("new", { spec: { replicas: 0 } })]);
    await drain(ns, await ns.pods("app=old"));
    await ns.delete(deployment("old"));
    await untilDraining(ns);
    expect(states(await ns.tazuna(["wait", ...JSON_OUTPUT]))).toEqual([0, "Deployment/new passed"]);
  });

  test("does not hold up a DaemonSet that has surged", async () => {
    const ns = await freshNamespace();
    const updateStrategy = { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } };
    const agent = await ns.create(daemonSet("agent", { spec: { updateStrategy } }));
    const [old] = await drain(ns, await ns.pods("app=agent"));
    await ns.setPodStatus(old, longReady);
    // The controller counts a node's oldest Pod. Between two that were made in the same second, their random names decide.
    await eventually(() => Date.now() > Date.parse(old.metadata.creationTimestamp) + 1000);
    await ns.patch(agent, { spec: { template: { metadata: { annotations: { version: "2" } } } } });
    const fresh = (await ns.pods("app=agent", 2)).find(({ metadata }) => metadata.name !== old.metadata.name);
    expect(await once(ns, "ds/agent")).toMatch(/^1: /);
    await ns.setPodStatus(fresh, longReady);
    await untilDraining(ns);
    expect(await outcome(ns, "ds/agent")).toMatch(/^0: 1 of 1 pods ready/);
    expect(await once(ns, "ds/agent", "--for-ready")).toBe("1: 0 of 1 pods updated");
  });
});

test("across a cluster: a webhook that is down, and workloads on a lost node", async () => {
  await using cluster = await privateCluster();
  const ns = await cluster.freshNamespace();
  // With no rules it matches no request, so the API server never calls it.
  const webhook = {
    name: "check.example.com",
    clientConfig: { service: { namespace: ns.name, name: "check" } },
    admissionReviewVersions: ["v1"],
    sideEffects: "None",
  };
  const kinds = ["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"];
  await ns.createAll(
    kinds.map((kind) => object("admissionregistration.k8s.io/v1", kind, "check", { webhooks: [webhook] })),
  );
  const webhooks = async () =>
    states(await ns.tazuna(["wait", "-A", "--all-kinds", ...ONCE])).filter((line) => /Webhook/.test(line));
  expect(await webhooks()).toEqual(kinds.map((kind) => `${kind}/check pending`));
  await ns.createAll([pod("check"), service("check")]);
  await ns.markReady("app=check");
  await untilEndpoint(ns, "check");
  expect(await webhooks()).toEqual(kinds.map((kind) => `${kind}/check passed`));

  await ns.create(daemonSet("agent"));
  await ns.setPodStatus("app=agent", podUnready);
  const lost = { type: "Ready", status: "Unknown", reason: "NodeStatusUnknown", message: "Kubelet stopped posting" };
  await ns.patchStatus(NODE, { conditions: [lost] });
  const narrow = await ns.newUser([reads("apps", "daemonsets"), reads("", "pods")]);
  const causes = async (user) => causesOf(await user.tazuna(["wait", "ds/agent", ...ONCE]));
  expect(await causes(ns)).toContainEqual(expect.stringMatching(/^Node node-1: Ready is Unknown.*Kubelet stopped/));
  expect(await causes(narrow)).toContain("it waits for its Pod on node node-1");

  // The node controller changes only the Pod's own condition.
  const abandoned = (each) => ({ ...longReady(each), conditions: [{ type: "Ready", status: "False" }] });
  const template = { metadata: { finalizers: ["a.b/c"] }, spec: { nodeName: "node-1" } };
  await ns.createAll([deployment("web", { spec: { template } }), statefulSet("db", { spec: { template } })]);
  for (const app of ["web", "db"]) await ns.setPodStatus(`app=${app}`, abandoned);
  await ns.untilObserved(deployment("web"));
  await ns.delete(pod("db-0"));
  const lostNode = expect.stringMatching(/^Node node-1: Ready is Unknown/);
  expect(causesOf(await ns.tazuna(["wait", "deploy/web", ...ONCE]))).toContainEqual(lostNode);
  expect(causesOf(await ns.tazuna(["wait", "sts/db", ...ONCE]))).toEqual([
    lostNode,
    "Pod db-0: still terminating, so it cannot be replaced yet",
  ]);
});
