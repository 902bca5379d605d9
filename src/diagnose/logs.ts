import { withTimeout } from "../clock.ts";
import type { RunContext } from "../engine/context.ts";
import { stringAt } from "../model/fields.ts";
import { type Cause, groupBy, type Logs } from "../model/index.ts";
import { excerpt } from "../text/excerpt.ts";
import { containerIn, isCrash } from "./crashes.ts";

const MOST_LOGS = 10;

/** How many of a log's last lines are read, and how many of those are shown. */
export interface LogLines {
  readonly read: number;
  readonly shown: number;
}

/** Of a target's containers with the same name and the same last exit, only the first is read. */
function worthReading(causes: readonly Cause[]): Cause[] {
  const containers = causes.flatMap((cause) => (cause.type === "Container" && cause.logsFrom ? cause : []));
  const alike = groupBy(containers, ({ container: { name, exit, lastExit } }) => `${name} ${(exit ?? lastExit)?.code}`);
  return alike.map(([first]) => first);
}

/** `--logs`. */
export class LogReader {
  /** By container: how many restarts it had when its logs were last read ahead, and the lines. */
  readonly #early = new Map<string | undefined, { readonly restarts: number; logs?: Logs["logs"] }>();
  readonly #closed = new AbortController();

  constructor(
    private readonly context: RunContext,
    private readonly lines: LogLines,
  ) {}

  /** A Pod that runs to completion is often deleted as soon as it fails, and its logs go with it. */
  readAhead(causes: readonly Cause[]): void {
    for (const crash of causes.filter(isCrash)) {
      const { about, container, logsFrom } = crash;
      const known = this.#early.get(containerIn(crash));
      const runsToCompletion = ["Never", "OnFailure"].includes(stringAt(about, "spec", "restartPolicy") ?? "");
      const isWanted = known ? known.restarts !== container.restarts : this.#early.size < MOST_LOGS;
      if (!logsFrom || !runsToCompletion || !isWanted) continue;
      const kept = { restarts: container.restarts, logs: known?.logs };
      this.#early.set(containerIn(crash), kept);
      void this.context.source.logs(logsFrom, this.lines.read, this.#closed.signal).then(({ logs }) => {
        kept.logs = logs ?? kept.logs;
      });
    }
  }

  /** Each target's causes, with the logs that can be had before `giveUpAt`. */
  async addTo(found: readonly (readonly Cause[])[], giveUpAt: number): Promise<Cause[][]> {
    const { source, clock } = this.context;
    const read = new Map<Cause, Logs>();
    const readOne = async (cause: Cause, signal: AbortSignal): Promise<void> => {
      if (cause.logsFrom) read.set(cause, await source.logs(cause.logsFrom, this.lines.read, signal));
    };
    const wanted = found.flatMap(worthReading).slice(0, MOST_LOGS);
    await withTimeout(clock, giveUpAt - clock.now(), this.#closed.signal, (signal) =>
      Promise.all(wanted.map((cause) => readOne(cause, signal))),
    );
    const withLogs = (cause: Cause): Cause => {
      const logs = read.get(cause)?.logs ?? this.#early.get(containerIn(cause))?.logs;
      return { ...cause, ...(logs ? { logs: excerpt(logs, this.lines.shown), wholeLog: logs } : read.get(cause)) };
    };
    return found.map((causes) => causes.map(withLogs));
  }

  close(): void {
    this.#closed.abort();
  }
}
