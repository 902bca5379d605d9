/** How long `wait` goes on, and when it stops. */

import { nanosecondsIn, parseDuration } from "../../input/duration.ts";
import { errorAt } from "../../model/index.ts";
import { allPassed, checkOnce, keepWatching, type StoppingRule } from "../../run/stopping-rules.ts";
import { type OverTime, overTimeOf, refuseWith } from "../values.ts";
import { WAIT_FLAGS, type WaitValues } from "./flags.ts";

interface Timing extends OverTime {
  /** `Infinity` for a single check too. */
  readonly waitMs: number;
  readonly checksOnce: boolean;
  stoppingRule(deadline: number): StoppingRule;
}

/** To kubectl a negative timeout is a week. */
function parseWait(text: string): number {
  return parseDuration((nanosecondsIn(text) ?? 0n) < 0n ? "168h" : text, "--wait");
}

export function timingOf(flags: WaitValues): Timing {
  const { hold, latch, watch } = flags;
  const waitMs = flags.wait === undefined && watch ? Infinity : parseWait(flags.wait ?? WAIT_FLAGS.wait.default);
  const pollMs = parseDuration(flags.poll ?? WAIT_FLAGS.poll.default, "--poll");
  const overTime = overTimeOf(flags);
  const { holdMs } = overTime;
  if (pollMs === 0) throw errorAt("--poll", "must be more than 0", "Write, say, --poll 1s.");
  if (latch)
    refuseWith("--latch", { "--hold": hold }, "--hold asks that targets stay ready, and --latch that they need not.");
  if (watch) refuseWith("--watch", { "--hold": hold }, "--watch reports each change as it comes.");
  if (flags.offline.length > 0 || waitMs === 0) {
    const flag = waitMs === 0 ? "--wait 0" : "--offline";
    refuseWith(flag, { "--watch": watch, "--hold": holdMs > 0 }, "It checks only once.");
    return { ...overTime, waitMs: Infinity, checksOnce: true, stoppingRule: checkOnce };
  }
  if (holdMs >= waitMs) throw errorAt("--hold", "is not shorter than --wait, so it could never pass", "Raise --wait.");
  const stoppingRule = (deadline: number): StoppingRule =>
    (watch ? keepWatching : allPassed)({ deadline, pollMs, holdMs, givesUp: true });
  return { ...overTime, waitMs, checksOnce: false, stoppingRule };
}
