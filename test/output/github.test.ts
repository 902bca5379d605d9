import { expect, test } from "bun:test";
import { InputError } from "../../src/model/index.ts";
import { formatAnnotations, formatMistakeAnnotations } from "../../src/output/github.ts";
import { crowd, mixed, tests } from "./reports.ts";
import { expectGolden, ready, report, result, times, word } from "./support.ts";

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
