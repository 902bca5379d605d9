/** install.sh and action.yml, on a release that a loopback server holds. */
import { beforeAll, describe, expect, test } from "bun:test";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, delimiter, join } from "node:path";
import { version } from "../../package.json";
import { archiveName, installScript, MUSL_PLATFORMS, PLATFORMS } from "../../scripts/release/manifest.ts";
import {
  bareEnvironment,
  deployment,
  freshNamespace,
  type Json,
  PROJECT_ROOT,
  run,
  succeed,
  tempDirectory,
  tempFile,
} from "../e2e/support/index.ts";
import { ARCHIVE, packaged } from "./packaged.ts";

type Files = Record<string, Buffer | string>;

const SCRIPT = join(PROJECT_ROOT, "install.sh");
const OLD = "the version that was there before";
let release: Files;

beforeAll(async () => {
  const { outdir } = await packaged();
  release = Object.fromEntries(readdirSync(outdir).map((name) => [name, readFileSync(join(outdir, name))]));
}, 600_000);

/** Serves the files under any directory. The connection drops halfway through the one that is `cut`. */
async function serve(files: Files, cut?: string) {
  const paths: string[] = [];
  const server = createServer(({ url }, response) => {
    paths.push(url);
    const body = files[basename(url)];
    if (body === undefined) return response.writeHead(404).end();
    response.writeHead(200, { "content-length": body.length });
    if (basename(url) === cut) response.write(body.slice(0, body.length / 2), () => response.destroy());
    else response.end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, paths, [Symbol.dispose]: () => server.close() };
}

/** A release whose binaries are shell scripts, for what the real one cannot show on this machine. */
async function standIns(script: (archive: string) => string): Promise<Files> {
  const files: Files = { "checksums.txt": "" };
  for (const platform of [...PLATFORMS, ...MUSL_PLATFORMS]) {
    const name = archiveName(platform);
    const cwd = tempDirectory({ [platform.bin]: `#!/bin/sh\n${script(name)}\n` });
    await succeed(["tar", "-czf", name, platform.bin], { cwd });
    files[name] = readFileSync(join(cwd, name));
    files["checksums.txt"] += `${Bun.SHA256.hash(files[name], "hex")}  ${name}\n`;
  }
  return files;
}

const pathWithCommands = (commands: Record<string, string>) =>
  [
    tempDirectory(Object.fromEntries(Object.entries(commands).map(([name, body]) => [name, `#!/bin/sh\n${body}\n`]))),
    bareEnvironment().PATH,
  ].join(delimiter);

async function expectNothingInstalled(env: Record<string, string>, message: string) {
  const TAZUNA_DIR = tempDirectory({ "kubectl-tazuna": OLD });
  const { code, stderr } = await run(["sh", SCRIPT], { env: { ...env, TAZUNA_DIR } });
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(message) });
  expect(readdirSync(TAZUNA_DIR)).toEqual(["kubectl-tazuna"]);
  expect(readFileSync(join(TAZUNA_DIR, "kubectl-tazuna"), "utf8")).toBe(OLD);
  return stderr;
}

