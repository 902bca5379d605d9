/** The compiled binary on saved objects, with no cluster and no kubeconfig. */
import { describe, expect, test } from "bun:test";
import cel from "../lang/cel/fixtures/cel.json";
import lua from "../lang/lua/fixtures/lua.json";
import { conditions, definitions, slice, widget } from "../rules/support.ts";
import { configMap, job, object, service, tazuna, tempFile } from "./support/index.ts";
import { JSON_OUTPUT, states } from "./support/results.ts";

const wait = (saved, ...args) => tazuna(["wait", "--offline", "-", ...args, ...JSON_OUTPUT], { stdin: saved });
const scripts = (data) => ["--readiness-file", tempFile("rules.yaml", definitions("lua", data))];
const scriptFor = (key, body) => scripts({ [key]: `return function(r) ${body} end` });

describe.concurrent("saved objects", () => {
  test("are all targets, judged once and all reported, whatever fails first", async () => {
    const items = [job("a", { status: conditions("Failed") }), job("b"), service("web")];
    const slices = tempFile("slices.json", slice([{}]));
    const run = await wait({ apiVersion: "v1", kind: "List", items }, "--offline", slices, "--wait", "1h");
    expect(states(run)).toEqual([
      1,
      "Job/a failed",
      "Job/b pending",
      "Service/web passed",
      "EndpointSlice/web-1 passed",
    ]);
  });

  test("must not be none", async () => {
    for (const saved of ["", { apiVersion: "v1", kind: "List", items: [] }]) {
      expect(await wait(saved)).toMatchObject({
        code: 2,
        stderr: expect.stringContaining("holds no Kubernetes objects"),
      });
    }
  });

  test("that have none of a kind give a warning with its absence", async () => {
    const { code, json } = await wait(configMap("c"), "deploy/web", "cm/other", "--for-delete");
    expect([code, json.warnings]).toEqual([0, ["stdin holds no Deployment at all"]]);
  });

  test("that have nothing in a namespace give a warning with an absence there", async () => {
    const { code, json } = await wait(
      configMap("c", { metadata: { namespace: "shop" } }),
      "cm/c",
      "-n",
      "shpo",
      "--for-delete",
    );
    expect([code, json.warnings]).toEqual([0, ["stdin holds nothing in the namespace shpo"]]);
  });

  test.each([
    ["v1", "Deployment"],
    ["app/v1", "Deployment"],
    ["apps/v1", "Deploymnet"],
    ["v1", "Secrets"],
    ["networking.k8s.oi/v1", "Ingress"],
  ])("neither hold nor lack a misspelt %s %s", async (apiVersion, kind) => {
    const slip = object(apiVersion, kind, "web");
    expect(await wait(slip)).toMatchObject({ code: 2, stderr: expect.stringContaining("Did you mean") });
    const gone = await wait(configMap("c"), "-f", tempFile("slip.json", slip), "--for-delete");
    expect(states(gone)).toEqual([1, `${kind}/web pending`]);
  });

  test("may be of a custom kind that has a built-in one's name", async () => {
    const knative = object("serving.knative.dev/v1", "Service", "web");
    expect(states(await wait(knative, "--for-ready"))).toEqual([0, "Service/web passed"]);
  });

  test("are selected among when there is a selector and no type", async () => {
    const saved = [configMap("a", { metadata: { labels: { app: "web" } } }), job("b")];
    expect(states(await wait(saved, "-l", "app=web"))).toEqual([0, "ConfigMap/a passed"]);
    expect(states(await wait(saved, "-l", "app=none"))).toEqual([1, "ConfigMap,Job/ pending"]);
    expect((await wait(saved, "-l", "app=web", "--min-count", "2")).code).toBe(1);
    expect((await wait(saved, "-l", "app=none", "--for-delete")).code).toBe(0);
  });

  test("have to meet every --for-cel", async () => {
    const codes = [
      ["false", "true"],
      ["true", "false"],
      ["true", "1 < 2"],
    ].map(async (sources) => (await wait(configMap("c"), ...sources.flatMap((source) => ["--for-cel", source]))).code);
    expect(await Promise.all(codes)).toEqual([1, 1, 0]);
  });

  test("can be named by several files in one -f, where a hook needs no name", async () => {
    const metadata = { name: null, generateName: "migrate-", annotations: { "helm.sh/hook": "pre-install" } };
    const files = [tempFile("a.json", configMap("c")), tempFile("b.json", job("x", { metadata }))];
    const run = await wait(configMap("c"), "-f", files.join(","), "--fail-fast=false");
    expect(states(run)).toEqual([0, "ConfigMap/c passed", "Job/migrate- skipped"]);
  });

  test("are the cluster that definitions are loaded from", async () => {
    const saved = [widget(), definitions("conditions", { "Widget.example.com": "Ready" })];
    expect(states(await wait(saved, "widget/w", "-n", "shop", "--for-ready"))).toEqual([0, "Widget/w passed"]);
    expect(states(await wait(saved, "widget/w", "-n", "shop", "--for-ready", "--load-custom-readiness"))).toEqual([
      1,
      "Widget/w pending",
    ]);
  });
});

