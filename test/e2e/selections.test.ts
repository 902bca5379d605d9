/** What a wait with no type selects, and what becomes of a member that goes. */
import { afterAll, beforeAll, describe, expect, test } from "bun:test";
import {
  type Cluster,
  type CustomType,
  deployment,
  eventually,
  job,
  object,
  pod,
  podFailed,
  podSucceeded,
  privateCluster,
  service,
  tempFile,
} from "./support/index.ts";
import { JSON_OUTPUT, ONCE, states } from "./support/results.ts";
import { afflict, badImage } from "./support/troubles.ts";

// The catalog's groups cannot have unique names, and a broken API would disturb other tests.
let cluster: Cluster;
let certificate: CustomType;
let backup: CustomType;
let widget: CustomType;
let gadget: CustomType;
beforeAll(async () => {
  cluster = await privateCluster();
  const ns = await cluster.freshNamespace();
  [certificate, backup, widget, gadget] = await Promise.all([
    ns.defineType("Certificate", { group: "cert-manager.io", statusSubresource: false }),
    ns.defineType("Backup", { group: "velero.io", statusSubresource: false }),
    ns.defineType("Widget", { statusSubresource: false }),
    ns.defineType("Gadget", { scope: "Cluster", statusSubresource: false }),
  ]);
  // As when metrics-server is down. The Service does not exist, so the API server dials nothing.
  const spec = { group: "metrics.k8s.io", version: "v1beta1", groupPriorityMinimum: 100, versionPriority: 100 };
  await ns.create(
    object("apiregistration.k8s.io/v1", "APIService", "v1beta1.metrics.k8s.io", {
      spec: { ...spec, service: { namespace: ns.name, name: "absent" } },
    }),
  );
  await eventually(async () => (await cluster.send("GET", "/apis")).includes("metrics.k8s.io"));
});
afterAll(() => cluster[Symbol.asyncDispose]());

const idle = (name, more = {}) => deployment(name, { ...more, spec: { replicas: 0 } });
const ready = (status) => ({ status: { conditions: [{ type: "Ready", status, observedGeneration: 1 }] } });
const ownedBy = ({ apiVersion, kind, metadata: { name, uid } }) => ({
  metadata: { ownerReferences: [{ apiVersion, kind, name, uid }] },
});
const lister = (group, ...resources) => ({ apiGroups: [group], resources, verbs: ["list", "watch"] });
const look = async (who, ...args) => states(await who.tazuna(["wait", ...args, ...ONCE]));

/** A namespace with a Deployment `web` that is ready. */
async function stage() {
  const ns = await cluster.freshNamespace();
  await ns.untilObserved(await ns.create(idle("web")));
  await ns.kubectl(["wait", "--for=condition=Available", "deploy/web"]);
  return ns;
}

