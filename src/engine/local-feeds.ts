/** The feeds that a check can depend on besides the source's. */

import type { Clock } from "../clock.ts";
import type { Feed, Known } from "../model/index.ts";

const AVAILABLE: Known<unknown> = { state: "known", value: undefined };

/** Changes once, after `ms`. */
export function alarmFeed(clock: Clock, ms: number, changed: () => void): Feed<unknown> {
  return { snapshot: AVAILABLE, close: clock.after(ms, changed) };
}

const modules = new Map<() => Promise<unknown>, unknown>();

export function loadedModule<T>(load: () => Promise<T>): T | undefined {
  return modules.get(load) as T | undefined;
}

/** Has no answer until the module has been loaded. */
export function moduleFeed(load: () => Promise<unknown>, changed: () => void): Feed<unknown> {
  let isOpen = true;
  void load().then((module) => {
    modules.set(load, module);
    if (isOpen) changed();
  });
  return {
    get snapshot() {
      return modules.has(load) ? AVAILABLE : undefined;
    },
    close() {
      isOpen = false;
    },
  };
}
