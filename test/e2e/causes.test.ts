import { expect, test } from "bun:test";
import {
  configMap,
  deployment,
  eventually,
  freshNamespace,
  job,
  object,
  POD,
  pod,
  podFailed,
  podUnready,
  podWithContainers,
  SCHEDULER_NAME,
  service,
  statefulSet,
  tempFile,
} from "./support/index.ts";
import { afflict, badImage, crashedContainer, crashLoop, PULL_STATES, waiting, warn } from "./support/troubles.ts";

const ONCE = ["--wait", "0"];
const CRASHING = 'container "app" is in CrashLoopBackOff, last exit 1 (Error), 4 restarts';
const UNPULLED = 'container "app" cannot pull image "example.com/app:1"';
const UNREADY = 'container "app" is running, but its readiness probe has not passed';

const podSpec = (spec) => ({ spec: { template: { spec } } });
const messagesOf = ({ json }) => json.results.flatMap(({ causes }) => causes.map(({ message }) => message));

/** A Deployment `web` of two Pods, which have one trouble each or both the same. */
const troubled =
  (first, second = first, more = {}) =>
  async (ns) => {
    await ns.create(deployment("web", { spec: { replicas: 2, ...more.spec } }));
    const [a, b] = await ns.pods("app=web", 2);
    await afflict(ns, [a], first);
    await afflict(ns, [b], second);
  };

/** The API server enforces a quota from its own cache, so only a refusal shows that it has begun to. */
const quotaInForce = async (ns) => {
  await ns.create(object("v1", "ResourceQuota", "small", { spec: { hard: { pods: "0" } } }));
  const dryRun = `${await ns.collection(POD)}?dryRun=All`;
  const refusal = () => ns.request("POST", dryRun, pod("trial")).then(() => "", String);
  await eventually(async () => (await refusal()).includes("exceeded quota"));
};

