/** Timestamps and durations to the nanosecond. cel-js's are Dates, which keep milliseconds and read loose formats. */

import { HOUR, MILLISECOND, MINUTE, nanosecondsIn, SECOND } from "../../input/duration.ts";
import { fail, isInt64, type Overloads } from "./values.ts";

export const TIMESTAMP = "google.protobuf.Timestamp";
export const DURATION = "google.protobuf.Duration";

const DAY_MS = 86_400_000;

/** The years 1 to 9999. */
const EARLIEST = -62_135_596_800n * SECOND;
const LATEST = 253_402_300_800n * SECOND - 1n;

export class Timestamp {
  constructor(
    /** Since 1970. */
    readonly nanos: bigint,
    /** As it was written. It matters only to `string()`. */
    readonly offset = "00:00",
  ) {
    if (nanos < EARLIEST || nanos > LATEST) fail("timestamp overflow");
  }

  plus(nanos: bigint): Timestamp {
    return new Timestamp(this.nanos + nanos, this.offset);
  }

  toString(): string {
    const clock = wallClock(this, this.offset).toISOString().slice(0, -".000Z".length);
    const fraction = fractionOf(this.nanos - floorDivide(this.nanos, SECOND) * SECOND);
    return clock + fraction + (offsetSeconds(this.offset) === 0 ? "Z" : this.offset);
  }
}

export class Duration {
  constructor(readonly nanos: bigint) {
    if (!isInt64(nanos)) fail("duration overflow");
  }

  toString(): string {
    const length = this.nanos < 0n ? -this.nanos : this.nanos;
    return `${this.nanos < 0n ? "-" : ""}${length / SECOND}${fractionOf(length % SECOND)}s`;
  }
}

function floorDivide(nanos: bigint, unit: bigint): bigint {
  return nanos / unit - (nanos % unit < 0n ? 1n : 0n);
}

function fractionOf(nanos: bigint): string {
  return `.${String(nanos).padStart(9, "0")}`.replace(/\.?0*$/, "");
}

/** Seconds east of UTC for `+09:00`, or for the `-04:56:02` of a zone's early days. */
function offsetSeconds(offset: string): number {
  const [hours = 0, minutes = 0, seconds = 0] = offset.split(":").map((part) => Math.abs(Number(part)));
  return (offset.startsWith("-") ? -1 : 1) * (hours * 3600 + minutes * 60 + seconds);
}

const RFC_3339 = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d))$/;

function parseTimestamp(text: string): Timestamp {
  const [, clock = "", fraction = "", offset = "00:00"] = RFC_3339.exec(text) ?? [];
  const date = new Date(`${clock}Z`);
  // Date takes 30 February for a day in March; writing it back shows that.
  if (date.toJSON()?.slice(0, 19) !== clock) fail("invalid RFC 3339 timestamp", text);
  const seconds = BigInt(date.getTime() / 1000 - offsetSeconds(offset));
  return new Timestamp(seconds * SECOND + BigInt(fraction.slice(0, 9).padEnd(9, "0")), offset);
}

function zoneOffset(zone: string, at: number): string {
  if (/^[+-]?\d+:\d+$/.test(zone)) return zone;
  try {
    const text = new Intl.DateTimeFormat("en-US", { timeZone: zone, timeZoneName: "longOffset" }).format(at);
    return text.slice(text.indexOf("GMT") + 3);
  } catch {
    return fail("unknown time zone", zone);
  }
}

/** A Date whose UTC fields are what a clock in `zone` shows. */
function wallClock(timestamp: Timestamp, zone: string | undefined): Date {
  const at = Number(floorDivide(timestamp.nanos, MILLISECOND));
  return new Date(zone ? at + 1000 * offsetSeconds(zoneOffset(zone, at)) : at);
}

const CALENDAR: Readonly<Record<string, (date: Date) => number>> = {
  getFullYear: (date) => date.getUTCFullYear(),
  getMonth: (date) => date.getUTCMonth(),
  getDayOfYear: (date) => (date.getTime() - new Date(date).setUTCMonth(0, 1)) / DAY_MS,
  getDate: (date) => date.getUTCDate(),
  getDayOfMonth: (date) => date.getUTCDate() - 1,
  getDayOfWeek: (date) => date.getUTCDay(),
  getHours: (date) => date.getUTCHours(),
  getMinutes: (date) => date.getUTCMinutes(),
  getSeconds: (date) => date.getUTCSeconds(),
  getMilliseconds: (date) => date.getUTCMilliseconds(),
};

export const timeFunctions: Overloads = {
  [`timestamp(string): ${TIMESTAMP}`]: parseTimestamp,
  [`timestamp(int): ${TIMESTAMP}`]: (seconds: bigint) => new Timestamp(seconds * SECOND),
  [`timestamp(${TIMESTAMP}): ${TIMESTAMP}`]: (same: Timestamp) => same,
  [`duration(string): ${DURATION}`]: (text: string) =>
    new Duration(nanosecondsIn(text) ?? fail("invalid duration", text)),
  [`duration(${DURATION}): ${DURATION}`]: (same: Duration) => same,
  [`int(${TIMESTAMP}): int`]: ({ nanos }: Timestamp) => floorDivide(nanos, SECOND),
  [`int(${DURATION}): int`]: ({ nanos }: Duration) => nanos,
  [`string(${TIMESTAMP}): string`]: String,
  [`string(${DURATION}): string`]: String,
  [`${DURATION}.getHours(): int`]: ({ nanos }: Duration) => nanos / HOUR,
  [`${DURATION}.getMinutes(): int`]: ({ nanos }: Duration) => nanos / MINUTE,
  [`${DURATION}.getSeconds(): int`]: ({ nanos }: Duration) => nanos / SECOND,
  [`${DURATION}.getMilliseconds(): int`]: ({ nanos }: Duration) => nanos / MILLISECOND,
  ...Object.fromEntries(
    Object.entries(CALENDAR).flatMap(([name, field]) =>
      ["", "string"].map((zoneType) => [
        `${TIMESTAMP}.${name}(${zoneType}): int`,
        (timestamp: Timestamp, zone?: string) => BigInt(field(wallClock(timestamp, zone))),
      ]),
    ),
  ),
};

export const timeOperators: Overloads = {
  [`${TIMESTAMP} + ${DURATION}: ${TIMESTAMP}`]: (a: Timestamp, b: Duration) => a.plus(b.nanos),
  [`${DURATION} + ${TIMESTAMP}: ${TIMESTAMP}`]: (a: Duration, b: Timestamp) => b.plus(a.nanos),
  [`${DURATION} + ${DURATION}: ${DURATION}`]: (a: Duration, b: Duration) => new Duration(a.nanos + b.nanos),
  [`${TIMESTAMP} - ${DURATION}: ${TIMESTAMP}`]: (a: Timestamp, b: Duration) => a.plus(-b.nanos),
  [`${TIMESTAMP} - ${TIMESTAMP}: ${DURATION}`]: (a: Timestamp, b: Timestamp) => new Duration(a.nanos - b.nanos),
  [`${DURATION} - ${DURATION}: ${DURATION}`]: (a: Duration, b: Duration) => new Duration(a.nanos - b.nanos),
};
