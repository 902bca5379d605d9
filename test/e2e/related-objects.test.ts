/** A rule of the catalog that reads another object, against a real API server. */
import { expect, test } from "bun:test";
import { privateCluster } from "./support/index.ts";
import { ONCE, states } from "./support/results.ts";

test("a Subscription is judged by its ClusterServiceVersion, if the role may read that", async () => {
  await using cluster = await privateCluster({ controllers: false });
  const ns = await cluster.freshNamespace();
  const group = "operators.coreos.com";
  const [subscriptions, versions] = await Promise.all(
    ["Subscription", "ClusterServiceVersion"].map((kind) => ns.defineType(kind, { group })),
  );
  const [subscription, version] = [subscriptions.object("op"), versions.object("op.v1")];
  await ns.createAll([subscription, version]);
  await ns.patchStatus(subscription, { state: "AtLatestKnown", installedCSV: "op.v1" });
  await ns.patchStatus(version, { phase: "Failed", message: "install timeout" });

  const wait = ["wait", "subscription/op", "--strict"];
  const broken = await ns.tazuna([...wait, ...ONCE]);
  expect(states(broken)).toEqual([1, "Subscription/op pending"]);
  expect(broken.json.results[0].message).toContain("op.v1 has failed: install timeout");

  const user = await ns.newUser([{ apiGroups: [group], resources: ["subscriptions"], verbs: ["list"] }]);
  const narrow = await user.tazuna([...wait, ...ONCE]);
  expect(states(narrow)).toEqual([0, "Subscription/op passed"]);
  expect(JSON.stringify(narrow.json)).toContain("clusterserviceversions");

  using waiting = ns.start([...wait, "--wait", "1m"]);
  await waiting.untilStderr("install timeout");
  await ns.patchStatus(version, { phase: "Succeeded" });
  expect((await waiting.exited).code).toBe(0);
});
