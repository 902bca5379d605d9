/** `os.time` and `os.date`, with UTC as the local time zone so that every machine gives the same answer. */

import { tonumber } from "fengari/src/lvm.js";
import type { Fields } from "../../../model/fields.ts";
import type { Args } from "../calls.ts";
import { library, native, raise } from "../calls.ts";
import { toLua } from "../lazy-table.ts";
import { rawGet } from "../values.ts";

const DAY_MS = 86_400_000;
const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
const MONTHS = "January February March April May June July August September October November December".split(" ");
/** The formats that stand for several others. */
const COMPOUND: Readonly<Record<string, string>> = {
  c: "%a %b %d %H:%M:%S %Y",
  x: "%m/%d/%y",
  X: "%H:%M:%S",
  F: "%Y-%m-%d",
  T: "%H:%M:%S",
};

function partsOf(date: Date) {
  const year = date.getUTCFullYear();
  const yday = Math.floor((date.getTime() - Date.UTC(year, 0, 1)) / DAY_MS) + 1;
  const [hour, min, sec] = [date.getUTCHours(), date.getUTCMinutes(), date.getUTCSeconds()];
  return {
    year,
    month: date.getUTCMonth() + 1,
    day: date.getUTCDate(),
    hour,
    min,
    sec,
    wday: date.getUTCDay() + 1,
    yday,
    isdst: false,
  };
}

function strftime(format: string, date: Date): string {
  const { year, month, day, hour, min, sec, wday, yday } = partsOf(date);
  const padded = (number: number, digits = 2): string => String(number).padStart(digits, "0");
  const [weekday = "", monthName = ""] = [WEEKDAYS[wday - 1], MONTHS[month - 1]];
  const fields: Readonly<Record<string, string>> = {
    ...{ Y: String(year), y: padded(year % 100), m: padded(month), d: padded(day), j: padded(yday, 3) },
    ...{ H: padded(hour), I: padded(hour % 12 || 12), M: padded(min), S: padded(sec), p: hour < 12 ? "AM" : "PM" },
    ...{ A: weekday, a: weekday.slice(0, 3), w: String(wday - 1), B: monthName, b: monthName.slice(0, 3) },
    ...{ z: "+0000", Z: "UTC", "%": "%" },
  };
  return format.replace(
    /%(.)/gs,
    (whole, letter: string) => fields[letter] ?? (COMPOUND[letter] ? strftime(COMPOUND[letter], date) : whole),
  );
}

function secondsIn(args: Args): number {
  const field = (name: string, fallback?: number): number => {
    const value = tonumber(rawGet(args.L, args.table(1), name));
    return value === false ? (fallback ?? raise(args.L, `field '${name}' missing in date table`)) : value;
  };
  return (
    Date.UTC(field("year"), field("month") - 1, field("day"), field("hour", 12), field("min", 0), field("sec", 0)) /
    1000
  );
}

/** The globals `os` and `require`, which can load only `os`. `now` is called only if the script asks for the time. */
export function clockGlobals(now: () => number): Fields {
  const seconds = (): number => Math.floor(now() / 1000);
  const os = library({
    time: (args) => [args.optional(1) ? secondsIn(args) : seconds()],
    difftime: (args) => [args.number(1) - args.number(2, 0)],
    date(args) {
      const format = args.string(1, "%c").replace(/^!/, "");
      const date = new Date(1000 * (args.optional(2) ? args.number(2) : seconds()));
      return [format.startsWith("*t") ? toLua(args.L, partsOf(date)) : strftime(format, date)];
    },
  });
  const require = native((args) =>
    args.string(1) === "os" ? [toLua(args.L, os)] : raise(args.L, `module '${args.string(1)}' not found`),
  );
  return { os, require };
}
