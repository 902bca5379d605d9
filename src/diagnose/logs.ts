import { withTimeout } from "../clock.ts";
import type { RunContext } from "../engine/context.ts";
import { stringAt } from "../model/fields.ts";
import { type Cause, type Logs, uniqueBy } from "../model/index.ts";
import { excerpt } from "../text/excerpt.ts";
import { containerIn, isCrash } from "./crashes.ts";

const MOST_LOGS = 10;

/** A stack trace can be hundreds of lines long. */
const LINES_SEARCHED = 500;
const LINES_SAVED = 10_000;
/** A busy kubelet takes seconds to send that many, so they have a time of their own. */
const SAVING_MS = 15_000;

/** Of a target's containers with the same name and the same last exit, only the first is read. */
function worthReading(causes: readonly Cause[]): Cause[] {
  const containers = causes.flatMap((cause) => (cause.type === "Container" && cause.logsFrom ? cause : []));
  return uniqueBy(containers, ({ container: { name, exit, lastExit } }) => `${name} ${(exit ?? lastExit)?.code}`);
}

/** `--logs`. */
export class LogReader {
  /** By container: how many restarts it had when its logs were last read ahead, and the lines. */
  readonly #early = new Map<string | undefined, { readonly restarts: number; logs?: Logs["logs"] }>();
  readonly #closed = new AbortController();

  constructor(
    private readonly context: RunContext,
    /** `--logs=N`. */
    private readonly shown: number,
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
      const lines = Math.max(this.shown, this.context.keptReads ? LINES_SAVED : LINES_SEARCHED);
      void this.context.source.logs(logsFrom, lines, this.#closed.signal).then(({ logs }) => {
        kept.logs = logs ?? kept.logs;
      });
    }
  }

  /** Each target's causes, with the logs that can be had before `giveUpAt`. For `--save`, long ones are then read in full. */
  async addTo(found: readonly (readonly Cause[])[], giveUpAt: number): Promise<Cause[][]> {
    const { source, clock, signal, keptReads } = this.context;
    const { shown } = this;
    const read = new Map<Cause, Logs>();
    const readOne = async (cause: Cause, lines: number, limit: AbortSignal): Promise<void> => {
      if (cause.logsFrom) read.set(cause, { ...read.get(cause), ...(await source.logs(cause.logsFrom, lines, limit)) });
    };
    const readAll = (causes: readonly Cause[], lines: number, ms: number, stop: AbortSignal): Promise<unknown> =>
      withTimeout(clock, ms, stop, (limit) => Promise.all(causes.map((cause) => readOne(cause, lines, limit))));
    const wanted = found.flatMap(worthReading).slice(0, MOST_LOGS);
    await readAll(wanted, Math.max(shown, LINES_SEARCHED), giveUpAt - clock.now(), this.#closed.signal);
    const cut = wanted.filter((cause) => (read.get(cause)?.logs?.length ?? 0) >= LINES_SEARCHED);
    if (keptReads && shown < LINES_SAVED) await readAll(cut, LINES_SAVED, SAVING_MS, signal);
    const withLogs = (cause: Cause): Cause => {
      const logs = read.get(cause)?.logs ?? this.#early.get(containerIn(cause))?.logs;
      return { ...cause, ...(logs ? { logs: excerpt(logs, shown), wholeLog: logs } : read.get(cause)) };
    };
    return found.map((causes) => causes.map(withLogs));
  }

  close(): void {
    this.#closed.abort();
  }
}
