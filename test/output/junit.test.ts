import { expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { formatJUnit } from "../../src/output/junit.ts";
import { crowd, hostile, interrupted, mixed, tests } from "./reports.ts";
import { expectGolden, ready, report, result } from "./support.ts";

function xmllint(xml, ...flags) {
  const run = spawnSync("xmllint", [...flags, "-"], { input: xml, encoding: "utf8", timeout: 10_000 });
  if (run.error) throw new Error(`these tests need xmllint (libxml2-utils) on PATH: ${run.error.message}`);
  return run;
}

const validate = (xml) => xmllint(xml, "--noout", "--schema", `${import.meta.dir}/fixtures/junit.xsd`).stderr;

test.each(Object.entries({ mixed, tests, interrupted }))("the XML of %s", (name, of) => {
  expectGolden(`${name}.xml`, formatJUnit(of));
});

test.each(Object.entries({ mixed, tests, interrupted, crowd, hostile }))("%s is valid", (_, of) => {
  expect(validate(formatJUnit(of))).toBe("- validates\n");
});

test("the schema refuses what is not JUnit", () => {
  expect(validate(formatJUnit(mixed).replace(' failures="', ' failed="'))).toContain("fails to validate");
});

test("markup in a message reads back as text", () => {
  const message = `"/><testcase name='x'/>]]> &amp; <!--`;
  const xml = formatJUnit(report("failed", [result({ message })]));
  expect(xmllint(xml, "--xpath", "string(//failure/@message)").stdout.trimEnd()).toBe(message);
});

test.each([
  ["passed", [ready()], 'tests="1" failures="0" errors="0"'],
  ["failed", [result()], 'tests="1" failures="1" errors="0"'],
  ["timed-out", [ready()], 'tests="2" failures="1" errors="0"'],
  ["interrupted", [ready(), result({ state: "skipped" })], 'tests="3" failures="0" errors="1"'],
  ["error", [], 'tests="1" failures="0" errors="1"'],
])("only a pass looks green: %s", (outcome, results, totals) => {
  expect(formatJUnit(report(outcome, results))).toContain(`<testsuite name="kubectl tazuna wait" ${totals}`);
});

test("warnings are the text of a skipped case, which GitLab shows", () => {
  const xml = formatJUnit(report("passed", [ready()], { warnings: ["a <b>", "c"] }));
  expect(xmllint(xml, "--xpath", "string(//testcase[@name='warnings']/skipped)").stdout).toBe("a <b>\nc\n");
  expect(xml).toContain('tests="2" failures="0" errors="0"');
});
