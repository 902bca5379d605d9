import { expect, test } from "bun:test";
import { NOW, object, verdictOn } from "./support.ts";

function rayCluster(secondsSinceChange) {
  const time = new Date(NOW - secondsSinceChange * 1000).toISOString();
  const metadata = { generation: 2, managedFields: [{ time, fieldsV1: { "f:spec": {} } }] };
  return object("ray.io/v1", "RayCluster", "main", { metadata, status: { state: "ready", observedGeneration: 1 } });
}

test("a kind whose generation cannot be trusted settles like one that reports none", () => {
  expect(verdictOn(rayCluster(9), { healthy: true })).toStartWith("pending: its spec has just changed");
  expect(verdictOn(rayCluster(10), { healthy: true })).toStartWith("passed");
});
