import { numberAt, stringAt } from "../../model/fields.ts";
import type { Problem } from "../../model/index.ts";

/** A request that failed. Its message is safe to print. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly reason: Problem["reason"] = "unavailable",
    /** The response, if there was one. `name` is the object that a Status is about. */
    readonly answer?: { readonly status: number; readonly retryAfterMs?: number; readonly name?: string },
  ) {
    super(message);
  }
}

/** The request timed out with no response. */
export class RequestTimeout extends ApiError {}

/** The body is longer than the caller allowed. */
export class AnswerTooLarge extends ApiError {}

/** For `catch`: gives a failed request's error as a value. Any other error is a bug, and is thrown on. */
export function asApiError(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  throw error;
}

export function hasStatus(error: unknown, ...statuses: readonly number[]): error is Required<ApiError> {
  return error instanceof ApiError && statuses.includes(error.answer?.status ?? 0);
}

/** Only a Kubernetes Status is quoted. Another body, such as a proxy's error page, may echo the request's token. */
export function errorFromResponse(action: string, status: number, body: unknown, retryAfterMs?: number): ApiError {
  const isStatus = stringAt(body, "kind") === "Status";
  const said = isStatus ? stringAt(body, "message") : undefined;
  const asked = numberAt(body, "details", "retryAfterSeconds");
  const answer = {
    status,
    retryAfterMs: retryAfterMs ?? (asked === undefined ? undefined : asked * 1000),
    name: isStatus ? stringAt(body, "details", "name") : undefined,
  };
  if (status === 401) {
    const message = `cannot ${action}: the server does not accept the credentials (401 Unauthorized); log in again`;
    return new ApiError(message, "unauthorized", answer);
  }
  if (status === 403) {
    // The first half of the server's sentence repeats the action.
    const why = said?.replace(/^.* is forbidden: /, "") ?? "no reason given";
    return new ApiError(`cannot ${action}: 403 Forbidden: ${why}`, "denied", answer);
  }
  const reason = status === 400 && /field label|selector|requirement/i.test(said ?? "") ? "invalid" : "unavailable";
  return new ApiError(`cannot ${action}: HTTP ${status}${said ? `: ${said}` : ""}`, reason, answer);
}