describe.concurrent("with no type", () => {
  test("the goal and --all-kinds choose the kinds", async () => {
    const ns = await stage();
    const resources = { requests: { storage: "1Gi" } };
    await ns.createAll([
      object("v1", "PersistentVolumeClaim", "data", { spec: { accessModes: ["ReadWriteOnce"], resources } }),
      certificate.object("tls", ready("False")),
      widget.object("w", ready("False")),
      gadget.object("g", ready("False")),
    ]);
    const known = ["Deployment/web passed", "PersistentVolumeClaim/data pending", "Certificate/tls pending"];
    expect(await look(ns)).toEqual([1, ...known]);
    expect((await look(ns, "--all-kinds")).sort()).toEqual([1, ...known, "Widget/w pending"].sort());
    expect(await look(ns, "--all-kinds", "-A")).toContain("Gadget/g pending");
    expect(await look(ns, "-A")).not.toContain("Gadget/g pending");
    expect(await look(ns, "--for-ready")).toEqual([0, "Deployment/web passed"]);
    expect(await look(ns, "--for-ready", "--all-kinds")).toEqual([
      0,
      ...known.map((each) => each.replace("pending", "passed")),
    ]);
  });

  test("a kind that may not be listed is left out and named, unless no workload is left", async () => {
    const ns = await stage();
    await ns.create(certificate.object("tls", ready("True")));
    const narrow = await ns.newUser([lister("apps", "deployments")]);
    const { code, json } = await narrow.tazuna(["wait", ...JSON_OUTPUT]);
    expect([code, json.warnings]).toEqual([0, []]);
    expect(json.unchecked).toEqual(expect.arrayContaining(["pods", "certificates.cert-manager.io"]));
    expect((await look(narrow, "--for-ready"))[0]).toBe(4);
    const blind = await ns.newUser([lister("cert-manager.io", "certificates"), lister("", "services")]);
    expect([(await look(blind))[0], (await look(blind, "--all-kinds"))[0]]).toEqual([4, 4]);
  });

  test("objects that run nothing do not make it pass", async () => {
    const ns = await cluster.freshNamespace();
    await ns.create(certificate.object("tls", ready("True")));
    for (const flags of [[], ["--all-kinds"], ["--all-kinds", "--for-ready"]])
      expect(await look(ns, ...flags)).toEqual([1, "Certificate/tls passed", "workloads/ pending"]);
  });

  test("nor does the API server's own Service, in the namespace that a wait with no -n is left with", async () => {
    const ns = await cluster.freshNamespace();
    const slice = { addressType: "IPv4", endpoints: [{ addresses: ["192.0.2.1"] }] };
    const metadata = { namespace: "default", labels: { "kubernetes.io/service-name": "kubernetes" } };
    const manifest = object("discovery.k8s.io/v1", "EndpointSlice", "api", { metadata, ...slice });
    await ns.kubectl(["create", "-n", "default", "-f", tempFile("slice.yaml", manifest)]);
    expect(await look(ns, "-n", "default")).toEqual([1, "Service/kubernetes passed", "workloads/ pending"]);
  });

  test("nor does a Service that is a hook", async () => {
    const ns = await cluster.freshNamespace();
    const hook = { metadata: { annotations: { "helm.sh/hook": "pre-install" } } };
    await ns.create(
      object("v1", "Service", "db", hook, { spec: { type: "ExternalName", externalName: "db.example" } }),
    );
    expect(await look(ns)).toEqual([1, "Service/db passed", "workloads/ pending"]);
  });

  test("saved objects are judged as members of a selection", async () => {
    const ns = await stage();
    await ns.create(service("idle", ownedBy(await ns.create(widget.object("w")))));
    await eventually(async () => (await ns.list({ apiVersion: "discovery.k8s.io/v1", kind: "EndpointSlice" }))[0]);
    const { stdout: stdin } = await ns.kubectl(["get", "deploy,svc,endpointslices", "-o", "yaml"]);
    expect(states(await ns.tazuna(["wait", "--offline", "-", ...JSON_OUTPUT], { stdin }))).toContain(
      "Service/idle passed",
    );
  });

  test("neither a hook nor a Service that has just been made ends the wait for the workloads", async () => {
    const ns = await cluster.freshNamespace();
    await ns.create(job("migrate", { metadata: { annotations: { "helm.sh/hook": "pre-install" } } }));
    await ns.setPodStatus("app=migrate", podSucceeded);
    using run = ns.start(["wait", ...JSON_OUTPUT]);
    await run.untilStderr(/passed +Job/);
    await ns.create(object("v1", "Service", "db", { spec: { clusterIP: "None", selector: { app: "other" } } }));
    await run.untilStderr(/passed +Service/);
    await ns.create(deployment("db"));
    await run.untilStderr(/pending +Deployment/);
    expect((await run.kill()).code).toBe(143);
  });

  test("--all-kinds does not hide the failed Pod of a kind that has no rule", async () => {
    const ns = await stage();
    await ns.create(pod("ended", ownedBy(await ns.create(widget.object("w", ready("True"))))));
    await ns.setPodStatus(pod("ended"), podFailed());
    for (const flags of [[], ["--all-kinds"]]) expect(await look(ns, ...flags)).toContain("Pod/ended failed");
  });

  test("a custom resource answers for what it has run, and not for what is running", async () => {
    const ns = await cluster.freshNamespace();
    const owner = await ns.create(certificate.object("tls", ready("True")));
    await ns.create(pod("ended", ownedBy(owner)));
    await ns.setPodStatus(pod("ended"), podFailed());
    expect(await look(ns)).toEqual([0, "Certificate/tls passed"]);
    await ns.create(pod("live", ownedBy(owner)));
    expect(await look(ns, "--all-kinds", "--strict")).toEqual([1, "Pod/live pending", "Certificate/tls passed"]);
  });

  test("a run that has ended counts if it is the newest, or if the wait saw it under way", async () => {
    const ns = await stage();
    const run = (name, phase) => backup.object(name, { status: { phase, observedGeneration: 1 } });
    const [{ metadata }] = await ns.createAll([run("old", "Failed"), run("slow", "InProgress")]);
    // Times of creation are in whole seconds.
    await eventually(() => Date.now() > Date.parse(metadata.creationTimestamp) + 2000);
    await ns.create(run("new", "Completed"));
    expect(await look(ns)).toEqual([1, "Deployment/web passed", "Backup/new passed", "Backup/slow pending"]);
    expect(await look(ns, backup.resource, "--all")).toContain("Backup/old failed");
    using waiting = ns.start(["wait", ...JSON_OUTPUT]);
    await waiting.untilStderr("InProgress");
    await ns.patch(run("slow", ""), { status: { phase: "Failed", observedGeneration: 2 } });
    expect(states(await waiting.exited)).toEqual([
      1,
      "Deployment/web passed",
      "Backup/new passed",
      "Backup/slow failed",
    ]);
  });
});

