import type { Clock } from "../../clock.ts";
import { type Check, groupBy } from "../../model/index.ts";
import { isBroken } from "../../run/in-a-row.ts";
import { outcomeOfAll } from "../../run/results.ts";
import type { Run } from "../../run/run.ts";
import { checkOnce, type Ending } from "../../run/stopping-rules.ts";
import type { PlacedVerdict } from "../../run/verdict-store.ts";
import type { Test } from "../suite.ts";

/** A read that only a later test needs must not keep the present one waiting for long. */
const LONGEST_READ_MS = 5000;

interface Reading {
  /** Only of the tests that passed or are broken, which waiting could not change. */
  readonly verdicts: ReadonlyMap<Test, readonly PlacedVerdict[]>;
  /** Whether all the objects came in one answer, and so are of one moment. */
  readonly isOneAnswer?: boolean;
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
    private readonly run: Run,
    private readonly clock: Clock,
    private readonly checkFor: (test: Test) => Check,
  ) {}

  /** How the test ends, if waiting could not change that. `upcoming` gives it and the tests that may share its read. */
  async endingOf(
    test: Test,
    siblings: readonly Test[],
    upcoming: () => readonly Test[],
    deadline: number,
  ): Promise<Ending | undefined> {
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
    return { verdicts, outcome: outcomeOfAll(verdicts, "error") };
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
    const checks = new Map(tests.map((test) => [test, this.checkFor(test)]));
    const once = checkOnce(Math.min(deadline, this.clock.now() + LONGEST_READ_MS));
    const read = await this.run.until(once, [...checks.values()], { silently: true });
    const byCheck = new Map(groupBy(read.verdicts, ({ checkId }) => checkId).map((all) => [all[0].checkId, all]));
    const verdicts = new Map<Test, readonly PlacedVerdict[]>();
    for (const [test, { id }] of checks) {
      // A selection's size is judged only once every read has been answered.
      const all = !read.isPartial || test.target.form === "object" ? byCheck.get(id) : undefined;
      if (all?.every(({ state }) => state === "passed") || all?.some(isBroken)) verdicts.set(test, all);
    }
    return { verdicts, isOneAnswer: read.isOneAnswer };
  }
}

function versionsIn(verdicts: readonly PlacedVerdict[]): string {
  return verdicts.map((each) => `${each.id} ${each.state} ${each.seen?.object?.metadata.resourceVersion}`).join();
}
