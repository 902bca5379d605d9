import { expect, test } from "bun:test";
import { join } from "node:path";
import { configMap, freshNamespace, tazuna, tempDirectory } from "./support/index.ts";
import { ONCE } from "./support/results.ts";
import { exists, suite } from "./support/suites.ts";

const settings = configMap("settings", { metadata: { namespace: "shop", labels: { app: "web" } } });
const state = configMap("tazuna-state-app", {
  metadata: { namespace: "tazuna" },
  data: { app____v1__ConfigMap__shop__settings: "" },
});
const cwd = tempDirectory({
  "saved.yaml": [settings, state],
  "settings.yaml": settings,
  "tazuna.yaml": suite({ manifests: [{ name: "app" }], tests: [exists(settings)] }),
  "rules.yaml": configMap("rules", {
    metadata: { labels: { "resource.yoke.cd/readiness": "conditions" } },
    data: { "Widget.example.com": "Ready" },
  }),
});

test.concurrent.each([
  ["wait -f tazuna.yaml -l app=nope", ["--selector has no effect on a tazuna.yaml"]],
  ["wait -f tazuna.yaml --field-selector metadata.name=nope", ["--field-selector has no effect on a tazuna.yaml"]],
  ["wait -f settings.yaml -l app=web", []],
  ["wait -f settings.yaml -A --all", ["--all has no effect on -f", "--all-namespaces has no effect on -f"]],
  ["wait -n shop cm/settings -R", ["--recursive has no effect without -f DIR"]],
  [
    "wait -n shop cm/settings --for-cel true --readiness-file rules.yaml",
    ["--readiness-file has no effect without --for=healthy or --for-ready"],
  ],
  ["wait -n shop cm/settings --for-cel true --for-ready --readiness-file rules.yaml", []],
  ["wait -n shop cm/settings --retry-script-errors", ["--retry-script-errors has no effect where no readiness script"]],
  [
    "wait -n shop cm/settings --poll 2s --latch",
    ["--poll has no effect on a single", "--latch has no effect on a single"],
  ],
  [
    "wait -n shop cm/settings --context prod --wait 1m",
    ["--context has no effect with --offline", "--wait has no effect with --offline"],
  ],
  ["test --logs --timeout 1m", ["--timeout has no effect with --offline", "--logs has no effect with --offline"]],
])("%s --offline", async (line, warnings) => {
  const { code, json } = await tazuna([...line.split(" "), "--offline", "saved.yaml", "-o", "json"], { cwd });
  expect([code, ...json.warnings]).toEqual([0, ...warnings.map((text) => expect.stringContaining(text))]);
});

test.concurrent("definitions beside --for-cel are said to widen a selection with no type, and no more", async () => {
  const ns = await freshNamespace();
  const { json } = await ns.tazuna(["wait", "--for-cel", "true", "--readiness-file", join(cwd, "rules.yaml"), ...ONCE]);
  expect(json.warnings).toEqual([
    expect.stringContaining("--readiness-file has no effect on verdicts without --for=healthy or --for-ready"),
  ]);
});
