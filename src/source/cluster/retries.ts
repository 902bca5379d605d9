import type { Clock } from "../../clock.ts";
import type { Unknown } from "../../model/index.ts";
import type { ApiError } from "./api-error.ts";

const FIRST_DELAY_MS = 250;
/** A gate should notice a server's return within moments, and is one client, not a fleet. */
const LONGEST_DELAY_MS = 4000;
/** A new binding, or a restarted server, can answer 401 or 403 for a moment. */
const DENIAL_GRACE_MS = 5000;
/** How often a single read does as `Retry-After` says before it counts as failed. */
const INVITED_RETRIES = 3;

/** The run of failures of one repeated read: when to try again, and whether it has gone on too long. */
export class Retries {
  #failures = 0;
  #deniedSince?: number;
  #notBefore = 0;
  #invited = false;

  constructor(private readonly clock: Clock) {}

  /** What is left of the wait that the server asked for. */
  get embargoMs(): number {
    return this.#notBefore - this.clock.now();
  }

  /** Whether the server asked for a longer pause than a client that keeps trying would make. */
  get shutOut(): boolean {
    return this.embargoMs > LONGEST_DELAY_MS;
  }

  /** Whether the server asked for another try, which even a single read then makes. */
  get invited(): boolean {
    return this.#invited;
  }

  get delayMs(): number {
    const now = this.clock.now();
    // The clock's fraction of a millisecond spreads clients out as well as dice would, and a test can repeat it.
    const backoff = Math.min(FIRST_DELAY_MS * 2 ** (this.#failures - 1), LONGEST_DELAY_MS) * (1 + (now % 1) / 4);
    const graceLeft = (this.#deniedSince ?? Number.NEGATIVE_INFINITY) + DENIAL_GRACE_MS - now;
    return Math.max(graceLeft > 0 ? Math.min(backoff, graceLeft) : backoff, this.embargoMs);
  }

  failed({ reason, message, answer }: ApiError): Unknown {
    const now = this.clock.now();
    this.#failures += 1;
    this.#notBefore = now + (answer?.retryAfterMs ?? 0);
    this.#invited = (answer?.retryAfterMs ?? Infinity) <= LONGEST_DELAY_MS && this.#failures <= INVITED_RETRIES;
    this.#deniedSince = reason === "denied" ? (this.#deniedSince ?? now) : undefined;
    const lasting =
      reason === "untrusted" || reason === "invalid" || now >= (this.#deniedSince ?? now) + DENIAL_GRACE_MS;
    return { state: "unknown", problem: { reason, message, lasting } };
  }

  /** The server answered, though what follows may fail again, so the delays go on growing. */
  admitted(): void {
    this.#deniedSince = undefined;
    this.#invited = false;
  }

  recovered(): void {
    this.#failures = 0;
    this.admitted();
  }
}
