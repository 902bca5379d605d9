/**
 * An API server takes requests before it has finished starting. Until it has loaded the roles it answers 403 to
 * anything, and until it has loaded the CRDs its discovery leaves them out. Neither answer says so, but `/readyz` does.
 */

import { ApiError, asApiError } from "./api-error.ts";

/** The checks that are left out can fail on a server that has started. */
const READYZ = "/readyz?exclude=etcd&exclude=etcd-readiness&exclude=kms-providers&exclude=shutdown";
/** A server usually finishes starting within a few seconds of its first answer. */
const RETRY_AFTER_MS = 1000;

/** `refusing`: it denies even the paths that every user may read, as when `--as` is not allowed, or early in a start. */
export type Health = "ready" | "not ready" | "refusing";

export class ServerHealth {
  #inFlight?: Promise<Health>;

  /** `get` throws an `ApiError` for any answer but a 200. */
  constructor(private readonly get: (path: string) => Promise<void>) {}

  /**
   * Call this just before sending the request whose answer is in doubt, so that both take the same round trip. A server
   * is ready a second or more after it has loaded everything, so it cannot be ready for one and too early for the other.
   */
  check(): Promise<Health> {
    this.#inFlight ??= this.#ask().finally(() => {
      this.#inFlight = undefined;
    });
    return this.#inFlight;
  }

  async #ask(): Promise<Health> {
    const status = await this.#statusOf(READYZ);
    if (status === undefined || status === 429 || status >= 500) return "not ready";
    // A gateway in front of the server may not know `/readyz`. The answer in doubt is then all there is to go by.
    if (status !== 401 && status !== 403) return "ready";
    if ((await this.#statusOf("/api")) !== 200) return "refusing";
    // The same role allows both paths. So either a gateway forbids `/readyz`, or the roles were loaded just now.
    return (await this.#statusOf(READYZ)) === status ? "ready" : "not ready";
  }

  /** Undefined if there is no answer. */
  async #statusOf(path: string): Promise<number | undefined> {
    const failure = await this.get(path).catch(asApiError);
    return failure ? failure.answer?.status : 200;
  }
}

/** The error for an answer that cannot be believed, because of the server's health. */
export function doubted(message: string, health: Exclude<Health, "ready">): ApiError {
  if (health === "refusing") return new ApiError(message, "unauthorized");
  const answer = { status: 503, retryAfterMs: RETRY_AFTER_MS };
  return new ApiError(`${message} (/readyz fails, so the server may be starting)`, "unavailable", answer);
}
