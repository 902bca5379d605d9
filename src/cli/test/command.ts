import type { Command } from "../command.ts";
import { reportOn } from "../reporting.ts";
import { TEST_FLAG_GROUPS, type TEST_FLAGS } from "./flags.ts";

export const testCommand: Command<typeof TEST_FLAGS> = {
  name: "test",
  operands: "",
  summary: "Run the tests of a tazuna.yaml",
  examples: [
    ["test", "Every test in ./tazuna.yaml"],
    ["test -f infra/tazuna.yaml -e staging -t web --timeout 10m", "Part of a file, with a deadline"],
    ["test --dry-run", "Check the file, with no cluster"],
    ["test --offline saved.yaml", "Against objects saved with kubectl get -o yaml"],
    ["test --apply", "Apply each manifest, then run its tests"],
  ],
  flagGroups: TEST_FLAG_GROUPS,
  async run(parsed, host) {
    const { prepareTest: prepare } = await import("./prepare.ts");
    return reportOn({ command: "test", prepare, form: parsed.flags["dry-run"] ? "plan" : undefined }, parsed, host);
  },
};
