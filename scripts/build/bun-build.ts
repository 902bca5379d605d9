import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory } from "../cleanup.ts";

interface Metafile {
  readonly outputs: Record<string, { readonly inputs: Record<string, { readonly bytesInOutput: number }> }>;
}

/** Bundles the plugin, and returns the source files that have code in the result. */
export function bunBuild(flags: readonly string[]): string[] {
  const metafile = join(scratchDirectory(), "metafile.json");
  // Splitting leaves what is behind a dynamic import() unread until it is needed.
  const common = ["src/main.ts", "--minify", "--format=esm", "--splitting", `--metafile=${metafile}`];
  const { success, stderr } = Bun.spawnSync([process.execPath, "build", ...common, ...flags]);
  if (!success) {
    console.error(stderr.toString());
    process.exit(1);
  }

  const { outputs }: Metafile = JSON.parse(readFileSync(metafile, "utf8"));
  return Object.values(outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .map(([file]) => file);
}
