/** The healthy goal's rules for built-in kinds: what holds up a deploy, and what is excused. */
import { describe, expect, test } from "bun:test";
import {
  conditions,
  daemonSet,
  deployment,
  failingFor,
  job,
  NOW,
  object,
  ownedBy,
  pod,
  service,
  slice,
  statefulSet,
  statusOf,
  viewOf,
  widget,
} from "./support.ts";

const secondsAgo = (seconds) => new Date(NOW - seconds * 1000).toISOString();
const aged = (seconds) => ({ metadata: { creationTimestamp: secondsAgo(seconds) } });
/** Saved objects with no Pod or no Service at all do not show that there is none. */
const BYSTANDERS = [pod("other"), service("other"), slice([], { metadata: { name: "other", labels: null } })];

/** The answer by default. One that is `excused` must be pending under --strict, and no answer has a warning. */
function answer(target, beside = [], { denied = [], ...options } = {}) {
  const all = viewOf([target, ...beside, ...BYSTANDERS]);
  const view = denied.reduce((each, kind) => failingFor(kind, "denied", each), all);
  const { state, reason, message, missing, warning } = statusOf(target, { view, healthy: true, ...options });
  expect(warning).toBeUndefined();
  expect(statusOf(target, { view, strict: true, ...options }).state).toBe(missing ? "pending" : state);
  if (reason === "Degraded") return `degraded: ${message}`;
  return `${missing && state === "passed" ? "excused" : state}: ${message}`;
}

function table(rows) {
  for (const [name, target, beside, expected, options] of rows)
    test(name, () => expect(answer(target, beside, options)).toMatch(expected));
}

const web = (...more) => object("v1", "Service", "web", service("web"), ...more);
const warning = (about, more = {}) =>
  object(
    "v1",
    "Event",
    "e",
    { type: "Warning", involvedObject: { kind: about.kind, name: about.metadata.name } },
    more,
  );

describe("a Service with endpoints", () => {
  const published = slice([{ conditions: { ready: true, serving: false } }]);
  const named = web({
    spec: {
      ports: [
        { name: "a", port: 80, targetPort: "http" },
        { name: "b", port: 81 },
      ],
    },
  });
  const withPorts = (name, ports, ready = true) =>
    slice([{ conditions: { ready } }], { metadata: { name }, ports: ports.map((each) => ({ name: each })) });
  const NO_PORT = /^pending: its targetPort "http" is not/;
  table([
    ["published, and not serving", web(), [published], "pending: 0 of 1 endpoint ready"],
    ["a named port that resolves", named, [withPorts("1", ["a", "b"])], "passed: 1 ready endpoint"],
    ["a named port on no Pod", named, [withPorts("1", ["b"])], NO_PORT],
    ["a named port on some Pods", named, [withPorts("1", ["b"]), withPorts("2", ["a", "b"])], "passed: 2 ready"],
    ["a named port only on an unready Pod", named, [withPorts("1", ["b"]), withPorts("2", ["a"], false)], NO_PORT],
    [
      "a port with no name of its own",
      web({ spec: { ports: [{ port: 80, targetPort: "http" }] } }),
      [withPorts("1", [""])],
      "passed: 1",
    ],
  ]);

  test("--for-ready passes one that is published and not serving, with its warning", () => {
    expect(statusOf(web(), { beside: [published] })).toMatchObject({
      state: "passed",
      message: "has an EndpointSlice, but no ready endpoint",
      warning: expect.stringContaining("no ready endpoint"),
    });
  });

  test("a healthy one reads nothing but its slices", () => {
    const [view, read] = [viewOf([web(), slice([{}])]), []];
    const objects = (query) => read.push(query.kind.kind) && view.objects(query);
    statusOf(web(), { view: { ...view, objects }, healthy: true });
    expect(read).toEqual(["EndpointSlice"]);
  });
});

