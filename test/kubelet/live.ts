/** `make kubelet-test`: the scenarios, with the compiled binary, on the cluster that KUBELET_KUBECONFIG names. */
import { expect, test } from "bun:test";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { chart } from "../e2e/support/helm.ts";
import { Run, run, succeed, tazuna } from "../e2e/support/process.ts";
import { type RecordedEvent, writeRecording } from "./recording.ts";
import { expectToHold, NO_DATABASE, SCENARIOS, SHOP, wordsOf } from "./scenarios.ts";

const { KUBELET_KUBECONFIG, RECORD } = process.env;
if (!KUBELET_KUBECONFIG) throw new Error("Set KUBELET_KUBECONFIG to the kubeconfig of a cluster that is yours to use.");
const env = { KUBECONFIG: resolve(KUBELET_KUBECONFIG) };
const RECORDED_TYPES = ["deployments", "statefulsets", "replicasets", "jobs", "pods", "events"];
const TIMEOUT_MS = 15 * 60_000;

function startRecording(namespace: string, types = RECORDED_TYPES): { readonly events: RecordedEvent[] } & Disposable {
  const started = performance.now();
  const events: RecordedEvent[] = [];
  const watches = new DisposableStack();
  for (const type of types) {
    const command = ["kubectl", "get", type, "-n", namespace, "--watch", "--output-watch-events", "-o", "json"];
    const watch = watches.use(new Run(command, { env }));
    createInterface({ input: watch.process.stdout }).on("line", (line) =>
      events.push({ atMs: Math.round(performance.now() - started), ...JSON.parse(line) }),
    );
  }
  return { events, [Symbol.dispose]: () => watches.dispose() };
}

/** Declares a test that has a namespace of its own. */
function liveTest(name: string, body: (namespace: string) => Promise<void>): void {
  const inNamespace = async () => {
    const namespace = `tazuna-${name}-${process.pid}`;
    await succeed(["kubectl", "create", "namespace", namespace], { env });
    try {
      await body(namespace);
    } finally {
      await succeed(["kubectl", "delete", "namespace", namespace, "--wait=false"], { env });
    }
  };
  test.concurrent(name, inNamespace, TIMEOUT_MS);
}

for (const [name, { before, workload, waits }] of Object.entries(SCENARIOS)) {
  liveTest(name, async (namespace) => {
    const kubectl = (args: string[], stdin?: object) => succeed(["kubectl", "-n", namespace, ...args], { env, stdin });
    const target = `${workload.kind}/${workload.metadata.name}`;
    using recording = RECORD ? startRecording(namespace) : undefined;
    if (before) {
      await kubectl(["apply", "-f", "-"], before);
      await kubectl(["rollout", "status", target, "--timeout=5m"]);
    }
    await kubectl(["apply", "-f", "-"], workload);
    const runs = await Promise.all(
      waits.map(({ flags }) => tazuna(["wait", "-n", namespace, target, "-o", "json", ...wordsOf(flags)], { env })),
    );
    if (recording) writeRecording(name, recording.events);
    for (const [index, wait] of waits.entries()) expectToHold(wait, runs[index].json);
  });
}

const helmUpgrade = (namespace: string, objects: object[], ...flags: string[]) =>
  run(["helm", "upgrade", "--install", "shop", chart(...objects), "-n", namespace, ...flags], { env });

/** The README's table, and the recording that its picture is drawn from. */
liveTest("comparison", async (namespace) => {
  using recording = RECORD ? startRecording(namespace, [...RECORDED_TYPES, "services", "endpointslices"]) : undefined;
  const kubectl = (...args: string[]) =>
    run(["kubectl", ...args, "-n", namespace, "deploy/web", "--timeout=5m"], { env });
  await helmUpgrade(namespace, SHOP.sound);
  expect(await tazuna(["wait", "-n", namespace], { env })).toMatchObject({ code: 0 });

  const upgrade = helmUpgrade(namespace, SHOP.crashing, "--wait");
  await kubectl("wait", "--for=jsonpath={.metadata.generation}=2");
  const [ours, ...others] = await Promise.all([
    tazuna(["wait", "-n", namespace, "--fail-fast", "--logs"], { env }),
    kubectl("wait", "--for=condition=Available"),
    kubectl("rollout", "status"),
    upgrade,
  ]);
  if (recording) writeRecording("comparison", recording.events, "shop");
  console.log([ours, ...others].map(({ code, stdout }) => `${stdout}(exit ${code})`).join("\n\n"));
  expect(ours).toMatchObject({ code: 1, stdout: expect.stringContaining(NO_DATABASE) });
  expect(others.map(({ code }) => code)).toEqual([0, 0, 0]);
});

/** The fix passes, with no word about the Pod that it replaces having crashed. */
liveTest("fix-forward", async (namespace) => {
  await helmUpgrade(namespace, SHOP.crashing);
  expect(await tazuna(["wait", "-n", namespace, "--fail-fast=1s"], { env })).toMatchObject({ code: 1 });
  await helmUpgrade(namespace, SHOP.probed);
  const { code, stdout, stderr } = await tazuna(["wait", "-n", namespace], { env });
  expect([code, stdout + stderr]).toEqual([0, expect.not.stringMatching(/crash|exit|restart/i)]);
});
