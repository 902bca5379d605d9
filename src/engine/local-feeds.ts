/** The feeds that a check can depend on besides the source's. */

import type { Clock } from "../clock.ts";
import type { Feed, Known } from "../model/index.ts";

const SECOND_MS = 1000;
const AVAILABLE: Known<unknown> = { state: "known", value: undefined };

/** Changes every second. */
export function secondsFeed(clock: Clock, changed: () => void): Feed<unknown> {
  const tick = (): void => {
    cancel = clock.after(SECOND_MS, tick);
    changed();
  };
  let cancel = clock.after(SECOND_MS, tick);
  return { snapshot: AVAILABLE, close: () => cancel() };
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
