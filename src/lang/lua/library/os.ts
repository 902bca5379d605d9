/** `os.time` and `os.date`, with UTC as the local time zone so that every machine gives the same answer. */

import type { Fields } from "../../../model/fields.ts";
import { type Args, type LibraryFunction, raise, unsupported } from "../calls.ts";
import { toLua } from "../lazy-table.ts";
import { numberOf, rawGet, type Value } from "../values.ts";

const DAY_MS = 86_400_000;

/** Where each of these directives is in `2026-01-02T03:04:05.000Z`. */
const ISO_SLICES: Readonly<Record<string, [number, number]>> = {
  ...{ F: [0, 10], Y: [0, 4], m: [5, 7], d: [8, 10] },
  ...{ T: [11, 19], X: [11, 19], H: [11, 13], M: [14, 16], S: [17, 19] },
};

function date(args: Args, seconds: number): Value {
  const format = args.string(1, "%c").replace(/^!/, "");
  const at = new Date(1000 * seconds);
  const iso = at.toJSON() ?? "";
  if (!/^\d/.test(iso)) args.refuse(2, "time out of range");
  const [year = 0, month, day, hour, min, sec] = iso.split(/\D/).map(Number);
  const [wday, yday] = [at.getUTCDay() + 1, Math.floor((at.getTime() - Date.UTC(year, 0, 1)) / DAY_MS) + 1];
  if (format.startsWith("*t")) return toLua(args.L, { year, month, day, hour, min, sec, wday, yday, isdst: false });
  args.L.l_G.spend("piece", format.length);
  return format.replace(/%(.)/gs, (directive, letter: string) =>
    letter === "%" ? "%" : iso.slice(...(ISO_SLICES[letter] ?? unsupported(args.L, `${directive} in os.date`))),
  );
}

function secondsIn(args: Args): number {
  const field = (name: string, fallback?: number): number =>
    numberOf(rawGet(args.L, args.table(1), name)) ?? fallback ?? raise(args.L, `field '${name}' missing in date table`);
  const clock = [field("hour", 12), field("min", 0), field("sec", 0)];
  return Date.UTC(field("year"), field("month") - 1, field("day"), ...clock) / 1000;
}

/** The globals `os` and `require`, which can load only `os`. `now` is called only if the script asks for the time. */
export function clockGlobals(now: () => number): Fields {
  const seconds = (): number => Math.floor(now() / 1000);
  const os: Record<string, LibraryFunction> = {
    time: (args) => [args.optional(1) ? secondsIn(args) : seconds()],
    difftime: (args) => [args.number(1) - args.number(2, 0)],
    date: (args) => [date(args, args.optional(2) ? args.number(2) : seconds())],
  };
  const require: LibraryFunction = (args) =>
    args.string(1) === "os" ? [toLua(args.L, os)] : raise(args.L, `module '${args.string(1)}' not found`);
  return { os, require };
}
