/** The whole command in this process, on saved objects. */
import { describe, expect, test } from "bun:test";
import { Readable } from "node:stream";
import { runCli } from "../../../src/cli/cli.ts";
import { systemClock } from "../../../src/clock.ts";
import { serialize, tempDirectory } from "../../e2e/support/files.ts";
import { conditions, configMap, definitions, job, pod } from "../../rules/support.ts";

const succeeded = { status: { phase: "Succeeded" } };
const SAVED = [
  pod("a", succeeded),
  pod("b", succeeded),
  pod("far", { ...succeeded, metadata: { namespace: "other" } }),
  job("a", { status: conditions("Complete") }),
  configMap("c", { metadata: { namespace: "default" } }),
];

const directory = tempDirectory({
  "pods.yaml": [pod("b"), pod("a")],
  "hooked.yaml": [pod("a"), job("hook", { metadata: { annotations: { "helm.sh/hook": "test" } } })],
  "hook.yaml": [job("hook", { metadata: { annotations: { "helm.sh/hook": "test" } } })],
  "unserved.yaml": [pod("a"), { apiVersion: "example.com/v1", kind: "Monitor", metadata: { name: "m" } }],
  "empty.yaml": "# nothing\n---\n",
  "name.yaml": pod("a/b"),
  "namespace.yaml": pod("a", { metadata: { namespace: "$NAMESPACE" } }),
  "list.yaml": definitions("conditions", { Node: ["Ready"] }),
});

/** In `line`, `@name` is one of the files above, and `''` an empty argument. */
async function wait(line) {
  const args = line
    .split(" ")
    .filter(Boolean)
    .map((word) => word.replace("@", `${directory}/`).replace("''", ""));
  const written = { stdout: "", stderr: "" };
  const stream = (name) => ({ write: (text) => (written[name] += text) });
  const code = await runCli(["wait", "--offline", "-", "-o", "json", ...args], {
    env: {},
    stdin: () => Readable.from([Buffer.from(serialize(SAVED))]),
    stdinIsTerminal: false,
    stdout: stream("stdout"),
    stderr: stream("stderr"),
    clock: systemClock,
    signal: new AbortController().signal,
  });
  return { code, ...written };
}

describe("targets", () => {
  test.each([
    ["", 0, "Pod/a Pod/b Pod/far Job/a ConfigMap/c"],
    ["-l app=a", 0, "Pod/a Job/a"],
    ["po/b job/a po/a", 0, "Pod/b Job/a Pod/a"],
    ["pods b a", 0, "Pod/b Pod/a"],
    ["pods,jobs a", 0, "Pod/a Job/a"],
    ["po/a pod/a pods -l app=a", 0, "Pod/a"],
    ["po/far", 1, "Pod/far:pending"],
    ["po/far -n other", 0, "Pod/far"],
    ["pods --all", 0, "Pod/a Pod/b"],
    ["pods -A", 0, "Pod/a Pod/b Pod/far"],
    ["all -l app=a", 0, "Pod/a Job/a"],
    ["pods --field-selector metadata.name!=a", 0, "Pod/b"],
    ["pods,jobs -l app=b", 0, "Pod/b"],
    ["pods,jobs -l app=none", 1, "pods,jobs/:pending"],
    ["pods --all --min-count 2", 0, "Pod/a Pod/b"],
    ["pods --all --min-count 3", 1, "Pod/a Pod/b Pod/:pending"],
    ["pods --all --min-count 2 --exclude po/a", 1, "Pod/a:skipped Pod/b Pod/:pending"],
    ["zebras --all --min-count 2", 1, "zebras/:pending"],
    ["pods,zebras --all --exclude zebras", 0, "Pod/a Pod/b"],
    ["cm/c -f @pods.yaml jobs --all", 0, "ConfigMap/c Pod/b Pod/a Job/a"],
    ["-f @pods.yaml -l app=a", 0, "Pod/a"],
    ["-f @hooked.yaml", 0, "Pod/a Job/hook:skipped"],
    ["-f @unserved.yaml --exclude monitors", 0, "Pod/a Monitor/m:skipped"],
    [
      "--exclude pods --exclude cm/c,job/other",
      0,
      "Pod/a:skipped Pod/b:skipped Pod/far:skipped Job/a ConfigMap/c:skipped",
    ],
    ["po/gone --for-delete", 0, "Pod/gone"],
    ["pods -l app=none --for-delete", 0, "Pod/"],
    ["pods --all --for-delete --exclude po/a,po/b", 0, "Pod/a:skipped Pod/b:skipped Pod/"],
    ["pods -l app=a --for-delete", 1, "Pod/a:pending"],
    ["zebras --all --for-delete", 1, "zebras/:pending"],
  ])("wait %s", async (line, code, results) => {
    const run = await wait(line);
    const shown = JSON.parse(run.stdout).results.map(({ kind, name, state }) =>
      `${kind}/${name}:${state}`.replace(":passed", ""),
    );
    expect([run.code, shown.join(" ")]).toEqual([code, results]);
  });
});

