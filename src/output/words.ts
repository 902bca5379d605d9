import { groupBy, placeOf, type Result, type TimelineEntry } from "../model/index.ts";

/** As a flag would take it: `350ms`, `1.5s`, `1m30s`, `5m`. */
export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${Math.round(Math.max(ms, 0))}ms`;
  if (ms < 10_000) return `${Math.round(ms / 100) / 10}s`;
  const seconds = Math.round(ms / 1000);
  const parts = { h: Math.floor(seconds / 3600), m: Math.floor(seconds / 60) % 60, s: seconds % 60 };
  return Object.entries(parts)
    .map(([unit, amount]) => (amount > 0 ? `${amount}${unit}` : ""))
    .join("");
}

/** `Deployment shop/web`, `Namespace shop`, or for a selection `Pod -l app=web in shop`. */
export function formatSubject({ context, kind, namespace, name, selection }: Result): string {
  const words = name ? [namespace ? `${namespace}/${name}` : name] : [selection, namespace && `in ${namespace}`];
  return [context && `[${context}]`, kind, ...words].filter(Boolean).join(" ");
}

/** The subject, after the test's title if it has one. */
export function labelOf(result: Result): string {
  return [result.title, formatSubject(result)].filter(Boolean).join(": ");
}

export function describeChange({ state, pod, message }: TimelineEntry): string {
  return `${state ?? `Pod ${pod}`}: ${message}`;
}

/** Each distinct value and how often it comes, commonest first. */
export function countDistinct(values: readonly string[]): [value: string, amount: number][] {
  const commonestFirst = groupBy(values, String).sort((a, b) => b.length - a.length);
  return commonestFirst.map((alike) => [alike[0], alike.length]);
}

/** `ConfigMap (2), Secret (1)`. A kind's plural cannot be guessed. */
export function countByKind(results: readonly Result[]): string {
  return countDistinct(results.map(({ kind }) => kind))
    .map(([kind, amount]) => `${kind} (${amount})`)
    .join(", ");
}

export function nameSome(results: readonly Result[], most: number): string {
  const names = results.slice(0, most).map(labelOf);
  return (results.length > most ? [...names, "…"] : names).join(", ");
}

/** Where the rule comes from, unless it is built in. For a test, also where it is written. */
export function originOf(result: Result): string {
  const lister = result.isNested && result.state !== "passed" ? `listed by ${result.release}` : "";
  return [ruleOriginOf(result), lister].filter(Boolean).join("; ");
}

function ruleOriginOf({ rule, ruleSource, manifest, location, step }: Result): string {
  if (step) {
    const owner = manifest && step === "test" ? ` of manifest ${manifest}` : "";
    return `${rule}${owner}${location ? ` at ${placeOf(location)}` : ""}`;
  }
  if (rule === "airway") return "rule for Airway instances";
  if (rule === "convention") return "rule by convention";
  return ruleSource ? `rule from ${ruleSource}` : "";
}

export function isUnpassed({ state }: Result): boolean {
  return state !== "passed" && state !== "skipped";
}
