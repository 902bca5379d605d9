/** `make record`: plays a scenario against a real controller, and writes down what a watch saw. See docs/catalog.md. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { scratchDirectory } from "../cleanup.ts";
import { type Change, type Header, lagMs, lineOf, type WatchEvent } from "./recording.ts";

/** `change` and `done` are shell commands. A step with no `done` is a broken one. */
interface Step {
  readonly name: string;
  readonly change: string;
  readonly done?: string;
}

interface Scenario extends Pick<Header, "lagSeconds"> {
  /** As `Kind/name`. */
  readonly target: string;
  /** The types to record, as kubectl names them. */
  readonly watch: readonly string[];
  readonly steps: readonly Step[];
}

const DONE_WITHIN_MS = 180_000;
const POLL_MS = 50;

function stop(message: string): never {
  console.error(message);
  process.exit(1);
}

function readScenario(path: string): Scenario {
  try {
    const scenario = Bun.YAML.parse(readFileSync(path, "utf8")) as Scenario;
    const isComplete = scenario?.target && Array.isArray(scenario.watch) && Array.isArray(scenario.steps);
    if (isComplete && scenario.steps.every((step) => step?.name && step.change)) return scenario;
    return stop(`${path} needs a target, a list under watch, and steps that each have a name and a change.`);
  } catch (error) {
    return stop(`${path} cannot be read: ${error instanceof Error ? error.message : error}`);
  }
}

const [path, version, kubeconfig] = process.argv.slice(2);
if (!path || !version || !kubeconfig)
  stop("Usage: make record SCENARIO=FILE VERSION=CONTROLLER_VERSION RECORD_KUBECONFIG=FILE");
const scenario = readScenario(path);
const env = { ...process.env, KUBECONFIG: resolve(kubeconfig) };
const cwd = scratchDirectory();
const startedAt = Date.now();
const now = (): number => Date.now() - startedAt;
const events: WatchEvent[] = [];

function watch(type: string): void {
  const args = ["get", type, "--watch", "--output-watch-events", "--show-managed-fields", "-o", "json"];
  const kubectl = spawn("kubectl", args, { env, stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => kubectl.kill());
  kubectl.on("exit", () => stop(`The watch of ${type} ended, so the recording would have a gap.`));
  createInterface({ input: kubectl.stdout }).on("line", (line) => {
    const event: WatchEvent = { atMs: now(), ...JSON.parse(line) };
    if (event.object.kind === "Secret") stop("Secrets are never recorded. Take them out of `watch`.");
    events.push(event);
  });
}

async function succeeds(command: string, stderr: "inherit" | "ignore"): Promise<boolean> {
  const shell = spawn("bash", ["-e", "-c", command], { cwd, env, stdio: ["ignore", "ignore", stderr] });
  const [code] = await once(shell, "exit");
  return code === 0;
}

/** A check takes time, so the work is only known to be unfinished at the start of the last one that failed. */
async function lastUnfinished(done: string, since: number): Promise<number> {
  for (let last = since; now() < since + DONE_WITHIN_MS; await sleep(POLL_MS)) {
    const checkedAt = now();
    if (await succeeds(done, "ignore")) return last;
    last = checkedAt;
  }
  return stop(`This did not succeed within ${DONE_WITHIN_MS / 1000}s: ${done}`);
}

async function play({ name, change, done }: Step): Promise<Change> {
  console.error(name);
  const atMs = now();
  if (!(await succeeds(change, "inherit"))) stop(`This failed: ${change}`);
  const doneAtMs = done === undefined ? undefined : await lastUnfinished(done, atMs);
  await sleep(lagMs(scenario));
  return { change: name, atMs, doneAtMs };
}

scenario.watch.forEach(watch);
// kubectl does not say when its watch is open.
await sleep(3000);
const changes: Change[] = [];
for (const step of scenario.steps) changes.push(await play(step));

const { apiVersion, kind, metadata } =
  events.find(({ object }) => `${object.kind}/${object.metadata.name}` === scenario.target)?.object ??
  stop(`${scenario.target} was never seen. Write the target as Kind/name, and list its type under \`watch\`.`);
const target = { apiVersion, kind, name: metadata.name };
const header: Header = {
  version,
  target,
  lagSeconds: scenario.lagSeconds,
  startedAt: new Date(startedAt).toISOString(),
};
const lines = [...changes, ...events]
  .sort((a, b) => a.atMs - b.atMs)
  .map((entry) => ("change" in entry ? JSON.stringify(entry) : lineOf(entry).replaceAll(cwd, "/scenario")));
const output = join(dirname(path), "fixtures", `${basename(path, ".yaml")}.jsonl`);
mkdirSync(dirname(output), { recursive: true });
writeFileSync(output, `${[JSON.stringify(header), ...lines].join("\n")}\n`);
console.error(`Wrote ${output}`);
process.exit(0);
