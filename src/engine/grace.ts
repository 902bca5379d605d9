import type { Verdict } from "../model/index.ts";

/**
 * Times each stuck state of one target. A crash loop comes and goes as its container restarts, so a timer keeps
 * running for as long as the target is not ready, and is looked at whenever its state shows.
 */
export class GraceTimers {
  readonly #firstSeen = new Map<string, number>();

  constructor(private readonly graceMs: number) {}

  /** The verdict, or a failure if one of its stuck states has outlasted the grace period; and when the next one will. */
  expireGrace(verdict: Verdict, now: number): { readonly verdict: Verdict; readonly dueAt: number } {
    let dueAt = Infinity;
    for (const { id, message } of verdict.stuck ?? []) {
      const since = this.#firstSeen.get(id) ?? now;
      this.#firstSeen.set(id, since);
      if (now >= since + this.graceMs) {
        return { verdict: { ...verdict, state: "failed", message: `${verdict.message}; ${message}` }, dueAt: Infinity };
      }
      dueAt = Math.min(dueAt, since + this.graceMs);
    }
    return { verdict, dueAt };
  }
}
