/** The timer of `--hold`: how long everything has been ready. It is paused while the cluster cannot be read or watched. */
export class Hold {
  #earlierMs = 0;
  #since?: number;

  constructor(readonly wantedMs: number) {}

  /** `Infinity` while it is not running. */
  get endsAt(): number {
    return this.#since === undefined ? Number.POSITIVE_INFINITY : this.#since + this.wantedMs - this.#earlierMs;
  }

  /** `held for 4s of 30s`, or nothing once the hold is complete. */
  shortfall(now: number): string | undefined {
    const seconds = (ms: number): string => `${Math.floor(ms / 100) / 10}s`;
    const heldMs = this.#heldMs(now);
    return heldMs < this.wantedMs ? `held for ${seconds(heldMs)} of ${seconds(this.wantedMs)}` : undefined;
  }

  run(now: number): void {
    this.#since ??= now;
  }

  /** `from` may lie in the past. */
  pause(from: number): void {
    this.#earlierMs = Math.max(this.#heldMs(from), this.#earlierMs);
    this.#since = undefined;
  }

  reset(): void {
    this.#earlierMs = 0;
    this.#since = undefined;
  }

  #heldMs(now: number): number {
    return this.#earlierMs + (now - (this.#since ?? now));
  }
}
