import { beforeAll, describe, expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { load } from "js-yaml";
import { version } from "../../package.json";
import { archiveName, krewManifest, MUSL_PLATFORMS, PLATFORMS } from "../../scripts/release/manifest.ts";
import { smokeTest } from "../../scripts/release/smoke.ts";
import { pathWith } from "../../scripts/tools.ts";
import { type Json, PROJECT_ROOT, succeed, tempDirectory, tempFile } from "../e2e/support/index.ts";
import { expectWorkingPlugin } from "./installed.ts";
import { ARCHIVE, packaged } from "./packaged.ts";

async function krewInstall(manifest: string, archive: string, platform = {}) {
  const root = tempDirectory();
  const PATH = [join(root, "bin"), pathWith(["kubectl", "kubectl-krew"])].join(delimiter);
  const env = { PATH, KREW_ROOT: root, KREW_NO_UPGRADE_CHECK: "1", ...platform };
  const { stderr } = await succeed(["kubectl", "krew", "install", "--manifest", manifest, "--archive", archive], {
    env,
  });
  return { env, stderr, store: join(root, "store/tazuna", `v${version}`) };
}

describe("the package for this platform", () => {
  let outdir = "";
  let printed = "";
  let installed: Awaited<ReturnType<typeof krewInstall>>;

  beforeAll(async () => {
    ({ outdir, printed } = await packaged());
    installed = await krewInstall(join(outdir, "krew-manifest.yaml"), join(outdir, ARCHIVE));
  });

  test("is installed by krew, and runs both commands through kubectl", async () => {
    expect(installed.stderr).toContain("kubectl tazuna completion install");
    await expectWorkingPlugin(["kubectl", "tazuna"], installed.env);
    await succeed(["kubectl", "tazuna", "completion", "install"], { env: installed.env });
    expect(readdirSync(join(installed.env.KREW_ROOT, "bin"))).toContain("kubectl_complete-tazuna");
  });

  test("is said to have been run", () => {
    expect(printed).toContain("smoke test passed natively");
  });

  test("has its checksum beside it", () => {
    const sha256 = Bun.SHA256.hash(readFileSync(join(outdir, ARCHIVE)), "hex");
    expect(readFileSync(join(outdir, "checksums.txt"), "utf8")).toBe(`${sha256}  ${ARCHIVE}\n`);
  });

  test("carries our licence, and the notices of what is bundled and of nothing else", () => {
    expect(readdirSync(installed.store).sort()).toEqual(["LICENSE", "THIRD_PARTY_NOTICES.txt", "kubectl-tazuna"]);
    const notices = readFileSync(join(installed.store, "THIRD_PARTY_NOTICES.txt"), "utf8");
    const names = [...notices.matchAll(/^={80}\n(\S+) \d/gm)].map(([, name]) => name);
    expect(names).toEqual(
      expect.arrayContaining(["Bun", "@marcbachmann/cel-js", "fengari", "js-yaml", "@exodus/bytes"]),
    );
    expect(names).not.toContain("fast-check");
    expect(notices).toContain(readFileSync(join(PROJECT_ROOT, "node_modules/fengari/LICENSE"), "utf8").trim());
    expect(notices).toContain("JavaScriptCore");
  });
});

test("krew accepts the release's manifest, and picks the right archive on each of five platforms", async () => {
  // Small stand-ins, since the real archives need a download of Bun for each platform.
  const archives = await Promise.all(
    PLATFORMS.map(async (platform) => {
      const cwd = tempDirectory({ [platform.bin]: archiveName(platform) });
      await succeed(["tar", "-czf", "archive.tar.gz", platform.bin], { cwd });
      const path = join(cwd, "archive.tar.gz");
      return { platform, path, sha256: Bun.SHA256.hash(readFileSync(path), "hex") };
    }),
  );
  const manifest = tempFile("tazuna.yaml", krewManifest(archives));

  const picked = [];
  for (const { platform, path } of archives) {
    const { os, arch } = platform.selector.matchLabels;
    const { store } = await krewInstall(manifest, path, { KREW_OS: os, KREW_ARCH: arch });
    picked.push(readFileSync(join(store, os === "windows" ? "kubectl-tazuna.exe" : "kubectl-tazuna"), "utf8"));
  }
  const platforms = ["linux_amd64", "linux_arm64", "darwin_amd64", "darwin_arm64", "windows_amd64"];
  expect(picked).toEqual(platforms.map((platform) => `kubectl-tazuna_${version}_${platform}.tar.gz`));
});

test("another homepage moves every URL of the manifest", () => {
  const text = krewManifest(
    PLATFORMS.map((platform) => ({ platform, sha256: "0".repeat(64) })),
    "https://example.com/fork",
  );
  const { spec }: Json = load(text);
  expect(text).not.toContain("github.com/kubectl-tazuna");
  expect(spec.homepage).toBe("https://example.com/fork");
  expect(spec.platforms[0].uri).toBe(
    `https://example.com/fork/releases/download/v${version}/kubectl-tazuna_${version}_linux_amd64.tar.gz`,
  );
});

test("the musl archives have names of their own, and stay out of the manifest", () => {
  const names = ["amd64", "arm64"].map((arch) => `kubectl-tazuna_${version}_linux_${arch}_musl.tar.gz`);
  expect(MUSL_PLATFORMS.map(archiveName)).toEqual(names);
  const archives = [...PLATFORMS, ...MUSL_PLATFORMS].map((platform) => ({ platform, sha256: "0".repeat(64) }));
  expect(krewManifest(archives)).toBe(krewManifest(archives.slice(0, PLATFORMS.length)));
});

test("the smoke test refuses a binary that does nothing, and says when it cannot run one", () => {
  const on = (os: string) => ({
    bin: "",
    selector: { matchLabels: { os, arch: process.arch.replace("x64", "amd64") } },
  });
  expect(() => smokeTest("true", on(process.platform))).toThrow("The smoke test failed");
  expect(smokeTest("true", on("windows"))).toBe("only built (running it needs windows)");
});