test.concurrent("an old Pod that drains leaves a selection of Pods once its Deployment is ready", async () => {
  const ns = await cluster.freshNamespace();
  const finalizers = ["example.com/drain"];
  await ns.create(deployment("web"));
  const [old] = await ns.pods("app=web");
  await ns.patch(old, { metadata: { finalizers } });
  await ns.markReady("app=web");
  await ns.patch(deployment("web"), { spec: { template: { metadata: { annotations: { config: "2" } } } } });
  await ns.markNewPodReady("app=web");
  await eventually(async () => (await ns.get(old)).metadata.deletionTimestamp);
  const pods = ["pods", "-l", "app=web"];
  await eventually(async () => (await look(ns, ...pods))[0] === 0);
  for (const flag of ["--strict", "--for-ready"])
    expect(await look(ns, ...pods, flag)).toContain(`Pod/${old.metadata.name} pending`);
});

describe.concurrent("a member that goes", () => {
  async function waitingOnNew(...args) {
    const ns = await stage();
    await ns.create(deployment("new"));
    const run = ns.start(["wait", ...args, ...JSON_OUTPUT]);
    await run.untilStderr(/new.*0 of 1/);
    return { ns, run };
  }

  test.each([[[]], [["deploy", "--all", "--for-ready"]]])(
    "fails the wait if it was new and unready: %p",
    async (args) => {
      const { ns, run } = await waitingOnNew(...args);
      await ns.delete(deployment("new"));
      const result = await run.exited;
      expect(states(result)).toEqual([1, "Deployment/new failed", "Deployment/web passed"]);
      expect(result.json.results[0].message).toMatch(/^it was deleted before it passed; last seen: 0 of 1/);
    },
  );

  test.each([
    [[], "background", 1],
    [[], "foreground", 1],
    [["deploy/new"], "background", 143],
  ])("keeps the causes that its Pods had: %p, deleted in the %s", async (args, cascade, code) => {
    const { ns, run } = await waitingOnNew(...args);
    await afflict(ns, await ns.pods("app=new"), badImage());
    await run.untilStderr("cannot pull image");
    await ns.kubectl(["delete", "deploy/new", `--cascade=${cascade}`]);
    if (args.length > 0) await run.untilStderr("not found").then(() => run.kill("SIGTERM"));
    const result = await run.exited;
    expect(result.code).toBe(code);
    expect(result.json.results[0].causes.map(({ reason }) => reason)).toContain("ImagePullBackOff");
    expect(result.json.results[0].causes.map(({ reason }) => reason)).not.toContain("SimilarName");
  });

  test("may be a Service that is pruned after its Pods", async () => {
    const { ns, run } = await waitingOnNew();
    await ns.createAll([pod("legacy"), service("legacy")]);
    await ns.markReady("app=legacy");
    await run.untilStderr(/passed +Service/);
    await ns.patch(pod("legacy"), { metadata: { labels: { app: "none" } } });
    await run.untilStderr(/pending +Service.*matches no Pod/);
    await ns.delete(service("legacy"));
    await ns.patch(deployment("new"), { spec: { replicas: 0 } });
    expect((await run.exited).code).toBe(0);
  });

  test("may be replaced by force", async () => {
    const { ns, run } = await waitingOnNew("deploy", "--all");
    await ns.kubectl(["replace", "--force", "-f", tempFile("new.yaml", idle("new"))]);
    expect(states(await run.exited)).toEqual([0, "Deployment/new passed", "Deployment/web passed"]);
  });

  test("has not been deleted if it only stops matching", async () => {
    const ns = await stage();
    await ns.create(pod("a"));
    const selector = ["pods", "--field-selector", "status.phase=Pending", "--fail-on=delete"];
    using run = ns.start(["wait", ...selector, "--min-count=0", "--max-count=1", ...JSON_OUTPUT]);
    await run.untilStderr("/a");
    await ns.setPodStatus(pod("a"), podSucceeded);
    expect(states(await run.exited)).toEqual([0, "Pod/ passed"]);
  });

  test("is not missed if its owner replaces it", async () => {
    const ns = await cluster.freshNamespace();
    await ns.create(deployment("web"));
    const [first] = await ns.pods("app=web");
    using run = ns.start(["wait", "pods", "--all", "--for-ready"]);
    await run.untilStderr(first.metadata.name);
    await ns.delete(first);
    await ns.markReady("app=web");
    expect((await run.exited).code).toBe(0);
  });

  test("meets --fail-on delete, even if it was ready", async () => {
    const { ns, run } = await waitingOnNew("deploy", "--all", "--fail-on", "delete");
    await ns.delete(idle("web"));
    expect((await run.exited).json).toMatchObject({
      outcome: "failed",
      results: [{ name: "new" }, { name: "web", state: "failed", message: "does not exist (--fail-on)" }],
    });
  });
});

