import type { RunOptions } from "../../../src/engine/runner.ts";
import { waitFor } from "../../../src/engine/wait.ts";
import { Warnings } from "../../../src/engine/warnings.ts";
import { absence, readiness } from "../../../src/goals/goal.ts";
import type { Check, Report } from "../../../src/model/index.ts";
import { emptyRulebook } from "../../../src/rules/rulebook.ts";
import { Cluster } from "../../../src/source/cluster/cluster.ts";
import { SelectionCheck } from "../../../src/targets/selection.ts";
import { targetCheck } from "../../../src/targets/target.ts";
import type { Json } from "../../e2e/support/process.ts";
import { FakeClock } from "./fake-clock.ts";
import { FakeServer, FLIGHT } from "./fake-server.ts";

export const READY = {
  goal: readiness({ rulebook: emptyRulebook, strict: false }, { failFast: false }),
  exclusions: [],
};
export const FAILING_FAST = {
  ...READY,
  goal: readiness({ rulebook: emptyRulebook, strict: false }, { failFast: true }),
};
export const GONE = { goal: absence("deleted"), exclusions: [] };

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

export function named(objects: readonly Json[], wish = READY): Check[] {
  return objects.map(({ apiVersion, kind, metadata: { namespace, name } }, index) =>
    targetCheck(String(index), { type: { apiVersion, kind }, namespace, name }, wish),
  );
}

/** `wait TYPES -l app=web -n a`. */
export function selected(types: readonly string[], wish = READY): Check[] {
  return [new SelectionCheck("selection", { types, namespace: "a", labelSelector: "app=web" }, wish, emptyRulebook)];
}

/** The real runner and the real cluster source, between a fake clock and a fake server. */
export class Simulation {
  readonly clock = new FakeClock();
  readonly server = new FakeServer(this.clock);
  readonly interruption = new AbortController();
  readonly notices: string[] = [];
  requestTimeoutMs = Infinity;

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

  wait(checks: readonly Check[], options: Partial<RunOptions> = {}): Promise<Report> {
    const { clock, server, requestTimeoutMs } = this;
    const ignore = () => {};
    const notice = (message: string) => void this.notices.push(message);
    const progress = { changed: ignore, removed: ignore, flush: ignore, deadline: ignore, warning: ignore, notice };
    return clock.until(
      waitFor(
        checks,
        { until: "passed", deadline: 300_000, givesUp: true, ...options },
        { source: new Cluster(server, clock, { requestTimeoutMs }), clock, signal: this.interruption.signal },
        { progress, warnings: new Warnings(progress), liveCauses: false, logs: false },
      ),
    );
  }
}

/** `passed after 12s`, in whole seconds. */
export function ending({ outcome, elapsedMs }: Report): string {
  return `${outcome} after ${Math.floor(elapsedMs / 1000)}s`;
}
