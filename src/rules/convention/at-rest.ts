/** An object that is paused, suspended or stopped is done if that is what it was asked to be. */

import { fieldsAt } from "../../model/fields.ts";
import type { KubeObject } from "../../model/index.ts";
import type { Evidence } from "./evidence.ts";
import { phraseIn, runsToCompletion } from "./vocabulary.ts";

const STATE = /^(\w+ )?(paused|suspended|stopped|hibernated|halted|shutdown|disabled|inactive|scaled (down|to zero))$/;
const FLAG = /^(is )?(pause|suspend|stop|shutdown|hibernate|halt|disable)(d|p?ed)?( reconcil\w+)?$/;

/** What a state such as `Stopped` would mean if it had been asked for. A pause excuses no unfinished work. */
export function meaningAtRest(state: string): Evidence["meaning"] | undefined {
  const word = STATE.exec(phraseIn(state))?.[2];
  if (word === undefined || /^no/i.test(state)) return undefined;
  return word === "paused" ? "ready" : "stopped";
}

function asksForRest(key: string, value: unknown): boolean {
  const name = phraseIn(key.replace(/.*\//, ""));
  if (FLAG.test(name)) return String(value) === "true";
  if (/^(enabled|active|running)$/.test(name)) return value === false;
  return name === "replicas" ? value === 0 : /state$/.test(name) && meaningAtRest(String(value)) !== undefined;
}

/** What the spec or an annotation asks for. A one-off task that is suspended has still to run, so it is not at rest. */
export function requestedRest(object: KubeObject): "paused" | "suspended" | "stopped" | undefined {
  const settings = Object.entries({ ...object.metadata.annotations, ...fieldsAt(object, "spec") });
  const request = settings.find(([key, value]) => typeof value !== "object" && asksForRest(key, value))?.join();
  if (!request || runsToCompletion(object.kind)) return undefined;
  if (/pause/i.test(request)) return "paused";
  return /suspend/i.test(request) ? "suspended" : "stopped";
}
