import { expect, test } from "bun:test";
import { tool } from "../../scripts/tools.ts";
import { PROJECT_ROOT, run } from "../e2e/support/index.ts";

test("the workflows pass actionlint", async () => {
  const files = [...new Bun.Glob(".github/workflows/*").scanSync({ cwd: PROJECT_ROOT, dot: true })];
  expect(files).toContain(".github/workflows/release.yaml");
  expect(await run([tool("actionlint"), ...files], { cwd: PROJECT_ROOT })).toEqual({ code: 0, stdout: "", stderr: "" });
});