describe.concurrent("CEL and Lua mean what they mean upstream", () => {
  // The object is selected by label, since its name has a capital letter, which a test refuses.
  const { namespace } = cel.object.metadata;
  const resource = { apiVersion: "apps/v1", kind: "Deployment" };

  /** One test to a line, from line 2 on. */
  function runTests(cases) {
    const lines = cases.map(
      ({ condition }) =>
        `- ${JSON.stringify({ type: "WaitUntil", waitUntil: { resource, namespace, selector: "!absent", condition } })}`,
    );
    const file = tempFile("tazuna.yaml", ["tests:", ...lines].join("\n"));
    return tazuna(["test", "-f", file, "--offline", "-", "--keep-going", ...JSON_OUTPUT], { stdin: cel.object });
  }

  test("conditions that compile", async () => {
    const cases = cel.cases.filter((each) => each.expect !== "refused");
    const { results } = (await runTests(cases)).json;
    // An error is told between what was wanted and what was seen.
    const resultOf = ({ state, message }, { condition }) => {
      if (state === "passed") return "true";
      const rest = message.slice(`wanted ${condition.trim().replace(/\s*\n\s*/g, " ")}`.length);
      return rest === "" || rest.startsWith("; saw ") ? "false" : "error";
    };
    expect(cases.map((each, index) => ({ ...each, expect: resultOf(results[index], each) }))).toEqual(cases);
  });

  test("conditions that are refused", async () => {
    const cases = cel.cases.filter((each) => each.expect === "refused");
    const { code, stderr } = await runTests(cases);
    expect(code).toBe(2);
    const refusedLines = new Set(
      [...stderr.matchAll(/^error: .*tazuna\.yaml:(\d+)/gm)].map(([, line]) => Number(line)),
    );
    expect([...refusedLines]).toEqual(cases.map((_, index) => index + 2));
  });

  test("Lua expressions", async () => {
    const saved = lua.cases.map((_, index) => ({ ...object("example.com/v1", `Case${index}`, "x"), ...lua.object }));
    const data = lua.cases.map(({ expression }, index) => [
      `Case${index}.example.com`,
      `return function(r) return true, tostring((${expression})) end`,
    ]);
    const { code, json } = await wait(saved, ...scripts(Object.fromEntries(data)));
    expect(lua.cases.map((each, index) => ({ ...each, expect: json.results[index].message }))).toEqual(lua.cases);
    expect(code).toBe(0);
  });
});

describe("a runaway is exit 4, on every object", () => {
  const widgets = Array.from({ length: 200 }, (_, index) =>
    widget({ l: Array(100).fill(0) }, { metadata: { name: `w${index}` } }),
  );
  const runaway = (body) => [...scriptFor("Widget.example.com", body), "--retry-script-errors"];
  test.each([
    ["a loop under pcall", runaway("while true do pcall(function() while true do end end) end")],
    ["a string that doubles", runaway('local s = "x" while true do s = s .. s end')],
    ["string.rep", runaway('return #("x"):rep(2^40) > 0')],
    ["a pattern that backtracks", runaway('return ("a"):rep(40):find(("a*"):rep(40) .. "b") ~= nil')],
    ["endless recursion", runaway("local function f() return not f() end return f()")],
    ["nested comprehensions", ["--for-cel", `${"object.status.l.all(x, ".repeat(6)}true${")".repeat(6)}`]],
    [
      "a list that doubles",
      ["--for-cel", `cel.bind(v, [1], ${"cel.bind(v, v + v, ".repeat(40)}size(v) > 0${")".repeat(41)}`],
    ],
  ])("%s", async (_, flags) => {
    const { code, json } = await wait(widgets, ...flags);
    expect([code, json.results.filter(({ state }) => state === "error").length]).toEqual([4, widgets.length]);
  });
});

describe.concurrent("a Secret's data is in no output", () => {
  const secret = object("v1", "Secret", "s", { data: { key: "aHVudGVyMg==" }, stringData: { plain: "hunter2" } });
  test.each([
    ["a value that was read", ["--for-cel", 'object.data.key == "" || object.stringData.plain == ""'], 1],
    ["the whole object", ["--for-cel", "object == {}"], 1],
    ["a conversion's error", ["--for-cel", "int(object.stringData.plain) > 0"], 1],
    ["a missing key", ["--for-cel", "object.data[object.stringData.plain] == 1"], 1],
    ["a result that is no bool", ["--for-cel", "object.stringData.plain"], 1],
    ["a script's message", scriptFor("Secret", "return false, r.stringData.plain"), 1],
    ["a script's error", scriptFor("_", "error(r.data.key)"), 4],
    ["a script's print", scriptFor("Secret", "print(r.data.key) return true"), 0],
  ])("%s", async (_, flags, code) => {
    const junit = tempFile("junit.xml", "");
    const run = await tazuna(["wait", "--offline", "-", ...flags, "-v", "9", "-o", "github", "--junit", junit], {
      stdin: secret,
    });
    expect(run.code).toBe(code);
    expect(run.stdout + run.stderr + (await Bun.file(junit).text())).not.toMatch(/hunter2|aHVudGVyMg/);
  });

  test("a syntax error beside it", async () => {
    const run = await wait('apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData:\n  plain: "hunter2" x: [\n');
    expect(run.code).toBe(2);
    expect(run.stderr).not.toContain("hunter2");
  });
});

test("a saved Argo CD hook is judged", async () => {
  const metadata = { annotations: { "argocd.argoproj.io/hook": "PreSync" } };
  const stdin = job("migrate", { metadata, status: { conditions: [{ type: "Failed", status: "True" }] } });
  expect(states(await tazuna(["wait", "--offline", "-", ...JSON_OUTPUT], { stdin }))).toEqual([
    1,
    "Job/migrate failed",
  ]);
});
