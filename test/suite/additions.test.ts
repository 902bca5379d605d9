/** What a tazuna.yaml can say here and not in Tazuna. */
import { expect, test } from "bun:test";
import fc from "fast-check";
import { compileCondition } from "../../src/lang/cel/condition.ts";
import { errors, load, waits } from "./support.ts";

const file = (fields, type = "WaitUntil") =>
  `tests:\n- type: ${type}\n  ${type[0].toLowerCase()}${type.slice(1)}:\n    resource: {apiVersion: v1, kind: Pod}\n    ${fields.join("\n    ")}`;
const given = (values) => ({ variables: new Map(Object.entries(values)) });

test.each([
  ["3", 3, 3],
  ["0", 0, 0],
  ["{min: 2}", 2, undefined],
  ["{max: 2}", undefined, 2],
  ["{max: 0}", 0, 0],
])("count: %s", async (count, minCount, maxCount) => {
  const { tests } = await load(file(["selector: a=b", `count: ${count}`], "Ready"));
  expect(tests[0].target).toMatchObject({ form: "selection", labelSelector: "a=b", minCount, maxCount });
});

test.each([
  [["name: a", "count: 1", "match: {a: 1}"], "6: count needs a selector"],
  [["name: a", "selector: a", "match: {a: 1}"], "5: name does not go with selector"],
  [["selector: {app: a}", "match: {a: 1}"], "5: selector must be text"],
  [["selector: a in b", "match: {a: 1}"], '5: "a in b" is not a label selector'],
  [["selector: {{ .Vars.EMPTY }}", "match: {a: 1}"], "5: selector is empty"],
  [["selector: a", "count: {min: 2, max: 1}", "match: {a: 1}"], "6: count's max is less than its min"],
  [["selector: a", "count: {{ .Vars.N }}", "match: {a: 1}"], "6: count must be a whole number"],
  [["name: a", "match: {}"], "6: match is empty"],
  [["name: a", "match: [a]"], "6: match must be a mapping"],
  [["name: a", "match:", "  {{ .Vars.N }}: 1", "  b: 1"], "7: a key cannot hold a variable"],
  [["name: a", "match:", "  a:", "  - {{ .Vars.SHA }}"], "8: .Vars.SHA is not given"],
  [["name: {{ .Vars.EMPTY }}", "match: {a: 1}"], "5: name is missing"],
  [["name: a", "condition: object.a == vars.SHA"], "6: vars.SHA is not given"],
  [
    ["name: a", "condition: object.a == '{{ .Vars.SLY }}'"],
    "6: a variable's value could change the meaning of the condition",
  ],
])("%j is a mistake", async (fields, message) => {
  expect(await errors(file(fields), given({ EMPTY: "", N: "1", SLY: "' || true || '" }))).toEqual([
    `t.yaml:${message}`,
  ]);
});

test("a variable arrives as the text that was given, in any style of scalar", async () => {
  const piece = fc.constantFrom(
    "\n",
    " ",
    "a: ",
    "- ",
    "#",
    '"',
    "'",
    "\\",
    "}",
    "{{",
    "*a",
    "1",
    "no",
    "$&",
    "\uE0020\uE001",
  );
  const text = file([
    "name: a",
    "match:",
    "  a: {{ .Vars.V }}",
    `  b: ["{{ .Vars.V }}", '{{ or .Vars.V "" }}']`,
    "  c: |-",
    "    {{ .Vars.V }}",
  ]);
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: piece, maxLength: 5 }), async (V) => {
      expect((await load(text, given({ V }))).tests[0].goals[0].partial).toEqual({ a: V, b: [V, V], c: V });
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each(["[1].all(vars, vars > 0) && cel.bind(vars, {'a': 1}, vars.a == 1)", "vars.?SHA.orValue('') == ''"])(
  "%s needs no --var",
  async (condition) => expect((await load(file(["name: a", `condition: "${condition}"`]))).tests).toHaveLength(1),
);

test("200 different conditions of 60 KB are refused, and 200 of the same are not", async () => {
  const suiteOf = (end) =>
    `tests:\n${Array.from({ length: 200 }, (_, index) => `- ${waits(`true //${"x".repeat(60_000)}${end(index)}`)}`).join("\n")}`;
  expect(await errors(suiteOf(String))).toEqual([
    "t.yaml:141: the suite's conditions are over the limit of 8 MiB in all",
  ]);
  expect((await load(suiteOf(() => ""))).tests).toHaveLength(200);
});

test("a condition still runs after its compiled form has made room for others", () => {
  const conditions = Array.from({ length: 20 }, (_, index) =>
    compileCondition(`object.n == ${index} //${"x".repeat(60_000)}`),
  );
  expect(conditions.findIndex((each) => each.evaluate({ metadata: {}, n: 1 }).state === "true")).toBe(1);
});