describe("install.sh", () => {
  test("piped into a shell, replaces the plugin with the latest release of its homepage", async () => {
    using server = await serve(release);
    const TAZUNA_DIR = tempDirectory({ "kubectl-tazuna": OLD });
    const { stdout } = await succeed(["sh"], { stdin: installScript(server.url), env: { TAZUNA_DIR } });
    expect(stdout).toContain(`Installed kubectl-tazuna ${version} in ${TAZUNA_DIR}`);
    expect(server.paths).toEqual(["checksums.txt", ARCHIVE].map((name) => `/releases/latest/download/${name}`));
    expect(readdirSync(TAZUNA_DIR)).toEqual(["kubectl-tazuna"]);
    expect((await succeed([join(TAZUNA_DIR, "kubectl-tazuna"), "--version"])).stdout).toContain(version);
  });

  test("is among the release's files", () => {
    expect(String(release["install.sh"])).toBe(installScript());
  });

  test.each(["1.2.3", "v1.2.3"])("takes the version %s, and makes the directory", async (TAZUNA_VERSION) => {
    using server = await serve(await standIns(() => "true"));
    const TAZUNA_DIR = join(tempDirectory(), "a b/$bin");
    await succeed(["sh"], { stdin: installScript(server.url), env: { TAZUNA_VERSION, TAZUNA_DIR } });
    expect(server.paths[0]).toBe("/releases/download/v1.2.3/checksums.txt");
    expect(readdirSync(TAZUNA_DIR)).toEqual(["kubectl-tazuna"]);
  });

  test.each([
    ["Linux", "x86_64", "GNU libc", "linux_amd64"],
    ["Linux", "aarch64", "GNU libc", "linux_arm64"],
    ["Linux", "x86_64", "musl libc", "linux_amd64_musl"],
    ["Linux", "aarch64", "musl libc", "linux_arm64_musl"],
    ["Darwin", "x86_64", "", "darwin_amd64"],
    ["Darwin", "arm64", "", "darwin_arm64"],
    ["MINGW64_NT-10.0", "x86_64", "", "windows_amd64"],
  ])("on %s %s %s, picks %s from a directory", async (system, machine, libc, platform) => {
    const PATH = pathWithCommands({
      uname: `[ $1 = -m ] && echo ${machine} || echo ${system}`,
      ldd: `echo ${libc} >&2`,
    });
    const TAZUNA_FROM = tempDirectory(await standIns((archive) => `echo ${archive}`));
    const { stdout } = await succeed(["sh", SCRIPT], { env: { PATH, TAZUNA_FROM, TAZUNA_DIR: tempDirectory() } });
    expect(stdout).toContain(`Installed kubectl-tazuna_${version}_${platform}.tar.gz`);
  });

  test.each([
    ["a wrong checksum", () => ({ "checksums.txt": `${"0".repeat(64)}  ${ARCHIVE}\n` }), "does not match its checksum"],
    ["an archive that was stored in part", () => ({ [ARCHIVE]: release[ARCHIVE].slice(0, -1) }), "does not match"],
    ["a login page in place of the checksums", () => ({ "checksums.txt": "<html>" }), "lists no archive for"],
    ["a missing archive", () => ({ [ARCHIVE]: undefined }), "could not get"],
    ["a CPU that is too old", () => standIns(() => "kill -ILL $$"), "this CPU lacks SSE4.2"],
    ["a binary that does not start", () => standIns(() => "exit 127"), "does not start"],
  ])("installs nothing after %s", async (_, changed, message) => {
    using server = await serve({ ...release, ...(await changed()) });
    await expectNothingInstalled({ TAZUNA_FROM: server.url }, message);
  });

  test("installs nothing after a cut download, and does not print a mirror's password", async () => {
    using server = await serve(release, ARCHIVE);
    const TAZUNA_FROM = server.url.replace("://", "://user:hunter2@");
    const stderr = await expectNothingInstalled({ TAZUNA_FROM }, `could not get ${server.url}/${ARCHIVE}`);
    expect(stderr).not.toContain("hunter2");
  });

  test("installs nothing on a platform that has no release", async () => {
    const env = { PATH: pathWithCommands({ uname: "echo riscv64" }), TAZUNA_FROM: tempDirectory() };
    await expectNothingInstalled(env, "no release for the architecture riscv64");
  });

  test("does nothing if it is itself cut short, after any line", async () => {
    using server = await serve(release);
    const lines = installScript(server.url).trimEnd().split("\n");
    const TAZUNA_DIR = tempDirectory();
    const cuts = tempDirectory(Object.fromEntries(lines.map((_, end) => [end, lines.slice(0, end).join("\n")])));
    await run(["sh", "-c", "for cut in *; do sh $cut; done"], { cwd: cuts, env: { TAZUNA_DIR } });
    expect([...server.paths, ...readdirSync(TAZUNA_DIR)]).toEqual([]);
  });
});

