import { version } from "../../package.json";
import { PROJECT_ROOT, succeed, tempDirectory } from "../e2e/support/index.ts";

export const ARCHIVE = `kubectl-tazuna_${version}_${process.platform}_${process.arch.replace("x64", "amd64")}.tar.gz`;

let packaging: Promise<{ outdir: string; printed: string }> | undefined;

/** What `make package` writes and prints. It takes a build, so every test file shares one. */
export function packaged() {
  packaging ??= (async () => {
    const outdir = tempDirectory();
    const command = [process.execPath, "scripts/release/main.ts", "--outdir", outdir];
    return { outdir, printed: (await succeed(command, { cwd: PROJECT_ROOT })).stdout };
  })();
  return packaging;
}
