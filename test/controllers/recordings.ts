import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Change, Header, WatchEvent } from "../../scripts/record/recording.ts";

export interface Recording extends Header {
  readonly name: string;
  readonly changes: readonly Change[];
  readonly events: readonly WatchEvent[];
}

const DIRECTORY = join(import.meta.dir, "fixtures");

export const RECORDINGS: readonly Recording[] = readdirSync(DIRECTORY).map((file) => {
  const lines = readFileSync(join(DIRECTORY, file), "utf8").trim().split("\n");
  const [header, ...entries] = lines.map((line) => JSON.parse(line));
  return {
    ...header,
    name: basename(file, ".jsonl"),
    changes: entries.filter(({ change }) => change),
    events: entries.filter(({ object }) => object),
  };
});
