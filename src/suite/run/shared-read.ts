import type { RunContext } from "../../engine/runner.ts";
import { run, SILENT } from "../../engine/runner.ts";
import type { Check, Source, Verdict } from "../../model/index.ts";
import type { Test } from "../suite.ts";
import type { TestEnding } from "./attempts.ts";
import { endingOf, isBroken, resultId } from "./attempts.ts";

/** A read that only a later test needs must not keep the present one waiting for long. */
const LONGEST_READ_MS = 5000;

interface Reading {
  /** Only of the tests that passed or are broken, which waiting could not change. */
  readonly verdicts: ReadonlyMap<Test, readonly Verdict[]>;
  /** Whether all the objects came in one answer, and so are of one moment. */
  readonly isOneAnswer: boolean;
}

interface Batch {
  readonly tests: ReadonlySet<Test>;
  readonly first: Promise<Reading>;
  second?: Promise<Reading>;
}

/**
 * Evaluates consecutive tests together, so that a thousand which pass at once take a few lists, not a thousand requests.
 *
 * Tests have to hold in their order, and the server may answer parallel lists in any. So when a batch takes several,
 * it is read twice. The tests whose objects are the same in both reads all held at the moment between the two.
 */
export class SharedRead {
  #batches: Batch[] = [];
  /** The latest batch of each list of tests in the present layer. Two batches may be of moments in either order. */
  readonly #batchOf = new Map<readonly Test[], Batch>();

  constructor(
    private readonly context: RunContext,
    private readonly checkFor: (test: Test) => Check,
    private readonly warning: (message: string) => void,
  ) {}

  /** How the test ends, if waiting could not change that. `upcoming` gives it and the tests that may share its read. */
  async endingOf(
    test: Test,
    siblings: readonly Test[],
    upcoming: () => readonly Test[],
    deadline: number,
  ): Promise<TestEnding | undefined> {
    const previous = this.#batchOf.get(siblings);
    const joined = this.#batches.find((each) => each.tests.has(test) && each === (previous ?? each));
    const batch = joined ?? this.#begin(upcoming(), deadline);
    if (!batch) return undefined;
    this.#batchOf.set(siblings, batch);
    const first = await batch.first;
    const verdicts = first.verdicts.get(test);
    if (!verdicts) return undefined;
    // The test that began the batch follows none of the others, so any moment of the first read will do for it.
    if (joined && !first.isOneAnswer && !verdicts.some(isBroken)) {
      const passed = (): Test[] => [...first.verdicts].flatMap(([each, all]) => (all.some(isBroken) ? [] : each));
      batch.second ??= this.#read(passed(), deadline);
      const again = (await batch.second).verdicts.get(test);
      if (!again || versionsIn(again) !== versionsIn(verdicts)) return undefined;
    }
    return endingOf(verdicts, "error");
  }

  /** The next layer follows every test of this one, so it can go on with a batch only if they all used that one. */
  endLayer(): void {
    if (new Set(this.#batchOf.values()).size > 1) this.discard();
    this.#batchOf.clear();
  }

  /** Call this when time has passed or something was applied, so that later tests read afresh. */
  discard(): void {
    this.#batches = [];
  }

  #begin(tests: readonly Test[], deadline: number): Batch | undefined {
    if (tests.length < 2) return undefined;
    const batch = { tests: new Set(tests), first: this.#read(tests, deadline) };
    this.#batches.push(batch);
    return batch;
  }

  async #read(tests: readonly Test[], deadline: number): Promise<Reading> {
    const { source, answers } = countingAnswers(this.context.source);
    const checks = new Map(tests.map((test) => [test, this.checkFor(test)]));
    const read = await run(
      [...checks.values()],
      { until: "judged", deadline: Math.min(deadline, this.context.clock.now() + LONGEST_READ_MS) },
      { ...this.context, source },
      { ...SILENT, warning: this.warning },
    );
    const verdicts = new Map<Test, readonly Verdict[]>();
    for (const [test, { id }] of checks) {
      // A selection's size is judged only once every read has been answered.
      const all = read.complete || test.target.form === "object" ? read.verdicts.get(id) : undefined;
      if (all?.every(({ state }) => state === "passed") || all?.some(isBroken)) verdicts.set(test, all);
    }
    return { verdicts, isOneAnswer: answers.size === 1 };
  }
}

function versionsIn(verdicts: readonly Verdict[]): string {
  return verdicts
    .map((each) => `${resultId(each)} ${each.state} ${each.seen?.object?.metadata.resourceVersion}`)
    .join();
}

/** The same source, and a set with a member for each of its updates that brought objects. */
function countingAnswers(inner: Source): { readonly source: Source; readonly answers: ReadonlySet<number> } {
  const answers = new Set<number>();
  let updates = 0;
  const open: Source["open"] = (options) => {
    const session = inner.open({
      ...options,
      updated(update) {
        updates += 1;
        options.updated(update);
      },
    });
    const objects: typeof session.objects = (query, changed) =>
      session.objects(query, (key) => {
        // What is read only once, such as a definition, is not part of the state that a test is about.
        if (query.freshness !== "once") answers.add(updates);
        changed(key);
      });
    return Object.create(session, { objects: { value: objects } });
  };
  return { source: { open, logs: inner.logs.bind(inner) }, answers };
}