describe("an empty Service", () => {
  const empty = (...beside) => [slice([]), ...beside];
  const zero = { spec: { replicas: 0 } };
  const headless = { spec: { clusterIP: "None" } };
  const NOTHING = /^degraded: no ready endpoint; its selector app=web.* matches no Pod and no workload$/;
  const WAITS = /^pending: no ready endpoint; it waits for the Pods of/;
  const oldReplicaSet = { ...deployment("web", { ...zero, ...ownedBy(deployment("renamed")) }), kind: "ReplicaSet" };
  const cronJob = object("batch/v1", "CronJob", "web", { spec: { jobTemplate: { spec: job("web").spec } } });
  const db = (more) => statefulSet("db", more);
  table([
    [
      "scaled to zero",
      web(),
      empty(deployment("web", zero)),
      "excused: no ready endpoint, but Deployment web wants no",
    ],
    [
      "its last Pod is draining",
      web(),
      [
        slice([{ conditions: { ready: false, terminating: true } }]),
        deployment("web", zero),
        pod("web", { metadata: { deletionTimestamp: secondsAgo(-9) } }),
      ],
      "excused:",
    ],
    ["one of two workloads wants Pods", web(), empty(deployment("web", zero), statefulSet("web")), WAITS],
    [
      "a DaemonSet that fits no node",
      web(),
      empty(daemonSet("web", { status: { desiredNumberScheduled: 0 } })),
      "excused:",
    ],
    ["a DaemonSet with no status yet", web(), empty(daemonSet("web")), WAITS],
    ["a Job that has finished", web(), empty(job("web", { status: conditions("Complete") })), "excused:"],
    ["a CronJob between its runs", web(), empty(cronJob), "excused:"],
    ["a Pod with no address yet", web(), empty(pod("web")), /^pending: no ready endpoint$/],
    ["nothing matches", web(), empty(deployment("api", zero)), NOTHING],
    ["only a Deployment's old ReplicaSet matches", web(), empty(oldReplicaSet), NOTHING],
    ["its workload may be applied next", web(aged(2)), empty(), /^pending: .*matches no Pod/],
    ["its workload was not applied", web(aged(6)), empty(), NOTHING],
    ["Pods may not be read", web(), empty(), /^pending: no ready endpoint$/, { denied: ["Pod"] }],
    [
      "scaled to zero, by a narrow role",
      web(),
      empty(deployment("web", zero)),
      "excused:",
      { denied: ["Pod", "StatefulSet"] },
    ],
    ["headless, to be scraped", web(headless), empty(db()), "excused: no ready endpoint, but it is headless"],
    ["headless, with no selector and no slice", web(headless, { spec: { selector: null } }), [], "excused:"],
    ["headless, and matched", web(headless), empty(statefulSet("web")), WAITS],
    ["headless, and named", web(headless), empty(db({ spec: { serviceName: "web" } })), NOTHING],
    [
      "headless, and a subdomain",
      web(headless),
      empty(db({ spec: { template: { spec: { subdomain: "web" } } } })),
      NOTHING,
    ],
    ["no selector and no slice", web({ spec: { selector: null } }), [], "pending: 0 EndpointSlices"],
    ["no selector", web({ spec: { selector: null } }), empty(), "passed: has an EndpointSlice"],
    ["an operator's, in a selection", web(ownedBy(widget())), empty(), /^excused: .*Widget w$/, { isSelected: true }],
    ["an operator's, by name", web(ownedBy(widget())), empty(), NOTHING],
    ["a built-in kind's, in a selection", web(ownedBy(db())), empty(), NOTHING, { isSelected: true }],
  ]);

  describe("that selects on a label which the template lacks", () => {
    const standby = web({ spec: { selector: { active: "false" } } });
    const counts = { replicas: 1, readyReplicas: 1, availableReplicas: 1, updatedReplicas: 1 };
    const ready = statefulSet("web", { status: counts });
    const labelled = (active) => pod("web", { metadata: { labels: { active } } });
    table([
      [
        "a vacant role",
        standby,
        empty(ready, labelled("true")),
        "excused: no ready endpoint, but it selects on active,",
      ],
      [
        "with no other label",
        { ...standby, spec: { selector: { active: "false" } } },
        empty(ready, labelled("true")),
        "excused:",
      ],
      ["a Pod in that role is starting", standby, empty(ready, labelled("false")), /^pending: no ready endpoint$/],
      [
        "a Pod is still to come",
        standby,
        empty(statefulSet("web", { spec: { replicas: 2 }, status: counts }), labelled("true")),
        WAITS,
      ],
      [
        "only a Pod of the last template has it, and is draining",
        standby,
        empty(ready, pod("web", { metadata: { labels: { active: "false" }, deletionTimestamp: secondsAgo(-9) } })),
        NOTHING,
      ],
      ...["pod-template-hash", "statefulset.kubernetes.io/pod-name"].map((key) => [
        `${key}, which names no role`,
        web({ spec: { selector: { [key]: "gone" } } }),
        empty(ready, pod("web", { metadata: { labels: { [key]: "present" } } })),
        NOTHING,
      ]),
      ["no Pod has the key", standby, empty(ready, pod("web")), NOTHING],
      [
        "only another workload's Pod has the key",
        standby,
        empty(ready, pod("api", { metadata: { labels: { active: "true" } } })),
        NOTHING,
      ],
      ["scaled to zero", standby, empty(statefulSet("web", { ...zero, status: { replicas: 0 } })), "excused:"],
      ["Pods may not be read", standby, empty(ready), "excused:", { denied: ["Pod"] }],
      [
        "the template has the key, with another value",
        standby,
        empty(
          statefulSet("web", { spec: { template: { metadata: { labels: { active: "true" } } } }, status: counts }),
          labelled("true"),
        ),
        NOTHING,
      ],
    ]);
  });
});

