import type { Clock } from "../../clock.ts";
import type { Unknown } from "../../model/index.ts";
import type { ApiError } from "./api-error.ts";

const FIRST_DELAY_MS = 250;
/** Shorter than a controller's backoff, since a deploy gate should notice quickly that the server is back. */
const LONGEST_DELAY_MS = 4000;
/** A binding or a token that has just been made can be refused for a moment. */
const DENIAL_GRACE_MS = 5000;
/** How often a one-off read obeys `Retry-After` before it counts as failed. kubectl does so as often. */
const RETRY_AFTER_TRIES = 10;
/** An API server under load asks for up to 32 s. A much longer pause is a proxy's, and a one-off read does not sit it out. */
const LONGEST_RETRY_AFTER_MS = 60_000;

/** The backoff for one repeated read: when to try again, and whether a failure has lasted too long. */
export class Retries {
  #failures = 0;
  #deniedSince?: number;
  #notBefore = 0;
  /** Whether the server sent a `Retry-After` that even a one-off read obeys. */
  mayRetry = false;

  constructor(private readonly clock: Clock) {}

  /** What is left of the server's `Retry-After`. */
  get retryAfterMs(): number {
    return this.#notBefore - this.clock.now();
  }

  /** Whether `Retry-After` is longer than our longest backoff. */
  get isPausedLong(): boolean {
    return this.retryAfterMs > LONGEST_DELAY_MS;
  }

  get delayMs(): number {
    const now = this.clock.now();
    // The jitter comes from the clock's fraction of a millisecond, so that a test with a fake clock is repeatable.
    const backoff = Math.min(FIRST_DELAY_MS * 2 ** (this.#failures - 1), LONGEST_DELAY_MS) * (1 + (now % 1) / 4);
    const graceLeft = (this.#deniedSince ?? Number.NEGATIVE_INFINITY) + DENIAL_GRACE_MS - now;
    return Math.max(graceLeft > 0 ? Math.min(backoff, graceLeft) : backoff, this.retryAfterMs);
  }

  failed({ reason, message, answer }: ApiError): Unknown {
    const now = this.clock.now();
    this.#failures += 1;
    this.#notBefore = now + (answer?.retryAfterMs ?? 0);
    this.mayRetry = (answer?.retryAfterMs ?? Infinity) < LONGEST_RETRY_AFTER_MS && this.#failures <= RETRY_AFTER_TRIES;
    this.#deniedSince = reason === "denied" || reason === "unauthorized" ? (this.#deniedSince ?? now) : undefined;
    const lasting =
      reason === "untrusted" || reason === "invalid" || now >= (this.#deniedSince ?? now) + DENIAL_GRACE_MS;
    return { state: "unknown", problem: { reason, message, lasting } };
  }

  /** A list succeeded. The backoff is not reset yet, since the watch that follows may fail again. */
  listed(): void {
    this.#deniedSince = undefined;
    this.mayRetry = false;
  }

  recovered(): void {
    this.#failures = 0;
    this.listed();
  }
}
