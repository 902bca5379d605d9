/** Durations as Go writes them: `90s`, `1h30m`, `-1.5ms`. */

import { errorAt } from "../model/index.ts";

export const MILLISECOND = 1_000_000n;
export const SECOND = 1000n * MILLISECOND;
export const MINUTE = 60n * SECOND;
export const HOUR = 60n * MINUTE;

/** Go takes both the micro sign and the Greek letter. */
const UNITS = new Map(
  Object.entries({ ns: 1n, us: 1000n, µs: 1000n, μs: 1000n, ms: MILLISECOND, s: SECOND, m: MINUTE, h: HOUR }),
);

/** Go counts nanoseconds in an int64: about 292 years. */
const MAX_NANOSECONDS = 2n ** 63n - 1n;

/** Undefined if the text is not a duration. The caller checks the range. */
export function nanosecondsIn(text: string): bigint | undefined {
  const unsigned = text.replace(/^[+-]/, "");
  if (unsigned === "0") return 0n;
  // Only as many digits as an int64 has, since a BigInt of millions is slow to make.
  const term = /(?=\.?\d)0*(\d{0,19})(?:\.(\d{0,18})\d*)?([^\d.]+)/y;
  let nanos = 0n;
  do {
    const [, whole = "", fraction = "", unit = ""] = term.exec(unsigned) ?? [];
    const size = UNITS.get(unit);
    if (size === undefined) return undefined;
    nanos += (BigInt(whole + fraction) * size) / 10n ** BigInt(fraction.length);
  } while (term.lastIndex < unsigned.length);
  return text.startsWith("-") ? -nanos : nanos;
}

/** A flag's duration, in milliseconds. */
export function parseDuration(text: string, flag: string): number {
  const refuse = (problem: string, hint: string) => errorAt(flag, `${JSON.stringify(text)} ${problem}`, hint);
  const nanos = nanosecondsIn(text);
  if (nanos === undefined) {
    const [, number] = /^[-+]?(\d+(?:\.\d*)?|\.\d+)$/.exec(text) ?? [];
    if (number) throw refuse("has no unit", `Write ${number}s for seconds or ${number}m for minutes.`);
    throw refuse("is not a duration", "Write it like 90s, 5m or 1h30m. The units are h, m, s and ms; a day is 24h.");
  }
  if (nanos < 0n) throw refuse("is negative", "Give 0 or more, such as 5m.");
  if (nanos > MAX_NANOSECONDS) throw refuse("is too long", "The longest duration is 2562047h.");
  return Number(nanos) / Number(MILLISECOND);
}
