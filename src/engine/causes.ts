import { withTimeout } from "../clock.ts";
import type { Clue } from "../diagnose/clue.ts";
import { mergeClues } from "../diagnose/clue.ts";
import { cluesTo } from "../diagnose/explain.ts";
import type { Cause, ContainerRef, SessionOptions, Verdict } from "../model/index.ts";
import { CheckTree } from "./check-tree.ts";
import { Notifier } from "./notifier.ts";
import type { RunContext } from "./runner.ts";

const FINDING_MS = 2000;
/** Of those, what is kept back for reading logs. */
const LOGS_MS = 750;
/** A screen holds no more logs than this. */
const MOST_LOGS = 10;
/** A run that a signal has ended is explained too: its log may be all that is left of it. */
const UNINTERRUPTED = new AbortController().signal;

export function wantsExplaining({ state, seen, problem }: Verdict): boolean {
  return seen !== undefined && !problem && state !== "passed" && state !== "skipped";
}

/** Finds the clues to verdicts in a session of its own, so that nothing it reads or fails to read can change an outcome. */
export class Investigation {
  readonly #tree: CheckTree<readonly Clue[]>;

  constructor(
    { source, clock }: RunContext,
    follow: SessionOptions["follow"],
    found: (id: string, clues: readonly Clue[], provisional: boolean) => void,
    settled: () => void,
  ) {
    this.#tree = new CheckTree(source, clock, {
      follow,
      notice: () => {},
      judged: ({ name }, { value = [] }, provisional) => found(name, value, provisional),
      removed: () => {},
      settled,
    });
  }

  get complete(): boolean {
    return this.#tree.complete;
  }

  /** Takes up each verdict under its id, or drops the id if there is nothing to explain. */
  update(verdicts: Iterable<readonly [string, Verdict | undefined]>): void {
    for (const [id, verdict] of verdicts) {
      if (verdict && wantsExplaining(verdict))
        this.#tree.put({ id, evaluate: (view) => ({ value: cluesTo(verdict, view) }) });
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
  if (!verdicts.some(wantsExplaining)) return [];
  const { clock } = context;
  const giveUpAt = clock.now() + FINDING_MS;
  const clues = new Map<string, readonly Clue[]>();
  const notifier = new Notifier(clock, UNINTERRUPTED);
  const investigation = new Investigation(
    context,
    undefined,
    (id, found) => clues.set(id, found),
    () => notifier.notify(),
  );
  investigation.update(verdicts.map((verdict, index) => [String(index), verdict]));
  await notifier.until(() => investigation.complete, giveUpAt - (withLogs ? LOGS_MS : 0));
  investigation.close();

  const merged = verdicts.map((_, index) => mergeClues(clues.get(String(index)) ?? []));
  const containers = withLogs ? merged.flat().flatMap(({ container }) => container ?? []) : [];
  const logs = await readLogs(containers.slice(0, MOST_LOGS), context, giveUpAt);
  return merged.map((causes) =>
    causes.map(({ cause, container }) => {
      const lines = container && logs.get(container);
      return lines?.length ? { ...cause, logs: lines } : cause;
    }),
  );
}

function readLogs(
  containers: readonly ContainerRef[],
  { source, clock }: RunContext,
  giveUpAt: number,
): Promise<Map<ContainerRef, readonly string[]>> {
  return withTimeout(clock, giveUpAt - clock.now(), UNINTERRUPTED, async (limit) => {
    const read = async (container: ContainerRef) => [container, await source.logs(container, limit)] as const;
    return new Map(await Promise.all(containers.map(read)));
  });
}
