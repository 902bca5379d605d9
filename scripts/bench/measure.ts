import { readFileSync } from "node:fs";
import { bareEnvironment, eventually, type Namespace, type User } from "../../test/e2e/support/index.ts";
import { metered } from "../../test/e2e/support/metered.ts";

const ROUNDS = 11;
export const EXIT_TIMED_OUT = 3;
export const EXIT_TERMINATED = 143;

export interface Row {
  readonly work: string;
  readonly ours: string;
  readonly peer?: string;
  readonly ratio?: number;
  readonly requests?: string;
  readonly fetched?: string;
  readonly megabytes?: number;
}

export interface Contender {
  readonly label: string;
  readonly command: readonly string[];
  readonly user: User;
  /** In place of the user's own. */
  readonly kubeconfig?: string;
  /** The default is 0. */
  readonly exitCode?: number;
}

const environment = bareEnvironment();

/** A contender's process. A figure counts only if it ends with the exit code expected. */
export class Trial {
  readonly startedAt = performance.now();
  private readonly child: Bun.Subprocess;

  constructor(private readonly contender: Contender) {
    const env = { ...environment, KUBECONFIG: contender.kubeconfig ?? contender.user.kubeconfig };
    this.child = Bun.spawn([...contender.command], { env, stdio: ["ignore", "ignore", "ignore"] });
  }

  /** From Linux's /proc. What `wait4` reports would include this process's own memory, which a child starts from. */
  megabytes(field: "VmHWM" | "VmRSS"): number {
    try {
      const status = readFileSync(`/proc/${this.child.pid}/status`, "utf8");
      return (Number(status.match(`${field}:\\s*(\\d+)`)?.[1] ?? 0) * 1024) / 1e6;
    } catch {
      return 0;
    }
  }

  async peakMegabytes(): Promise<number> {
    let peak = 0;
    for (; this.child.exitCode === null && this.child.signalCode === null; await Bun.sleep(1))
      peak = this.megabytes("VmHWM") || peak;
    return peak;
  }

  stop(): void {
    this.child.kill("SIGTERM");
  }

  async ended(...expected: number[]): Promise<{ at: number; cpuMs: number; code: number }> {
    const code = await this.child.exited;
    const at = performance.now();
    if (!(expected.length > 0 ? expected : [this.contender.exitCode ?? 0]).includes(code))
      throw new Error(`${this.contender.command.join(" ")} exited with ${code}`);
    return { at, code, cpuMs: Number(this.child.resourceUsage()?.cpuTime.total) / 1000 };
  }
}

/** Starts a contender, and returns once it has opened a watch. */
export async function watching(contender: Contender): Promise<Trial> {
  const watches = (): number => contender.user.requests().filter(({ verb }) => verb === "watch").length;
  const before = watches();
  const trial = new Trial(contender);
  await eventually(() => watches() > before);
  return trial;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export function milliseconds(ms: number): string {
  return `${ms < 20 ? ms.toFixed(1) : Math.round(ms)} ms`;
}

/** The two take turns, so that whatever else the machine does falls on both. */
export async function alternately(
  ours: () => Promise<number>,
  peer: () => Promise<number>,
  rounds = ROUNDS,
): Promise<[number, number]> {
  const samples: [number, number][] = [];
  for (let round = 0; round < rounds; round++) samples.push([await ours(), await peer()]);
  return [median(samples.map(([first]) => first)), median(samples.map(([, second]) => second))];
}

async function wallMs(contender: Contender): Promise<number> {
  const trial = new Trial(contender);
  return (await trial.ended()).at - trial.startedAt;
}

/** One run apart from the timed ones, since looking takes time. */
export async function footprint(contender: Contender): Promise<{ requests: number; megabytes: number; cpuMs: number }> {
  const before = contender.user.requests().length;
  const trial = new Trial(contender);
  const megabytes = await trial.peakMegabytes();
  const { cpuMs } = await trial.ended();
  return { requests: contender.user.requests().length - before, megabytes, cpuMs };
}

export function size(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** What one of our own contenders fetches. */
export async function fetchedBy(ns: Namespace, { command, exitCode = 0 }: Contender): Promise<string> {
  const { bytes, code } = await metered(ns, command.slice(1));
  if (code !== exitCode) throw new Error(`${command.join(" ")} exited with ${code}`);
  return size(bytes);
}

export async function race(work: string, ours: Contender, peer: Contender, rounds = ROUNDS): Promise<Row> {
  // This also fills the page cache, and kubectl's discovery cache.
  for (const contender of [ours, peer]) await wallMs(contender);
  const [oursMs, peerMs] = await alternately(
    () => wallMs(ours),
    () => wallMs(peer),
    rounds,
  );
  const [own, other] = [await footprint(ours), await footprint(peer)];
  return {
    work,
    ours: milliseconds(oursMs),
    peer: `${milliseconds(peerMs)}, ${peer.label}`,
    ratio: oursMs / peerMs,
    requests: `${own.requests} (${other.requests})`,
    megabytes: own.megabytes,
  };
}
