/** What the catalog's rules mean for a whole wait. Each rule's own answers are in the cases beside it. */
import { expect, test } from "bun:test";
import { pod, podSucceeded, privateCluster } from "./support/index.ts";
import { JSON_OUTPUT, ONCE, states } from "./support/results.ts";

test.concurrent("--fail-fast ends the wait for a Certificate whose issuer does not exist", async () => {
  await using cluster = await privateCluster({ controllers: false });
  const ns = await cluster.freshNamespace();
  const [certificate] = await Promise.all(
    ["Certificate", "Issuer"].map((kind) => ns.defineType(kind, { group: "cert-manager.io" })),
  );
  const web = await ns.create(certificate.object("web", { spec: { issuerRef: { name: "ca" } } }));
  await ns.patchStatus(web, { conditions: [{ type: "Issuing", status: "True", observedGeneration: 1 }] });

  const { code, json } = await ns.tazuna(["wait", "certificate/web", "--fail-fast=100ms", ...JSON_OUTPUT]);
  expect([code, json.outcome]).toEqual([1, "failed"]);
  expect(json.results[0].message).toContain("its Issuer ca does not exist");
});

test.concurrent("an operator that has failed in another namespace does not hold up a deploy", async () => {
  await using cluster = await privateCluster({ controllers: false });
  const ns = await cluster.freshNamespace();
  const type = await ns.defineType("ClusterServiceVersion", { group: "operators.coreos.com" });
  await ns.setPodStatus(await ns.create(pod("job")), podSucceeded);
  const copy = await ns.create(
    type.object("copy", { metadata: { labels: { "olm.copiedFrom": "operators" } }, spec: {} }),
  );
  await ns.patchStatus(copy, { phase: "Failed", reason: "Copied" });

  expect(states(await ns.tazuna(["wait", ...ONCE]))).toEqual([
    0,
    "Pod/job passed",
    "ClusterServiceVersion/copy passed",
  ]);
  expect(states(await ns.tazuna(["wait", "--strict", ...ONCE]))).toContain("ClusterServiceVersion/copy pending");

  await ns.patchStatus(await ns.create(type.object("own", { spec: {} })), { phase: "Failed" });
  expect(states(await ns.tazuna(["wait", ...ONCE]))).toContain("ClusterServiceVersion/own pending");
});
