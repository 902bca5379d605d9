/** `--save DIR`, and `--offline DIR`. The code for the format is loaded only when one of them is given. */

import { dirname, resolve } from "node:path";
import { isDirectory } from "../input/files.ts";
import type { Fields } from "../model/fields.ts";
import { errorAt, messageOf, type Progress, type Report } from "../model/index.ts";
import { OUTPUT_FLAGS } from "./common-flags.ts";
import { isGiven, refuseWith } from "./values.ts";

/** The directory among the values of `--offline`, if there is one. */
export async function evidenceIn(offline: readonly string[]): Promise<string | undefined> {
  const areDirectories = await Promise.all(offline.map(isDirectory));
  const directory = offline[areDirectories.indexOf(true)];
  if (directory) refuseWith("--offline DIR", { "another --offline": offline.length > 1 }, "Evidence is of one run.");
  return directory;
}

/** Called before the run, so that a wrong path does not cost a whole wait, and no earlier run is taken for this one. */
export async function startSaving(directory: string, offline: readonly string[]): Promise<void> {
  const isInput = offline.some((path) => [resolve(path), dirname(resolve(path))].includes(resolve(directory)));
  refuseWith("--save", { "--offline on the same directory": isInput }, "Save to another one.");
  const { makeRoom } = await import("../evidence/directory.ts");
  await makeRoom(directory).catch((error: NodeJS.ErrnoException) => {
    // A full disk must not keep a deploy from being checked.
    if (error.code === "ENOSPC" || error.code === "EDQUOT") return;
    const hint = "Name a new or an empty directory that can be written.";
    throw errorAt("--save", `cannot use "${directory}": ${messageOf(error)}`, hint);
  });
}

/** The saved report, if `wait --offline DIR` asks for nothing else. */
export async function replayed(
  flags: Fields & { readonly offline: readonly string[] },
  operands: readonly string[],
  progress: Progress,
): Promise<Report | undefined> {
  const directory = await evidenceIn(flags.offline);
  const asks = Object.keys(flags).some((name) => isGiven(flags[name]) && name !== "offline" && !(name in OUTPUT_FLAGS));
  if (!directory || asks || operands.length > 0) return undefined;
  refuseWith("--save", { "a saved report": flags.save }, "Copy the directory instead.");
  const [{ readIndex }, { reportFrom }] = await Promise.all([
    import("../evidence/directory.ts"),
    import("../evidence/format.ts"),
  ]);
  const report = reportFrom(await readIndex(directory));
  progress.notice("this is the saved run's report; to judge its objects again, add a target or a goal");
  if (flags.logs !== undefined) progress.warning("--logs has no effect on a saved report");
  for (const warning of report.warnings) progress.warning(warning);
  return report;
}
