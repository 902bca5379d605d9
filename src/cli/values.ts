import type { GoalOptions } from "../goals/goal.ts";
import { parseDuration } from "../input/duration.ts";
import type { Fields } from "../model/fields.ts";
import { errorAt, InputError } from "../model/index.ts";
import { failingFast, holding } from "../rules/policies.ts";
import type { Warnings } from "../run/warnings.ts";
import type { LoadOptions } from "../suite/load.ts";
import type { Values } from "./command.ts";
import type { OVER_TIME_FLAGS, SuiteValues } from "./common-flags.ts";

export function wholeNumber(text: string, flag: string, least: number): number {
  if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
  throw errorAt(flag, `"${text}" is not a whole number from ${least} up`, `Write, say, ${flag}=3.`);
}

export function commaSeparated(values: readonly string[]): string[] {
  return values.flatMap((value) => value.split(",")).map((item) => item.trim());
}

/** The values of `--var`, by name. A bad one is not quoted, since it may be a secret. */
export function variablesOf(assignments: readonly string[]): Map<string, string> {
  return new Map(
    assignments.map((text) => {
      const [, name, value = ""] = /^([A-Za-z_]\w*)=(.*)$/s.exec(text) ?? [];
      if (name) return [name, value];
      const hint = "Write it like --var SHA=4f2a9c1. A name has letters, digits and _, and starts with no digit.";
      throw errorAt("--var", "is not of the form NAME=VALUE", hint);
    }),
  );
}

export function suiteSelection({ tags, manifest, environment, var: assignments }: SuiteValues): LoadOptions {
  return { tags: commaSeparated(tags), manifests: manifest, environment, variables: variablesOf(assignments) };
}

/** `--hold` and `--fail-fast`. */
export interface OverTime {
  readonly holdMs: number;
  readonly graceMs?: number;
  readonly adjust: GoalOptions["adjust"];
}

export function overTimeOf({ hold = "0", "fail-fast": grace }: Values<typeof OVER_TIME_FLAGS>): OverTime {
  const holdMs = parseDuration(hold, "--hold");
  if (grace === undefined) return { holdMs, adjust: holdMs > 0 ? holding : undefined };
  const graceMs = parseDuration(grace, "--fail-fast");
  return { holdMs, graceMs, adjust: (policy) => failingFast(policy, graceMs) };
}

/** Refuses the first of `others` that is given beside `flag`. `others` maps each flag's name to its value. */
export function refuseWith(flag: string, others: Readonly<Record<string, unknown>>, hint: string): void {
  const clash = firstGiven(others);
  if (clash) throw new InputError({ message: `${flag} cannot be used with ${clash}`, hint });
}

/** Refuses the first of `dependants` that is given, since what it needs is not. */
export function refuseWithout(needed: string, dependants: Readonly<Record<string, unknown>>): void {
  const idle = firstGiven(dependants);
  if (!idle) return;
  throw new InputError({ message: `${idle} has no effect without ${needed}`, hint: `Add ${needed}, or drop ${idle}.` });
}

/** These flags' values by their spellings, for the two functions above. */
export function spelt<Table extends Fields>(flags: Table, ...names: readonly (keyof Table & string)[]): Fields {
  return Object.fromEntries(names.map((name) => [`--${name}`, flags[name]]));
}

/** Makes a function that warns of flags which change nothing in this run. `why` completes the sentence. */
export function unusedFlagWarner(flags: Fields, warnings: Warnings): (names: readonly string[], why: string) => void {
  return (names, why) => {
    for (const name of names) if (isGiven(flags[name])) warnings.add(`--${name} has no effect ${why}`);
  };
}

export function isGiven(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : value !== undefined && value !== false;
}

function firstGiven(flags: Fields): string | undefined {
  return Object.keys(flags).find((name) => isGiven(flags[name]));
}
