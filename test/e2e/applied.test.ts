/** `--for-applied` against what a real API server stores: each change is pending before it is applied, and passes after. */
import { expect, test } from "bun:test";
import { deployment, freshNamespace, object, pod, service } from "./support/index.ts";
import { ONCE } from "./support/results.ts";

const apply = (ns, stdin) => ns.kubectl(["apply", "-f", "-"], { stdin });

async function judged(ns, stdin) {
  const { code, json } = await ns.tazuna(["wait", "-f", "-", "--for-applied", ...ONCE], { stdin });
  return [code, ...json.results.map(({ message }) => message)];
}

/** Each change is a row of the old object, the new one, and the end of the message about it. */
async function expectChangesNoticed(ns, changes) {
  const named = (column) => changes.map((row, i) => ({ ...row[column], metadata: { name: `change-${i}` } }));
  const [before, after] = [named(0), named(1)];
  const asWritten = [0, ...changes.map(() => "as written")];
  const judgedInOrder = async (objects) => {
    const { code, json } = await ns.tazuna(["wait", "-f", "-", "--for-applied", ...ONCE], { stdin: objects });
    return [code, ...objects.map(({ metadata }) => json.results.find(({ name }) => name === metadata.name).message)];
  };
  await apply(ns, before);
  expect(await judgedInOrder(before)).toEqual(asWritten);
  expect(await judgedInOrder(after)).toEqual([1, ...changes.map((row) => expect.stringContaining(row[2]))]);
  await apply(ns, after);
  expect(await judgedInOrder(after)).toEqual(asWritten);
}

const containers = (...names) => names.map((name) => ({ name, image: "example.com/app:1" }));
const workload = (spec) => deployment("web", { spec: { replicas: 0, template: { spec } } });
const withEnv = (...env) => workload({ containers: [{ ...containers("app")[0], env }] });
const policy = (spec) => object("networking.k8s.io/v1", "NetworkPolicy", "p", { spec: { podSelector: {}, ...spec } });

test.concurrent("in a custom resource, an empty value must be there and a list must be as written", async () => {
  const ns = await freshNamespace();
  const type = await ns.defineType();
  const change = (before, after, message) => [
    type.object("w", { spec: before }),
    type.object("w", { spec: after }),
    message,
  ];
  await expectChangesNoticed(ns, [
    change({}, { enabled: false }, "spec.enabled: wanted false, saw nothing"),
    change({}, { retries: 0 }, "spec.retries: wanted 0, saw nothing"),
    change({}, { hosts: [] }, "spec.hosts: wanted [], saw nothing"),
    change({}, { prefix: "" }, 'spec.prefix: wanted "", saw nothing'),
    change({}, { tls: {} }, "spec.tls: wanted {}, saw nothing"),
    change({}, { backup: { enabled: false } }, "spec.backup.enabled: wanted false, saw nothing"),
    change({ path: "/" }, { path: "" }, 'spec.path: wanted "", saw "/"'),
    change({ env: [{ name: "A" }] }, { env: [] }, 'spec.env: wanted [], saw [{"name":"A"}]'),
    change({ rules: [{ from: "a" }] }, { rules: [{}] }, 'spec.rules[0]: wanted {}, saw {"from":"a"}'),
    change({ to: [{ name: "a" }, { name: "b" }] }, { to: [{ name: "b" }] }, 'spec.to: wanted [{"name":"b"}]'),
    change({ steps: containers("a", "b") }, { steps: containers("b", "a") }, 'spec.steps[0].name: wanted "b", saw "a"'),
  ]);
});

test.concurrent("an empty value that was applied still counts after a controller drops it, and not after a person does", async () => {
  const ns = await freshNamespace();
  const type = await ns.defineType();
  const widget = (name, more) => ({
    ...type.object(name, { spec: { size: 1, paused: false, ...more } }),
    metadata: { name, labels: {}, finalizers: [] },
  });
  const drop = (name, ...flags) => {
    const patch = { metadata: { labels: { seen: "yes" } }, spec: { paused: null } };
    return ns.kubectl(["patch", type.resource, name, "--type=merge", "-p", JSON.stringify(patch), ...flags]);
  };
  await apply(ns, [widget("a"), widget("b")]);
  await Promise.all([drop("a", "--field-manager=operator"), drop("b")]);
  expect(await judged(ns, widget("a"))).toEqual([0, "as written"]);
  expect(await judged(ns, widget("a", { debug: false }))).toEqual([
    1,
    "not applied: spec.debug: wanted false, saw nothing",
  ]);
  expect(await judged(ns, widget("b"))).toEqual([1, "not applied: spec.paused: wanted false, saw nothing"]);
});

