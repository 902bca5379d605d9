import { expect, test } from "bun:test";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { kubeconfigFor } from "../../scripts/control-plane/client.ts";
import {
  bareEnvironment,
  configMap,
  deployment,
  freshNamespace,
  object,
  succeed,
  TAZUNA,
  tazuna,
  tempDirectory,
  tempFile,
} from "./support/index.ts";

const SCRIPT = "kubectl_complete-tazuna";
const [FILES, WORDS, UNFINISHED_WORDS, DIRECTORIES] = [":0", ":4", ":6", ":16"];

/** A directory on PATH with a link to the plugin, as krew's is. */
function pluginOnPath() {
  const bin = tempDirectory();
  symlinkSync(TAZUNA, join(bin, "kubectl-tazuna"));
  return { bin, env: { PATH: [bin, bareEnvironment().PATH].join(delimiter) } };
}

async function setUp() {
  const [ns, other] = await Promise.all([freshNamespace(), freshNamespace()]);
  const { env } = pluginOnPath();
  await succeed(["kubectl", "tazuna", "completion", "install"], { env });
  await ns.createAll([deployment("web"), deployment("worker"), configMap("app")]);
  await ns.createAll(["reader", "$(id)"].map((name) => object("rbac.authorization.k8s.io/v1", "Role", name)));
  await other.create(deployment("api"));
  const type = await ns.defineType("Gadget");
  await ns.create(type.object("first"));

  /** The candidates without their descriptions, and then the directive. */
  async function complete(line) {
    const { stdout, stderr } = await ns.kubectl(["__complete", "tazuna", ...line.split(" ")], { env });
    expect(stderr).toMatch(/^(\[Debug\] .*\n)*Completion ended with directive: .*\n$/);
    return stdout
      .trimEnd()
      .split("\n")
      .map((candidate) => candidate.split("\t")[0]);
  }
  return { ns, other, type, complete };
}

let stage: ReturnType<typeof setUp> | undefined;
const staged = () => (stage ??= setUp());

// One after another, since completion gives up on a cluster that is slow to answer.
test.each([
  ["", ["wait", "test", "rules", "completion", WORDS]],
  ["-n shop w", ["wait", WORDS]],
  ["completion ", ["install", WORDS]],
  ["test ", [WORDS]],
  ["wait --for-", ["--for-ready", "--for-delete", "--for-cel", "--for-applied", WORDS]],
  ["wait --for=c", ["create", "condition=", "cel=", WORDS]],
  ["test --ap", ["--apply", "--apply-with", WORDS]],
  ["wait -o ", ["text", "json", "github", "name", WORDS]],
  ["wait --output=j", ["json", WORDS]],
  ["wait --wait ", [WORDS]],
  ["wait -f ", [FILES]],
  ["test --junit=re", [FILES]],
  ["wait -k ", [DIRECTORIES]],
  ["wait -n kube-s", ["kube-system", WORDS]],
  ["wait --readiness-namespace kube-s", ["kube-system", WORDS]],
  ["wait deploym", ["deployments.apps", WORDS]],
  ["wait --strict svc,statef", ["svc,statefulsets.apps", WORDS]],
  ["wait deploy/", ["deploy/web", "deploy/worker", WORDS]],
  ["wait deploy/web deploy/w", ["deploy/worker", WORDS]],
  ["wait deploy/web configm", ["configmaps/", UNFINISHED_WORDS]],
  ["wait deploy web ", ["worker", WORDS]],
  ["wait --exclude cm/a", ["cm/app", WORDS]],
  ["wait roles ", ["reader", WORDS]],
  ["wait nonsense ", [WORDS]],
  ["wait --nonsense ", [WORDS]],
  ["wait --as nobody deploy ", [WORDS]],
  ["wait --offline saved.yaml deploy ", [WORDS]],
  ["wait --kubeconfig absent deploy ", [WORDS]],
])("kubectl tazuna %s<TAB>", async (line, offered) => {
  expect(await (await staged()).complete(line)).toEqual(offered);
});

test("a custom type and its objects", async () => {
  const { complete, type } = await staged();
  expect(await complete("wait gadg")).toContain(type.resource);
  expect(await complete(`wait ${type.resource} `)).toEqual(["first", WORDS]);
});

test("the connection flags typed so far say where to look", async () => {
  const { complete, other } = await staged();
  const config = JSON.parse(readFileSync(other.admin.kubeconfig, "utf8"));
  const [{ name, context }] = config.contexts;
  config.contexts.push({ name: "system", context: { ...context, namespace: "kube-system" } });
  const kubeconfig = `--kubeconfig ${tempFile("kubeconfig", config)}`;
  expect(await complete(`wait -n ${other.name} deploy `)).toEqual(["api", WORDS]);
  expect(await complete(`${kubeconfig} wait deploy/`)).toEqual(["deploy/api", WORDS]);
  expect(await complete(`wait ${kubeconfig} --context `)).toEqual([name, "system", WORDS]);
  expect(await complete(`wait ${kubeconfig} --user `)).toEqual([context.user, WORDS]);
  expect(await complete(`wait ${kubeconfig} --context=system cm ext`)).toEqual([
    "extension-apiserver-authentication",
    WORDS,
  ]);
});

test("a cluster that does not answer leaves the usual types, and no message", async () => {
  const { complete, ns } = await staged();
  using silent = Bun.listen({ hostname: "127.0.0.1", port: 0, socket: { data() {} } });
  const config = kubeconfigFor({ ...ns.cluster, url: `https://127.0.0.1:${silent.port}` }, { token: "t" });
  const line = `wait --kubeconfig ${tempFile("kubeconfig", config)}`;
  const offers = await Promise.all([complete(`${line} deploy `), complete(`${line} deploym`)]);
  expect(offers).toEqual([[WORDS], ["deployments.apps", WORDS]]);
});

test("install goes beside the plugin, and replaces a link rather than what it leads to", async () => {
  const { bin, env } = pluginOnPath();
  const kept = tempFile("kept", "kept");
  symlinkSync(kept, join(bin, SCRIPT));
  const installed = await tazuna(["completion", "install"], { env });
  expect(installed).toEqual({ code: 0, stdout: `Installed ${join(bin, SCRIPT)}\n`, stderr: "" });
  expect(readFileSync(kept, "utf8")).toBe("kept");
});

test("install --dir says when kubectl would not look there, or it cannot write there", async () => {
  const { env } = pluginOnPath();
  const directory = join(tempDirectory(), "bin");
  expect((await tazuna(["completion", "install", "--dir", directory], { env })).stderr).toContain("is on PATH");
  expect(existsSync(join(directory, SCRIPT))).toBe(true);
  const refused = await tazuna(["completion", "install", "--dir", tempFile("file", "")], { env });
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("cannot be written") });
});
