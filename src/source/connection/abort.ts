import { onAbort } from "../../clock.ts";

/** Rejects when `signal` aborts, but does not cancel `work`, which other callers may share. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const stopListening = onAbort(signal, () => reject(signal.reason));
    work.then(resolve, reject).finally(stopListening);
  });
}
