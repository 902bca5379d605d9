import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import lockfile from "../../package-lock.json";
import type { Runtime } from "../build/compile.ts";
import { scratchDirectory } from "../cleanup.ts";
import type { Platform } from "./manifest.ts";

const locked: Readonly<Record<string, { version: string; integrity?: string }>> = lockfile.packages;

/** Bun for a platform, from the npm package that the lockfile pins. npm itself installs only this machine's. */
export function fetchRuntime({ selector, libc }: Platform): Runtime {
  const { os, arch } = selector.matchLabels;
  const target = `bun-${os}-${arch === "amd64" ? "x64" : "aarch64"}${libc ? `-${libc}` : ""}`;
  const pinned = locked[`node_modules/@oven/${target}`];
  if (pinned === undefined) throw new Error(`package-lock.json has no @oven/${target}.`);

  const cwd = scratchDirectory();
  const spec = `@oven/${target}@${pinned.version}`;
  const tarball = execFileSync("npm", ["pack", "--silent", spec], { cwd, encoding: "utf8" }).trim();
  const integrity = `sha512-${Bun.SHA512.hash(readFileSync(join(cwd, tarball)), "base64")}`;
  if (integrity !== pinned.integrity) throw new Error(`${spec} does not match its checksum in package-lock.json.`);
  execFileSync("tar", ["-xzf", tarball], { cwd });
  return { target, executable: join(cwd, "package/bin", os === "windows" ? "bun.exe" : "bun") };
}
