import { expect, test } from "bun:test";
import { excerpt } from "../../src/text/excerpt.ts";
import { times } from "./support.ts";

const chatter = times(30, (index) => `INFO step ${index}`);
const frames = (name, amount = 40) => times(amount, (index) => `\tat ${name}.error${index}(Error.java:1)`);

test("a log with no error, or with one near its end, gives its last lines", () => {
  expect(excerpt(chatter, 2)).toEqual(["INFO step 28", "INFO step 29"]);
  expect(excerpt(["one"], 10)).toEqual(["one"]);
  const python = ["Traceback (most recent call last):", ...times(40, () => '  File "a.py"'), "KeyError: 'DB'"];
  expect(excerpt(python, 2)).toEqual(['  File "a.py"', "KeyError: 'DB'"]);
});

test("a Java trace keeps its first line and each cause", () => {
  const top = 'Exception in thread "main" java.lang.IllegalStateException: cannot start';
  const root = "Caused by: java.net.ConnectException: Connection refused";
  const log = ["ERROR an earlier one", ...chatter, top, ...frames("Main"), root, ...frames("Db"), "\t... 12 more"];
  expect(excerpt(log, 4)).toEqual([top, ...frames("Main", 1), "…", root, ...frames("Db", 1), "…"]);
  expect(excerpt(log, 0)).toEqual([]);
});

test.each([
  ["panic: assignment to entry in nil map", ["main.(*T).Error(...)", "\t/src/main.go:12 +0x1d"]],
  ["TypeError: undefined is not a function", ["    at start (/app/index.js:3:9)"]],
  ["thread 'main' panicked at src/main.rs:2:5:", ["   0: std::rt::lang_start"]],
])("%s comes first", (first, frame) => {
  expect(excerpt([...chatter, first, ...times(40, () => frame).flat()], 5)[0]).toBe(first);
});

test("an old error does not hide what was said last", () => {
  expect(excerpt(["ERROR no cache", ...chatter], 3)).toEqual(["ERROR no cache", "INFO step 0", "…", "INFO step 29"]);
});
