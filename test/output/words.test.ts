import { expect, test } from "bun:test";
import { wantsColor } from "../../src/output/stream.ts";
import { formatDuration, formatSubject } from "../../src/output/words.ts";
import { clip } from "../../src/text/phrases.ts";

test.each([
  [0, "0ms"],
  [350.2, "350ms"],
  [999.7, "1s"],
  [1500, "1.5s"],
  [2003, "2s"],
  [9990, "10s"],
  [59_700, "1m"],
  [90_000, "1m30s"],
  [300_003, "5m"],
  [3_605_000, "1h5s"],
  [360_000_000, "100h"],
])("%d ms reads %s", (ms, words) => {
  expect(formatDuration(ms)).toBe(words);
});

test.each([
  [{ kind: "Deployment", namespace: "shop", name: "web" }, "Deployment shop/web"],
  [{ kind: "Namespace", name: "shop" }, "Namespace shop"],
  [{ kind: "Pod", namespace: "shop", name: "", selection: "-l app=web" }, "Pod -l app=web in shop"],
  [{ kind: "", name: "", selection: "workloads" }, "workloads"],
])("%j is named %s", (subject, name) => {
  expect(formatSubject(subject)).toBe(name);
});

test("clipping does not split a character", () => {
  expect(clip("a😀b", 3)).toBe("a…");
  expect(clip("a😀", 3)).toBe("a😀");
});

test.each([
  [true, {}, false, true],
  [true, { NO_COLOR: "" }, false, true],
  [true, { NO_COLOR: "1" }, false, false],
  [true, { TERM: "dumb" }, false, false],
  [true, {}, true, false],
  [undefined, { FORCE_COLOR: "1" }, false, false],
])("colour with isTTY %p, %j and --no-color %p is %p", (isTTY, env, flag, wanted) => {
  expect(wantsColor({ isTTY }, env, flag)).toBe(wanted);
});
