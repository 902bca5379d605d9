/** The built-in rules and --strict, on objects that the real controllers report on. */
import { describe, expect, test } from "bun:test";
import {
  configMap,
  daemonSet,
  deployment,
  eventually,
  freshNamespace,
  job,
  type Namespace,
  object,
  pod,
  podFailed,
  podSucceeded,
  podUnready,
  service,
  statefulSet,
  tempFile,
  uniqueName,
} from "./support/index.ts";
import { JSON_OUTPUT, ONCE, states } from "./support/results.ts";

const ready = (status = "True", more = {}) => ({ conditions: [{ type: "Ready", status, ...more }] });
const withImage = (image) => ({ spec: { template: { spec: { containers: [{ name: "app", image }] } } } });

/** Waits for `args`, sees it pending with `message`, and sees it pass after `mend`. Returns the last result. */
async function pendingUntil(ns: Namespace, args: string[], message: string, mend: () => Promise<unknown>) {
  using run = ns.start(["wait", ...args, ...JSON_OUTPUT]);
  await run.untilStderr(message);
  expect(run.running).toBe(true);
  await mend();
  const { code, json } = await run.exited;
  expect(code).toBe(0);
  return { ...json.results.at(-1), warnings: json.warnings };
}

describe.concurrent("built-in rules", () => {
  const two = { spec: { replicas: 2 } };
  test.each([
    ["deployment", deployment("web", two), 2, "0 of 2 replicas ready"],
    ["replicaset", { ...deployment("web", two), kind: "ReplicaSet" }, 2, "0 of 2 replicas ready"],
    ["daemonset", daemonSet("web"), 1, "0 of 1 pods ready"],
    ["pod", pod("web"), 1, "Pending"],
  ])("a %s passes once its Pods are ready", async (type, target, count, message) => {
    const ns = await freshNamespace();
    await ns.create(target);
    const args = [`${type}/web`, "--for-ready", "--wait", "5m"];
    expect(await pendingUntil(ns, args, message, () => ns.markReady("app=web", count))).toMatchObject({
      state: "passed",
      rule: "builtin",
    });
  });

  test("a StatefulSet needs all its replicas, and then only the ordinals from its partition up updated", async () => {
    const ns = await freshNamespace();
    const db = statefulSet("db", { spec: { replicas: 2, updateStrategy: { rollingUpdate: { partition: 1 } } } });
    await ns.create(db);
    await ns.markReady(pod("db-0"));
    await pendingUntil(ns, ["sts/db"], "1 of 2 replicas ready", () => ns.markReady(pod("db-1")));

    await ns.patch(db, withImage("example.com/app:2"));
    await eventually(async () => (await ns.get(pod("db-1"))).spec.containers[0].image === "example.com/app:2");
    await pendingUntil(ns, ["sts/db"], "1 of 2 replicas ready", () => ns.markReady(pod("db-1")));
    expect((await ns.get(db)).status.updatedReplicas).toBe(1);
  });

  test.each([statefulSet, daemonSet].map((make) => [make("web").kind, make]))(
    "under OnDelete a %s need not be updated",
    async (kind, make) => {
      const ns = await freshNamespace();
      await ns.create(make("web", { spec: { updateStrategy: { type: "OnDelete" } } }));
      await ns.markReady("app=web");
      await ns.patch(make("web"), withImage("example.com/app:2"));
      expect((await ns.tazuna(["wait", kind, "web"])).code).toBe(0);
      const { status } = await ns.get(make("web"));
      expect(status.updatedReplicas ?? status.updatedNumberScheduled).toBeUndefined();
    },
  );

  test("a Job passes once it is Complete", async () => {
    const ns = await freshNamespace();
    await ns.create(job("migrate"));
    const finish = () => ns.setPodStatus("app=migrate", podSucceeded);
    expect(await pendingUntil(ns, ["job/migrate"], "0 of 1 completions", finish)).toMatchObject({
      message: "complete",
    });
  });

  test("a Succeeded Pod and an ExternalName are ready, a Failed Pod fails, and what is being deleted is pending", async () => {
    const ns = await freshNamespace();
    const held = pod("held", { metadata: { finalizers: ["example.com/hold"] } });
    const alias = service("alias", { spec: { type: "ExternalName", externalName: "example.com", selector: null } });
    await ns.createAll([pod("done"), pod("broken"), held, alias]);
    await Promise.all([
      ns.setPodStatus(pod("done"), podSucceeded),
      ns.setPodStatus(pod("broken"), podFailed()),
      ns.markReady(held),
    ]);
    await ns.delete(held);
    expect(states(await ns.tazuna(["wait", "po", "done", "broken", "held", "svc/alias", ...ONCE]))).toEqual([
      1,
      "Pod/done passed",
      "Pod/broken failed",
      "Pod/held pending",
      "Service/alias passed",
    ]);
  });

  test("a Namespace is ready while it is Active", async () => {
    const [ns, leaving] = await Promise.all([freshNamespace(), freshNamespace()]);
    await leaving.create(configMap("held", { metadata: { finalizers: ["example.com/hold"] } }));
    await ns.delete(object("v1", "Namespace", leaving.name));
    expect(states(await ns.tazuna(["wait", "ns", ns.name, leaving.name, ...ONCE]))).toEqual([
      1,
      `Namespace/${ns.name} passed`,
      `Namespace/${leaving.name} pending`,
    ]);
  });

  test("a Service needs an EndpointSlice, and gets a warning if that is empty", async () => {
    const ns = await freshNamespace();
    await ns.create(service("web", { spec: { selector: null } }));
    const select = () => ns.patch(service("web"), { spec: { selector: { app: "web" } } });
    const { warnings } = await pendingUntil(ns, ["svc/web", "--for-ready"], "0 EndpointSlices", select);
    expect(warnings).toEqual([expect.stringContaining("has no ready endpoint")]);
  });

  test("a CRD is ready once it is Established", async () => {
    const ns = await freshNamespace();
    const { crd, group, resource } = await ns.defineType();
    // Its kind is taken, so its names are not accepted until the first one goes.
    const rival = object(
      crd.apiVersion,
      crd.kind,
      `rivals.${group}`,
      { spec: crd.spec },
      { spec: { names: { plural: "rivals" } } },
    );
    await ns.create(rival);
    expect((await ns.tazuna(["wait", "crd", resource])).code).toBe(0);
    await pendingUntil(ns, ["crd", rival.metadata.name, "--for-ready"], "Established is False", () => ns.delete(crd));
  });

  test.each([
    ["Airway", "Cluster"],
    ["Flight", "Namespaced"],
    ["ClusterFlight", "Cluster"],
  ])("a Yoke %s is ready by its Ready condition", async (kind, scope) => {
    const ns = await freshNamespace();
    const type = await ns.defineType(kind, { group: "yoke.cd", scope });
    const target = type.object("app");
    await ns.create(target);
    await ns.patchStatus(target, ready("False", { message: "in flight" }));
    const land = () => ns.patchStatus(target, ready());
    expect((await pendingUntil(ns, [type.resource, "app"], "in flight", land)).rule).toBe("builtin");
    if (kind !== "Airway") return;

    const backends = await ns.defineType("Backend");
    const owner = { apiVersion: type.apiVersion, kind, name: "app", uid: (await ns.get(target)).metadata.uid };
    const instance = backends.object("api", { metadata: { ownerReferences: [owner] } });
    await ns.create(instance);
    const result = await pendingUntil(ns, [backends.resource, "api"], "wanted Ready", () =>
      ns.patchStatus(instance, ready()),
    );
    expect(result.rule).toBe("airway");
  });

  test("with --for-ready anything else is assumed ready and counted, with a warning if it says otherwise", async () => {
    const ns = await freshNamespace();
    const type = await ns.defineType();
    await ns.createAll([type.object("w"), configMap("c")]);
    await ns.patchStatus(type.object("w"), ready("False", { message: "no issuer" }));
    const { code, stdout, stderr } = await ns.tazuna(["wait", `${type.resource}/w`, "cm/c", "--for-ready"]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/1 only assumed ready.*: Widget \(1\)\n/);
    expect(stderr).toContain("is assumed ready, but says Ready=False (no issuer)");
  });
});