const ingress = (...more) => object("networking.k8s.io/v1", "Ingress", "web", ...more);

describe.each([
  ["a LoadBalancer", (...more) => web({ spec: { type: "LoadBalancer" } }, ...more)],
  ["an Ingress", ingress],
])("%s with no address", (_, make) => {
  const HELD = "pending: wanted a load balancer address, saw none";
  const UNCLAIMED = /^excused: .*no load balancer address, and no controller has claimed it$/;
  const [old, ready] = [make(aged(15)), slice([{}])];
  table([
    ["new", make(aged(14)), [ready], HELD],
    ["old", old, [ready], UNCLAIMED],
    ["claimed", make(aged(900), { metadata: { finalizers: ["example.com/balancer"] } }), [ready], HELD],
    ["warned of", old, [ready, warning(old)], HELD],
    ["a Warning about an earlier object", old, [ready, warning(old, { involvedObject: { uid: "1" } })], UNCLAIMED],
    [
      "a Warning about its slices",
      old,
      [ready, warning(old, { source: { component: "endpoint-slice-controller" } })],
      UNCLAIMED,
    ],
    ["Events may not be read", old, [ready, warning(old)], UNCLAIMED, { denied: ["Event"] }],
    ["an empty entry", make(aged(0), { status: { loadBalancer: { ingress: [{}] } } }), [ready], /^passed/],
  ]);
});

test("externalIPs are a LoadBalancer's address", () => {
  const balancer = web(aged(0), { spec: { type: "LoadBalancer", externalIPs: ["192.0.2.1"] } });
  expect(answer(balancer, [slice([{}])])).toBe("passed: 1 ready endpoint");
});

describe("an Ingress's backend", () => {
  const address = { status: { loadBalancer: { ingress: [{ ip: "192.0.2.1" }] } } };
  const to = (backend) => ingress(address, { spec: { rules: [{ http: { paths: [{ backend }] } }] } });
  const port = (port) => ({ service: { name: "web", port } });
  const http = web({ spec: { ports: [{ name: "http", port: 80, targetPort: 8080 }] } });
  const NO_SERVICE = "degraded: its backend Service web does not exist";
  table([
    ["by number", to(port({ number: 80 })), [http], /^passed/],
    ["by name", to(port({ name: "http" })), [http], /^passed/],
    ["no Service", to(port({ number: 80 })), [], NO_SERVICE],
    ["no default Service", ingress(address, { spec: { defaultBackend: port({ number: 80 }) } }), [], NO_SERVICE],
    ["the Pod's port", to(port({ number: 8080 })), [http], "degraded: its backend Service web has no port 8080"],
    ["another name", to(port({ name: "https" })), [http], "degraded: its backend Service web has no port https"],
    ["an ExternalName", to(port({ number: 443 })), [web({ spec: { type: "ExternalName" } })], /^passed/],
    ["an action", to(port({ name: "use-annotation" })), [], /^passed/],
    ["a resource", to({ resource: { kind: "Bucket", name: "web" } }), [], /^passed/],
    ["Services may not be read", to(port({ number: 80 })), [], /^passed/, { denied: ["Service"] }],
  ]);
});