const CASES = [
  {
    name: "a bad image, whichever state each Pod is caught in",
    stage: troubled(badImage(), badImage(PULL_STATES.failed)),
    causes: [`2 pods: ${UNPULLED} (ImagePullBackOff): example.com/app:1: not found`],
  },
  {
    name: "a bad image whose reason is only in the Events",
    stage: troubled(badImage(PULL_STATES.backingOffTersely)),
    causes: [
      `2 pods: ${UNPULLED} (ImagePullBackOff)`,
      '2 pods: event Failed: Failed to pull image "example.com/app:1": example.com/app:1: not found',
    ],
  },
  {
    name: "a crash loop, with one Pod just exited",
    stage: troubled(crashLoop(), {
      status: podWithContainers({ restartCount: 5, state: { terminated: { exitCode: 1, reason: "Error" } } }),
    }),
    causes: [`2 pods: ${CRASHING}`],
  },
  {
    name: "a crash loop, without the warnings that the Pod has got over",
    stage: troubled({
      ...crashLoop(),
      warnings: (each) => [
        ["FailedScheduling", "0/3 nodes are available: 3 Insufficient cpu."],
        ["FailedMount", 'MountVolume.SetUp failed for volume "tls" : secret "tls" not found'],
        ...badImage().warnings(each),
      ],
    }),
    causes: [`2 pods: ${CRASHING}`],
  },
  {
    name: "OOMKilled",
    stage: troubled(crashLoop(137, "OOMKilled")),
    causes: ['2 pods: container "app" is in CrashLoopBackOff, last exit 137 (OOMKilled), 4 restarts'],
  },
  {
    name: "a command that cannot start",
    stage: troubled(crashLoop(128, "StartError", 'exec: "serv": executable file not found in $PATH')),
    causes: [
      '2 pods: container "app" is in CrashLoopBackOff, last exit 128 (StartError), 4 restarts: exec: "serv": executable file not found in $PATH',
    ],
  },
  {
    name: "a failing init container",
    stage: troubled(
      {
        status: (each) => ({
          ...waiting("PodInitializing")(each),
          initContainerStatuses: [crashedContainer(each, "migrate", { exitCode: 2, reason: "Error" })],
        }),
      },
      undefined,
      podSpec({ initContainers: [{ name: "migrate", image: "example.com/app:1" }] }),
    ),
    causes: ['2 pods: init container "migrate" is in CrashLoopBackOff, last exit 2 (Error), 4 restarts'],
  },
  {
    name: "a failing readiness probe",
    stage: troubled({
      status: podUnready,
      warnings: ({ status: { podIP } }) => [
        [
          "Unhealthy",
          `Readiness probe failed: Get "http://${podIP}:80/": dial tcp ${podIP}:80: connect: connection refused`,
        ],
      ],
    }),
    causes: [`2 pods: ${UNREADY}`, /^2 pods: event Unhealthy: Readiness probe failed: .* connection refused$/],
  },
  {
    name: "a liveness probe that kills",
    stage: troubled({
      ...crashLoop(),
      warnings: () => [
        ["Unhealthy", "Liveness probe failed: HTTP probe failed with statuscode: 404"],
        ["Unhealthy", "Readiness probe failed: HTTP probe failed with statuscode: 503"],
      ],
    }),
    causes: [`2 pods: ${CRASHING}`, /Readiness probe failed.*503$/, /Liveness probe failed.*404$/],
  },
  {
    name: "a missing Secret",
    stage: troubled({
      status: waiting("CreateContainerConfigError", 'secret "db" not found'),
      warnings: () => [["Failed", 'Error: secret "db" not found']],
    }),
    causes: ['2 pods: container "app" is in CreateContainerConfigError: secret "db" not found'],
  },
  {
    name: "a missing Secret, without the one that was missing before it",
    stage: troubled({
      status: waiting("CreateContainerConfigError", 'secret "db" not found'),
      warnings: () => ["tls", "db"].map((name) => ["Failed", `Error: secret "${name}" not found`]),
    }),
    causes: ['2 pods: container "app" is in CreateContainerConfigError: secret "db" not found'],
  },
  {
    name: "a missing ConfigMap volume",
    stage: troubled({
      status: waiting("ContainerCreating"),
      warnings: () => [["FailedMount", 'MountVolume.SetUp failed for volume "etc" : configmap "etc" not found']],
    }),
    causes: ['2 pods: event FailedMount: MountVolume.SetUp failed for volume "etc" : configmap "etc" not found'],
  },
  {
    name: "an unschedulable Pod",
    stage: (ns) => {
      const containers = [{ name: "app", image: "example.com/app:1", resources: { requests: { cpu: "64" } } }];
      return ns.create(deployment("web", podSpec({ schedulerName: SCHEDULER_NAME, containers })));
    },
    causes: [
      /^Pod web-\S+: cannot be scheduled \(Unschedulable\): 0\/\d+ nodes are available: 1 Insufficient cpu[^:]*$/,
    ],
  },
  {
    name: "an unbound claim",
    stage: async (ns) => {
      const spec = {
        accessModes: ["ReadWriteOnce"],
        storageClassName: "fats",
        resources: { requests: { storage: "1Gi" } },
      };
      const volumes = [{ name: "data", persistentVolumeClaim: { claimName: "data" } }];
      // A Pod that came before its claim would keep an Event that says the claim is missing.
      await ns.create(object("v1", "PersistentVolumeClaim", "data", { spec }));
      await ns.create(deployment("web", podSpec({ schedulerName: SCHEDULER_NAME, volumes })));
    },
    causes: [
      /^Pod web-\S+: cannot be scheduled .*unbound immediate PersistentVolumeClaims/,
      'PersistentVolumeClaim data: not bound (Pending), with storage class "fats"',
      'PersistentVolumeClaim data: event ProvisioningFailed: storageclass.storage.k8s.io "fats" not found',
    ],
  },
  {
    name: "an exceeded quota",
    stage: (ns) => quotaInForce(ns).then(() => ns.create(deployment("web"))),
    causes: [/^ReplicaFailure is True: pods "web-\S+" is forbidden: exceeded quota: small, requested: pods=1/],
  },
  {
    name: "an exceeded quota, for a StatefulSet",
    stage: (ns) => quotaInForce(ns).then(() => ns.create(statefulSet("db"))),
    args: ["sts/db"],
    causes: [/^event FailedCreate: .* exceeded quota: small/],
  },
  {
    name: "a paused rollout, and not the Pods that it would replace",
    stage: async (ns) => {
      await troubled(crashLoop())(ns);
      await ns.patch(deployment("web"), { spec: { paused: true, template: { metadata: { labels: { v: "2" } } } } });
    },
    causes: ["the rollout is paused; `kubectl rollout resume` lets it go on"],
  },
  {
    name: "a new revision's trouble, and not the old one's",
    stage: async (ns) => {
      await troubled(crashLoop())(ns);
      await ns.patch(deployment("web"), { spec: { template: { metadata: { labels: { v: "2" } } } } });
      await afflict(ns, await ns.pods("v=2"), badImage());
    },
    causes: [/^Pod web-\S+: container "app" cannot pull image/],
  },
  {
    name: "a StatefulSet's old Pod that blocks the rollout",
    stage: async (ns) => {
      await ns.create(statefulSet("db"));
      await afflict(ns, await ns.pods("app=db"), crashLoop());
      await ns.patch(statefulSet("db"), { spec: { template: { metadata: { labels: { v: "2" } } } } });
    },
    args: ["sts/db"],
    causes: ["Pod db-0: the rollout waits for an unready Pod of an old revision, until it is ready or is deleted"],
  },
  {
    name: "a failed Job's Pod",
    stage: async (ns) => {
      await ns.create(job("migrate"));
      await ns.setPodStatus("app=migrate", podFailed(3));
      await ns.kubectl(["wait", "job/migrate", "--for=condition=Failed", "--timeout=60s"]);
    },
    args: ["job/migrate"],
    causes: [/^Pod migrate-\S+: container "app" exited with 3 \(Error\)$/],
  },
  {
    name: "a finalizer that holds up deletion",
    stage: async (ns) =>
      ns.delete(await ns.create(configMap("old", { metadata: { finalizers: ["example.com/backup"] } }))),
    args: ["cm/old", "--for-delete"],
    causes: ["deletion is held up by the finalizer example.com/backup"],
  },
  {
    name: "a Service whose selector matches nothing",
    stage: (ns) => ns.createAll([service("web", { spec: { selector: { app: "wbe" } } }), pod("web")]),
    args: ["svc/web", "--strict"],
    causes: ["its selector app=wbe matches no Pod"],
  },
  {
    name: "a name that is near one that exists",
    stage: (ns) => ns.create(deployment("shop-web")),
    causes: ['Deployment "shop-web" exists; is that the one meant?'],
  },
  {
    name: "an absent Job, with the Events that it left",
    stage: (ns) => warn(ns, job("migrate"), [["BackoffLimitExceeded", "Job has reached the specified backoff limit"]]),
    args: ["job/migrate"],
    causes: ["event BackoffLimitExceeded: Job has reached the specified backoff limit", /ttlSecondsAfterFinished/],
  },
  {
    name: "a custom resource's workload",
    stage: async (ns) => {
      const type = await ns.defineType("Shop");
      const { apiVersion, kind, metadata } = await ns.create(type.object("main"));
      const ownerReferences = [{ apiVersion, kind, name: "main", uid: metadata.uid }];
      await ns.create(statefulSet("db", { metadata: { ownerReferences } }));
      await afflict(ns, await ns.pods("app=db"), crashLoop());
      return [`${type.resource}/main`, "--strict"];
    },
    causes: ["StatefulSet db: 0 of 1 replicas ready", `Pod db-0: ${CRASHING}`],
  },
];