describe("mistakes", () => {
  test.each([
    ["pods", "a type needs a name or a selector"],
    ["po/a b", "a type needs a name or a selector"],
    ["po/", "cannot be an object's name"],
    ["po/a/b", "cannot be an object's name"],
    ["''", "cannot be a type"],
    ["pods, --all", "cannot be a type"],
    ["all/a", "all stands for several types"],
    ["po/a -l app=a", "a name cannot be used with -l"],
    ["po a -A", "a name cannot be used with -A"],
    ["-l ''", "-l: is empty"],
    ["pods --all --field-selector ''", "--field-selector: is empty"],
    ["pods -l app=(", "-l"],
    ["pods --field-selector status.phse=Running", "has the field status.phse"],
    ["po/a --min-count 2", "--min-count has no effect without a selection"],
    ["pods --all --min-count 0", "not a whole number from 1 up"],
    ["po/a --exclude pods", "every target is skipped"],
    ["pods --all --exclude po/a,po/b", "every target is skipped"],
    ["pods --all --exclude pods --for-delete", "every target is skipped"],
    ["pods -l app=none --exclude pods --for-delete", "every target is skipped"],
    ["-f @hook.yaml", "every target is skipped (a Helm hook)"],
    ["-f @empty.yaml", "holds no Kubernetes objects"],
    ["-f @pods.yaml -l app=none", "no object in the files matches"],
    ["-f @name.yaml --for-delete", `name.yaml:1: "a/b" cannot be an object's name`],
    ["-f @namespace.yaml --for-delete", 'namespace.yaml:1: "$NAMESPACE" cannot be a namespace'],
    ["-f -", "stdin (-) is named twice"],
    ["--tags a", "--tags has no effect without -f tazuna.yaml"],
    ["--for-delete --for-ready", "--for-delete cannot be used with --for-ready"],
    ["--for-delete --for-cel true", "--for-delete cannot be used with --for-cel"],
    ["--for-cel true --strict", "--strict has no effect without --for=healthy or --for-ready"],
    ["--for-cel objct.x", "--for-cel"],
    ["--for-ready=false", "leaves nothing to wait for"],
    ["--wait 5", "--wait"],
    ["--poll 0", "must be more than 0"],
    ["--hold 1s", "--offline cannot be used with --hold"],
    ["--readiness-namespace a", "has no effect without --load-custom-readiness"],
    ["--readiness-file @pods.yaml", "holds no readiness definition"],
    ["--readiness-file @list.yaml", "the value of Node is not text"],
  ])("wait %s", async (line, message) => {
    expect(await wait(line)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
  });
});

test("an exclusion of a type that there is not gets a warning", async () => {
  expect(JSON.parse((await wait("po/a --exclude jbos")).stdout).warnings).toEqual([
    expect.stringContaining("--exclude jbos"),
  ]);
});