describe.concurrent("a file's Job with a TTL of 0", () => {
  const manifest = job("once", { spec: { ttlSecondsAfterFinished: 0 } });
  const file = ["-f", tempFile("job.yaml", manifest)];
  const EVENT = { apiVersion: "v1", kind: "Event" };

  async function runToItsEnd(ns, ending, reason) {
    const { metadata } = await ns.create(manifest);
    await ns.setPodStatus(`controller-uid=${metadata.uid}`, ending);
    await eventually(async () => !(await ns.get(manifest)));
    return eventually(async () => (await ns.list(EVENT)).find((event) => event.reason === reason));
  }

  test("is pending before it is made, passes on its Events, and not on those of long ago", async () => {
    const ns = await cluster.freshNamespace();
    expect(await look(ns, ...file)).toEqual([1, "Job/once pending"]);
    const event = await runToItsEnd(ns, podSucceeded, "Completed");
    expect(await look(ns, ...file)).toEqual([0, "Job/once passed"]);
    expect((await ns.tazuna(["wait", ...file])).code).toBe(0);
    await ns.patch(event, { lastTimestamp: new Date(Date.now() - 600_000).toISOString() });
    expect(await look(ns, ...file)).toEqual([1, "Job/once pending"]);
  });

  test("is judged afresh if it is applied just after the wait starts", async () => {
    const ns = await cluster.freshNamespace();
    await runToItsEnd(ns, podSucceeded, "Completed");
    using run = ns.start(["wait", ...file, ...JSON_OUTPUT]);
    await run.untilStderr("in case it is made again");
    await runToItsEnd(ns, podFailed(), "BackoffLimitExceeded");
    expect(states(await run.exited)).toEqual([1, "Job/once failed"]);
  });
});

