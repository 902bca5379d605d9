import { accessSync, constants, existsSync, statSync, writeFileSync } from "node:fs";
import { stringAt } from "../model/fields.ts";
import { errorAt, type InputError } from "../model/index.ts";
import { formatJUnitError } from "../output/junit.ts";

/**
 * Called before the run, so that a wrong path does not cost a whole wait, and so that a run that is killed does not
 * leave an earlier run's results in the file.
 */
export function startJUnit(path: string): void {
  const stats = existsSync(path) ? statSync(path) : undefined;
  if (path === "" || stats?.isDirectory()) throw unwritable(path, "not a file");
  const unfinished = formatJUnitError("unfinished", "The run ended before it could write its results.");
  // A pipe or a device has no earlier results, and its reader expects one document.
  const failure =
    stats && !stats.isFile() ? failureOf(path, () => accessSync(path, constants.W_OK)) : writeJUnit(path, unfinished);
  if (failure) throw failure;
}

/** Returns what went wrong, if anything. */
export function writeJUnit(path: string, xml: string): InputError | undefined {
  return failureOf(path, () => writeFileSync(path, xml));
}

function failureOf(path: string, action: () => void): InputError | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    return unwritable(path, stringAt(error, "code") ?? "unknown reason");
  }
}

function unwritable(path: string, reason: string): InputError {
  const hint = "Name a file in a directory that exists and can be written.";
  return errorAt("--junit", `cannot write "${path}" (${reason})`, hint);
}

/** The value of `--junit` on a command line that could not be parsed. */
export function junitPathIn(args: readonly string[]): string | undefined {
  const words = args.flatMap((arg) => (arg.startsWith("--junit=") ? ["--junit", arg.slice("--junit=".length)] : arg));
  const path = words.includes("--junit") ? words[words.lastIndexOf("--junit") + 1] : undefined;
  return path?.startsWith("-") ? undefined : path;
}
