import { expect } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { openDisplay } from "../../src/cli/reporting.ts";

/** Compares with a file in golden/. `UPDATE_GOLDEN=1` rewrites the file first. */
export function expectGolden(name, actual) {
  const path = new URL(`golden/${name}`, import.meta.url);
  if (process.env.UPDATE_GOLDEN) writeFileSync(path, actual);
  expect(actual).toBe(readFileSync(path, "utf8"));
}

export function result(fields = {}) {
  const subject = { apiVersion: "apps/v1", kind: "Deployment", namespace: "shop", name: "web" };
  const step = { WaitUntil: "test", ExistNonExist: "test", apply: "apply" }[fields.rule];
  return {
    ...subject,
    state: "pending",
    rule: "builtin",
    message: "1 of 3 replicas ready",
    causes: [],
    step,
    ...fields,
  };
}

export function ready(fields = {}) {
  return result({ state: "passed", message: "3 of 3 replicas ready", ...fields });
}

/** A cause about the target itself, whose words are `message`. */
export function cause(message, logs) {
  return { type: "NotReady", message, logs };
}

export function report(outcome, results, fields = {}) {
  const goal = fields.command === "test" ? undefined : "ready";
  return { command: "wait", goal, outcome, elapsedMs: 300_003.4, warnings: [], results, ...fields };
}

export function times(amount, make) {
  return Array.from({ length: amount }, (_, index) => make(index));
}

/** A different word for each number, with no digit in it, so that messages cannot be merged. */
export function word(number) {
  return String(number).replace(/\d/g, (digit) => "abcdefghij"[digit]);
}

export function fakeClock() {
  let now = 0;
  const timers = new Set();
  return {
    timers,
    now: () => now,
    after(ms, callback) {
      const timer = { at: now + ms, callback };
      timers.add(timer);
      return () => timers.delete(timer);
    },
    advance(ms) {
      const end = now + ms;
      for (;;) {
        const [next] = [...timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
        if (!next) break;
        timers.delete(next);
        now = next.at;
        next.callback();
      }
      now = end;
    },
  };
}

export function fakeStream(fields = {}) {
  const writes = [];
  return { ...fields, writes, write: (text) => writes.push(text), take: () => writes.splice(0).join("") };
}

export async function open(options = {}) {
  const defaults = { goal: "ready", color: false, quiet: false, env: {}, clock: fakeClock() };
  const all = { ...defaults, stdout: fakeStream(), stderr: fakeStream(), ...options };
  const display = await openDisplay(all);
  const tell = (...results) => {
    for (const each of results) display.changed(each.name, each);
    display.flush();
  };
  return { ...all, display, tell };
}
