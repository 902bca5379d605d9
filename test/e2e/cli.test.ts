import { expect, test } from "bun:test";
import { parseArguments, spellingsOf } from "../../src/cli/arguments.ts";
import { COMMANDS } from "../../src/cli/cli.ts";
import { flagsOf, VERSION } from "../../src/cli/command.ts";
import { configMap, succeed, tazuna, tempDirectory } from "./support/index.ts";

const cwd = tempDirectory({
  "typed.yaml": "{apiVersion: apps/v1, kind: deployment, metadata: {name: web}}",
  "saved.yaml": ["shop", "other"].map((namespace) => configMap("app", { metadata: { namespace } })),
});
const run = (line) => tazuna(typeof line === "string" ? line.split(" ") : line, { cwd });

test.concurrent.each([
  "wait cm/app --offline saved.yaml -n shop -o json",
  "wait cm app --offline=saved.yaml -nshop -ojson -v6",
  "-o json -n shop --offline saved.yaml wait cm/app",
  "wait -qnshop --output=json --for-delete=false --offline saved.yaml -- cm/app",
  [
    [
      "wait",
      "cm/app",
      "--offline",
      "saved.yaml",
      "-nshop",
      "-ojson",
      "--for-cel",
      `"app" == object.metadata.name && 'a' != "b"`,
    ],
  ],
  [["wait", "cm/app", "--offline", "saved.yaml", "-nshop", "-ojson", "--for-cel", "-1 < 0"]],
])("reads %p", async (line) => {
  const { code, json } = await run(line);
  expect(json.results).toMatchObject([{ namespace: "shop", name: "app", state: "passed" }]);
  expect(code).toBe(0);
});

test.concurrent.each([
  ["wiat", 'unknown command "wiat"', "Did you mean wait?"],
  ["rollout status", 'unknown command "rollout"', "The commands are wait, test, rules, completion."],
  ["wait --stritc", "unknown flag --stritc", "Did you mean --strict?"],
  ["--tokn=s3cret wait", "unknown flag --tokn", "Did you mean --token?"],
  ["wait -Az", "unknown flag -z", "See --help"],
  ["test --strict", "unknown flag --strict", "See --help"],
  ["wait --for=Condition=Ready", '--for: "Condition=" is not a goal', "Did you mean condition=?"],
  ["wait --fail-fast 10s", "--fail-fast: takes its value after an =", "Write --fail-fast=10s."],
  ["wait -n", "-n: needs a value", "Write -n NAMESPACE."],
  ["wait -o yaml", '-o: "yaml" is not one of its values', "text, json, github"],
  ["wait --all=maybe", '--all: "maybe" is neither true nor false', "on its own"],
  ["wait --wait 30", "--wait: ", "30s"],
  ["wait -v high", '-v: "high" is not a whole number', "-v=3"],
  ["wait -n Shop", '--namespace: "Shop" cannot be a namespace', "lower-case"],
  ["wait --junit no/such/dir.xml", '--junit: cannot write "no/such/dir.xml"', "directory that exists"],
  ["wait --offline -", "stdin: holds no Kubernetes objects", "produced it"],
  ["wait --offline typed.yaml", 'typed.yaml:1: apps/v1 has no kind "deployment"', "Did you mean Deployment?"],
  ["test extra", 'unexpected argument "extra"', "-f"],
  ["completion bash", "completion has one action", "completion install"],
])("refuses %s", async (line, message, hint) => {
  const { code, stdout, stderr } = await run(line);
  const [first, second, ...more] = stderr.split("\n");
  expect(first).toStartWith(`error: ${message}`);
  expect(second).toStartWith("    hint: ");
  expect(second).toContain(hint);
  expect({ code, stdout, more }).toEqual({ code: 2, stdout: "", more: [""] });
});

test.concurrent.each(COMMANDS)("help for $name has every flag, and examples that parse", async (command) => {
  const { code, stdout } = await run([command.name, "--help"]);
  expect(code).toBe(0);
  expect(stdout).toContain(`Usage: kubectl tazuna ${command.name}`);
  for (const [name, flag] of Object.entries(flagsOf(command))) {
    const placeholder = flag.bare ? `[=${flag.value}]` : ` ${flag.value ?? ""}`;
    expect(stdout).toContain(spellingsOf(name, flag).join(", ") + placeholder);
  }
  const examples = [...stdout.matchAll(/^ {2}# .+\n {2}kubectl tazuna \w+(.*)$/gm)].map(([, line]) => line);
  expect(examples).toHaveLength(command.examples.length);
  for (const example of examples) {
    const words = await succeed(["sh", "-c", `for word in ${example}; do echo "$word"; done`]);
    expect(() => parseArguments(words.stdout.split("\n"), flagsOf(command))).not.toThrow();
  }
  expect((await run(["help", command.name])).stdout).toBe(stdout);
});

test.concurrent("with no command it shows help, and does not pass", async () => {
  const [asked, unasked] = await Promise.all([run("-h"), run([])]);
  for (const { name, summary } of COMMANDS) expect(asked.stdout).toMatch(new RegExp(`\n  ${name} +${summary}\n`));
  expect(asked.code).toBe(0);
  expect(unasked).toEqual({ code: 2, stdout: "", stderr: asked.stdout });
});

test.concurrent.each(["--version", "version", "wait --version"])("%s", async (line) => {
  expect(await run(line)).toEqual({ code: 0, stdout: `kubectl-tazuna ${VERSION}\n`, stderr: "" });
});
