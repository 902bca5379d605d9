import { accessSync, constants, existsSync, statSync, writeFileSync } from "node:fs";
import { stringAt } from "../model/fields.ts";
import { InputError } from "../model/index.ts";
import { formatJUnitError } from "../output/junit.ts";

/**
 * Called before the run, so that a wrong path does not cost a whole wait, and so that a run that is killed does not
 * leave an earlier run's results in the file.
 */
export function startJUnit(path: string): void {
  const stats = existsSync(path) ? statSync(path) : undefined;
  if (path === "" || stats?.isDirectory()) throw unwritable(path, "not a file");
  // A pipe or a device has no earlier results, and its reader expects one document.
  if (stats && !stats.isFile()) attempt(path, () => accessSync(path, constants.W_OK));
  else writeJUnit(path, formatJUnitError("unfinished", "The run ended before it could write its results."));
}

export function writeJUnit(path: string, xml: string): void {
  attempt(path, () => writeFileSync(path, xml));
}

/** Records why there is no report. The mistakes go to stderr too, so a file that cannot be written is passed over. */
export function writeMistakesToJUnit(path: string, { message }: InputError): void {
  try {
    writeFileSync(path, formatJUnitError("bad-input", message));
  } catch {}
}

function attempt(path: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    throw unwritable(path, stringAt(error, "code") ?? "unknown reason");
  }
}

function unwritable(path: string, reason: string): InputError {
  const hint = "Name a file in a directory that exists and can be written.";
  return new InputError({ place: "--junit", message: `cannot write "${path}" (${reason})`, hint });
}

/** The value of `--junit` on a command line that could not be parsed. */
export function junitPathIn(args: readonly string[]): string | undefined {
  const words = args.flatMap((arg) => (arg.startsWith("--junit=") ? ["--junit", arg.slice("--junit=".length)] : arg));
  const path = words.includes("--junit") ? words[words.lastIndexOf("--junit") + 1] : undefined;
  return path?.startsWith("-") ? undefined : path;
}