describe.concurrent("run in a Pod", () => {
  const inPod = ({ metadata }) => ({
    env: { KUBERNETES_SERVICE_HOST: "127.0.0.1", HOSTNAME: metadata.name, POD_NAMESPACE: metadata.namespace },
  });

  test.each([
    ["Job", job],
    ["Deployment", deployment],
  ])("it skips its own %s, whether or not it may read Pods", async (kind, make) => {
    const ns = await stage();
    await ns.create(make("gate"));
    const [own] = await ns.pods("app=gate");
    const narrow = await ns.newUser([lister("apps", "deployments"), lister("batch", "jobs")]);
    for (const user of [ns.admin, narrow]) {
      const result = await user.tazuna(["wait", ...ONCE], inPod(own));
      expect(states(result).sort()).toEqual([0, "Deployment/web passed", `${kind}/gate skipped`].sort());
    }
    expect((await ns.tazuna(["wait", "--for-ready", ...ONCE], inPod(own))).code).toBe(1);
    const elsewhere = { metadata: { ...own.metadata, name: own.metadata.name.replace(/.{5}$/, "bbbbb") } };
    expect((await ns.tazuna(["wait", ...ONCE], inPod(elsewhere))).code).toBe(1);
  });

  test("its own Pod is no sign of a deploy", async () => {
    const ns = await cluster.freshNamespace();
    const own = await ns.create(pod("gate"));
    await ns.markReady(own);
    expect(states(await ns.tazuna(["wait", ...ONCE], inPod(own)))).toEqual([
      1,
      "Pod/gate skipped",
      "workloads/ pending",
    ]);
  });
});

describe.concurrent("guards and deletion", () => {
  test.each([
    ["object.status.unavaliableReplicas > 0", 4, /did you mean unavailableReplicas\?/],
    ["object.status.conditions.exists(c, c.tpye == 'ReplicaFailure')", 4, /did you mean type\?/],
    ["object.spec.replicas > '3'", 4, /no such overload/],
    ["object.status.unavailableReplicas > 0", 0, /test it with has\(\)/],
    ["object.metadata.labels.apps == 'broken'", 0, /test it with has\(\)/],
  ])("--fail-on cel=%s", async (guard, code, words) => {
    const user = await (await stage()).newUser([lister("apps", "deployments")]);
    const result = await user.tazuna(["wait", "deploy/web", `--fail-on=cel=${guard}`]);
    expect([result.code, result.stdout + result.stderr]).toEqual([code, expect.stringMatching(words)]);
  });

  test("an object that is replaced between two polls has been deleted, but still exists for a test", async () => {
    const ns = await cluster.freshNamespace();
    const [poller, tester] = await Promise.all(
      [0, 1].map(() => ns.newUser([{ ...lister("", "pods"), verbs: ["get"] }])),
    );
    await ns.create(pod("db"));
    const existNonExist = {
      resource: { apiVersion: "v1", kind: "Pod" },
      namespace: ns.name,
      name: "db",
      shouldExist: false,
    };
    const suite = {
      spec: { tests: [{ type: "ExistNonExist", timeoutSeconds: 15, intervalSeconds: 5, existNonExist }] },
    };
    using waiting = poller.start(["wait", "pod/db", "--for=delete", "--poll=5s", "--wait=30s"]);
    using testing = tester.start(["test", "-f", tempFile("tazuna.yaml", suite)]);
    await Promise.all([waiting, testing].map((run) => run.untilStderr("still exists")));
    await ns.delete(pod("db"));
    await ns.create(pod("db"));
    expect([(await waiting.exited).code, (await testing.exited).code]).toEqual([0, 3]);
  });
});
