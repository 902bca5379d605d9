/** `--context` given twice. Each context is a namespace of the one cluster. */
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { configMap, freshNamespace, tempFile } from "./support/index.ts";
import { ONCE } from "./support/results.ts";
import { suite } from "./support/suites.ts";

/** The ConfigMap `c` is in `us`, and not in `eu`. */
async function twoContexts() {
  const [eu, us] = await Promise.all([freshNamespace(), freshNamespace()]);
  await us.create(configMap("c"));
  const config = JSON.parse((await eu.kubectl(["config", "view", "--raw", "-o", "json"])).stdout);
  const [{ context }] = config.contexts;
  const contexts = Object.entries({ eu, us }).map(([name, ns]) => ({
    name,
    context: { ...context, namespace: ns.name },
  }));
  const flags = ["--kubeconfig", tempFile("kubeconfig", { ...config, contexts }), "--context", "eu", "--context", "us"];
  return { eu, flags };
}

test.concurrent("each is checked, from one read of stdin, and the worst decides", async () => {
  const { eu, flags } = await twoContexts();
  const { code, json } = await eu.tazuna(["wait", "-f", "-", ...flags, ...ONCE], {
    stdin: JSON.stringify(configMap("c")),
  });
  expect([code, ...json.results.map(({ context, state }) => `${context} ${state}`)]).toEqual([
    1,
    "eu pending",
    "us passed",
  ]);

  using run = eu.start(["wait", "cm/c", ...flags, "-o", "name"]);
  await run.untilStderr("[eu] ConfigMap");
  await eu.create(configMap("c"));
  expect(await run.exited).toMatchObject({ code: 0, stdout: "--context=eu configmap/c\n--context=us configmap/c\n" });
});

test.concurrent("the text, the annotations and JUnit name the context", async () => {
  const { eu, flags } = await twoContexts();
  const existNonExist = {
    resource: { apiVersion: "v1", kind: "ConfigMap" },
    namespace: eu.name,
    name: "c",
    shouldExist: true,
  };
  const file = tempFile(
    "tazuna.yaml",
    suite({ tests: [{ name: "there", type: "ExistNonExist", minConsecutiveFailureCount: 1, existNonExist }] }),
  );
  const junit = tempFile("junit.xml", "");
  const { code, stdout } = await eu.tazuna(["test", "-f", file, ...flags, "-o", "github", "--junit", junit]);
  expect(code).toBe(1);
  for (const context of ["eu", "us"]) {
    expect(stdout).toMatch(new RegExp(`^✖ there: \\[${context}\\] ConfigMap[^]*^::error .*\\[${context}\\]`, "m"));
    expect(readFileSync(junit, "utf8")).toContain(`classname="${context}.spec.tests"`);
  }
});

test.concurrent.each([
  [["wait", "cm/c", "--context", "asia"], /asia/],
  [["test", "--apply"], /--apply.*several contexts/],
])("%j is refused before anything runs", async (args, message) => {
  const { eu, flags } = await twoContexts();
  expect(await eu.tazuna([...args, ...flags])).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});