/** The controllers take their time, so it looks until the causes are all there. */
async function expectCauses(user, args, causes) {
  const wanted = causes.map((cause) => (typeof cause === "string" ? cause : expect.stringMatching(cause)));
  return eventually(async () => {
    const run = await user.tazuna(["wait", ...args, ...ONCE, "-o", "json"]);
    expect(messagesOf(run)).toEqual(wanted);
    const { code, stdout } = await user.tazuna(["wait", ...args, ...ONCE]);
    expect(stdout).toContain(
      messagesOf(run)
        .map((message) => `    ${message}\n`)
        .join(""),
    );
    return { code, ...run.json.results[0] };
  });
}

test.concurrent.each(CASES)("names $name", async ({ stage, args = ["deploy/web"], causes }) => {
  const ns = await freshNamespace();
  const staged = await stage(ns);
  const { code } = await expectCauses(ns, typeof staged?.[0] === "string" ? staged : args, causes);
  expect(code).toBe(1);
});

test.concurrent("a merged cause lists its objects, and unlike causes stay apart", async () => {
  const ns = await freshNamespace();
  await ns.create(deployment("web", { spec: { replicas: 3 } }));
  const [a, b, c] = await ns.pods("app=web", 3);
  await afflict(ns, [a, b], crashLoop());
  await afflict(ns, [c], crashLoop(137, "OOMKilled"));
  const { causes } = await expectCauses(ns, ["deploy/web"], [`2 pods: ${CRASHING}`, /^Pod web-.*OOMKilled/]);
  const named = (...pods) => pods.map(({ metadata }) => `Pod/${metadata.name}`);
  expect(causes.map(({ objects }) => objects)).toEqual([named(a, b), named(c)]);
});

