import { InputError } from "../../model/index.ts";
import type { Command, Flags } from "../command.ts";
import { HELP_FLAGS } from "../common-flags.ts";

const FLAGS = {
  dir: { value: "DIR", describe: "A directory on PATH to put the file in, instead of the plugin's own" },
  ...HELP_FLAGS,
} as const satisfies Flags;

export const completionCommand: Command<typeof FLAGS> = {
  name: "completion",
  operands: "install",
  summary: "Install the file through which kubectl tab-completes this plugin",
  examples: [
    ["completion install", "Set up tab completion, where kubectl's own already works"],
    ["completion install --dir ~/.local/bin", "The same, when the plugin's directory cannot be written"],
  ],
  flagGroups: { Flags: FLAGS },
  async run({ flags, operands }, host) {
    if (operands.join(" ") !== "install") {
      const hint = "Run `kubectl tazuna completion install`. It serves every shell that kubectl completes in.";
      throw new InputError({ message: "completion has one action, install", hint });
    }
    (await import("./install.ts")).install(flags.dir, host);
    return 0;
  },
};