describe("action.yml", () => {
  const action: Json = Bun.YAML.parse(readFileSync(join(PROJECT_ROOT, "action.yml"), "utf8"));
  const scripts = action.runs.steps.filter((step) => step.run);
  const linesOf = (path) => readFileSync(path, "utf8").split("\n").filter(Boolean);

  /** Runs the action's scripts as a runner does, up to the first that fails. */
  async function runAction(inputs: Record<string, string>, given: Record<string, string>) {
    const cwd = tempDirectory();
    const files = { GITHUB_PATH: tempFile("path", ""), GITHUB_OUTPUT: tempFile("output", "") };
    const runner = { ...files, GITHUB_ACTION_PATH: PROJECT_ROOT, RUNNER_TEMP: tempDirectory() };
    const evaluate = (text: string) =>
      text.replace(/\$\{\{ (.*) \}\}/, (_, expression) => {
        const [context, name] = expression.split(".");
        return context === "inputs" ? (inputs[name] ?? action.inputs[name].default) : "owner/fork";
      });
    let result: Json;
    for (const step of scripts) {
      const own = Object.fromEntries(Object.entries(step.env).map(([name, text]) => [name, evaluate(text)]));
      const PATH = [...linesOf(files.GITHUB_PATH), given.PATH ?? bareEnvironment().PATH].join(delimiter);
      const env = { ...runner, ...given, ...own, PATH };
      result = await run(["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.run], { cwd, env });
      if (result.code !== 0) break;
    }
    const outputs = Object.fromEntries(linesOf(files.GITHUB_OUTPUT).map((line) => line.split("=")));
    return { ...result, outputs, cwd };
  }

  const echoingRelease = async () => ({ TAZUNA_FROM: tempDirectory(await standIns(() => `printf '<%s>' "$@"`)) });

  test("installs the release, and a failure leaves an annotation, its exit code and its evidence", async () => {
    using server = await serve(release);
    const ns = await freshNamespace();
    await ns.create(deployment("web"));
    const env = { TAZUNA_FROM: server.url, KUBECONFIG: ns.admin.kubeconfig };
    const { code, stdout, outputs } = await runAction({ args: "deploy/web --wait 0" }, env);
    expect(stdout).toContain(`::error title=Deployment ${ns.name}/web::`);
    expect([code, outputs["exit-code"], outputs.artifact]).toEqual([1, "1", basename(outputs.evidence)]);
    expect(readdirSync(outputs.evidence)).toContain("report.json");
  });

  test.each([
    [{}, version],
    [{ version: "v1.2.3" }, "1.2.3"],
  ])("with %j, asks its own repository for %s", async (inputs, wanted) => {
    const { code, stderr } = await runAction(inputs, { PATH: pathWithCommands({ curl: "exit 22" }) });
    expect(code).toBe(1);
    expect(stderr).toContain(`could not get https://github.com/owner/fork/releases/download/v${wanted}/checksums.txt`);
  });

  test("its inputs stay text", async () => {
    expect(scripts.map((step) => step.run).join()).not.toContain("${{");
    const args = `-n $(touch a) \`touch b\` ;touch c >d /* $HOME\n--for-cel 'x == "a  b"' --var=v="c d"`;
    const { code, stdout, outputs, cwd } = await runAction({ command: "test", args }, await echoingRelease());
    expect(stdout).toBe(
      `<test><--save><${outputs.evidence}><-o><github><-n><$(touch><a)><\`touch><b\`><;touch><c><>d></*><$HOME>` +
        `<--for-cel><x == "a  b"><--var=v=c d>`,
    );
    expect([code, readdirSync(cwd)]).toEqual([0, []]);
  });

  test.each([
    [{ command: "wait; true" }, "::error::The input 'command' must be wait or test.\n"],
    [{ args: "--for-cel 'x" }, "::error::The input 'args' has a quote that is not closed.\n"],
  ])("refuses %j", async (inputs, stdout) => {
    expect(await runAction(inputs, await echoingRelease())).toMatchObject({ code: 2, stdout });
  });
});
