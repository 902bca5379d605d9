import type { Verdict } from "../model/index.ts";

/**
 * Since when each of a target's stuck has been seen. A crash loop shows and hides as its container restarts,
 * so a trouble keeps its age for as long as the target is unready, and counts whenever it shows.
 */
export class Troubles {
  readonly #firstSeen = new Map<string, number>();

  constructor(private readonly graceMs: number) {}

  /** The verdict, or a failure if one of its stuck is older than the grace; and when one next will be. */
  ripen(verdict: Verdict, now: number): { readonly verdict: Verdict; readonly dueAt: number } {
    let dueAt = Number.POSITIVE_INFINITY;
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
