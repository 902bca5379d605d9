/** Workloads, and what each wait on them must say: for their recordings, and on a cluster with a real kubelet. */
import { expect } from "bun:test";
import { service } from "../e2e/support/objects.ts";
import type { Json } from "../e2e/support/process.ts";

/** Any image with BusyBox's commands. */
const IMAGE = process.env.KUBELET_IMAGE || "busybox:1.37";
const MISSING_IMAGE = "localhost:5000/app:2";

export interface Wait {
  readonly flags: string;
  readonly outcome: string;
  /** Each matches the report's warnings, messages, causes or logs. */
  readonly says: readonly RegExp[];
}

export interface Scenario {
  /** Rolled out first, if the scenario is an update. */
  readonly before?: Json;
  readonly workload: Json;
  /** What its container writes before it fails. */
  readonly logs?: string;
  readonly waits: readonly Wait[];
}

export const wordsOf = (flags: string): string[] => flags.split(" ").filter(Boolean);

export function expectToHold({ outcome, says }: Wait, report: Json): void {
  const said = [
    ...report.warnings,
    ...report.results.flatMap(({ message, causes }) => [
      message,
      ...causes.flatMap((cause) => [cause.message, ...(cause.logs ?? [])]),
    ]),
  ].join("\n");
  expect(report.outcome, said).toBe(outcome);
  for (const pattern of says) expect(said).toMatch(pattern);
}

const IDLE = "trap exit TERM; sleep 2147483647 & wait";
const LISTEN = "trap exit TERM; echo ok >/tmp/index.html; httpd -p 8080 -h /tmp";
const SERVE = `${LISTEN}; ${IDLE}`;
const CRASH = "echo 'fatal: no database' >&2; exit 1";
const MIGRATE = "echo 'migration 42 failed'; exit 3";

const probe = (path: string) => ({ httpGet: { path, port: 8080 }, periodSeconds: 3, timeoutSeconds: 3 });
const PROBED = { readinessProbe: probe("/") };
const NEVER_READY = { readinessProbe: probe("/missing") };
const container = (script: string, more = {}) => ({
  name: "app",
  image: IMAGE,
  command: ["sh", "-c", script],
  ...more,
});

function web(script: string, containerFields = {}, podFields = {}, fields = {}): Json {
  const spec = { terminationGracePeriodSeconds: 5, containers: [container(script, containerFields)], ...podFields };
  const labels = { app: "web" };
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name: "web" },
    spec: { replicas: 1, selector: { matchLabels: labels }, template: { metadata: { labels }, spec }, ...fields },
  };
}

const statefulSet = (script: string, more = {}) => ({
  ...web(script, more, {}, { serviceName: "web" }),
  kind: "StatefulSet",
});

function job(script: string, restartPolicy: string): Json {
  const spec = { backoffLimit: 2, template: { spec: { restartPolicy, containers: [container(script)] } } };
  return { apiVersion: "batch/v1", kind: "Job", metadata: { name: "migrate" }, spec };
}

const waitThat =
  (outcome: string) =>
  (flags: string, ...says: RegExp[]): Wait => ({ flags, outcome, says });
const [passes, fails, timesOut] = ["passed", "failed", "timed-out"].map(waitThat);

const exited = (code: number) => new RegExp(`(exited with|last exit) ${code}\\b`);
const CRASHED = /crashed again \d+s after its first crash in this wait|stays in CrashLoopBackOff/;
const failsFast = (...says: RegExp[]) => fails("--fail-fast", ...says);
/** For a container with no probe that crashes soon, and so is Ready for a moment each time. */
const neverStaysUp = (exit: RegExp) => [timesOut("--wait 100s", exit), failsFast(CRASHED, exit)];
/** For a container that is first Ready for long enough to pass, so that only a hold is sure to see it crash. */
const cannotBeHeld = (exit: RegExp) => [
  timesOut("--hold 30s --wait 120s", exit, /\d restarts/),
  fails("--hold 25s --fail-fast", CRASHED, exit),
];
const slowToStop = (fields = {}) =>
  web("trap '' TERM; sleep 2147483647", {}, { terminationGracePeriodSeconds: 60 }, fields);
