/** `make kubelet-test`: the scenarios, with the compiled binary, on the cluster that KUBELET_KUBECONFIG names. */
import { test } from "bun:test";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { Run, succeed, tazuna } from "../e2e/support/process.ts";
import { type RecordedEvent, writeRecording } from "./recording.ts";
import { expectToHold, SCENARIOS } from "./scenarios.ts";

const { KUBELET_KUBECONFIG, RECORD } = process.env;
if (!KUBELET_KUBECONFIG) throw new Error("Set KUBELET_KUBECONFIG to the kubeconfig of a cluster that is yours to use.");
const env = { KUBECONFIG: resolve(KUBELET_KUBECONFIG) };
const RECORDED_TYPES = ["deployments", "statefulsets", "replicasets", "jobs", "pods", "events"];
const TIMEOUT_MS = 15 * 60_000;

function startRecording(namespace: string): { readonly events: RecordedEvent[] } & Disposable {
  const started = performance.now();
  const events: RecordedEvent[] = [];
  const watches = new DisposableStack();
  for (const type of RECORDED_TYPES) {
    const command = ["kubectl", "get", type, "-n", namespace, "--watch", "--output-watch-events", "-o", "json"];
    const watch = watches.use(new Run(command, { env }));
    createInterface({ input: watch.process.stdout }).on("line", (line) =>
      events.push({ atMs: Math.round(performance.now() - started), ...JSON.parse(line) }),
    );
  }
  return { events, [Symbol.dispose]: () => watches.dispose() };
}

for (const [name, { before, workload, waits }] of Object.entries(SCENARIOS)) {
  const runScenario = async () => {
    const namespace = `tazuna-${name}-${process.pid}`;
    const kubectl = (args: string[], stdin?: object) => succeed(["kubectl", "-n", namespace, ...args], { env, stdin });
    const target = `${workload.kind}/${workload.metadata.name}`;
    await kubectl(["create", "namespace", namespace]);
    try {
      using recording = RECORD ? startRecording(namespace) : undefined;
      if (before) {
        await kubectl(["apply", "-f", "-"], before);
        await kubectl(["rollout", "status", target, "--timeout=5m"]);
      }
      await kubectl(["apply", "-f", "-"], workload);
      const runs = await Promise.all(
        waits.map(({ flags }) => tazuna(["wait", "-n", namespace, target, "-o", "json", ...flags.split(" ")], { env })),
      );
      if (recording) writeRecording(name, recording.events);
      for (const [index, wait] of waits.entries()) expectToHold(wait, runs[index].json);
    } finally {
      await kubectl(["delete", "namespace", namespace, "--wait=false"]);
    }
  };
  test.concurrent(name, runScenario, TIMEOUT_MS);
}
