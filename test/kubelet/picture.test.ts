import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFile } from "../e2e/support/files.ts";
import { NO_DATABASE } from "./scenarios.ts";

test("the README's picture is what the plugin prints today", () => {
  const path = tempFile("failure.svg", "");
  execFileSync(process.execPath, [join(import.meta.dir, "picture.ts"), path]);
  const drawn = readFileSync(path, "utf8");
  expect(drawn).toContain(NO_DATABASE);
  expect(readFileSync(join(import.meta.dir, "../../docs/failure.svg"), "utf8"), "Run `make docs`.").toBe(drawn);
});
