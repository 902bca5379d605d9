import { cause, ready, report, result, times } from "./support.ts";

const crashLoop = ["web-1", "web-2"].map((name) => ({
  type: "Container",
  reason: "CrashLoopBackOff",
  about: { kind: "Pod", metadata: { name } },
  container: {
    title: 'container "app"',
    waiting: { reason: "CrashLoopBackOff" },
    lastExit: { code: 137, reason: "OOMKilled" },
    restarts: 4,
  },
}));
const core = (kind, name) => ({ apiVersion: "v1", kind, name });
const assumed = (kind, name) => ready({ ...core(kind, name), rule: "assumed", reason: "Assumed", message: "exists" });
const job = (name) => ({ apiVersion: "batch/v1", kind: "Job", name });
const at = (line) => ({ location: { file: "./deploy/tazuna.yaml", line } });
const applyStep = (name) => ({ apiVersion: "", kind: "Manifest", namespace: undefined, name, rule: "apply" });
const release = "Helm release shop/web, revision 3";

export const timedOut = report("timed-out", [
  result({ causes: crashLoop }),
  result({
    apiVersion: "cert-manager.io/v1",
    kind: "Certificate",
    name: "tls",
    rule: "definition",
    ruleSource: "ConfigMap platform/readiness",
    message: 'Ready is False: issuer "letsencrypt" not found',
  }),
  ...times(41, (index) => ready({ name: `app-${index}` })),
]);

export const mixed = report(
  "failed",
  [
    ready({ release, elapsedMs: 1200.6 }),
    { ...assumed("ConfigMap", "settings"), release },
    { ...assumed("Namespace", "shop"), namespace: undefined },
    result({
      ...job("migrate"),
      state: "failed",
      message: "BackoffLimitExceeded: Job has reached the specified backoff limit",
      causes: [
        {
          type: "Container",
          container: { title: 'container "migrate"', exit: { code: 1 }, restarts: 0 },
          logs: ["connecting to <db>", "", "100% of retries used"],
        },
      ],
      release,
      elapsedMs: 2000,
    }),
    result({ ...core("Pod", ""), selection: "-l app=worker", message: "nothing matches" }),
    result({ ...core("Service", "api"), state: "error", message: "may not list endpointslices in shop" }),
    result({ ...job("seed"), state: "skipped", message: "a Helm hook" }),
  ],
  { elapsedMs: 2040, warnings: ["Service shop/web has no ready endpoint"] },
);

export const tests = report(
  "failed",
  [
    ready({ ...applyStep("app"), manifest: "app", message: "applied", ...at(4) }),
    ready({ rule: "WaitUntil", manifest: "app", message: "the condition is true", elapsedMs: 350, ...at(8) }),
    result({
      state: "failed",
      rule: "WaitUntil",
      manifest: "app",
      message: "object.status.readyReplicas >= 3 is false",
      causes: [cause("object.status.readyReplicas is 1")],
      elapsedMs: 90_000,
      ...at(17),
    }),
    result({ ...applyStep("db"), state: "failed", message: "kubectl apply exited with 1", ...at(26) }),
    result({ ...core("Secret", "old"), rule: "ExistNonExist", state: "skipped", message: "not started", ...at(31) }),
  ],
  { command: "test", elapsedMs: 90_400 },
);

export const crowd = report("timed-out", [
  ...times(990, (index) =>
    result({
      name: `web-${index}`,
      message: `0 of ${(index % 3) + 2} replicas ready`,
      causes: [cause(`2 pods: container "web-${index}" cannot pull image "shop/web:1.${index}"`)],
    }),
  ),
  ...times(9, (index) => result({ name: `big-${index}`, message: "0 of 2 replicas ready", causes: crashLoop })),
  result({ ...job("migrate"), state: "error", message: "may not list jobs in shop" }),
  assumed("ConfigMap", "settings"),
  ...times(12, (index) => result({ ...job(`hook-${index}`), state: "skipped", message: "a Helm hook" })),
]);

export const interrupted = report("interrupted", [ready(), result({ name: "api" })], { elapsedMs: 12_000 });

/** A report with `text` in every field that comes from a file or the cluster. */
export function filledWith(text) {
  const named = { apiVersion: text, kind: text, namespace: text, message: text, release: text, manifest: text };
  const fields = { ...named, location: { file: text, line: 1 }, causes: [cause(text, [text])] };
  const results = ["pending", "failed", "error", "passed", "skipped"].flatMap((state) => [
    result({ ...fields, state, name: text, rule: "WaitUntil" }),
    result({ ...fields, state, name: "", selection: text, rule: "assumed", reason: "Assumed", ruleSource: text }),
  ]);
  return report("failed", results, { command: "test", warnings: [text] });
}

export const hostile = filledWith(
  "::error::a\n ::stop-commands::b\r##[error]c \x1b]0;d\x07\x1b[2J\x9b\0\x7f\x85\u202e\u2028\ud800\uffff]]><e>&%0A",
);
