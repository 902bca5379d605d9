import { expect, test } from "bun:test";
import { configMap, run, TAZUNA, tempDirectory, tempFile } from "./support/index.ts";

const MIB = 2 ** 20;
const HEAD = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: app}\n";
const TARGET = "resource: {apiVersion: v1, kind: ConfigMap}, namespace: shop, name: app";
const cwd = tempDirectory({ "saved.yaml": configMap("app") });

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

/** The caps are many times what a refusal takes, and stop a run that has no bound. */
async function expectRefusal(args, message) {
  const capped = `ulimit -d ${(2048 * MIB) / 1024} 2>/dev/null; ulimit -t 30; exec "$@"`;
  const { code, stdout, stderr } = await run(["sh", "-c", capped, "sh", TAZUNA, ...args], { cwd });
  expect(stderr).toMatch(/^error: .*\n {4}hint: .*\n$/);
  expect(stderr).toContain(message);
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
}

const READERS = [
  ["wait", "--offline", "saved.yaml", "-f"],
  ["wait", "--offline"],
  ["wait", "--offline", "saved.yaml", "--readiness-file"],
  ["test", "--dry-run", "-f"],
];

test.each([
  ["a file over the size limit", () => "#".repeat(64 * MIB + 1), "over the limit of 64 MiB"],
  ["deep flow YAML", () => `a: ${"[".repeat(MIB)}`, "over the limit of 200 levels"],
  ["deep block YAML", () => "- ".repeat(MIB), "over the limit of 200 levels"],
  ["deep JSON", () => '{"a":'.repeat(MIB), "over the limit of 200 levels"],
  [
    "an alias bomb",
    () => `a0: &a0 x\n${lines(40, (index) => `a${index + 1}: &a${index + 1} [*a${index}, *a${index}]`)}`,
    "aliases expand to over the limit of 64 MiB",
  ],
])("every reader refuses %s", async (_, content, message) => {
  const path = tempFile("input.yaml", content());
  await Promise.all(READERS.map((args) => expectRefusal([...args, path], message)));
});

test("every reader refuses input that never ends", async () => {
  await Promise.all(READERS.map((args) => expectRefusal([...args, "/dev/zero"], "over the limit of 64 MiB")));
});

test.each([
  [
    "a syntax error after 60 MiB of blank lines",
    () => `${"\n".repeat(60 * MIB)}a: [`,
    `:${60 * MIB + 1}: not valid YAML`,
  ],
  ["a million objects", () => `${HEAD}---\n`.repeat(1_000_000), "more than the limit of 100000 objects"],
])("--offline refuses %s", async (_, content, message) => {
  await expectRefusal(["wait", "--offline", tempFile("input.yaml", content())], message);
});

test("too many targets are refused, though each file is within the limit", async () => {
  const half = tempFile(
    "half.json",
    lines(50_001, (index) => JSON.stringify(configMap(`app-${index}`))),
  );
  await expectRefusal(["wait", "--offline", "saved.yaml", "-f", half, "-f", half], "limit of 100000 targets");
});

test.each([
  [
    "six million unknown keys",
    () =>
      `tests:\n- &a\n  type: ExistNonExist\n  existNonExist: {${TARGET}, shouldExist: true}\n${lines(1000, (index) => `  k${index}: 1`)}\n${"- *a\n".repeat(6000)}`,
    "unknown keys has over the limit",
  ],
  ["ten million template actions", () => "{{1}}".repeat(10_000_000), "more than the limit of 2000000 values"],
  [
    "a condition over 64 KiB",
    () => `tests: [{type: WaitUntil, waitUntil: {${TARGET}, condition: "true${" || true".repeat(8192)}"}}]`,
    "over the limit of 64 KiB",
  ],
])("test refuses %s", async (_, content, message) => {
  await expectRefusal(["test", "--dry-run", "-f", tempFile("tazuna.yaml", content())], message);
});

test("--for-cel refuses a condition over 64 KiB", async () => {
  const condition = `true${" || true".repeat(8192)}`;
  await expectRefusal(["wait", "--offline", "saved.yaml", "--for-cel", condition], "64 KiB");
});
