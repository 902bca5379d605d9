import { numberAt, stringAt } from "../../model/fields.ts";
import type { Problem } from "../../model/index.ts";

/** A read that gave no usable answer. Its message is fit to print. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly reason: Problem["reason"] = "unavailable",
    /** What the server said, if it said anything. `name` is the object that a Status is about. */
    readonly answer?: { readonly status: number; readonly retryAfterMs?: number; readonly name?: string },
  ) {
    super(message);
  }
}

/** The server said nothing for too long. */
export class Silence extends ApiError {}

export function hasStatus(error: unknown, ...statuses: readonly number[]): error is Required<ApiError> {
  return error instanceof ApiError && statuses.includes(error.answer?.status ?? 0);
}

/** Any other body, such as a proxy's HTML page, is left unquoted: it may echo the request's headers. */
export function refusal(action: string, status: number, body: unknown, retryAfterMs?: number): ApiError {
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
    return new ApiError(message, "denied", answer);
  }
  if (status === 403) {
    // The first half of the server's sentence repeats the action.
    const why = said?.replace(/^.* is forbidden: /, "") ?? "no reason given";
    return new ApiError(`cannot ${action}: 403 Forbidden: ${why}`, "denied", answer);
  }
  const reason = status === 400 && /field label|selector|requirement/i.test(said ?? "") ? "invalid" : "unavailable";
  return new ApiError(`cannot ${action}: HTTP ${status}${said ? `: ${said}` : ""}`, reason, answer);
}