test.concurrent("causes show while waiting, once each, and follow the Pod", async () => {
  const ns = await freshNamespace();
  await troubled(badImage())(ns);
  using run = ns.start(["wait", "deploy/web"]);
  await run.untilStderr(`    2 pods: ${UNPULLED}`);
  await afflict(ns, await ns.pods("app=web", 2), crashLoop());
  await run.untilStderr(`    2 pods: ${CRASHING}`);
  await ns.markReady("app=web", 2);
  const { code, stderr } = await run.exited;
  expect(code).toBe(0);
  expect(stderr.split(`2 pods: ${UNPULLED}`)).toHaveLength(2);
});

test.concurrent.each([
  ["neither Pods nor Events", [], []],
  ["Pods, but no Events", ["pods", "replicasets"], [`2 pods: ${UNREADY}`]],
])("a role that reads %s gets the same outcomes", async (_, resources, causes) => {
  const ns = await freshNamespace();
  await troubled({ status: podUnready, warnings: () => [["Unhealthy", "Readiness probe failed"]] })(ns);
  const rule = { apiGroups: ["", "apps"], resources: ["deployments", ...resources], verbs: ["get", "list", "watch"] };
  const user = await ns.newUser([rule]);
  expect((await expectCauses(user, ["deploy/web", "--logs"], causes)).code).toBe(1);
  expect((await user.tazuna(["wait", "deploy/web", "--wait", "2s"])).code).toBe(3);

  const earlier = user.requests().length;
  using run = user.start(["wait", "deploy/web"]);
  const denied = causes.length > 0 ? "events" : "replicasets";
  await eventually(() =>
    user
      .requests()
      .slice(earlier)
      .some(({ objectRef }) => objectRef?.resource === denied),
  );
  await ns.markReady("app=web", 2);
  const { code, stderr } = await run.exited;
  expect(code).toBe(0);
  expect(stderr).not.toContain("Forbidden");
});

