/** Moments in a deploy at which every status is still about the version before, and what earlier work leaves behind. */
import { expect, test } from "bun:test";
import { deployment, eventually, freshNamespace, job, object, pod, podSucceeded, service } from "./support/index.ts";
import { JSON_OUTPUT, ONCE, states } from "./support/results.ts";

test.concurrent.each([
  [{ "helm.sh/hook": "pre-install,pre-upgrade" }, "stays"],
  [{ "argocd.argoproj.io/hook": "PreSync" }, "is deleted"],
])("a wait with no type gives the deployer time to go on after the hook %j, which %s", async (annotations, fate) => {
  const ns = await freshNamespace();
  const web = await ns.create(deployment("web", { spec: { replicas: 0 } }));
  const hook = await ns.create(job("migrate", { metadata: { annotations } }));
  await ns.untilObserved(web);
  using run = ns.start(["wait", ...JSON_OUTPUT]);
  await run.untilStderr("not Complete");
  await ns.setPodStatus("app=migrate", podSucceeded);
  await run.untilStderr("complete, and its deployer has 5s to apply the rest");
  await Promise.all([ns.patch(web, { spec: { replicas: 1 } }), fate === "stays" || ns.delete(hook)]);
  await run.untilStderr(/passed +Job/);
  await run.untilStderr("0 of 1 replicas ready");
  await ns.markReady("app=web");
  expect(states(await run.exited)).toEqual([0, "Deployment/web passed", "Job/migrate passed"]);
});

test.concurrent("a Service does not pass on the endpoints of the selector that it had before", async () => {
  const ns = await freshNamespace();
  const [web, blue] = [await ns.create(service("web", { spec: { selector: { app: "blue" } } })), pod("blue")];
  await ns.markReady(await ns.create(blue));
  // The controller leaves a slice that it does not manage alone, just as if it were behind with its work.
  const slice = await ns.create(
    object("discovery.k8s.io/v1", "EndpointSlice", "behind", {
      metadata: { labels: { "kubernetes.io/service-name": "web" } },
      addressType: "IPv4",
      ports: [{ name: "", port: 80 }],
      endpoints: [{ addresses: ["10.244.255.1"], targetRef: { kind: "Pod", namespace: ns.name, name: "blue" } }],
    }),
  );
  const look = async (...args) => (await ns.tazuna(["wait", "svc/web", ...args, ...ONCE])).json.results[0];
  expect((await look()).state).toBe("passed");

  await eventually(() => Date.now() > Date.parse(web.metadata.creationTimestamp) + 1000);
  await ns.patch(web, { spec: { selector: { app: "green" } } });
  const message = "its endpoints still have Pod blue, which its selector does not match";
  expect(await look()).toMatchObject({ state: "pending", message });
  expect((await look("--for-ready")).state).toBe("passed");

  await ns.delete(slice);
  await ns.markReady(await ns.create(pod("green")));
  expect((await ns.tazuna(["wait", "svc/web"])).code).toBe(0);
});

test.concurrent("a disruption budget does not wait for a Pod that has ended", async () => {
  const ns = await freshNamespace();
  const metadata = { labels: { app: "web" } };
  await ns.markReady(await ns.create(pod("web")));
  await ns.create(pod("migrate", { metadata, spec: { restartPolicy: "Never" } }));
  const spec = { minAvailable: 2, selector: { matchLabels: metadata.labels } };
  const budget = await ns.create(object("policy/v1", "PodDisruptionBudget", "web", { spec }));
  await eventually(async () => {
    const { expectedPods, currentHealthy } = (await ns.get(budget)).status;
    return expectedPods === 2 && currentHealthy === 1;
  });
  const look = async () => (await ns.tazuna(["wait", "pdb/web", ...ONCE])).json.results[0];
  expect(await look()).toMatchObject({ state: "pending", message: "1 of the 2 pods that it needs are healthy" });
  await ns.setPodStatus(pod("migrate"), podSucceeded);
  expect(await look()).toMatchObject({
    state: "passed",
    message: "1 of its pods are healthy, and the others have ended",
  });
});
