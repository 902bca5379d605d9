import { expect, test } from "bun:test";
import { conditions, NOW, object, verdictOn } from "./support.ts";

function rayCluster(secondsSinceChange) {
  const time = new Date(NOW - secondsSinceChange * 1000).toISOString();
  const metadata = { generation: 2, managedFields: [{ time, fieldsV1: { "f:spec": {} } }] };
  return object("ray.io/v1", "RayCluster", "main", { metadata, status: { state: "ready", observedGeneration: 1 } });
}

test("a kind whose generation cannot be trusted settles like one that reports none", () => {
  expect(verdictOn(rayCluster(9), { healthy: true })).toStartWith("pending: its spec has just changed");
  expect(verdictOn(rayCluster(10), { healthy: true })).toStartWith("passed");
});

test.each([
  [{}, 35],
  [{ pollingInterval: 5 }, 10],
  [{ pollingInterval: 600 }, 125],
])("an edited ScaledObject with %j settles for %d s, although its status was written since", (spec, seconds) => {
  const verdictAfter = (age) => {
    const written = (field, ago) => ({ time: new Date(NOW - ago * 1000).toISOString(), fieldsV1: { [field]: {} } });
    const metadata = { generation: 2, managedFields: [written("f:spec", age), written("f:status", 1)] };
    const scaled = object("keda.sh/v1alpha1", "ScaledObject", "web", { metadata, spec, status: conditions("Ready") });
    return verdictOn(scaled, { healthy: true });
  };
  expect(verdictAfter(seconds - 1)).toStartWith("pending: its spec has just changed");
  expect(verdictAfter(seconds)).toStartWith("passed");
});
