/** The directory of `--save`. It may hold other files, which are never changed. */

import { accessSync, constants, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readText } from "../input/text.ts";
import { errorAt, type Report } from "../model/index.ts";
import { writeWhole } from "../write-whole.ts";
import { checksumOf, type EvidenceIndex, evidenceFiles, FILES, INDEX_FILE, parseIndex } from "./format.ts";
import { Redactor } from "./redact.ts";

export async function readIndex(directory: string): Promise<EvidenceIndex> {
  const path = join(directory, INDEX_FILE);
  if (existsSync(path)) return parseIndex(await readText(path));
  const hint = "Name a file of objects, or a directory that --save wrote.";
  throw errorAt(directory, `is a directory with no ${INDEX_FILE}`, hint);
}

/** Removes an earlier run's files, unless one of `names` is taken by a file that no run wrote as it is now. */
export async function makeRoom(directory: string, names = [INDEX_FILE, ...Object.values(FILES)]): Promise<void> {
  mkdirSync(directory, { recursive: true });
  accessSync(directory, constants.W_OK);
  const present = readdirSync(directory);
  const earlier = present.includes(INDEX_FILE) ? await readIndex(directory).catch(() => undefined) : undefined;
  const listed = present.filter((name) => earlier && Object.hasOwn(earlier.files, name));
  const own = listed.filter((name) => earlier?.files[name] === checksumOf(readFileSync(join(directory, name))));
  // The index goes last, so that it still lists whatever a killed run leaves.
  if (earlier) own.push(INDEX_FILE);
  const taken = [...names, ...listed].find((name) => !own.includes(name) && existsSync(join(directory, name)));
  if (taken) throw new Error(`it holds a file ${taken} that is not as this version's --save wrote it`);
  for (const name of own) rmSync(join(directory, name));
}

/** `variables` are the values of `--var`. */
export async function saveEvidence(directory: string, report: Report, variables: readonly string[]): Promise<void> {
  const files = evidenceFiles(report, new Redactor(variables));
  // Another run may have ended since this one began.
  await makeRoom(directory, [...files.keys()]);
  for (const [name, text] of files) writeWhole(join(directory, name), text);
}