const RECREATE = { strategy: { type: "Recreate" } };

export const SCENARIOS: Record<string, Scenario> = {
  healthy: { workload: web(SERVE, PROBED), waits: [passes(""), passes("--strict --fail-fast --hold 10s")] },
  "crash-at-once": { workload: web(CRASH), waits: [...neverStaysUp(exited(1)), ...cannotBeHeld(exited(1))] },
  "crash-at-once-late": { workload: web(CRASH), waits: neverStaysUp(exited(1)) },
  "crash-at-once-probe": { workload: web(CRASH, PROBED), waits: [failsFast(CRASHED, exited(1))] },
  "crash-three-replicas": { workload: web(CRASH, PROBED, {}, { replicas: 3 }), waits: [failsFast(CRASHED)] },
  "crash-after-8s": { workload: web(`${LISTEN}; sleep 8; ${CRASH}`), waits: cannotBeHeld(exited(1)) },
  "crash-after-8s-probe": {
    workload: web(`${LISTEN}; sleep 8; ${CRASH}`, PROBED),
    logs: "fatal: no database",
    waits: [...cannotBeHeld(exited(1)), timesOut("--hold 30s --wait 140s --logs", /^fatal: no database$/m)],
  },
  "crash-then-heals": {
    workload: web(
      `echo >>/state/runs; [ $(busybox wc -l </state/runs) -gt 3 ] || exit 1; ${SERVE}`,
      { ...PROBED, volumeMounts: [{ name: "state", mountPath: "/state" }] },
      { volumes: [{ name: "state", emptyDir: {} }] },
    ),
    waits: [
      passes(""),
      passes("--for-ready", /passed, but container "app" .* crashed during the wait/),
      passes("--strict --fail-fast=2m --hold 5s"),
    ],
  },
  "exit-zero": { workload: web("echo done"), waits: neverStaysUp(exited(0)) },
  oom: {
    workload: web("busybox dd if=/dev/zero of=/dev/null bs=100M count=1", {
      ...PROBED,
      resources: { limits: { memory: "16Mi" } },
    }),
    waits: [failsFast(CRASHED, exited(137))],
  },
  "init-fails": {
    workload: web(IDLE, {}, { initContainers: [container("exit 2", { name: "migrate" })] }),
    waits: [failsFast(CRASHED, /init container "migrate"/)],
  },
  "sidecar-fails": {
    workload: web(IDLE, {}, { initContainers: [container("exit 2", { name: "proxy", restartPolicy: "Always" })] }),
    waits: [failsFast(CRASHED, /"proxy"/)],
  },
  "liveness-fails": {
    workload: web(SERVE, { livenessProbe: probe("/missing") }),
    waits: cannotBeHeld(/Liveness probe failed/),
  },
  "liveness-readiness-fail": {
    // A closed port, since a readiness probe that gets 404 would race the restarts to end the wait.
    workload: web(SERVE, { livenessProbe: probe("/missing"), readinessProbe: { tcpSocket: { port: 8081 } } }),
    waits: [failsFast(CRASHED, /Liveness probe failed/)],
  },
  "startup-fails": {
    workload: web(SERVE, { startupProbe: probe("/missing") }),
    waits: [failsFast(CRASHED, /Startup probe failed/)],
  },
  "readiness-fails": {
    workload: web(SERVE, NEVER_READY),
    waits: [
      timesOut("--wait 80s", /Readiness probe failed.*404/),
      failsFast(/readiness probe of container "app" .* keeps getting 404/, /Readiness probe failed.*404/),
    ],
  },
  "poststart-fails": {
    workload: web(IDLE, { lifecycle: { postStart: { exec: { command: ["sh", "-c", "exit 1"] } } } }),
    waits: [failsFast(/\(--fail-fast\)/, /PostStartHook/)],
  },
  eviction: {
    workload: web(`busybox dd if=/dev/zero of=/tmp/big bs=1M count=8; ${SERVE}`, {
      ...NEVER_READY,
      resources: { limits: { "ephemeral-storage": "2Mi" } },
    }),
    waits: [timesOut("--wait 100s", /Evicted/)],
  },
  "bad-command": {
    workload: web("", { command: ["/app/server"] }),
    waits: [failsFast(/\(--fail-fast\)/, /\/app\/server/)],
  },
  "bad-image": {
    workload: web(IDLE, { image: MISSING_IMAGE }),
    waits: [failsFast(/stays in (ErrImagePull|ImagePullBackOff)/)],
  },
  "invalid-image": {
    workload: web(IDLE, { image: "localhost:5000/App:2" }),
    waits: [failsFast(/stays in InvalidImageName/)],
  },
  "never-pull": {
    workload: web(IDLE, { image: MISSING_IMAGE, imagePullPolicy: "Never" }),
    waits: [failsFast(/stays in ErrImageNeverPull/)],
  },
  "run-as-non-root": {
    workload: web(IDLE, {}, { securityContext: { runAsNonRoot: true } }),
    waits: [failsFast(/stays in CreateContainerConfigError/, /runAsNonRoot/)],
  },
  "secret-env": {
    workload: web(IDLE, { envFrom: [{ secretRef: { name: "db" } }] }),
    waits: [failsFast(/stays in CreateContainerConfigError/, /secret "db" not found/)],
  },
  "secret-volume": {
    workload: web(
      IDLE,
      { volumeMounts: [{ name: "db", mountPath: "/db" }] },
      { volumes: [{ name: "db", secret: { secretName: "db" } }] },
    ),
    waits: [timesOut("--wait 60s", /secret "db" not found/)],
  },
  "job-succeeds": { workload: job("echo done", "Never"), waits: [passes(""), passes("--strict --fail-fast")] },
  "job-never": {
    workload: job(MIGRATE, "Never"),
    waits: [fails("", /BackoffLimitExceeded/, exited(3))],
  },
  "job-onfailure": {
    workload: job(MIGRATE, "OnFailure"),
    logs: "migration 42 failed",
    waits: [fails("--logs", /BackoffLimitExceeded/, exited(3), /^migration 42 failed$/m)],
  },
  "update-bad-image": {
    before: web(IDLE),
    workload: web(IDLE, { image: MISSING_IMAGE }),
    waits: [failsFast(/stays in (ErrImagePull|ImagePullBackOff)/)],
  },
  "update-crash": {
    before: web(IDLE),
    workload: web(CRASH),
    waits: neverStaysUp(exited(1)),
  },
  "update-crash-probe": { before: web(IDLE), workload: web(CRASH, PROBED), waits: [failsFast(CRASHED)] },
  "sts-update-crash": {
    before: statefulSet(IDLE),
    workload: statefulSet(CRASH, PROBED),
    waits: [failsFast(CRASHED, /web-0/)],
  },
  "slow-termination": {
    before: slowToStop(),
    workload: web(IDLE),
    waits: [
      passes(""),
      // The old Pod's 60 s of grace start only when the new one is ready, however fast the node is.
      timesOut("--strict --wait 60s", /1 old Pod still terminating/, /^Pod web-.*terminating/m),
      passes("--strict"),
    ],
  },
  "slow-termination-recreate": {
    before: slowToStop(RECREATE),
    workload: web(IDLE, {}, {}, RECREATE),
    waits: [timesOut("--wait 40s", /^Pod web-.*terminating/m), passes("--strict --fail-fast")],
  },
};

export const NO_DATABASE = "fatal: cannot connect to postgres://db:5432/shop";

/** The chart of the README's comparison. Its second version has no probe, and crashes three seconds after it starts. */
export const SHOP = {
  sound: [web(SERVE), service("web")],
  probed: [web(SERVE, PROBED), service("web")],
  crashing: [web(`${LISTEN}; sleep 3; echo '${NO_DATABASE}' >&2; exit 1`), service("web")],
};
