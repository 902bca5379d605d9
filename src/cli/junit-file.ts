import { accessSync, constants, existsSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { stringAt } from "../model/fields.ts";
import { InputError, type Report } from "../model/index.ts";
import { formatJUnit } from "../output/junit.ts";

/** Called before the run, so that a wrong path does not cost a whole wait. */
export function checkJUnitPath(path: string): void {
  const exists = existsSync(path);
  if (path === "" || (exists && statSync(path).isDirectory())) throw unwritable(path, "not a file");
  attempt(path, () => accessSync(exists ? path : dirname(path), constants.W_OK));
}

export function writeJUnit(path: string, report: Report): void {
  attempt(path, () => writeFileSync(path, formatJUnit(report)));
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
