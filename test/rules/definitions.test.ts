import { describe, expect, test } from "bun:test";
import { clusterDefinitions, conditions, definitions, object, statusOf, verdictOn, viewOf, widget } from "./support.ts";

const KEY = "Widget.example.com";
const IN_SCRIPT = `script error in ConfigMap platform/readiness, key ${KEY}`;
const lua = (body) => definitions("lua", { [KEY]: `return function(r)\n${body}\nend` });

describe("conditions", () => {
  const beside = [definitions("conditions", { [KEY]: " Accepted\n\tProgrammed\r\n" })];
  test.each([
    [["Accepted", "Programmed", "Other=False"], "passed: Accepted, Programmed are True"],
    [["Accepted@2", "Programmed@0"], "passed: Accepted, Programmed are True"],
    [["Accepted"], "pending: wanted Programmed to be True, but there is no such condition yet"],
    [["Accepted", "Programmed=False"], "pending: Programmed is False"],
    [["Accepted=Unknown", "Programmed"], "pending: Accepted is Unknown"],
    [["Accepted=true", "Programmed"], "pending: Accepted is true"],
    [["Accepted", "Programmed@1"], "pending: Programmed is stale: it is about generation 1, and the spec is at 2"],
    [["Accepted", "Programmed@3"], "pending: Programmed is stale: it is about generation 3, and the spec is at 2"],
  ])("%j", (written, verdict) => expect(verdictOn(widget(conditions(...written)), { beside })).toBe(verdict));

  test.each([[undefined], ["up"], [{ conditions: "Accepted" }], [{ conditions: [null, 1, { type: 2 }] }]])(
    "the status %j is pending",
    (status) => expect(statusOf(widget(status), { beside }).state).toBe("pending"),
  );

  test("an empty list asks only for a status", () => {
    const empty = [definitions("conditions", { [KEY]: "" })];
    expect([widget(), widget({})].map((each) => statusOf(each, { beside: empty }).state)).toEqual([
      "pending",
      "passed",
    ]);
  });
});

describe("Lua", () => {
  test.each([
    ["return r.metadata.name == 'w' and r.status.up > 0", "passed: the script returns true"],
    ["return false", "pending: the script does not return true yet"],
    ["return nil", "pending: the script does not return true yet"],
    ["return true, r.status.up .. ' up'", "passed: 2 up"],
    ["return false, 'warming up'", "pending: warming up"],
    ["return false, 7", "pending: the script does not return true yet"],
    ["error('boom', 0)", `error: ${IN_SCRIPT}, line 2: boom; if the field is yet to appear, use --retry-script-errors`],
  ])("%s", (body, verdict) => expect(verdictOn(widget({ up: 2 }), { beside: [lua(body)] })).toBe(verdict));

  test("--retry-script-errors makes a run-time error pending", () => {
    const verdict = verdictOn(widget(), { beside: [lua("return r.status.up")], retriesErrors: true });
    expect(verdict).toStartWith(`pending: ${IN_SCRIPT}, line 2: attempt to index`);
  });

  test.each([
    "return function() return 1 end",
    "return function() return 'true' end",
    "return function(",
    "return true",
    "",
  ])("%j is an error that no retry mends", (script) => {
    const verdict = verdictOn(widget(), { beside: [definitions("lua", { [KEY]: script })], retriesErrors: true });
    expect(verdict).toStartWith(`error: ${IN_SCRIPT}`);
  });

  test("a broken script that no target uses does no harm", () => {
    const beside = [definitions("lua", { "Gadget.example.com": "(", [KEY]: "return function() return true end" })];
    expect(statusOf(widget(), { beside }).state).toBe("passed");
  });

  test.each(["return false, r.data.key", "return true, r.data.key", "error(r.data.key)", "return r.data.key"])(
    "%s does not show a Secret's data",
    (body) => {
      const beside = [definitions("lua", { Secret: `return function(r) ${body} end` })];
      const { rule, message } = statusOf(object("v1", "Secret", "s", { data: { key: "aHVudGVyMg==" } }), { beside });
      expect(rule).toBe("definition");
      expect(message).not.toContain("aHVudGVyMg");
    },
  );

  test("a runaway is run on only 3 objects", () => {
    const script = lua('while r.kind do local s = string.rep("x", 1e6) end');
    const { judge } = clusterDefinitions()(viewOf([script])).value.byKey.get(KEY);
    // An object that is never read was never given to the script.
    const read = new Set();
    const watched = (index) =>
      new Proxy(
        { ...widget(), metadata: { name: `w${index}` } },
        {
          get(target, key) {
            if (key === "kind") read.add(index);
            return target[key];
          },
        },
      );
    expect([0, 1, 2, 3].map((index) => judge(watched(index)).state)).toEqual(Array(4).fill("error"));
    expect(read.size).toBe(3);
  });
});

describe("several definitions of one kind", () => {
  const at = (namespace, name) => definitions("conditions", { [KEY]: "Ready" }, { namespace, name });
  const ready = widget(conditions("Ready"));

  test("the first by namespace and name wins", () => {
    const beside = [at("a-b", "a"), at("a", "z"), at("a", "y")];
    expect(statusOf(ready, { beside })).toMatchObject({ state: "passed", ruleSource: "ConfigMap a/y" });
  });

  test("--strict makes them an error", () => {
    expect(verdictOn(ready, { beside: [at("a", "x"), at("b", "x")], strict: true })).toBe(
      `error: ${KEY} is defined in both ConfigMap a/x and ConfigMap b/x; --strict wants only one`,
    );
  });

  test("a file's wins over the cluster's, and is no duplicate", () => {
    const fromFiles = [at("z", "z")];
    const status = statusOf(ready, { beside: [at("a", "a")], fromFiles, strict: true });
    expect(status).toMatchObject({ state: "passed", ruleSource: "ConfigMap z/z in rules.yaml" });
  });

  test("only the named namespaces are read", () => {
    expect(statusOf(ready, { beside: [at("a", "x"), at("b", "x")], namespaces: ["b"] }).ruleSource).toBe(
      "ConfigMap b/x",
    );
  });
});

describe("warnings", () => {
  const warningsOn = (configMaps, options) => clusterDefinitions(options)(viewOf(configMaps)).value.warnings;
  test.each([
    ["conditions", { "widgets.example.com": "Ready" }, "the key widgets.example.com looks like a plural"],
    ["conditions", { [KEY]: " \n" }, `the key ${KEY} lists no conditions`],
    ["lua", { "Deployment.apps": "" }, "the key Deployment.apps has no effect, since a built-in rule comes first"],
    ["Lua", { [KEY]: "" }, 'is passed over: its label resource.yoke.cd/readiness is "Lua"'],
  ])("%s %j", (language, data, warning) => {
    expect(warningsOn([definitions(language, data)])).toEqual([expect.stringContaining(warning)]);
  });

  test("a duplicate names both", () => {
    expect(warningsOn([lua(""), definitions("conditions", { [KEY]: "Ready" }, { name: "other" })])).toEqual([
      `${KEY} is defined in both ConfigMap platform/other and ConfigMap platform/readiness; the first one wins, unless --strict is given`,
    ]);
  });

  test("a named namespace that has none", () => {
    expect(warningsOn([lua("")], { namespaces: ["platform", "platfrom"] })).toEqual([
      "the namespace platfrom has no readiness ConfigMap",
    ]);
  });

  test("sound definitions get none", () => {
    expect(warningsOn([definitions("conditions", { [KEY]: "Ready", "_.apps": "Ready", Node: "Ready" })])).toEqual([]);
  });
});
