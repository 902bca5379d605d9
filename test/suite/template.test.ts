import { expect, test } from "bun:test";
import fc from "fast-check";
import { render } from "../../src/suite/template/render.ts";
import { refusal, resultOrClearError } from "../input/support.ts";
import { errors, exists, load } from "./support.ts";

const rendered = (text: string, environment = "dev") =>
  render({ name: "t.yaml", text }, { environment: environment, variables: new Map() }).text;

test.each([
  ["a-{{ .Environment }}-{{$.Environment}} }}", "a-dev-dev }}"],
  ['{{ "{{" }}{{ "\\"}}" }}{{ `a\\b` }}{{ true }}', '{{"}}a\\btrue'],
  ["a \n {{- .Environment -}} \n {{- `x`  -}} b", "adevxb"],
  ["a {{/* }} \n {{ end }} */}} b {{- /* c */ -}} c", "a  bc"],
  ['{{ if eq .Environment "a" "dev" }}1{{ else }}2{{ end }}', "1"],
  ['{{ if ne .Environment "dev" }}1{{ else if .Environment }}2{{ else if true }}3{{ else }}4{{ end }}', "2"],
  ["{{ if false }}{{ if true }}1{{ else }}2{{ end }}{{ range . }}\n{{ end }}{{ else }}3{{ end }}", "3"],
  ['{{ if and (not (eq .Environment "a")) (or false "x") }}1{{ end }}', "1"],
  ['{{ or "" .Environment "x" }} {{ and "a" "b" }} {{ and "" "b" }}.', "dev b ."],
  ['{{ or .Environment (tfstate "a" "b") }}', "dev"],
  ['{{ .Environment | eq "dev" | not }}', "false"],
  ['{{ if eq\n  .Environment "dev" }}1{{ end }}', "1"],
])("%j renders as %j", (text, output) => expect(rendered(text)).toBe(output));

test("without -e, .Environment is empty and false", async () => {
  const { tests } = await load(`tests: [${exists("a{{ .Environment }}{{ if .Environment }}b{{ end }}")}]`);
  expect(tests[0]?.target.name).toBe("a");
});

test.each([
  ["\n{{ .Environment", "t.yaml:2: a template action is not closed"],
  ['{{ "a }}', "not closed"],
  ["{{/* a }}", "not closed"],
  ["{{/* a */ }}", "not closed"],
  ["{{ }}", "is empty"],
  ["\n{{ if true }}\n", "t.yaml:2: {{ if }} has no {{ end }}"],
  ["{{ end }}", "{{ end }} has no {{ if }}"],
  ["{{ if true }}{{ else }}{{ else }}{{ end }}", "{{ else }} has no {{ if }}"],
  ["\n{{ range .Items }}\n{{ end }}", "t.yaml:2: cannot evaluate the template action {{ range .Items }}"],
  [
    "{{ if false }}\n{{ else if .Other }}\n{{ end }}",
    "t.yaml:2: cannot evaluate the template action {{ else if .Other }}",
  ],
  ["{{ if true }}".repeat(201), "limit of 200 levels"],
])("refuses template %#", async (text, message) => {
  expect(await refusal(() => rendered(text))).toContain(message);
});

test("lines are the template's own, past dropped, joined and added lines", async () => {
  const text = `{{/* one
two */ -}}
x: "{{ "a\\n  b" }}"
tests:
  {{- if .Environment }}
  - 1
  - 2
  {{- else }}
  - 3
  {{- end }}
  - 4
`;
  const mistake = "an entry of tests must be a mapping";
  expect(await errors(text)).toEqual([`t.yaml:9: ${mistake}`, `t.yaml:11: ${mistake}`]);
  expect(await errors(`${text}a: b: c`)).toEqual([expect.stringContaining("t.yaml:12: not valid YAML")]);
});

test("an action that cannot be evaluated is harmless where nothing reads it", async () => {
  const suite = await load(`# {{ anything }}
spec:
  manifests:
    - name: a
      description: {{ if tfstate "a" "b" }}x{{ end }}
      helmfile:
        vars:
          a: {static: '{{ tfstate "infra" "output.a" }}'}
          b: {static: "{{ tfstate "infra" "output.b" }}"}
          c: {staticSlice: {{ tfstateJSON "infra" "output.c" }}}
      tests: [${exists("web")}]`);
  expect(suite).toMatchObject({ layers: [[{ tests: [{ target: { name: "web" } }] }]], warnings: [] });
});

test.each([
  [`tests: [${exists('web-{{ tfstate "a" "b" }}')}]`, "tfstate … …"],
  [`tests: [${exists("a{{ with .Environment }}b{{ end }}")}]`, "with .Environment"],
  [`tests: [${exists("a{{ eq .Environment true }}")}]`, "eq .Environment true"],
  [`tests: [${exists("a{{ (.Environment }}")}]`, "( .Environment"],
  [`tests: [{<<: ${exists("a")}, timeoutSeconds: {{ .Timeout }} }]`, ".Timeout"],
  ["tests: {{ tfstateJSON }}", "tfstateJSON"],
  ["{{ .Key }}: []", ".Key"],
  ["spec: {manifests: [{tags: [{{ .environment }}]}]}", ".environment"],
])("in %s it is refused by name", async (text, action) => {
  expect(await errors(text)).toEqual([`t.yaml:1: cannot evaluate the template action {{ ${action} }}`]);
});

test("an action that breaks the YAML is named", async () => {
  expect(await errors('spec:\n  tests: []\n  {{ template "more" }}\n  manifests: []')).toContain(
    "t.yaml:3: cannot evaluate the template action {{ template … }}",
  );
});

test("any template gives a suite or a clear error", async () => {
  const words = [
    "if",
    "else",
    "end",
    "eq",
    "and",
    "not",
    "range",
    ".Environment",
    '"a"',
    "(",
    ")",
    "|",
    '"',
    "`",
    "/*",
    "*/",
    "-",
  ];
  const action = fc.array(fc.constantFrom(...words), { maxLength: 5 }).map((tokens) => `{{${tokens.join(" ")}}}`);
  const plain = fc.constantFrom("tests:", "spec:", "\n", "  ", "- ", " a", "{{", "}}", "{{ if true -}}", "{{- end }}");
  const text = fc.array(fc.oneof(plain, action), { maxLength: 8 }).map((pieces) => pieces.join(""));
  await fc.assert(
    fc.asyncProperty(text, (text) => resultOrClearError(() => load(text))),
    { seed: 1, numRuns: 3000 },
  );
});

test("text with no action is left as it is", () => {
  const text = fc.string({ unit: "binary" }).filter((text) => !text.includes("{{"));
  fc.assert(
    fc.property(text, (text) => rendered(text) === text),
    { seed: 1 },
  );
});
