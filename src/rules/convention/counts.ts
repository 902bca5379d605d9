/** What counts of replicas, members and the like say. */

import type { Fields } from "../../model/fields.ts";
import type { Evidence } from "./evidence.ts";
import { wordsIn } from "./vocabulary.ts";

/** Only things that run are compared: fewer available addresses than addresses is no trouble. The unit may be left out. */
const COUNT =
  /^(?:ready|available|healthy|online|updated|up to date|unavailable|unready|not ready|unhealthy)(?: (.*(?:replica|pod|member|node|instance|machine|cluster)s))?$/;

/** The numbers by the words of their names: `readyMachineCount` is `ready machines`, and `numberReady` is `ready`. */
function numbersIn(fields: Fields): Map<string, number> {
  const numbers = new Map<string, number>();
  for (const [key, value] of Object.entries(fields)) {
    const name = wordsIn(key.replace(/^number/, "").replace(/s?Count$/, "s")).join(" ");
    if (typeof value === "number") numbers.set(name, value);
    // The members that are not ready may be listed by name.
    else if (Array.isArray(value) && /^(un|not )/.test(name)) numbers.set(name, value.length);
  }
  return numbers;
}

function unitEvidence(unit: string, seen: Map<string, number>, inSpec: number | undefined): Evidence[] {
  const count = (...prefixes: string[]): number | undefined =>
    prefixes.map((prefix) => seen.get(`${prefix} ${unit}`.trim())).find((each) => each !== undefined);
  const units = unit ? ` ${unit}` : "";
  const wanted = count("desired") ?? inSpec ?? count("", "total");
  const updated = count("updated", "up to date");
  // Go leaves out a count of 0, and a controller that counts updated replicas counts the ready ones too.
  const omitted = unit === "replicas" && updated !== undefined ? 0 : undefined;
  const ready = (unit ? count("ready", "available", "healthy", "online") : count("ready")) ?? omitted;
  const unavailable = count("unavailable", "unready", "not ready", "unhealthy") ?? 0;
  if (unavailable > 0)
    return [{ meaning: "pending", message: `${unavailable}${unit && " of the"}${units} unavailable` }];
  if (wanted === undefined || ready === undefined) return [];
  // During a rollout there can be more than are wanted, and the old ones have yet to go.
  const total = Math.max(wanted, count("") ?? 0);
  if (ready >= wanted && updated !== undefined && updated < total)
    return [{ meaning: "pending", message: `${updated} of ${total}${units} updated` }];
  return [{ meaning: ready >= wanted ? "partlyReady" : "pending", message: `${ready} of ${wanted}${units} ready` }];
}

/** `fields` is a status or a part of one. `spec` may say how many are wanted, under the unit's name. */
export function countEvidence(fields: Fields, spec: Fields = {}): Evidence[] {
  const [seen, wanted] = [numbersIn(fields), numbersIn(spec)];
  const units = new Set([...seen.keys()].filter((name) => COUNT.test(name)).map((name) => COUNT.exec(name)?.[1] ?? ""));
  const [existing = Infinity, replicas = 0] = [seen.get("replicas"), wanted.get("replicas")];
  const missing: Evidence[] =
    existing < replicas ? [{ meaning: "pending", message: `${existing} of ${replicas} replicas exist` }] : [];
  return [...[...units].flatMap((unit) => unitEvidence(unit, seen, wanted.get(unit || "replicas"))), ...missing];
}
