import { expect, test } from "bun:test";
import { withinTimeLimit } from "../../src/lang/time-limit.ts";

test("gives the value of work that ends, undefined included", () => {
  const value = {};
  expect(withinTimeLimit(() => value)?.value).toBe(value);
  expect(withinTimeLimit(() => undefined)).toStrictEqual({ value: undefined });
});

test("lets the work's own error through", () => {
  expect(() => withinTimeLimit(() => JSON.parse("{"))).toThrow(SyntaxError);
});

test("starts work again when the time passed while it had no processor", () => {
  let starts = 0;
  const pausedOnce = () => {
    if (++starts > 1) return "done";
    // Like a paused process, this uses no processor. Only the time limit ends it.
    for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  };
  expect([withinTimeLimit(pausedOnce), starts]).toEqual([{ value: "done" }, 2]);
});

test("stops work that catches everything, and can be used again", () => {
  const stubborn = () => {
    for (;;) {
      try {
        for (;;);
      } catch {}
    }
  };
  expect(withinTimeLimit(stubborn)).toBeUndefined();
  expect(withinTimeLimit(() => 1)).toEqual({ value: 1 });
});
