/** Runs a release's binary if this machine can, natively or under qemu-user. It needs no cluster. */
import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { version } from "../../package.json";
import { scratchDirectory } from "../cleanup.ts";
import type { Platform } from "./manifest.ts";

/** How to start a binary, or why this machine cannot. */
type Launcher = { readonly prefix: readonly string[]; readonly how: string } | { readonly lack: string };

const SAVED = "apiVersion: example.com/v1\nkind: Widget\nmetadata: { name: a }\nspec: { size: 3 }\n";
const DEFINITION = `apiVersion: v1
kind: ConfigMap
metadata: { name: readiness, labels: { resource.yoke.cd/readiness: lua } }
data: { Widget.example.com: 'return function(w) return true, "size " .. w.spec.size end' }
`;
const WAIT = ["wait", "--offline", "saved.yaml"];
/** The arguments, the exit code, and a part of stdout. CEL and Lua are here because they are loaded only on demand. */
const CASES: readonly (readonly [readonly string[], number, string])[] = [
  [["--version"], 0, version],
  [[...WAIT, "--for-cel", "object.spec.size == 3"], 0, "1 of 1 matching"],
  [[...WAIT, "--for-cel", "object.spec.size == 4"], 1, "1 of 1 not matching"],
  [[...WAIT, "--readiness-file", "definition.yaml"], 0, "size 3"],
];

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
  const cwd = scratchDirectory();
  writeFileSync(join(cwd, "saved.yaml"), SAVED);
  writeFileSync(join(cwd, "definition.yaml"), DEFINITION);
  const [command = binary, ...leading] = [...launcher.prefix, binary];
  for (const [args, code, expected] of CASES) {
    const ran = spawnSync(command, [...leading, ...args], { cwd, encoding: "utf8", timeout: 120_000 });
    if (ran.status === code && ran.stdout.includes(expected)) continue;
    const ending = ran.error?.message ?? ran.signal ?? `exit ${ran.status}`;
    throw new Error(
      `The smoke test failed: ${binary} ${args.join(" ")} ended with ${ending}\n${ran.stdout}${ran.stderr}`,
    );
  }
  return `smoke test passed ${launcher.how}`;
}
