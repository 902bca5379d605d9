import { expect, test } from "bun:test";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

test("a file stays as it was when there is room for only a part of the new one", async () => {
  const directory = mkdtempSync(join(tmpdir(), "tazuna-"));
  const path = join(directory, "config");
  writeFileSync(path, "before");
  const script = `require("${import.meta.dir}/../src/write-whole.ts").writeWhole("${path}", "x".repeat(1e6))`;
  const { stderr } = await Bun.$`sh -c 'trap "" XFSZ; ulimit -f 8; exec "$@"' sh ${process.execPath} -e ${script}`
    .quiet()
    .nothrow();
  expect([String(stderr), readdirSync(directory), readFileSync(path, "utf8")]).toEqual([
    expect.stringContaining("EFBIG"),
    ["config"],
    "before",
  ]);
  rmSync(directory, { recursive: true });
});
