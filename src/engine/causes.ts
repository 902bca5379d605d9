import { withTimeout } from "../clock.ts";
import { causesOf } from "../diagnose/explain.ts";
import type { Cause, SessionOptions, Verdict } from "../model/index.ts";
import { groupBy } from "../model/index.ts";
import { CheckTree } from "./check-tree.ts";
import { Notifier } from "./notifier.ts";
import type { RunContext } from "./runner.ts";

const SEARCH_MS = 2000;
/** The part of that time which is kept for reading logs. */
const LOGS_MS = 750;
const MOST_LOGS = 10;
/** The search ignores SIGINT and SIGTERM, since the report of a cancelled CI job needs its causes too. */
const UNINTERRUPTED = new AbortController().signal;

export function hasCauses({ state, seen, problem }: Verdict): boolean {
  return seen !== undefined && !problem && state !== "passed" && state !== "skipped";
}

/** Finds causes in a session of its own, so that nothing it reads or fails to read can change an outcome. */
export class CauseFinder {
  readonly #tree: CheckTree<readonly Cause[]>;

  constructor(
    { source, clock }: RunContext,
    follow: SessionOptions["follow"],
    found: (id: string, causes: readonly Cause[], provisional: boolean) => void,
    settled: () => void,
  ) {
    this.#tree = new CheckTree(source, clock, {
      follow,
      notice: () => {},
      evaluated: ({ name }, { value = [] }, provisional) => found(name, value, provisional),
      removed: () => {},
      settled,
    });
  }

  get complete(): boolean {
    return this.#tree.complete;
  }

  /** Starts the search for each verdict under its id, or stops it if there is nothing to explain. */
  update(verdicts: Iterable<readonly [string, Verdict | undefined]>): void {
    for (const [id, verdict] of verdicts) {
      if (verdict && hasCauses(verdict))
        this.#tree.put({ id, evaluate: (view) => ({ value: causesOf(verdict, view) }) });
      else this.#tree.remove(id);
    }
    this.#tree.settle();
  }

  close(): void {
    this.#tree.close();
  }
}

/** The causes of each verdict, as far as they can be found in two seconds. */
export async function findCauses(
  verdicts: readonly Verdict[],
  context: RunContext,
  withLogs: boolean,
): Promise<(readonly Cause[])[]> {
  if (!verdicts.some(hasCauses)) return [];
  const giveUpAt = context.clock.now() + SEARCH_MS;
  const found: (readonly Cause[])[] = verdicts.map(() => []);
  const notifier = new Notifier(context.clock, UNINTERRUPTED);
  const keep = (id: string, causes: readonly Cause[]): void => {
    found[Number(id)] = causes;
  };
  const finder = new CauseFinder(context, undefined, keep, () => notifier.notify());
  finder.update(verdicts.map((verdict, index) => [String(index), verdict]));
  await notifier.until(() => finder.complete, giveUpAt - (withLogs ? LOGS_MS : 0));
  finder.close();
  return withLogs ? addLogs(found, context, giveUpAt) : found;
}

/** Of a target's containers with the same name and the same last exit, only the first is read. */
function worthReading(causes: readonly Cause[]): Cause[] {
  const containers = causes.flatMap((cause) => (cause.type === "Container" && cause.logsFrom ? cause : []));
  const alike = groupBy(containers, ({ container: { name, exit, lastExit } }) => `${name} ${(exit ?? lastExit)?.code}`);
  return alike.map(([first]) => first);
}

async function addLogs(
  found: readonly (readonly Cause[])[],
  { source, clock }: RunContext,
  giveUpAt: number,
): Promise<Cause[][]> {
  const read = new Map<Cause, Cause>();
  await withTimeout(clock, giveUpAt - clock.now(), UNINTERRUPTED, (signal) =>
    Promise.all(
      found
        .flatMap(worthReading)
        .slice(0, MOST_LOGS)
        .map(async (cause) => {
          const logs = cause.logsFrom && (await source.logs(cause.logsFrom, signal));
          if (logs?.length) read.set(cause, { ...cause, logs });
        }),
    ),
  );
  return found.map((causes) => causes.map((cause) => read.get(cause) ?? cause));
}
