import { expect, test } from "bun:test";
import { mergeCauses } from "../../src/output/causes.ts";
import { formatJson } from "../../src/output/json.ts";
import { crowd, mixed, tests } from "./reports.ts";
import { expectGolden, report, result } from "./support.ts";

test.each(Object.entries({ mixed, tests }))("the document of %s", (name, of) => {
  expectGolden(`${name}.json`, formatJson(of));
});

test("every result is there, in input order", () => {
  const published = crowd.results.map(({ step, reason, ...each }) => ({ ...each, causes: mergeCauses(each.causes) }));
  expect(JSON.parse(formatJson(crowd)).results).toEqual(published);
});

test("a field that is not in the model stays out", () => {
  expect(formatJson(report("failed", [result({ data: { password: "hunter2" } })]))).not.toContain("hunter2");
});
