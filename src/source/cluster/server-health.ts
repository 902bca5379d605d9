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

/** `get` throws an `ApiError` for any answer but a 200. */
export async function askHealth(get: (path: string) => Promise<unknown>): Promise<Health> {
  const statusOf = async (path: string): Promise<number | undefined> => {
    const result = await get(path).catch(asApiError);
    return result instanceof ApiError ? result.answer?.status : 200;
  };
  const status = await statusOf(READYZ);
  if (status === undefined || status === 429 || status >= 500) return "not ready";
  // A gateway in front of the server may not know `/readyz`. The answer in doubt is then all there is to go by.
  if (status !== 401 && status !== 403) return "ready";
  if ((await statusOf("/api")) !== 200) return "refusing";
  // The same role allows both paths. So either a gateway forbids `/readyz`, or the roles were loaded just now.
  return (await statusOf(READYZ)) === status ? "ready" : "not ready";
}

/** The error for an answer that cannot be believed, because of the server's health. */
export function doubted(message: string, health: Exclude<Health, "ready">): ApiError {
  if (health === "refusing") return new ApiError(message, "unauthorized");
  const answer = { status: 503, retryAfterMs: RETRY_AFTER_MS };
  return new ApiError(`${message} (/readyz fails, so the server may be starting)`, "unavailable", answer);
}
