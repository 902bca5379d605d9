import { expect, test } from "bun:test";
import fc from "fast-check";
import { InputError } from "../../src/model/index.ts";
import { formatAnnotations } from "../../src/output/github.ts";
import { formatJson } from "../../src/output/json.ts";
import { formatJUnit } from "../../src/output/junit.ts";
import { sanitize, sanitizedJson } from "../../src/output/sanitize.ts";
import { formatMistakes, formatPlan, formatText } from "../../src/output/text.ts";
import { filledWith } from "./reports.ts";
import { open } from "./support.ts";

test.each([
  ["\x1b]0;title\x07", "\\u001b]0;title\\u0007"],
  ["\x1b[1;31mred\x1b[0m", "red"],
  ["one\r\ntwo\tthree", "one two three"],
  ["a\u202eb\x9b\ud800\uffff", "a\\u202eb\\u009b\\ud800\\uffff"],
  ["  ::error::x", "  \\u003a:error::x"],
  ["see ##[error]x, ##vso[task.complete]", "see ##\\u005berror]x, ##vso\\u005btask.complete]"],
  ["#\x1b[0m#[error]x", "##\\u005berror]x"],
  ["#\u200d#[error]x", "#\u200d#\\u005berror]x"],
])("%j becomes %j", (text, harmless) => {
  expect(sanitize(text)).toBe(harmless);
});

test.each(["dial tcp [::1]:443", "std::vector #[derive]", "準備ができていません", "می\u200cخواهم", "👩\u200d💻 é"])(
  "%s is left alone",
  (text) => {
    expect(sanitize(text)).toBe(text);
  },
);

const pieces = [..."#[]: \n\r\t\0\x1b\x7f\x85\x9b\xa0\u200b\u200d\u202e\u2066\u2028\uffff😀\\a"];
const texts = fc
  .array(fc.constantFrom(...pieces, "::", "##[", "\x1b[0m", "\x1b[2J", "\ud800", "\udc00", "ud800", "error"))
  .map((parts) => parts.join(""));
const seeded = { seed: 1, numRuns: 200 };

function expectNoControls(output) {
  expect(output.isWellFormed()).toBe(true);
  expect(output.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}\u2028\u2029\uffff]/u);
  expect(output.replace(/\p{DI}/gu, "")).not.toContain("##[");
}

function expectHarmless(output) {
  expectNoControls(output);
  expect(output.replace(/\p{DI}/gu, "")).not.toMatch(/^\s*::/m);
}

test("no report can be made to hold a control or a command", () => {
  const check = (text) => {
    const few = filledWith(text);
    for (const of of [few, { ...few, results: [few, few, few, few, few, few].flatMap(({ results }) => results) }]) {
      expectHarmless(formatText(of, { color: false, quiet: false }));
    }
    for (const format of [formatJson, formatJUnit, formatPlan]) expectHarmless(format(few));
    expectHarmless(formatMistakes(new InputError({ place: text, message: text, hint: text }), { color: false }));
    const annotations = formatAnnotations(few);
    expectNoControls(annotations);
    expect(annotations.match(/^::(error file=[^:,]*,line=1,|warning )title=[^:,]*::.*\n/gm)).toHaveLength(7);
    expect(annotations.split("\n")).toHaveLength(8);
  };
  fc.assert(fc.property(texts, check), seeded);
});

test.each([undefined, "text", "json"])("nor can progress, with watch %p", async (watch) => {
  const check = async (text) => {
    const { display, clock, stdout, stderr } = await open({ watch });
    for (const [index, result] of filledWith(text).results.entries()) display.changed(`${index}`, result);
    display.flush();
    display.notice(text);
    display.warning(text);
    for (const unit of text.split("")) display.log(unit);
    clock.advance(30_000);
    display.close();
    expectHarmless(stdout.take() + stderr.take());
  };
  await fc.assert(fc.asyncProperty(texts, check), seeded);
});

test("JSON keeps every value, but for lone surrogates", () => {
  const check = (text) => {
    expect(JSON.parse(sanitizedJson([text]))).toEqual([text.toWellFormed()]);
  };
  fc.assert(fc.property(texts, check), { ...seeded, numRuns: 2000 });
});