describe("a claim", () => {
  const claim = (status, more = {}) =>
    object("v1", "PersistentVolumeClaim", "data", { spec: { storageClassName: "fast" }, status }, more);
  const resize = (storage) => claim({ phase: "Bound", allocatedResourceStatuses: { storage } });
  const mounts = (claimName) => pod("db", { spec: { volumes: [{ persistentVolumeClaim: { claimName } }] } });
  const provisioned = { metadata: { annotations: { "volume.kubernetes.io/storage-provisioner": "example.com/disk" } } };
  const noClass = { denied: ["StorageClass"] };
  table([
    ["being resized", resize("NodeResizePending"), [], "passed: Bound"],
    [
      "a resize that cannot be done",
      resize("ControllerResizeInfeasible"),
      [],
      /^degraded: .*ControllerResizeInfeasible/,
    ],
    ["the same on an older cluster", resize("NodeResizeFailed"), [], /^degraded: .*NodeResizeFailed/],
    ["a resize error", claim({ phase: "Bound", ...conditions("NodeResizeError") }), [], /^degraded: .*NodeResizeError/],
    ["Lost", claim({ phase: "Lost" }), [], /^degraded/],
    ["no class to read, and no Pod", claim({}), [mounts("logs")], /^excused: .*no Pod is known to mount it/, noClass],
    ["no class to read, and a Pod", claim({}), [mounts("data")], /^pending/, noClass],
    ["no class to read, and a provisioner", claim({}, provisioned), [], /^pending/, noClass],
  ]);
});

describe.each(["ValidatingWebhookConfiguration", "MutatingWebhookConfiguration"])("a %s", (kind) => {
  const hook = (more) => ({
    name: "a.example.com",
    clientConfig: { service: { namespace: "shop", name: "web" } },
    ...more,
  });
  const of = (...webhooks) => object("admissionregistration.k8s.io/v1", kind, "check", { webhooks });
  const open = hook({ name: "b.example.com", failurePolicy: "Ignore" });
  table([
    ["up", of(hook()), [slice([{}])], /^passed/],
    [
      "down",
      of(open, hook()),
      [web(), slice([])],
      /^pending: webhook a.example.com .* shop\/web has no ready endpoint/,
    ],
    ["no Service", of(hook({ failurePolicy: "Fail" })), [], /^pending: .* shop\/web does not exist/],
    ["down, and fails open", of(open), [], /^passed/],
    ["a URL", of(hook({ clientConfig: { url: "https://example.com" } })), [], /^passed/],
    ["an ExternalName", of(hook()), [web({ spec: { type: "ExternalName" } })], /^passed/],
    ["slices may not be read", of(hook()), [], /^passed/, { denied: ["EndpointSlice"] }],
  ]);

  test("has no status to judge under --for-ready", () => {
    expect(statusOf(of(hook()))).toMatchObject({ state: "passed", reason: "NoStatus" });
  });
});

