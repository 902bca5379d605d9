import { describe, expect, test } from "bun:test";
import {
  conditions,
  definitions,
  failingFor,
  job,
  object,
  pod,
  service,
  slice,
  statusOf,
  verdictOn,
  viewOf,
} from "./support.ts";

const strict = true;
const address = (entry) => ({ status: { loadBalancer: { ingress: [entry] } } });
const ingress = (more) => object("networking.k8s.io/v1", "Ingress", "web", more);
const balancer = (more) => object("v1", "Service", "web", service("web", { spec: { type: "LoadBalancer" } }), more);
const claim = (phase, more = {}) =>
  object("v1", "PersistentVolumeClaim", "data", { spec: { storageClassName: "fast" }, status: { phase } }, more);
const storageClass = (volumeBindingMode) => object("storage.k8s.io/v1", "StorageClass", "fast", { volumeBindingMode });
const apiService = (available) =>
  object("apiregistration.k8s.io/v1", "APIService", "v1.x", { status: conditions(available) });

const NO_ADDRESS = "pending: wanted a load balancer address, saw none";
const UNBOUND = "pending: wanted phase Bound, saw Pending";
const LAZY = [storageClass("WaitForFirstConsumer")];

describe("what passes without --strict", () => {
  test.each([
    [
      "an unready endpoint",
      service("web"),
      [slice([{ conditions: { ready: false } }])],
      "pending: 0 of 1 endpoint ready, and at least 1 wanted",
    ],
    ["a ready endpoint", service("web"), [slice([{}])], "passed: 1 ready endpoint"],
    [
      "no selector",
      service("web", { spec: { selector: null } }),
      [slice([])],
      "passed: has an EndpointSlice, but no ready endpoint",
    ],
    ["a LoadBalancer with no address", balancer({}), [slice([{}])], NO_ADDRESS],
    [
      "a LoadBalancer with no endpoint",
      balancer(address({ ip: "192.0.2.1" })),
      [slice([])],
      "pending: no ready endpoint",
    ],
    ["a LoadBalancer with both", balancer(address({ ip: "192.0.2.1" })), [slice([{}])], "passed: 1 ready endpoint"],
    [
      "an Ingress with an empty entry",
      ingress(address({})),
      [],
      "passed: its controller has taken it, and publishes no address",
    ],
    [
      "an Ingress with a host name",
      ingress(address({ hostname: "lb.example.com" })),
      [],
      "passed: address lb.example.com",
    ],
    ["a Bound claim", claim("Bound"), [], "passed: Bound"],
    ["a claim that binds at once", claim("Pending"), [storageClass("Immediate")], UNBOUND],
    ["a claim with no such class", claim("Pending"), [], UNBOUND],
    ["a claim with no consumer yet", claim("Pending"), LAZY, "passed: waits for its first consumer"],
    [
      "a claim with a consumer",
      claim("Pending", { metadata: { annotations: { "volume.kubernetes.io/selected-node": "a" } } }),
      LAZY,
      UNBOUND,
    ],
    ["a claim that names its volume", claim("Pending", { spec: { volumeName: "v" } }), LAZY, UNBOUND],
    ["a Lost claim", claim("Lost"), LAZY, "pending: wanted phase Bound, saw Lost"],
    ["an APIService that is down", apiService("Available=False"), [], "pending: Available is False"],
    ["an APIService that is up", apiService("Available"), [], "passed: Available is True"],
  ])("%s", (_, target, beside, verdict) => {
    expect(statusOf(target, { beside }).state).toBe("passed");
    expect(verdictOn(target, { beside, strict })).toBe(verdict);
  });
});

test("a claim whose class cannot be read has to bind", () => {
  const view = failingFor("StorageClass", "denied", viewOf(LAZY));
  expect(verdictOn(claim("Pending"), { view, strict })).toBe(UNBOUND);
});

test("a definition does not lift a demand", () => {
  const beside = [definitions("lua", { "Ingress.networking.k8s.io": "return function() return true end" })];
  expect(verdictOn(ingress({}), { beside, strict })).toBe(NO_ADDRESS);
});

test("a CRD whose names clash has failed", () => {
  const crd = object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "c", {
    status: conditions("NamesAccepted=False", "Established"),
  });
  expect([verdictOn(crd), verdictOn(crd, { strict })]).toEqual([
    "passed: Established is True",
    "failed: NamesAccepted is False",
  ]);
});

describe("the file's images", () => {
  const runs = (image, list = "containers", name = "app") => ({ [list]: [{ name, image }] });
  const done = { status: conditions("Complete") };
  const cronJob = (spec) =>
    object("batch/v1", "CronJob", "c", { spec: { jobTemplate: { spec: { template: { spec } } } } });
  const OLD = 'wanted image app:2 for container "app", saw app:1';

  test.each([
    ["a Job", (spec) => job("j", { ...done, spec: { template: { spec } } })],
    ["a Pod", (spec) => pod("p", { spec, status: { phase: "Succeeded" } })],
    ["a CronJob", cronJob],
  ])("of %s are wanted by --strict, and otherwise a warning", (_, make) => {
    const [live, filed] = [make(runs("app:1")), make(runs("app:2"))];
    expect(statusOf(live, { filed, strict })).toMatchObject({ state: "pending", message: OLD, reason: undefined });
    expect(statusOf(live, { filed })).toMatchObject({ state: "passed", warning: expect.stringContaining(OLD) });
    expect(statusOf(filed, { filed, strict }).state).toBe("passed");
  });

  test("include those of init containers, and leave injected ones alone", () => {
    const [plain, withInit] = [runs("app:1"), { ...runs("app:1"), ...runs("init:1", "initContainers", "init") }].map(
      cronJob,
    );
    expect(verdictOn(plain, { filed: withInit, strict })).toBe(
      'pending: wanted image init:1 for container "init", saw no such container',
    );
    expect(statusOf(withInit, { filed: plain, strict }).state).toBe("passed");
  });
});
