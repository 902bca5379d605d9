/** `make package` and `make release`: archives, their checksums, and the krew manifest and script that install them. */
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { compile, type Runtime } from "../build/compile.ts";
import { libraryNotices, NOTICES_FILE, runtimeNotice } from "../build/notices.ts";
import { scratchDirectory } from "../cleanup.ts";
import {
  type Archive,
  archiveName,
  installScript,
  krewManifest,
  MUSL_PLATFORMS,
  PLATFORMS,
  type Platform,
} from "./manifest.ts";
import { fetchRuntime } from "./runtime.ts";
import { smokeTest } from "./smoke.ts";

const { values: flags } = parseArgs({
  options: { "all-platforms": { type: "boolean" }, outdir: { type: "string", default: "dist" } },
});

mkdirSync(flags.outdir, { recursive: true });
const archives = flags["all-platforms"]
  ? [...PLATFORMS, ...MUSL_PLATFORMS].map((platform) => pack(platform, fetchRuntime(platform)))
  : [pack(thisPlatform())];
const checksums = archives.map(({ platform, sha256 }) => `${sha256}  ${archiveName(platform)}\n`);
writeFileSync(join(flags.outdir, "checksums.txt"), checksums.join(""));
const homepage = process.env.TAZUNA_HOMEPAGE || undefined;
writeFileSync(join(flags.outdir, "krew-manifest.yaml"), krewManifest(archives, homepage));
writeFileSync(join(flags.outdir, "install.sh"), installScript(homepage));

function pack(platform: Platform, runtime?: Runtime): Archive {
  const stage = scratchDirectory();
  const sources = compile(join(stage, platform.bin), runtime);
  const checked = smokeTest(join(stage, platform.bin), platform);
  copyFileSync("LICENSE", join(stage, "LICENSE"));
  writeFileSync(join(stage, NOTICES_FILE), libraryNotices(sources) + runtimeNotice());

  const archive = join(flags.outdir, archiveName(platform));
  execFileSync("tar", ["--numeric-owner", "-czf", resolve(archive), platform.bin, "LICENSE", NOTICES_FILE], {
    cwd: stage,
    // Keeps macOS from adding a "._" file beside each one.
    env: { ...process.env, COPYFILE_DISABLE: "1" },
  });
  const bytes = readFileSync(archive);
  console.log(`${archive}  ${(bytes.length / 1e6).toFixed(1)} MB  ${checked}`);
  return { platform, sha256: Bun.SHA256.hash(bytes, "hex") };
}

function thisPlatform(): Platform {
  const arch = process.arch === "x64" ? "amd64" : process.arch;
  const platform = PLATFORMS.find(({ selector }) =>
    Bun.deepEquals(selector.matchLabels, { os: process.platform, arch }),
  );
  if (platform === undefined) throw new Error(`krew-manifest.yaml does not list ${process.platform}/${arch}.`);
  return platform;
}
