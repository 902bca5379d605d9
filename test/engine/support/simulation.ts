import { ABSENT_GOAL } from "../../../src/goals/existence.ts";
import { readyGoal } from "../../../src/goals/ready.ts";
import type { Check, Report } from "../../../src/model/index.ts";
import { NO_DEFINITIONS } from "../../../src/rules/definition-source.ts";
import { failingFast, YOKE } from "../../../src/rules/policies.ts";
import { inARow } from "../../../src/run/in-a-row.ts";
import { allPassed, checkOnce, keepWatching } from "../../../src/run/stopping-rules.ts";
import { waitFor } from "../../../src/run/wait.ts";
import { Warnings } from "../../../src/run/warnings.ts";
import { Cluster } from "../../../src/source/cluster/cluster.ts";
import { targetCheck } from "../../../src/targets/index.ts";
import type { Json } from "../../e2e/support/process.ts";
import { FakeClock } from "./fake-clock.ts";
import { FakeServer, FLIGHT } from "./fake-server.ts";

// The fake clock does not wait for a file to be read, so what a check may load on the way has to be loaded already.
await Promise.all([
  import("../../../src/rules/steps/compile.ts"),
  import("../../../src/rules/catalog/index.ts"),
  import("../../../src/rules/formats/flux.ts"),
  import("../../../src/targets/releases/helm-hook.ts"),
]);

/** The options of targets that are judged by this policy. */
export function judgedBy(policy) {
  return { goal: readyGoal(policy, NO_DEFINITIONS), exclusions: [], definitions: NO_DEFINITIONS };
}

export const READY = judgedBy(YOKE);
export const LATCHED = { ...READY, latch: true };
export const FAILING_FAST = judgedBy(failingFast(YOKE, 30_000));
export const GONE = { ...READY, goal: ABSENT_GOAL };

const ignore = () => {};
export const NO_PROGRESS = {
  changed: ignore,
  removed: ignore,
  flush: ignore,
  deadline: ignore,
  holding: ignore,
  warning: ignore,
  notice: ignore,
};

/** `place` is `namespace/name`. */
export function pod(place: string, ready = true, app = "web"): Json {
  const [namespace, name] = place.split("/");
  const conditions = ["Initialized", "ContainersReady", "Ready"].map((type) => ({
    type,
    status: ready ? "True" : "False",
  }));
  const metadata = { namespace, name, labels: { app }, annotations: { note: "手綱 🐎" } };
  return { apiVersion: "v1", kind: "Pod", metadata, status: { phase: "Running", conditions } };
}

export function flight(...args: Parameters<typeof pod>): Json {
  return { ...pod(...args), ...FLIGHT };
}

export function named(objects: readonly Json[], options = READY): Check[] {
  return objects.map(({ apiVersion, kind, metadata: { namespace, name } }, index) =>
    targetCheck(String(index), { form: "object", type: { apiVersion, kind }, namespace, name }, options),
  );
}

/** `wait TYPES -l app=web -n a`. */
export function selected(types: readonly string[], options = READY): Check[] {
  return [targetCheck("selection", { form: "selection", types, namespace: "a", labelSelector: "app=web" }, options)];
}

const RULES = {
  passed: allPassed,
  stopped: keepWatching,
  judged: ({ deadline }) => checkOnce(deadline),
  inARow: (options) => inARow(options, options.deadline),
};

/** The real runner and the real cluster source, between a fake clock and a fake server. */
export class Simulation {
  readonly clock = new FakeClock();
  readonly server = new FakeServer(this.clock);
  readonly interruption = new AbortController();
  readonly notices: string[] = [];
  requestTimeoutMs = Infinity;
  liveCauses = false;

  constructor(...objects: Json[]) {
    for (const object of objects) this.server.put(object);
  }

  putAt(time: number, object: Json): void {
    this.clock.at(time, () => this.server.put(object));
  }

  /** Whether the present time is in this span. */
  during(from: number, until: number): boolean {
    return this.clock.now() >= from && this.clock.now() < until;
  }

  /** In whole seconds, the times of the requests with this verb. */
  secondsOf(verb: string): number[] {
    return this.server.requests.filter((request) => request.verb === verb).map(({ at }) => Math.floor(at / 1000));
  }

  wait(checks: readonly Check[], { until = "passed", ...options } = {}): Promise<Report> {
    const { clock, server, requestTimeoutMs } = this;
    const progress = { ...NO_PROGRESS, notice: (message: string) => void this.notices.push(message) };
    return clock.until(
      waitFor(
        checks,
        RULES[until]({ deadline: 300_000, pollMs: 1000, givesUp: true, ...options }),
        { source: new Cluster(server, clock, { requestTimeoutMs }), clock, signal: this.interruption.signal },
        { progress, warnings: new Warnings(progress), liveCauses: this.liveCauses },
      ),
    );
  }
}

/** `passed after 12s`, in whole seconds. */
export function ending({ outcome, elapsedMs }: Report): string {
  return `${outcome} after ${Math.floor(elapsedMs / 1000)}s`;
}