test.concurrent("a Service that passes has no word about an earlier crash, which may be that of a Pod that was replaced", async () => {
  const ns = await freshNamespace();
  await ns.createAll([pod("web"), service("web")]);
  await afflict(ns, [pod("web")], crashLoop());
  using waiting = ns.start(["wait", "service/web", "-o", "json"]);
  await waiting.untilStderr("CrashLoopBackOff");
  await ns.markReady("app=web");
  expect((await waiting.exited).json.warnings).toEqual([]);
});

test.concurrent("a failed CEL test shows the values that it read, but not a Secret's", async () => {
  const ns = await freshNamespace();
  const data = { mode: btoa("hunter2") };
  await ns.createAll([configMap("app", { data: { mode: "debug" } }), object("v1", "Secret", "app", { data })]);
  const tests = ["ConfigMap", "Secret"].map((kind) => ({
    type: "WaitUntil",
    minConsecutiveFailureCount: 1,
    waitUntil: {
      resource: { apiVersion: "v1", kind },
      namespace: ns.name,
      name: "app",
      condition: 'object.data.mode == "live"',
    },
  }));
  for (const output of ["text", "json"]) {
    const args = ["test", "-f", tempFile("tazuna.yaml", { tests }), "--keep-going", "-o", output];
    const { code, stdout, stderr } = await ns.tazuna(args);
    expect(code).toBe(1);
    expect(stdout).toMatch(/saw object\.data\.mode\W+(is\W+)?debug/);
    for (const secret of [data.mode, "hunter2"]) expect(stdout + stderr).not.toContain(secret);
  }
});

test.concurrent.each(["Deployment", "ReplicaSet"])("a %s names the Pod that was last evicted", async (kind) => {
  const ns = await freshNamespace();
  const web = await ns.create({ ...deployment("web", { spec: { replicas: 1 } }), kind });
  await eventually(async () => (await ns.get(web)).status.observedGeneration);
  const [evicted] = await ns.pods("app=web");
  await ns.patchStatus(evicted, { ...podFailed(137)(evicted), reason: "Evicted", message: "low on disk" });
  await ns.pods("app=web", 2);
  const causes = messagesOf(await ns.tazuna(["wait", `${kind}/web`, ...ONCE, "-o", "json"]));
  expect(causes).toContain(`Pod ${evicted.metadata.name}: Evicted: low on disk`);
});

test.concurrent("a sidecar that was stopped with its Pod is no cause", async () => {
  const ns = await freshNamespace();
  const sidecar = { name: "proxy", image: "example.com/proxy:1", restartPolicy: "Always" };
  await ns.create(
    pod("task", { metadata: { labels: { app: "task" } }, spec: { restartPolicy: "Never", initContainers: [sidecar] } }),
  );
  const stopped = { ...sidecar, imageID: "", ready: false, restartCount: 0, state: { terminated: { exitCode: 143 } } };
  await ns.setPodStatus("app=task", (live) => ({ ...podFailed(7)(live), initContainerStatuses: [stopped] }));
  const run = await ns.tazuna(["wait", "pod/task", ...ONCE, "-o", "json"]);
  expect(messagesOf(run)).toEqual([expect.stringContaining('container "app" exited with 7')]);
});

test.concurrent("a Service is not explained by the crash of a Pod that a rollout is replacing", async () => {
  const ns = await freshNamespace();
  await ns.createAll([deployment("web"), service("web")]);
  await afflict(ns, await ns.pods("app=web"), crashLoop());
  const causes = async () => messagesOf(await ns.tazuna(["wait", "svc/web", ...ONCE, "-o", "json"])).join();
  await eventually(async () => (await causes()).includes("CrashLoopBackOff"));
  await ns.patch(deployment("web"), podSpec({ containers: [{ name: "app", image: "example.com/app:2" }] }));
  const [fresh] = (await ns.pods("app=web", 2)).filter(({ spec }) => spec.containers[0].image.endsWith(":2"));
  const said = await eventually(async () => (await causes()).includes(fresh.metadata.name) && causes());
  expect(said).not.toContain("CrashLoopBackOff");
});
