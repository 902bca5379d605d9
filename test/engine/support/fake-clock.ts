import type { Clock } from "../../../src/clock.ts";

/** Time that stands still while there is work to do, and then jumps to the next timer. */
export class FakeClock implements Clock {
  origin = Date.parse("2030-01-01T00:00:00Z");
  #now = 0;
  readonly #timers = new Set<{ due: number; callback(): void }>();

  now(): number {
    return this.#now;
  }

  after(ms: number, callback: () => void): () => void {
    const timer = { due: this.#now + Math.max(ms, 0), callback };
    this.#timers.add(timer);
    return () => this.#timers.delete(timer);
  }

  at(time: number, callback: () => void): void {
    this.after(time - this.#now, callback);
  }

  /** Time that work takes, in which no timer fires. */
  spend(ms: number): void {
    this.#now += ms;
  }

  async until<T>(work: Promise<T>): Promise<T> {
    let done = false;
    const finish = () => {
      done = true;
    };
    work.then(finish, finish);
    for (let fired = 0; fired < 200_000; fired++) {
      await new Promise(setImmediate);
      if (done) return work;
      const next = [...this.#timers].reduce((a, b) => (b.due < a.due ? b : a), { due: Infinity, callback() {} });
      if (next.due === Infinity) throw new Error(`stuck at ${this.#now} ms, with no timer left`);
      this.#timers.delete(next);
      this.#now = Math.max(this.#now, next.due);
      next.callback();
    }
    throw new Error(`still busy at ${this.#now} ms`);
  }
}
