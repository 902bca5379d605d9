import { errorAt, InputError } from "../../model/index.ts";
import type { Command } from "../command.ts";
import { CONNECTION_FLAGS, DEFINITION_FLAGS, HELP_FLAGS } from "../common-flags.ts";

const GOAL_FLAGS = { "for-ready": { describe: "Print the rule that wait --for-ready uses" } } as const;
const FLAGS = { ...GOAL_FLAGS, ...DEFINITION_FLAGS, ...CONNECTION_FLAGS };

export const rulesCommand: Command<typeof FLAGS> = {
  name: "rules",
  operands: "[TYPE]",
  summary: "List the kinds that have a readiness rule, or print the rule for one",
  examples: [
    ["rules", "Every kind with a built-in rule or one in the catalog"],
    ["rules clusterissuers", "One kind's rule, which you can save, edit and give to --readiness-file"],
    ["rules widgets.example.com --readiness-file rules/", "Which rule applies once those definitions are loaded"],
  ],
  flagGroups: {
    Goal: GOAL_FLAGS,
    "Custom readiness": DEFINITION_FLAGS,
    Cluster: { ...CONNECTION_FLAGS, ...HELP_FLAGS },
  },
  async run({ flags, operands, contexts }, host) {
    if (contexts.length > 1) throw errorAt("--context", "is given twice", "Give one.");
    if (operands.length > 1)
      throw new InputError({ message: `unexpected argument "${operands[1]}"`, hint: "Give one type." });
    return (await import("./show.ts")).showRules(operands[0], flags, host);
  },
};