describe("a suspended Job", () => {
  const suspended = (more = {}) => object("batch/v1", "Job", "j", job("j", { spec: { suspend: true } }), more);
  const [selected, PENDING] = [{ isSelected: true }, /^pending: .*suspended$/];
  table([
    ["named", suspended(), [], PENDING],
    ["selected", suspended(), [], /^skipped/, selected],
    ["listed", suspended(), [], /^skipped/, { isListed: true }],
    [
      "in Kueue's queue",
      suspended({ metadata: { labels: { "kueue.x-k8s.io/queue-name": "q" } } }),
      [],
      PENDING,
      selected,
    ],
    ["managed elsewhere", suspended({ spec: { managedBy: "example.com/queue" } }), [], PENDING, selected],
    ["managed as usual", suspended({ spec: { managedBy: "kubernetes.io/job-controller" } }), [], /^skipped/, selected],
    ["after it has failed", suspended({ status: conditions("Failed") }), [], /^failed/, selected],
  ]);

  test("is pending under --for-ready", () => {
    expect(statusOf(suspended(), selected).state).toBe("pending");
  });
});

describe("under OnDelete", () => {
  const spec = { replicas: 2, updateStrategy: { type: "OnDelete" } };
  const set = (updatedReplicas) =>
    statefulSet("db", { spec, status: { replicas: 2, readyReplicas: 2, availableReplicas: 2, updatedReplicas } });
  const status = { desiredNumberScheduled: 1, currentNumberScheduled: 1, numberReady: 1, numberAvailable: 1 };
  table([
    ["no Pod is updated", set(0), [], "passed: 2 of 2 replicas ready; no Pod runs the new template yet"],
    ["some are", set(1), [], "passed: 2 of 2 replicas ready; the new template runs on only 1 of them"],
    ["all are", set(2), [], /^passed: 2 of 2 replicas ready$/],
    [
      "a DaemonSet",
      daemonSet("d", { spec, status }),
      [],
      "passed: 1 of 1 pods ready; no Pod runs the new template yet",
    ],
  ]);
});

test("a DaemonSet that no node is eligible for passes, and says so", () => {
  expect(answer(daemonSet("d", { status: { desiredNumberScheduled: 0 } }))).toBe(
    "passed: 0 of 0 pods ready; no node is eligible for its Pods",
  );
});

describe("--fail-fast and a readiness probe", () => {
  const unready = pod("web", {
    spec: { containers: [{ name: "app", readinessProbe: { httpGet: { path: "/health" } } }] },
    status: { containerStatuses: [{ name: "app", ready: false, state: { running: { startedAt: secondsAgo(60) } } }] },
  });
  const failed = (seconds, why, { probe = "Readiness", container = "app" } = {}) =>
    warning(unready, {
      metadata: { name: `e-${seconds}` },
      involvedObject: { fieldPath: `spec.containers{${container}}` },
      lastTimestamp: secondsAgo(seconds),
      message: `${probe} probe failed: ${why === "refused" ? "connection refused" : `HTTP probe failed with statuscode: ${why}`}`,
    });
  test.each([
    ["404 once it listens", [failed(5, 404), failed(50, "refused")], "failed"],
    ["refused", [failed(5, "refused")], "pending"],
    ["503", [failed(5, 503)], "pending"],
    ["404, and refused since", [failed(50, 404), failed(5, "refused")], "pending"],
    ["503 too, so the path exists", [failed(50, 503), failed(5, 404)], "pending"],
    ["404 in an earlier run", [failed(90, 404)], "pending"],
    ["another container's 404", [failed(5, 404, { container: "proxy" })], "pending"],
    ["another probe's 404", [failed(5, 404, { probe: "Liveness" })], "pending"],
  ])("%s", (_, beside, state) => {
    expect(statusOf(unready, { beside, healthy: true, graceMs: 0 }).state).toBe(state);
  });
});

describe("a Pod that is resized in place", () => {
  const resized = (type, reason) => {
    const ready = ["Initialized", "ContainersReady", "Ready"].map((each) => ({ type: each, status: "True" }));
    return { ...pod("web"), status: { phase: "Running", conditions: [...ready, { type, status: "True", reason }] } };
  };
  table([
    ["beyond what its node has", resized("PodResizePending", "Infeasible"), [], /^degraded: .*Infeasible/],
    ["beyond what is free for now", resized("PodResizePending", "Deferred"), [], /^pending: .*Deferred/],
    ["at this moment", resized("PodResizeInProgress"), [], /^pending: PodResizeInProgress/],
  ]);
});
