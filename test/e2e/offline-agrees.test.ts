import { expect, test } from "bun:test";
import {
  deployment,
  eventually,
  freshNamespace,
  job,
  POD,
  pod,
  podFailed,
  podSucceeded,
  tazuna,
} from "./support/index.ts";
import { JSON_OUTPUT, ONCE, states } from "./support/results.ts";

test.concurrent("saved objects get the verdicts of the cluster that they were saved from", async () => {
  const ns = await freshNamespace();
  const metadata = { labels: { team: "a" } };
  const [migrate] = await ns.createAll([
    job("migrate", { metadata, spec: { backoffLimit: 3, template: { metadata } } }),
    deployment("web", { metadata, spec: { template: { metadata } } }),
  ]);
  await ns.markReady("app=web");
  const [first] = await ns.pods("job-name=migrate");
  // A Job backs off from the time at which its last Pod ended.
  const ended = { state: { terminated: { exitCode: 1, finishedAt: "2020-01-01T00:00:00Z" } } };
  await ns.setPodStatus(first, (each) => {
    const status = podFailed()(each);
    return { ...status, containerStatuses: status.containerStatuses.map((container) => ({ ...container, ...ended })) };
  });
  const second = await eventually(async () =>
    (await ns.list(POD, "job-name=migrate")).find((each) => each.metadata.name !== first.metadata.name),
  );
  await ns.setPodStatus(second, podSucceeded);
  await eventually(async () => (await ns.get(migrate)).status.completionTime);
  expect((await ns.tazuna(["wait"])).code).toBe(0);

  const { stdout: stdin } = await ns.kubectl(["get", "deploy,rs,jobs,pods", "-o", "yaml"]);
  for (const selector of [[], ["-l", "team=a"]]) {
    const live = states(await ns.tazuna(["wait", ...selector, ...ONCE]));
    expect(live).toEqual([0, "Deployment/web passed", "Job/migrate passed"]);
    expect(states(await tazuna(["wait", ...selector, "--offline", "-", ...JSON_OUTPUT], { stdin }))).toEqual(live);
  }
});

test.concurrent("a saved Pod that would be ignored is judged when there is nothing else", async () => {
  const ownerReferences = [{ apiVersion: "apps/v1", kind: "ReplicaSet", name: "web-1" }];
  const stdin = pod("evicted", { metadata: { ownerReferences }, status: { phase: "Failed", reason: "Evicted" } });
  expect(states(await tazuna(["wait", "--offline", "-", ...JSON_OUTPUT], { stdin }))).toEqual([
    1,
    "Pod/evicted failed",
  ]);
});