test.concurrent("what a policy, a selector or a binding leaves out must not be live", async () => {
  const ns = await freshNamespace();
  const ports = [{ port: 80 }];
  const from = [{ podSelector: { matchLabels: { app: "web" } } }];
  const budget = (spec) => object("policy/v1", "PodDisruptionBudget", "b", { spec: { minAvailable: 1, ...spec } });
  const binding = (...names) =>
    object("rbac.authorization.k8s.io/v1", "RoleBinding", "b", {
      roleRef: { apiGroup: "", kind: "Role", name: "r" },
      subjects: names.map((name) => ({ kind: "User", name })),
    });
  await expectChangesNoticed(ns, [
    [policy({ ingress: [{ from }] }), policy({ ingress: [{}] }), 'spec.ingress[0]: wanted {}, saw {"from"'],
    [policy({ egress: [{ ports }] }), policy({ egress: [{}] }), 'spec.egress[0]: wanted {}, saw {"ports"'],
    [policy({ ingress: [{ from, ports }] }), policy({ ingress: [{ ports }] }), "spec.ingress[0].from: wanted nothing"],
    [policy(from[0]), policy({ podSelector: undefined }), "spec.podSelector: wanted nothing"],
    [policy({ ingress: [{}] }), policy({}), "spec.ingress: wanted nothing, saw [{}]"],
    [
      policy({ ingress: [{ ports: [...ports, { port: 22 }] }] }),
      policy({ ingress: [{ ports }] }),
      'spec.ingress[0].ports: wanted [{"port":80}]',
    ],
    [
      policy({ ingress: [{ ports: [{ port: 80, protocol: "UDP" }] }] }),
      policy({ ingress: [{ ports }] }),
      'protocol: wanted nothing, saw "UDP"',
    ],
    [budget({}), budget({ selector: {} }), "spec.selector: wanted {}, saw nothing"],
    [
      budget({ selector: from[0].podSelector }),
      budget({ selector: {} }),
      'spec.selector: wanted {}, saw {"matchLabels"',
    ],
    [binding("a", "b"), binding("a"), "subjects: wanted"],
  ]);
});

test.concurrent("a variable's source, the order of containers and variables, and a return to a default are noticed", async () => {
  const ns = await freshNamespace();
  const fromField = { name: "A", valueFrom: { fieldRef: { fieldPath: "metadata.name" } } };
  const [a, b] = [
    { name: "A", value: "1" },
    { name: "B", value: "$(A)" },
  ];
  const affinity = (sessionAffinity) => service("s", { spec: { sessionAffinity } });
  await expectChangesNoticed(ns, [
    [withEnv(fromField), withEnv({ name: "A", value: "" }), "env[name=A].valueFrom: wanted nothing"],
    [withEnv(fromField), withEnv({ name: "A" }), "env[name=A].valueFrom: wanted nothing"],
    [withEnv(a), withEnv({ name: "A", value: null }), 'env[name=A].value: wanted nothing, saw "1"'],
    [withEnv(b, a), withEnv(a, b), 'env[*].name: wanted ["A","B"], saw ["B","A"]'],
    [
      workload({ initContainers: containers("a", "b") }),
      workload({ initContainers: containers("b", "a") }),
      'initContainers[*].name: wanted ["b","a"], saw ["a","b"]',
    ],
    [
      workload({ containers: containers("a", "b") }),
      workload({ containers: containers("b", "a") }),
      "containers[*].name",
    ],
    [workload({ dnsPolicy: "Default" }), workload({ dnsPolicy: "" }), 'dnsPolicy: wanted "", saw "Default"'],
    [affinity("ClientIP"), affinity(""), 'sessionAffinity: wanted "", saw "ClientIP"'],
  ]);
});

test.concurrent("what admission puts before, between and after the written members is allowed", async () => {
  const ns = await freshNamespace();
  const app = (...names) => ({ ...containers("app")[0], env: names.map((name) => ({ name, value: "1" })) });
  const written = { initContainers: containers("a", "b"), containers: [app("A", "B")], volumes: [], nodeSelector: {} };
  const injected = {
    initContainers: containers("mesh-init", "a", "vault", "b", "last"),
    containers: [...containers("proxy"), app("TRACE", "A", "REGION", "B")],
    volumes: [{ name: "certs", emptyDir: {} }],
    nodeSelector: { pool: "a" },
  };
  await Promise.all([pod("p", { spec: injected }), workload(injected)].map((each) => ns.create(each)));
  expect(await judged(ns, [pod("p", { spec: written }), workload(written)])).toEqual([0, "as written", "as written"]);
});
