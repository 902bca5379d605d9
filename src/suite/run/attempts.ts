import { sleep } from "../../clock.ts";
import { outcomeOf } from "../../engine/results.ts";
import { type Listener, type Run, type RunContext, run } from "../../engine/runner.ts";
import type { Check, Outcome, Verdict } from "../../model/index.ts";
import type { Test } from "../suite.ts";

/** With no interval, failing attempts slow down to this, which keeps them under five requests a second. */
const SETTLED_INTERVAL_MS = 250;
/** An attempt that could not read, or found its kind not served, may have tried `get`, `list` and discovery. */
const UNREADABLE_INTERVAL_MS = 1000;
const FIRST_INTERVAL_MS = 20;

export interface Attempted {
  readonly verdict: Verdict;
  readonly outcome: Outcome;
}

type Loop = Pick<Test<unknown>, "successStreak" | "failureStreak" | "intervalMs">;

export function hasStreak({ successStreak, failureStreak }: Loop): boolean {
  return successStreak > 1 || failureStreak > 0;
}

/** A test's check always gives exactly one verdict. */
function soleVerdict({ verdicts: [verdict] }: Run): Verdict {
  if (!verdict) throw new Error("a test ended without a verdict");
  return verdict;
}

function annotated(verdict: Verdict, note: string, state: Verdict["state"] = verdict.state): Verdict {
  return { ...verdict, state, message: `${verdict.message} (${note})` };
}

/** One look at objects that cannot change, so that streaks have nothing to count. */
export async function attemptOnce(check: Check, context: RunContext, listener: Listener): Promise<Attempted> {
  const verdict = soleVerdict(await run([check], { until: "judged", deadline: Infinity }, context, listener));
  const judged: Verdict = verdict.state === "pending" ? { ...verdict, state: "failed" } : verdict;
  return { verdict: judged, outcome: outcomeOf(judged, "failed") };
}

/** With no streak to count a test follows a watch, and passes the moment that it is true. */
export async function attemptByWatching(
  check: Check,
  { intervalMs }: Loop,
  deadline: number,
  context: RunContext,
  listener: Listener,
): Promise<Attempted> {
  const pollMs = Math.max(intervalMs, SETTLED_INTERVAL_MS);
  const ran = await run([check], { until: "passed", deadline, pollMs }, context, listener);
  const verdict = soleVerdict(ran);
  return { verdict, outcome: ran.ending === "interrupted" ? "interrupted" : outcomeOf(verdict, "timed-out") };
}

/** Tazuna's loop: each attempt a fresh read, until one of the streaks is reached or the time is up. */
export async function attemptInStreaks(
  check: Check,
  { successStreak, failureStreak, intervalMs }: Loop,
  deadline: number,
  context: RunContext,
  listener: Listener,
): Promise<Attempted> {
  const { clock, signal } = context;
  const silent: Listener = {
    changed: () => {},
    waiting: () => {},
    notice: (message) => listener.notice(message),
    warning: (message) => listener.warning(message),
  };
  let [successes, failures] = [0, 0];
  let latest: Verdict | undefined;
  for (;;) {
    const began = clock.now();
    const ran = await run([check], { until: "judged", deadline }, context, silent);
    if (ran.ending !== "concluded") {
      const unread = soleVerdict(ran);
      latest = signal.aborted ? (latest ?? unread) : cutShort(unread, latest, clock.now() - began);
      break;
    }
    const verdict = soleVerdict(ran);
    [successes, failures] = verdict.state === "passed" ? [successes + 1, 0] : [0, failures + 1];
    if (successes >= successStreak) return { verdict, outcome: "passed" };
    if (verdict.state === "error" && !verdict.problem) return { verdict, outcome: "error" };
    if (failureStreak > 0 && failures >= failureStreak) {
      const outcome = verdict.problem ? "error" : "failed";
      return {
        verdict: annotated(verdict, `failed ${failures === 1 ? "once" : `${failures} times in a row`}`, outcome),
        outcome,
      };
    }
    const shown =
      successes > 0 ? annotated(verdict, `${successes} of ${successStreak} passes in a row`, "pending") : verdict;
    listener.changed(latest, shown, false);
    listener.waiting();
    latest = shown;
    await sleep(clock, Math.min(intervalMs || backoffMs(verdict, failures), deadline - clock.now()), signal);
    if (signal.aborted || clock.now() >= deadline) break;
  }
  return { verdict: latest, outcome: signal.aborted ? "interrupted" : outcomeOf(latest, "timed-out") };
}

function backoffMs({ seen }: Verdict, failures: number): number {
  if (failures === 0) return 0;
  return Math.min(FIRST_INTERVAL_MS * 2 ** (failures - 1), seen ? SETTLED_INTERVAL_MS : UNREADABLE_INTERVAL_MS);
}

/** A read that had hardly begun when the time ran out says nothing against the cluster. */
function cutShort(unread: Verdict, latest: Verdict | undefined, waitedMs: number): Verdict {
  if (latest && (waitedMs < UNREADABLE_INTERVAL_MS / 2 || latest.problem)) return latest;
  const message = "the server had not answered when the time ran out";
  return { ...unread, state: "error", message, problem: { reason: "unavailable", message, lasting: false } };
}
