/** Runs smoke.sh on a release's binary if this machine can, natively or under qemu-user. */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Platform } from "./manifest.ts";

/** How to start a binary, or why this machine cannot. */
type Launcher = { readonly prefix: readonly string[]; readonly how: string } | { readonly lack: string };

function launcherFor({ selector, libc }: Platform): Launcher {
  const { os, arch } = selector.matchLabels;
  if (os !== process.platform) return { lack: `needs ${os}` };
  const cpu = arch === "amd64" ? "x86_64" : "aarch64";
  const isNative = arch === process.arch.replace("x64", "amd64");
  if (libc) {
    // Bun for musl links to a libstdc++ that was built for musl, which Debian's musl package does not bring.
    const isAlpine = existsSync("/etc/alpine-release");
    return isNative && isAlpine ? { prefix: [], how: "natively" } : { lack: `needs Alpine on ${arch}` };
  }
  if (isNative) return { prefix: [], how: "natively" };
  const qemu = Bun.which(`qemu-${cpu}`) ?? Bun.which(`qemu-${cpu}-static`);
  // Where Debian and Ubuntu install another architecture's C library.
  const libraries = `/usr/${cpu}-linux-gnu`;
  if (os !== "linux" || !qemu || !existsSync(join(libraries, "lib/libc.so.6")))
    return { lack: os === "linux" ? `needs qemu-user and libc6-${arch}-cross` : `needs ${arch}` };
  return { prefix: [qemu, "-L", libraries], how: "under qemu-user" };
}

/** Says whether the binary was run or only built. Throws if it was run and gave a wrong answer. */
export function smokeTest(binary: string, platform: Platform): string {
  const launcher = launcherFor(platform);
  if ("lack" in launcher) return `only built (running it ${launcher.lack})`;
  const command = [join(import.meta.dir, "smoke.sh"), ...launcher.prefix, binary];
  const { status, error, stderr } = spawnSync("sh", command, { encoding: "utf8", timeout: 300_000 });
  if (status !== 0) throw new Error(`The smoke test failed: ${error?.message ?? stderr}`);
  return `smoke test passed ${launcher.how}`;
}
