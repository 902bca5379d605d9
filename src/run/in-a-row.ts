/** Tazuna's stopping rule: each attempt is a fresh read, until enough in a row have passed or failed. */

import { sleep } from "../clock.ts";
import type { Outcome, State, Verdict } from "../model/index.ts";
import { LAST_READ_MS, type Task } from "./evaluation.ts";
import { outcomeOfAll } from "./results.ts";
import { checkOnce, type Ending, type StoppingRule } from "./stopping-rules.ts";
import type { PlacedVerdict } from "./verdict-store.ts";

/** With no interval, failing attempts slow down to this, which keeps them under five requests a second. */
export const SETTLED_INTERVAL_MS = 250;
/** Longer, since an attempt that could not read may have tried `get`, `list` and discovery. */
const UNREADABLE_INTERVAL_MS = 1000;
const FIRST_INTERVAL_MS = 20;

export interface Streaks {
  /** At least 1. */
  readonly successStreak: number;
  /** 0 when only the deadline ends failing attempts. */
  readonly failureStreak: number;
  readonly intervalMs: number;
}

/** Whether the check itself is at fault, as when its condition runs away, so that trying again cannot help. */
export function isBroken({ state, problem }: Verdict): boolean {
  return state === "error" && (!problem || problem.reason === "invalid");
}

/** The passes in a row also have to span `holdMs`. */
export function inARow(
  { successStreak, failureStreak, intervalMs }: Streaks,
  deadline: number,
  holdMs = 0,
): StoppingRule {
  return async (task) => {
    const { clock, signal } = task.context;
    // An attempt's verdicts are shown once it is known where they leave the streak.
    const attempt = { ...task, listener: { ...task.listener, changed: () => {}, waiting: () => {} } };
    let [successes, failures] = [0, 0];
    let streakBegan = 0;
    let latest: readonly PlacedVerdict[] = [];
    do {
      const began = clock.now();
      const { verdicts, isPartial } = await checkOnce(deadline)(attempt);
      if (isPartial || signal.aborted) {
        // A read that began just before the deadline says nothing against the server.
        const wasBrief = clock.now() - began < LAST_READ_MS;
        const keepsLatest = latest.length > 0 && (signal.aborted || wasBrief || latest.some(({ problem }) => problem));
        if (!keepsLatest) latest = signal.aborted ? verdicts : verdicts.map(unanswered);
        break;
      }
      const unmet = verdicts.filter(({ state }) => state !== "passed");
      const isSettling = unmet.length > 0 && unmet.every((each) => each.isSettling);
      [successes, failures] = unmet.length === 0 ? [successes + 1, 0] : [0, failures + Number(!isSettling)];
      if (successes === 1) streakBegan = began;
      const isHeld = began - streakBegan >= holdMs;
      if ((successes >= successStreak && isHeld) || unmet.some(isBroken)) return endingWith(verdicts, "error");
      if (unmet.some(({ state }) => state === "failed")) return endingWith(verdicts, "failed");
      if (failureStreak > 0 && failures >= failureStreak) {
        const note = `failed ${failures === 1 ? "once" : `${failures} times in a row`}`;
        const ended = (each: PlacedVerdict): PlacedVerdict =>
          each.state === "passed" ? each : annotated(each, note, each.problem ? "error" : "failed");
        return endingWith(verdicts.map(ended), "failed");
      }
      const note = successes < successStreak ? `${successes} of ${successStreak} passes in a row` : "being held";
      const shown = successes > 0 ? verdicts.map((verdict) => annotated(verdict, note, "pending")) : verdicts;
      reportChanges(latest, shown, task);
      latest = shown;
      const extra = failures + Math.max(successes - successStreak, 0);
      const restMs = intervalMs || (isSettling ? SETTLED_INTERVAL_MS : backoffMs(verdicts, extra));
      await sleep(clock, Math.min(restMs, deadline - clock.now()), signal);
    } while (!signal.aborted && clock.now() < deadline);
    return signal.aborted ? { verdicts: latest, outcome: "interrupted" } : endingWith(latest, "timed-out");
  };
}

function endingWith(verdicts: readonly PlacedVerdict[], unmet: Outcome): Ending {
  return { verdicts, outcome: outcomeOfAll(verdicts, unmet) };
}

function annotated(verdict: PlacedVerdict, note: string, state: State): PlacedVerdict {
  return { ...verdict, state, message: `${verdict.message} (${note})` };
}

function reportChanges(before: readonly PlacedVerdict[], after: readonly PlacedVerdict[], task: Task): void {
  const earlier = new Map(before.map((verdict) => [verdict.id, verdict]));
  for (const verdict of after) {
    task.listener.changed(earlier.get(verdict.id), verdict, false);
    earlier.delete(verdict.id);
  }
  for (const gone of earlier.values()) {
    task.listener.changed(gone, undefined, false);
    task.histories.delete(gone.id);
  }
  task.listener.waiting();
}

/** `extra` is how many attempts in a row have failed, or have only been for the hold. */
function backoffMs(verdicts: readonly Verdict[], extra: number): number {
  const longest = verdicts.every(({ seen }) => seen) ? SETTLED_INTERVAL_MS : UNREADABLE_INTERVAL_MS;
  return extra === 0 ? 0 : Math.min(FIRST_INTERVAL_MS * 2 ** (extra - 1), longest);
}

function unanswered(verdict: PlacedVerdict): PlacedVerdict {
  if (verdict.reason === "Unanswered") return verdict;
  const message = "the server had not answered when the time ran out";
  return { ...verdict, state: "error", message, problem: { reason: "unavailable", message, lasting: false } };
}
