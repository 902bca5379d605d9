/**
 * `make test`: lint, types and every test. With `--unit` it is `make check`, which needs no build and no control plane.
 * A step runs even if the one before it failed, and all count in one total.
 */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory } from "./cleanup.ts";
import { MissingToolError, pathWith, TEST_TOOLS, type Tool } from "./tools.ts";

const UNIT_TOOLS: readonly Tool[] = ["lua5.1", "xmllint"];
/** Unit tests share no control plane, so their files can run side by side. */
const UNIT_FLAGS = ["--parallel", "--path-ignore-patterns=test/{e2e,packaging,scripts}/**"];

interface Count {
  readonly passed: number;
  readonly failed: number;
}

function step(command: string[], env = process.env): Count {
  console.log(`\n$ ${command.join(" ")}`);
  const [name, ...args] = command;
  const { success } = Bun.spawnSync([`node_modules/.bin/${name}`, ...args], {
    env,
    stdio: ["ignore", "inherit", "inherit"],
  });
  return success ? { passed: 1, failed: 0 } : { passed: 0, failed: 1 };
}

function tests(tools: readonly Tool[], flags: readonly string[]): Count {
  let PATH: string;
  try {
    PATH = pathWith(tools);
  } catch (error) {
    if (!(error instanceof MissingToolError)) throw error;
    console.error(`The tests cannot run. ${error.message}`);
    return { passed: 0, failed: 1 };
  }
  const report = join(scratchDirectory(), "junit.xml");
  const run = step(["bun", "test", ...flags, "--only-failures", "--reporter=junit", `--reporter-outfile=${report}`], {
    ...process.env,
    PATH,
  });
  if (!existsSync(report)) return { passed: 0, failed: 1 };

  const xml = readFileSync(report, "utf8");
  const total = (name: string): number => Number(xml.match(`<testsuites [^>]*\\b${name}="(\\d+)"`)?.[1] ?? 0);
  return {
    passed: total("tests") - total("failures") - total("skipped"),
    // An error outside any test shows only in the exit code.
    failed: Math.max(total("failures"), run.failed),
  };
}

const unitOnly = process.argv.includes("--unit");
const counts = [
  step(["biome", "check", "--error-on-warnings"]),
  step(["tsc"]),
  step(["tsc", "--project", "scripts"]),
  unitOnly ? tests(UNIT_TOOLS, UNIT_FLAGS) : tests(TEST_TOOLS, []),
];
const passed = counts.reduce((sum, count) => sum + count.passed, 0);
const failed = counts.reduce((sum, count) => sum + count.failed, 0);
const summary = `${passed} passed, ${failed} failed`;
console.log(`\n${summary}`);
if (!unitOnly) writeFileSync("dist/test-summary.txt", `${summary}\n`);
process.exitCode = failed > 0 ? 1 : 0;
