import { type Clock, onAbort } from "../clock.ts";

/** A condition variable: one task sleeps until it is notified, a time comes, or the signal aborts. */
export class Notifier {
  #notify?: () => void;

  constructor(
    private readonly clock: Clock,
    private readonly signal: AbortSignal,
  ) {}

  notify(): void {
    this.#notify?.();
  }

  /** Resolves at the next `notify`, at the time `at`, or on the signal. */
  next(at: number): Promise<void> {
    if (this.signal.aborted) return Promise.resolve();
    return new Promise((resolve) => {
      const notify = (): void => {
        this.#notify = undefined;
        cancel();
        stopListening();
        resolve();
      };
      const cancel = this.clock.after(at - this.clock.now(), notify);
      const stopListening = onAbort(this.signal, notify);
      this.#notify = notify;
    });
  }

  /** Whether the condition came to hold before the time `at` and the signal. */
  async until(condition: () => boolean, at: number): Promise<boolean> {
    while (!condition() && !this.signal.aborted && this.clock.now() < at) await this.next(at);
    return condition();
  }
}
