/** When to stop evaluating. Deadlines are on the clock's scale. */

import type { Outcome, Verdict } from "../model/index.ts";
import { Evaluation, type Stop, type Task } from "./evaluation.ts";
import { Hold } from "./hold.ts";
import { outcomeOfAll } from "./results.ts";
import type { PlacedVerdict } from "./verdict-store.ts";

export interface Ending {
  readonly outcome: Outcome;
  /** In input order. */
  readonly verdicts: readonly PlacedVerdict[];
  /** Set if it ended with checks still to be judged. */
  readonly isPartial?: boolean;
  /** Whether all the objects came in one answer from the server. */
  readonly isOneAnswer?: boolean;
}

export type StoppingRule = (task: Task) => Promise<Ending>;

export interface Waiting {
  readonly deadline: number;
  readonly pollMs: number;
  readonly holdMs?: number;
  /** Whether a lasting denial or a bad certificate ends the wait. */
  readonly givesUp?: boolean;
}

/** `unmet` is the outcome if something is still pending. */
function endingOf({ tree, store }: Evaluation, stop: Stop, unmet: Outcome): Ending {
  tree.flush();
  const { verdicts } = store;
  const judged = outcomeOfAll(verdicts, unmet);
  const outcome = judged === "passed" && !tree.complete ? "timed-out" : judged;
  return {
    outcome: stop === "interrupted" ? stop : outcome,
    verdicts,
    isPartial: !tree.complete,
    isOneAnswer: tree.isOneAnswer,
  };
}

/** Until everything has been read and judged once. */
export function checkOnce(deadline = Infinity): StoppingRule {
  return (task) => {
    const evaluation = new Evaluation(task, { isFatal: () => false });
    return evaluation.during(async () =>
      endingOf(evaluation, await evaluation.waitUntil(() => evaluation.tree.complete, deadline), "failed"),
    );
  };
}

/** `--watch`: until a signal or the deadline. A read error ends it only if no read has ever succeeded. */
export function keepWatching({ deadline, pollMs }: Waiting): StoppingRule {
  return (task) => {
    let wasReadable = false;
    const evaluation: Evaluation = new Evaluation(task, {
      pollMs,
      showsEveryChange: true,
      isFatal: ({ problem }) => problem?.lasting === true && !wasReadable,
      settled() {
        wasReadable ||= evaluation.tree.complete && evaluation.store.unreadable === 0;
      },
    });
    return evaluation.during(async () => {
      let stop = await evaluation.waitUntil(() => false, deadline);
      if (stop === "deadline") stop = await evaluation.readAtDeadline(async () => true);
      const ending = endingOf(evaluation, stop, "timed-out");
      return stop === "deadline" ? withholdPass(ending, NOT_CONFIRMED) : ending;
    });
  };
}

/** Until everything has passed at the same time, and has stayed so for `holdMs`; or until something fails. */
export function allPassed({ deadline, pollMs, holdMs = 0, givesUp = false }: Waiting): StoppingRule {
  return (task) => {
    const { clock } = task.context;
    const hold = new Hold(holdMs);
    const evaluation: Evaluation = new Evaluation(task, {
      pollMs,
      isFatal: ({ state, problem }: Verdict) =>
        problem
          ? problem.reason === "invalid" || (givesUp && problem.lasting)
          : state === "failed" || state === "error",
      lostSight: (since) => hold.pause(since),
      settled(lapsed) {
        // A Pod that has just been added, and has yet to answer, is no lapse.
        if (lapsed || store.counts.pending + store.counts.failed > store.awaitingAnswers) hold.reset();
        const unwatchedSince = holdMs > 0 ? tree.session.unwatchedSince : undefined;
        if (tree.complete && store.allPassed && unwatchedSince === undefined) hold.run(clock.now());
        else hold.pause(unwatchedSince ?? clock.now());
      },
    });
    const { tree, store } = evaluation;
    const passes = (): boolean => tree.complete && store.allPassed && clock.now() >= hold.endsAt;
    const needsNoFreshRead = (): boolean => holdMs === 0 && evaluation.isOfOneMoment;
    const isConfirmed = async (giveUpAt: number): Promise<boolean> =>
      passes() && (needsNoFreshRead() || ((await evaluation.confirm(giveUpAt)) && passes()));

    const wait = async (): Promise<Stop> => {
      for (;;) {
        const stop = await evaluation.waitUntil(passes, deadline, () => hold.endsAt);
        if (stop === "fatal" || stop === "interrupted" || (stop === "met" && needsNoFreshRead())) return stop;
        if (clock.now() >= deadline) return evaluation.readAtDeadline(isConfirmed);
        if (await isConfirmed(deadline)) return "met";
      }
    };
    return evaluation.during(async () => {
      const stop = await wait();
      const ending = endingOf(evaluation, stop, "timed-out");
      return stop === "met" ? ending : withholdPass(ending, hold.shortfall(clock.now()) ?? NOT_CONFIRMED);
    });
  };
}

const NOT_CONFIRMED = "not confirmed by a fresh read";

/** For a wait that ended with everything ready, while it was still holding or confirming that. */
function withholdPass(ending: Ending, lack: string): Ending {
  if (outcomeOfAll(ending.verdicts, "timed-out") !== "passed") return ending;
  const verdicts = ending.verdicts.map(
    (each): PlacedVerdict =>
      each.state === "passed" ? { ...each, state: "pending", message: `${each.message}, but ${lack}` } : each,
  );
  return { ...ending, verdicts, outcome: ending.outcome === "interrupted" ? "interrupted" : "timed-out" };
}
