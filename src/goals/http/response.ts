/** Whether an answer is the one that was wanted. */

import { isUtf8 } from "node:buffer";
import { HIDDEN_TEXT } from "../../kube/secrets.ts";
import { type Fields, parseJson } from "../../model/fields.ts";
import { type HttpAnswer, type HttpResponse, pending, type Status, type View } from "../../model/index.ts";
import { clip, counted } from "../../text/phrases.ts";
import type { GoalOptions } from "../goal.ts";
import type { HttpSpec } from "./spec.ts";

const QUOTED_CHARACTERS = 200;

/** A query's values are hidden from this length up. A shorter one, such as `true`, is no token, and is in many answers. */
const SHORTEST_TOKEN = 8;

type Hide = (text: string) => string;

/** An echo may have only a part of a secret, or have it escaped. So each of its words is hidden too. */
function hiding(secrets: readonly string[], queryValues: readonly string[]): Hide {
  const words = secrets.flatMap((secret) => secret.match(/[a-z\d]{4,}/gi) ?? []);
  const forms = [...secrets, ...queryValues].flatMap((secret) => [
    secret,
    encodeURIComponent(secret.toWellFormed()),
    JSON.stringify(secret).slice(1, -1),
  ]);
  const longestFirst = [...forms, ...words].filter(Boolean).sort((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map((form) => form.replace(/\W/g, "\\$&")).join("|"), "gi");
  return (text) => (longestFirst.length > 0 ? text.replace(pattern, HIDDEN_TEXT) : text);
}

function queryValuesOf({ url, path = "" }: HttpSpec): string[] {
  const query = /\?(.*)/.exec(url ?? path)?.[1];
  return [...new URLSearchParams(query)]
    .map(([name, value]) => value || name)
    .filter(({ length }) => length >= SHORTEST_TOKEN);
}

/** What a condition sees as `response`. */
function fieldsOf({ status, headers, body, durationMs }: HttpResponse, hide: Hide = String): Fields {
  const text = new TextDecoder().decode(body);
  const json = parseJson(hide(text));
  return {
    status,
    headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, hide(value)])),
    body: hide(text),
    // Hiding a number leaves the rest unreadable as JSON.
    ...(parseJson(text) !== undefined && { json: json === undefined ? HIDDEN_TEXT : json }),
    duration: `${Math.round(durationMs)}ms`,
  };
}

function quoted({ status, headers, body }: HttpResponse, hide: Hide): string {
  if (headers.location && status >= 300 && status < 400)
    return `, a redirect to ${clip(hide(headers.location).replace(/\?.*/, ""), QUOTED_CHARACTERS)}`;
  if (!isUtf8(body) || body.includes(0)) return ` with ${counted(body.length, "byte")} that are not text`;
  const text = hide(new TextDecoder().decode(body)).trim().replace(/\s+/g, " ");
  return text && `: ${clip(text, QUOTED_CHARACTERS)}`;
}

export function wantedStatus({ statuses }: HttpSpec): string {
  return statuses?.join(" or ") || "2xx";
}

/** Gives the status of an answer that does not pass. */
export async function answerChecker(
  spec: HttpSpec,
  options: GoalOptions,
): Promise<(view: View, answer: HttpAnswer) => Status | undefined> {
  const { statuses = [], condition, secrets = [] } = spec;
  const hide = hiding(secrets, queryValuesOf(spec));
  const check = condition === undefined ? undefined : (await import("../cel.ts")).responseChecker(condition, options);
  return (view, answer) => {
    if ("failure" in answer) return pending(hide(answer.failure));
    const { status } = answer;
    const isWanted = statuses.length > 0 ? statuses.includes(status) : status >= 200 && status < 300;
    if (!isWanted) return pending(`wanted ${wantedStatus(spec)}; saw ${status}${quoted(answer, hide)}`);
    return check?.(view, fieldsOf(answer), () => fieldsOf(answer, hide));
  };
}
