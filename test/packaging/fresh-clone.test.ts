import { beforeAll, expect, setDefaultTimeout, test } from "bun:test";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { version } from "../../package.json";
import { pathWith } from "../../scripts/tools.ts";
import {
  deployment,
  job,
  PROJECT_ROOT,
  podSucceeded,
  privateCluster,
  run,
  service,
  succeed,
  tempDirectory,
} from "../e2e/support/index.ts";
import { expectWorkingPlugin } from "./installed.ts";

// Each install of the build tools may have to download them.
setDefaultTimeout(600_000);

/** npm needs the developer's registry settings, but nothing from a make that may be running these tests. */
const env = { ...process.env, MAKEFLAGS: undefined, MAKELEVEL: undefined };
const clone = tempDirectory();
const inClone = { cwd: clone, env };

beforeAll(async () => {
  // A repository of the working tree, so that what is tested includes what is not yet committed.
  const { stdout } = await succeed(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: PROJECT_ROOT,
    env,
  });
  const files = stdout.split("\0").filter((file) => file !== "" && existsSync(join(PROJECT_ROOT, file)));
  for (const file of files) cpSync(join(PROJECT_ROOT, file), join(clone, file));
  const git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"];
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Test"]])
    await succeed([...git, ...args], { cwd: clone });
  await succeed(["make", "build"], inClone);
});

/** Runs the command in `bin` with nothing else on PATH but Node. */
async function expectWorkingOnNodeAlone(bin: string): Promise<void> {
  const nodeAlone = tempDirectory();
  symlinkSync((await succeed(["node", "-p", "process.execPath"], { env })).stdout.trim(), join(nodeAlone, "node"));
  expect(readdirSync(bin)).toEqual(["kubectl-tazuna"]);
  await expectWorkingPlugin(["kubectl-tazuna"], { PATH: [bin, nodeAlone].join(delimiter) });
}

async function installLocally(spec: string): Promise<string> {
  const cwd = tempDirectory({ "package.json": {} });
  await succeed(["npm", "install", spec], { cwd, env });
  return join(cwd, "node_modules/.bin");
}

async function installGlobally(spec: string, ...flags: string[]): Promise<string> {
  const prefix = tempDirectory();
  await succeed(["npm", "install", "--global", "--prefix", prefix, ...flags, spec], { env });
  return join(prefix, "bin");
}

test("make build installs, patches and compiles", async () => {
  await expectWorkingPlugin([join(clone, "dist/kubectl-tazuna")], {});
});

test("make build then does nothing, until a source, a patch or the lockfile changes", async () => {
  const plan = async (...changed: string[]) =>
    (await succeed(["make", "--dry-run", ...changed.map((file) => `--what-if=${file}`), "build"], inClone)).stdout;
  expect(await run(["make", "--question", "build"], inClone)).toMatchObject({ code: 0 });
  expect(await plan("src/main.ts")).toMatch(/^\S+ scripts\/build\/compile.ts\n$/);
  expect(await plan("package-lock.json")).toMatch(/npm run setup.*compile/s);
  expect(await plan(`patches/${readdirSync(join(clone, "patches"))[0]}`)).toMatch(/npm run setup.*compile/s);
});

test("npm installs the file from npm pack, locally and globally", async () => {
  const destination = tempDirectory();
  await succeed(["npm", "pack", "--pack-destination", destination], inClone);
  const tarball = join(destination, `kubectl-tazuna-${version}.tgz`);
  await expectWorkingOnNodeAlone(await installLocally(tarball));
  await expectWorkingOnNodeAlone(await installGlobally(tarball));
});

test("npm installs from a git URL, locally", async () => {
  await expectWorkingOnNodeAlone(await installLocally(`git+file://${clone}`));
});

test("npm installs from a git URL, globally, and names the flag that this needs", async () => {
  await expect(installGlobally(`git+file://${clone}`)).rejects.toThrow("npm install --global --install-links URL");
  await expectWorkingOnNodeAlone(await installGlobally(`git+file://${clone}`, "--install-links"));
});

test("the README's commands install the plugin, and pass on a healthy deploy", async () => {
  const readme = readFileSync(join(clone, "README.md"), "utf8");
  const blocks = (language: string) =>
    [...readme.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, text]) => text);
  // No container runs here, so nothing would answer an HTTP check.
  const tests = Bun.YAML.parse(blocks("yaml").join("")).tests.filter(({ type }) => type !== "HTTP");
  writeFileSync(join(clone, "tazuna.yaml"), JSON.stringify({ tests }));

  await using cluster = await privateCluster();
  const ns = await cluster.freshNamespace("shop");
  const chart = tempDirectory({
    "Chart.yaml": { apiVersion: "v2", name: "shop", version: "1.0.0" },
    "templates/all.yaml": [deployment("web"), service("web"), job("migrate")],
  });
  await ns.helm(["install", "shop", chart]);
  await ns.markReady("app=web");
  await ns.setPodStatus("app=migrate", podSucceeded);

  const TAZUNA_DIR = tempDirectory();
  const PATH = [TAZUNA_DIR, pathWith(["kubectl"])].join(delimiter);
  const { stdout } = await succeed(["sh", "-ec", blocks("sh").join("")], {
    cwd: clone,
    env: { ...env, PATH, TAZUNA_DIR, GIT_SHA: "0123abc", KUBECONFIG: ns.admin.kubeconfig },
  });
  expect(stdout).toContain(`Installed kubectl-tazuna ${version} in ${TAZUNA_DIR}`);
  expect(stdout.match(/^Passed in/gm)).toHaveLength(readme.match(/^kubectl tazuna (wait|test)/gm).length);
});
