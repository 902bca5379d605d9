import { expect, test } from "bun:test";
import { stripVTControlCharacters } from "node:util";
import stringWidth from "string-width";
import { parseArguments } from "../../src/cli/arguments.ts";
import { WAIT_FLAGS } from "../../src/cli/wait/flags.ts";
import { goalWordOf } from "../../src/cli/wait/goals.ts";
import { InputError } from "../../src/model/index.ts";
import { summarize } from "../../src/output/summary.ts";
import { formatMistakes, formatPlan, formatText } from "../../src/output/text.ts";
import { wrapTo } from "../../src/output/wrap.ts";
import { crowd, mixed, tests, timedOut } from "./reports.ts";
import { cause, expectGolden, ready, report, result, times, word } from "./support.ts";

const text = (of, options) => formatText(of, { color: false, quiet: false, wrap: wrapTo(80), ...options });
const rowsOf = (output) => output.split("\n").reduce((rows, line) => rows + Math.ceil(stringWidth(line) / 80), 0);

test.each(Object.entries({ "timed-out": timedOut, mixed, tests, crowd }))("the text of %s", (name, of) => {
  expectGolden(`${name}.txt`, text(of, { wrap: undefined }));
});

test("on a narrow terminal every row fits, and no word is cut", () => {
  const narrow = text(mixed, { wrap: wrapTo(40) });
  expect(narrow.split("\n").filter((row) => stringWidth(row) > 40)).toEqual([]);
  expect(narrow.split(/\s+/)).toEqual(text(mixed, { wrap: undefined }).split(/\s+/));
});

test("wrapping does not bring a CI command to the start of a row", () => {
  const causes = [cause(`${"x".repeat(30)} ::error::injected`)];
  expect(text(report("failed", [result({ causes })]), { wrap: wrapTo(40) })).toContain("\n      \\u003a:error");
});

test("colour adds escape codes and nothing else", () => {
  const colored = text(mixed, { color: true });
  expect(colored).toContain("\x1b[31m✖\x1b[39m Job shop/migrate");
  expect(stripVTControlCharacters(colored)).toBe(text(mixed));
});

test("quiet prints nothing on a pass, and still explains a failure", () => {
  expect(text(report("passed", [ready()]), { quiet: true })).toBe("");
  expect(text(mixed, { quiet: true })).toBe(text(mixed));
});

test("ten passed targets are named and eleven are counted, but the assumed always go by kind", () => {
  const maps = times(11, (index) =>
    ready({ kind: "ConfigMap", name: `map-${index}`, rule: "assumed", reason: "Assumed" }),
  );
  const ten = text(report("passed", maps.slice(1)));
  expect(ten.match(/^✔ ConfigMap shop\/map-/gm)).toHaveLength(10);
  expect(ten).toContain("ConfigMap (10)");
  expect(text(report("passed", maps))).toStartWith(
    "✔ 11 ready\n    11 only assumed ready, because their kind has no rule: ConfigMap (11)\n",
  );
});

test("ten like targets are each listed, and eleven are merged", () => {
  const stuck = times(11, (index) => result({ name: `web-${index}` }));
  expect(text(report("timed-out", stuck.slice(1))).match(/^✖/gm)).toHaveLength(10);
  expect(text(report("timed-out", stuck)).match(/^✖/gm)).toHaveLength(1);
});

test.each([
  ["short messages", (index) => ({ message: word(index) })],
  ["long messages", (index) => ({ message: `${word(index)} `.repeat(500) })],
  ["wide messages", (index) => ({ message: `${word(index)} ${"準備".repeat(20)}` })],
  ["kinds", (index) => ({ kind: `Kind${index}` })],
  ["causes", (index) => ({ causes: times(9, () => cause(`${word(index)} `.repeat(500), times(20, word))) })],
  [
    "long logs",
    (index) => ({
      causes: [
        cause(
          word(index),
          times(20, () => "x".repeat(900)),
        ),
      ],
    }),
  ],
])("1,000 stuck targets whose %s all differ fit one screen", (_, differ) => {
  const stuck = times(999, (index) => result({ name: `web-${index}`, ...differ(index) }));
  const last = result({ name: "last", state: "failed", ...differ(999) });
  const others = times(10, (index) => [
    ready({ name: `ok-${index}` }),
    result({ state: "skipped", message: word(index) }),
  ]);
  const output = text(report("failed", [...stuck, last, ...others.flat()]));
  expect(rowsOf(output)).toBeLessThan(24);
  expect(output).toMatch(/^✖ \w+ shop\/last /);
  expect(output).toContain("Use -o json to see all 1000 in full.");
  const named = output.match(/^✖ \w+ shop\//gm).length;
  expect(output).toContain(`✖ ${1000 - named} more: `);
});

test.each([
  ["passed", [ready()], "Passed in 5m: 1 of 1 ready."],
  ["passed", [ready(), result({ state: "skipped" })], "Passed in 5m: 1 of 2 ready, 1 skipped."],
  ["timed-out", [result()], "Timed out after 5m: 1 of 1 not ready."],
  ["error", [ready(), result({ state: "error" })], "Ended in an error after 5m: 1 of 2 could not be checked."],
  ["error", [], "Ended in an error after 5m: nothing was checked."],
  ["interrupted", [ready()], "Interrupted after 5m: 1 of 1 ready, but the run had not finished."],
  [
    "timed-out",
    [ready(), result({ state: "skipped" })],
    "Timed out after 5m: 1 of 2 ready, 1 skipped, but the run had not finished.",
  ],
])("the summary when %s (%#)", (outcome, results, summary) => {
  expect(summarize(report(outcome, results))).toBe(summary);
});

test.each([
  [[], "ready"],
  [["--for-applied", "--for-ready"], "ready"],
  [["--fail-on=delete"], "ready"],
  [["--for=delete"], "gone"],
  [["--for=cel=true"], "matching"],
])("the summary of wait %j speaks of what is not %s", (args, word) => {
  const goal = goalWordOf(parseArguments(args, WAIT_FLAGS).flags);
  expect(summarize(report("failed", [result()], { goal }))).toBe(`Failed after 5m: 1 of 1 not ${word}.`);
});

test("a plan lists every step and does not read as a pass", () => {
  const message = ({ rule }) => (rule === "apply" ? "would apply with kubectl" : "would check it");
  const steps = tests.results.map((step) => ({ ...step, state: "skipped", message: message(step), causes: [] }));
  expectGolden("plan.txt", formatPlan({ ...tests, outcome: "passed", results: steps }));
});

test("mistakes give their place and hint", () => {
  const error = new InputError([
    {
      place: "tazuna.yaml:12",
      message: "unexpected token\n  object.a ==\n             ^",
      hint: "finish the comparison",
    },
    { place: "--wait", message: '"5" has no unit', hint: "write 5s or 5m" },
    { message: "no tests are selected" },
  ]);
  expectGolden("mistakes.txt", formatMistakes(error, { color: false }));
});
