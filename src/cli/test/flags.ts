import type { Flags, Values } from "../command.ts";
import { OVER_TIME_FLAGS, SHARED_FLAG_GROUPS, SHARED_FLAGS, SUITE_FLAGS } from "../common-flags.ts";

const RUN_FLAGS = {
  filename: {
    short: "f",
    alias: "file-path",
    value: "FILE",
    default: "tazuna.yaml",
    describe: "The file with the tests (- is stdin)",
  },
  ...SUITE_FLAGS,
  timeout: {
    value: "DURATION",
    describe: "A deadline for the whole run, besides each test's timeoutSeconds; 0 is none",
  },
  ...OVER_TIME_FLAGS,
  "keep-going": { describe: "Run the remaining tests after one has failed" },
  "dry-run": { describe: "Check the file and list its tests, with no cluster" },
  apply: { describe: "Apply each manifest before its tests; kustomize ones go through kubectl" },
  "apply-with": { value: "CMD", describe: "The shell command that applies manifests of other types" },
} as const satisfies Flags;

export const TEST_FLAG_GROUPS = { Tests: RUN_FLAGS, ...SHARED_FLAG_GROUPS };
export const TEST_FLAGS = { ...RUN_FLAGS, ...SHARED_FLAGS };
export type TestValues = Values<typeof TEST_FLAGS>;
