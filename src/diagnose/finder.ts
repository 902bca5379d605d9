import { CheckTree } from "../engine/check-tree.ts";
import type { RunContext } from "../engine/context.ts";
import { Notifier } from "../engine/notifier.ts";
import { NO_ANSWER_YET, viewThrough } from "../engine/view.ts";
import type { Cause, SessionOptions, Verdict, View } from "../model/index.ts";
import { causesOf } from "./explain.ts";
import type { LogReader } from "./logs.ts";
import { SAMPLE_SIZE, Samples } from "./samples.ts";

const SEARCH_MS = 2000;
/** A slow server is given time for this many reads in a row: ReplicaSets, Pods, Events and logs. */
const READS_IN_A_ROW = 4;
const LONGEST_SEARCH_MS = 8000;
/** How long the report's search reads everything else, at most, before it asks for Events too. */
const EVENTS_AFTER_MS = 1200;
/** The part of the search's time which is kept for reading logs. */
const LOGS_MS = 750;
/** The search ignores SIGINT and SIGTERM, since the report of a cancelled CI job needs its causes too. */
const UNINTERRUPTED = new AbortController().signal;

/** The server scans all of a namespace's Events for each lookup, which would hold up the reads that say more. */
function withoutEvents(view: View): View {
  return { ...view, objects: (query) => (query.lookup?.index.scansNamespace ? NO_ANSWER_YET : view.objects(query)) };
}

export function hasCauses({ state, seen, related, hooks, neighbours, problem }: Verdict): boolean {
  return (
    (seen ?? related ?? hooks ?? neighbours) !== undefined && !problem && state !== "passed" && state !== "skipped"
  );
}

/**
 * Finds causes in a session of its own, so that nothing it reads or fails to read can change an outcome. It reads
 * further objects only for a sample of each group of like verdicts.
 */
export class CauseFinder {
  readonly #tree: CheckTree<readonly Cause[]>;
  readonly #samples = new Samples();
  readonly #verdicts = new Map<string, Verdict>();
  /** With this view, the causes are only those that the target's own object shows. */
  readonly #viewOfNothing: View;
  #readsEvents: boolean;
  #hasStarted = false;

  constructor(
    context: RunContext,
    follow: SessionOptions["follow"],
    private readonly found: (id: string, causes: readonly Cause[], provisional: boolean) => void,
    settled: () => void,
  ) {
    this.#viewOfNothing = viewThrough(() => undefined, context);
    this.#readsEvents = follow !== undefined;
    this.#tree = new CheckTree(context, {
      follow,
      // The search for the report then need not list again what the search during the wait is following.
      reusesActiveWatches: !follow,
      notice: () => {},
      evaluated: ({ name }, { value = [] }, { provisional }) => found(name, value, provisional),
      removed: () => {},
      settled,
    });
  }

  get complete(): boolean {
    return this.#tree.complete;
  }

  /** How many verdicts have only the causes that their own object shows. */
  get unsampled(): number {
    return [...this.#verdicts.keys()].filter((id) => !this.#samples.has(id)).length;
  }

  /** Starts the search for each verdict under its id, or stops it if there is nothing to explain. */
  update(verdicts: Iterable<readonly [string, Verdict | undefined]>): void {
    for (const [id, verdict] of verdicts) {
      if (verdict && hasCauses(verdict)) {
        this.#verdicts.set(id, verdict);
        this.#samples.set(id, verdict);
        this.#explain(id, verdict);
      } else {
        this.#verdicts.delete(id);
        this.#samples.delete(id);
        this.#tree.remove(id);
      }
    }
    for (const id of this.#samples.refill()) {
      const verdict = this.#verdicts.get(id);
      if (verdict) this.#explain(id, verdict);
    }
    // A workload's verdict changes with each of its Pods, so later updates wait for the next batch.
    if (this.#hasStarted) this.#tree.settle();
    else this.#tree.flush();
    this.#hasStarted = true;
  }

  /** A search that reads only once leaves Events out until this is called. */
  readEvents(): void {
    this.#readsEvents = true;
    for (const [id, verdict] of this.#verdicts) if (this.#samples.has(id)) this.#explain(id, verdict);
    this.#tree.flush();
  }

  close(): void {
    this.#tree.close();
  }

  #explain(id: string, verdict: Verdict): void {
    if (this.#samples.has(id)) {
      const evaluate = (view: View) => ({ value: causesOf(verdict, this.#readsEvents ? view : withoutEvents(view)) });
      this.#tree.putDeferred({ id, evaluate });
    } else {
      this.#tree.remove(id);
      this.found(id, causesOf(verdict, this.#viewOfNothing), false);
    }
  }
}

/**
 * The causes of each verdict, as far as they can be found in a few seconds. Wherever this search does not finish,
 * those in the verdict's history stand.
 */
export async function findCauses(
  verdicts: readonly Verdict[],
  context: RunContext,
  warnings: { add(warning: string): void },
  logs?: LogReader,
): Promise<(readonly Cause[])[]> {
  if (verdicts.length === 0) return [];
  const { source, clock, signal } = context;
  const started = clock.now();
  let slowestReadMs = 0;
  // A job that has been cancelled is soon killed, so it does not wait longer for a slow server.
  const neededMs = (): number => (signal.aborted ? 0 : READS_IN_A_ROW * Math.max(source.latencyMs ?? 0, slowestReadMs));
  const giveUpAt = (): number => started + Math.min(Math.max(neededMs(), SEARCH_MS), LONGEST_SEARCH_MS);
  const stopAt = (): number => giveUpAt() - (logs ? LOGS_MS : 0);
  const earlier = verdicts.map(({ history }) => history?.causes ?? []);
  const found = [...earlier];
  const notifier = new Notifier(clock, UNINTERRUPTED);
  const keep = (id: string, causes: readonly Cause[], provisional: boolean): void => {
    if (!provisional || !earlier[Number(id)]?.length) found[Number(id)] = causes;
  };
  let lastAnswerAt = started;
  const finder = new CauseFinder(context, undefined, keep, () => {
    slowestReadMs = Math.max(slowestReadMs, clock.now() - lastAnswerAt);
    lastAnswerAt = clock.now();
    notifier.notify();
  });
  finder.update(verdicts.map((verdict, index) => [String(index), verdict]));
  await notifier.until(() => finder.complete, started + EVENTS_AFTER_MS);
  finder.readEvents();
  while (!finder.complete && clock.now() < stopAt()) await notifier.next(stopAt());
  if (!finder.complete)
    warnings.add("the server was too slow for the search for causes to finish, so some may be missing");
  if (finder.unsampled > 0) {
    warnings.add(
      `causes were searched for in ${SAMPLE_SIZE} of each group of like targets; ` +
        `for ${finder.unsampled} more, only their own status was read`,
    );
  }
  finder.close();
  return logs ? logs.addTo(found, giveUpAt()) : found;
}
