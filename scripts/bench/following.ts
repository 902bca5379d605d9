/** Runs that have to wait. */
import { configMap, type Namespace } from "../../test/e2e/support/index.ts";
import {
  alternately,
  type Contender,
  EXIT_TERMINATED,
  EXIT_TIMED_OUT,
  milliseconds,
  Trial,
  watching,
} from "./measure.ts";
import { forEachOf, kubectlWait, ours, type Scenario, SETTLE_MS, setReady } from "./stage.ts";

const IDLE_MINUTES = 1;
const EVENTS = 40_000;

async function changeToExitMs(ns: Namespace, contender: Contender): Promise<number> {
  await setReady(ns, 0, false);
  const trial = await watching(contender);
  await Bun.sleep(SETTLE_MS);
  const changedAt = performance.now();
  const [{ at }] = await Promise.all([trial.ended(), setReady(ns, 0, true)]);
  return at - changedAt;
}

async function oneByOneCpuMs(ns: Namespace, size: number): Promise<number> {
  await forEachOf(size, (index) => setReady(ns, index, false));
  const trial = await watching(ours(ns, "", "wait", "deploy", "--all"));
  for (let index = 0; index < size; index++) await setReady(ns, index, true);
  return (await trial.ended()).cpuMs;
}

async function idle(ns: Namespace, seconds: number): Promise<{ cpuMs: number; requests: number; watches: number }> {
  const before = ns.requests().length;
  const { cpuMs } = await new Trial(ours(ns, "", "wait", "deploy/web", "--wait", `${seconds}s`)).ended(EXIT_TIMED_OUT);
  const requests = ns.requests().slice(before);
  return { cpuMs, requests: requests.length, watches: requests.filter(({ verb }) => verb === "watch").length };
}

export const FOLLOWING: Record<string, Scenario> = {
  async change(stage) {
    const ns = await stage.fleet(1);
    const [own, other] = await alternately(
      () => changeToExitMs(ns, ours(ns, "", "wait", "deploy/web")),
      () => changeToExitMs(ns, kubectlWait(ns)),
    );
    return [
      {
        work: "From a change to the exit",
        ours: milliseconds(own),
        peer: `${milliseconds(other)}, \`kubectl wait\``,
        ratio: own / other,
      },
    ];
  },

  async "one-by-one"(stage) {
    const [few, many] = [
      await oneByOneCpuMs(await stage.fleet(250), 250),
      await oneByOneCpuMs(await stage.fleet(1000), 1000),
    ];
    return [
      {
        work: "CPU for 1,000 turning ready one by one",
        ours: milliseconds(many),
        peer: `${milliseconds(few)}, for 250`,
        ratio: many / few,
      },
    ];
  },

  /** The difference between a long wait and a short one, which leaves out the start and the report. */
  async idle(stage) {
    const ns = await stage.fleet(1);
    await setReady(ns, 0, false);
    const [short, long] = [await idle(ns, 5), await idle(ns, 5 + IDLE_MINUTES * 60)];
    await setReady(ns, 0, true);
    const share = (long.cpuMs - short.cpuMs) / (IDLE_MINUTES * 60_000);
    const perMinute = (long.requests - short.requests) / IDLE_MINUTES;
    return [
      {
        work: "An idle wait",
        ours: `${(share * 100).toFixed(2)}% of a core`,
        requests: `${perMinute} a minute, for ${short.watches} watches`,
      },
    ];
  },

  async churn({ cluster }) {
    const ns = await cluster.freshNamespace();
    const trial = await watching(ours(ns, "", "wait", "configmaps", "--all", "--watch"));
    const resident: number[] = [];
    const steps = 5;
    for (let step = 0; step < steps; step++) {
      await forEachOf(EVENTS / steps / 2, async (index) => ns.delete(await ns.create(configMap(`c-${step}-${index}`))));
      resident.push(trial.megabytes("VmRSS"));
    }
    const megabytes = trial.megabytes("VmHWM");
    trial.stop();
    await trial.ended(EXIT_TERMINATED);
    const [first = 0, last = 0] = [resident[0], resident.at(-1)];
    const peer = `${Math.round(first)} MB, after 8,000`;
    return [
      {
        work: "`--watch` memory after 40,000 events",
        ours: `${Math.round(last)} MB`,
        peer,
        ratio: last / first,
        megabytes,
      },
    ];
  },
};