describe.concurrent("--strict", () => {
  const ADDRESS = { loadBalancer: { ingress: [{ ip: "192.0.2.1" }] } };
  const claim = (storageClassName) =>
    object("v1", "PersistentVolumeClaim", "data", {
      spec: { storageClassName, accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Mi" } } },
    });

  /** As `pendingUntil`, for what passes by Yoke's rules. */
  async function onlyStrictWaits(ns, args, message, mend) {
    expect((await ns.tazuna(["wait", ...args, "--for-ready"])).code).toBe(0);
    return pendingUntil(ns, [...args, "--strict"], message, mend);
  }

  test("a LoadBalancer needs a ready endpoint and an address", async () => {
    const ns = await freshNamespace();
    await ns.createAll([service("web", { spec: { type: "LoadBalancer" } }), pod("web")]);
    await ns.setPodStatus(pod("web"), podUnready);
    await onlyStrictWaits(ns, ["svc/web"], "0 of 1 endpoint ready", async () => {
      await ns.markReady(pod("web"));
      await pendingUntil(ns, ["svc/web", "--strict"], "wanted a load balancer address", () =>
        ns.patchStatus(service("web"), ADDRESS),
      );
    });
  });

  test("an Ingress needs an address", async () => {
    const ns = await freshNamespace();
    const spec = { defaultBackend: { service: { name: "web", port: { number: 80 } } } };
    await ns.create(service("web"));
    const ingress = await ns.create(object("networking.k8s.io/v1", "Ingress", "web", { spec }));
    await onlyStrictWaits(ns, ["ing/web"], "wanted a load balancer address", () => ns.patchStatus(ingress, ADDRESS));
  });

  test("a claim has to be Bound", async () => {
    const ns = await freshNamespace();
    await ns.create(claim(ns.name));
    const spec = {
      storageClassName: ns.name,
      accessModes: ["ReadWriteOnce"],
      capacity: { storage: "1Mi" },
      hostPath: { path: "/data" },
    };
    const provide = async () => {
      const volume = await ns.create(object("v1", "PersistentVolume", ns.name, { spec }));
      // Left alone, the controller would look at the claim again only after 15 s. If that is now, the volume is
      // Bound before it is seen to be Available.
      await eventually(async () => ["Available", "Bound"].includes((await ns.get(volume)).status.phase));
      await ns.patch(claim(ns.name), { spec: { volumeName: ns.name } });
    };
    expect((await onlyStrictWaits(ns, ["pvc/data"], "wanted phase Bound", provide)).message).toBe("Bound");
  });

  test("unless it waits for its first consumer", async () => {
    const ns = await freshNamespace();
    await ns.create(claim(ns.name));
    const lazy = { provisioner: "example.com/disk", volumeBindingMode: "WaitForFirstConsumer" };
    const define = () => ns.create(object("storage.k8s.io/v1", "StorageClass", ns.name, lazy));
    expect((await onlyStrictWaits(ns, ["pvc/data"], "wanted phase Bound", define)).message).toContain("first consumer");
  });

  test("an APIService has to be Available", async () => {
    const ns = await freshNamespace();
    const group = `${uniqueName("api")}.example.com`;
    const spec = {
      group,
      version: "v1",
      groupPriorityMinimum: 1,
      versionPriority: 1,
      service: { namespace: ns.name, name: "absent" },
    };
    const api = object("apiregistration.k8s.io/v1", "APIService", `v1.${group}`, { spec });
    await ns.create(api);
    try {
      await onlyStrictWaits(ns, ["apiservice", `v1.${group}`], "Available is False", () =>
        ns.patch(api, { spec: { service: null } }),
      );
    } finally {
      await ns.delete(api);
    }
  });

  test("a workload needs its file's images, which is otherwise a warning", async () => {
    const ns = await freshNamespace();
    await ns.create(deployment("web", { spec: { replicas: 0 } }));
    const file = tempFile("web.yaml", deployment("web", withImage("example.com/app:2")));
    const OLD = 'wanted image example.com/app:2 for container "app", saw example.com/app:1';
    expect(await ns.tazuna(["wait", "-f", file, "--for-ready"])).toMatchObject({
      code: 0,
      stderr: expect.stringContaining(OLD),
    });
    const sync = () => ns.patch(deployment("web"), withImage("example.com/app:2"));
    expect((await pendingUntil(ns, ["-f", file, "--strict"], OLD, sync)).warnings).toEqual([]);
  });

  test("a custom resource is judged by convention, if it has a status subresource", async () => {
    const ns = await freshNamespace();
    const [type, inert] = await Promise.all([ns.defineType(), ns.defineType("Policy", { statusSubresource: false })]);
    await ns.createAll([type.object("w"), type.object("stalled"), inert.object("p")]);
    const report = () => ns.patchStatus(type.object("w"), { observedGeneration: 1, ...ready() });
    expect((await onlyStrictWaits(ns, [type.resource, "w"], "saw neither", report)).rule).toBe("convention");

    await ns.patchStatus(type.object("stalled"), { conditions: [{ type: "Stalled", status: "True" }] });
    const run = await ns.tazuna([
      "wait",
      `${inert.resource}/p`,
      `${type.resource}/stalled`,
      "--strict",
      ...JSON_OUTPUT,
    ]);
    expect(states(run)).toEqual([1, "Policy/p passed", "Widget/stalled failed"]);
  });
});
