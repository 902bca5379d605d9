import { setMaxListeners } from "node:events";
export interface Clock {
  /** The time of day at which `now` was 0, in milliseconds since 1970. */
  readonly origin: number;
  /** Milliseconds that only go forward. */
  now(): number;
  /** Calls back after `ms`, which may be any length up to `Infinity`. Returns a function that cancels. */
  after(ms: number, callback: () => void): () => void;
}

/** A timer of more than 24.8 days overflows, and fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const systemClock: Clock = {
  origin: performance.timeOrigin,
  now: () => performance.now(),
  after(ms, callback) {
    const due = performance.now() + ms;
    const arm = (left: number): NodeJS.Timeout => setTimeout(fire, Math.min(Math.max(left, 0), LONGEST_TIMER_MS));
    const fire = (): void => {
      const left = due - performance.now();
      if (left > 0) timer = arm(left);
      else callback();
    };
    let timer = arm(ms);
    return () => clearTimeout(timer);
  },
};

/** Calls back when the signal aborts, at once if it already has. Returns a function that stops listening. */
export function onAbort(signal: AbortSignal, callback: () => void): () => void {
  // Many requests may share a signal, and Node would warn of a leak at the eleventh.
  setMaxListeners(0, signal);
  if (signal.aborted) callback();
  else signal.addEventListener("abort", callback, { once: true });
  return () => signal.removeEventListener("abort", callback);
}

/** Resolves after `ms`, or as soon as `signal` aborts. */
export function sleep(clock: Clock, ms: number, signal: AbortSignal): Promise<void> {
  if (ms <= 0 || signal.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    const wake = (): void => {
      cancel();
      stopListening();
      resolve();
    };
    const cancel = clock.after(ms, wake);
    const stopListening = onAbort(signal, wake);
  });
}

/** Runs `work` with a signal that aborts after `ms` or with `signal`. `restart` sets the timer back to its start. */
export async function withTimeout<T>(
  clock: Clock,
  ms: number,
  signal: AbortSignal,
  work: (signal: AbortSignal, restart: (ms: number) => void) => Promise<T>,
): Promise<T> {
  const limit = new AbortController();
  const abort = (): void => limit.abort();
  let cancel = clock.after(ms, abort);
  const stopListening = onAbort(signal, abort);
  try {
    return await work(limit.signal, (again) => {
      cancel();
      cancel = clock.after(again, abort);
    });
  } finally {
    cancel();
    stopListening();
  }
}

/** Rejects when `signal` aborts, but does not cancel `work`, which other callers may share. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const stopListening = onAbort(signal, () => reject(signal.reason));
    work.then(resolve, reject).finally(stopListening);
  });
}
