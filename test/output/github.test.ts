import { expect, test } from "bun:test";
import { InputError } from "../../src/model/index.ts";
import { formatAnnotations, formatJobSummary, formatMistakeAnnotations } from "../../src/output/github.ts";
import { crowd, mixed, tests } from "./reports.ts";
import { cause, expectGolden, ready, report, result, times, word } from "./support.ts";

test.each(Object.entries({ mixed, tests, crowd }))("the annotations of %s", (name, of) => {
  expectGolden(`${name}.github.txt`, formatAnnotations(of));
});

test("a pass has none, and any other outcome has one", () => {
  expect(formatAnnotations(report("passed", [ready()]))).toBe("");
  expect(formatAnnotations(report("interrupted", [ready()]))).toStartWith("::error title=kubectl tazuna::Interrupted");
});

test("there are no more than GitHub shows, and the last says so", () => {
  const stuck = times(1000, (index) => result({ message: word(index) }));
  const lines = formatAnnotations(report("timed-out", stuck, { warnings: times(50, word) })).split("\n");
  expect(lines).toHaveLength(21);
  expect(lines[9]).toEndWith("::Timed out after 5m: 1000 of 1000 not ready. Use -o json to see them all.");
  expect(lines[19]).toBe("::warning title=kubectl tazuna::The log has all 50 warnings.");
});

test("a mistake is annotated when its place is a line of a file", () => {
  const error = new InputError([
    { place: "C:\\a,b.yaml:12", message: "100%0A wrong\n^", hint: "mend it" },
    { place: "--wait", message: "no unit" },
    { message: "no tests" },
  ]);
  expect(formatMistakeAnnotations(error)).toBe(
    "::error file=C%3A\\a%2Cb.yaml,line=12,title=kubectl tazuna::100%250A wrong%0A^%0Ahint: mend it\n",
  );
});

test("in the job summary, all text from the cluster is in one indented code block", () => {
  const markup = "x\n\n# [a](http://a.example) <img src=x>\r```\u2028@team";
  const failure = result({ name: markup, message: markup, causes: [cause(markup, [markup])] });
  const summary = formatJobSummary(report("failed", [failure], { warnings: [markup], unchecked: [markup] }));
  const [before, heading, gap, ...block] = summary.trimEnd().split(/[\r\n\u2028]/);
  expect([before, heading, gap]).toEqual(["", "### ❌ `kubectl tazuna wait`: Failed after 5m: 1 of 1 not ready.", ""]);
  expect(block.map((line) => line.startsWith("    ") && line.includes("<img src=x>"))).toEqual(times(5, () => true));
});

test("the job summary stays under GitHub's limit", () => {
  const results = times(300, (index) => result({ message: word(index) + "準".repeat(5000) }));
  expect(Buffer.byteLength(formatJobSummary(report("failed", results)))).toBeWithin(2 ** 19, 2 ** 20);
});
