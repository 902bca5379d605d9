/** `make demo`: both commands go from pending to passed on examples/demo, on a real control plane if one can be had. */
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { join } from "node:path";
import chalk from "chalk";
import { forwardingKubelet } from "../test/e2e/support/forwarding-kubelet.ts";
import {
  type Cluster,
  eventually,
  type Namespace,
  NODE,
  object,
  privateCluster,
  TAZUNA,
} from "../test/e2e/support/index.ts";
import { tool } from "./tools.ts";

const EXAMPLE = join(import.meta.dir, "../examples/demo");
const DATABASE = object("demo.example.com/v1", "Database", "orders");
/** Long enough to read a line. */
const PAUSE_MS = 1500;

async function live(cluster: Cluster, kubectlPath: string): Promise<void> {
  const ns = await cluster.freshNamespace("demo");
  const env = { ...process.env, KUBECONFIG: ns.admin.kubeconfig, NO_PROXY: "127.0.0.1", no_proxy: "127.0.0.1" };
  const kubectl = (args: string): Promise<void> => show("kubectl", kubectlPath, args, env);
  const tazuna = (args: string): Promise<void> => show("kubectl tazuna", TAZUNA, args, env);

  say("Deploy the example. There is no kubelet and no database operator here, so this script plays both.");
  await kubectl("apply -f crd.yaml -f readiness.yaml");
  await ns.collection(DATABASE);
  await kubectl("apply -f app.yaml");

  say("Wait until it is ready: the Deployment by a built-in rule, the Database by the Lua in readiness.yaml.");
  await Promise.all([bringUp(ns, 2), tazuna("wait -f app.yaml --for-ready --wait 1m --load-custom-readiness")]);

  say("Scale it up, and run the tests in tazuna.yaml.");
  await kubectl("scale deployment/web --replicas=3");
  await kubectl('patch database/orders --type=merge --patch={"spec":{"instances":3}}');
  await Promise.all([bringUp(ns, 3), tazuna("test -f tazuna.yaml")]);

  say("Ready is not the same as working, so ask each Pod. This script plays the app too, and one Pod is behind.");
  const [current, old] = [await appAt("4f2a9c1"), await appAt("0b1d7e3")];
  let behind: string | undefined = (await ns.pods("app=web"))[0].metadata.name;
  using kubelet = await forwardingKubelet(cluster, (pod) => (pod === behind ? old : current));
  await ns.patchStatus(NODE, kubelet.status);
  await tazuna("wait svc/web --for=http=/healthz");
  const catchUp = async (): Promise<void> => {
    for (let asked = 0; asked < 3; asked++) await once(old, "request");
    behind = undefined;
  };
  await Promise.all([catchUp(), tazuna("test -f smoke.yaml --var SHA=4f2a9c1")]);
}

async function appAt(commit: string): Promise<Server> {
  const server = createServer((_, response) => response.end(JSON.stringify({ commit })));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return server;
}

/** Turns the Pods ready and then the Database, each once the command has read it as pending and is watching it. */
async function bringUp(ns: Namespace, size: number): Promise<void> {
  const earlier = ns.requests().length;
  const untilWatched = (resource: string): Promise<boolean> =>
    eventually(() =>
      ns
        .requests()
        .some(({ verb, objectRef }, at) => at >= earlier && verb === "watch" && objectRef?.resource === resource),
    );
  await untilWatched("deployments");
  await Bun.sleep(PAUSE_MS);
  await ns.markReady("app=web", size);
  await untilWatched("databases");
  await Bun.sleep(PAUSE_MS);
  await ns.patchStatus(DATABASE, { online: size });
}

async function offline(): Promise<void> {
  for (const [title, saved, exitCode] of [
    ["While the example starts, neither command passes.", "saved-starting.yaml", 1],
    ["Once it is up, both do.", "saved-ready.yaml", 0],
  ] as const) {
    say(title);
    await show(
      "kubectl tazuna",
      TAZUNA,
      `wait --offline ${saved} --readiness-file readiness.yaml`,
      process.env,
      exitCode,
    );
    await show("kubectl tazuna", TAZUNA, `test --offline ${saved} -f tazuna.yaml`, process.env, exitCode);
  }
}

/** Prints a command as one would type it, and runs it. Any other exit code than the one expected ends the demo. */
async function show(name: string, path: string, line: string, env: NodeJS.ProcessEnv, expected = 0): Promise<void> {
  const args = line.split(" ");
  console.log(chalk.cyan(`$ ${name} ${args.map((arg) => (arg.includes('"') ? `'${arg}'` : arg)).join(" ")}`));
  const exitCode = await Bun.spawn([path, ...args], { cwd: EXAMPLE, env, stdio: ["ignore", "inherit", "inherit"] })
    .exited;
  if (exitCode !== expected) {
    console.error(`The demo expected exit code ${expected}, and got ${exitCode}.`);
    process.exit(1);
  }
}

function say(text: string): void {
  console.log(`\n${chalk.bold(text)}`);
}

async function controlPlane(): Promise<{ cluster: Cluster; kubectl: string } | undefined> {
  say("Start a throwaway control plane: etcd, kube-apiserver and kube-controller-manager.");
  try {
    return { kubectl: tool("kubectl"), cluster: await privateCluster() };
  } catch (error) {
    console.log(error instanceof Error ? error.message : error);
    say("No control plane can be had, so the same example runs on saved objects, with --offline.");
    return undefined;
  }
}

const started = await controlPlane();
if (started === undefined) {
  await offline();
} else {
  await live(started.cluster, started.kubectl);
  await started.cluster[Symbol.asyncDispose]();
  say("Both passed. The control plane is stopped and its files are removed.");
}
