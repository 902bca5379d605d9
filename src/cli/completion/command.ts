import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { stringAt } from "../../model/fields.ts";
import { errorAt, InputError } from "../../model/index.ts";
import { sanitize } from "../../output/sanitize.ts";
import type { Command, Flags, Host } from "../command.ts";
import { HELP_FLAGS } from "../common-flags.ts";

/** It finds the plugin on PATH, as kubectl does, so it still works after an upgrade that moves the binary. */
const SCRIPT =
  process.platform === "win32"
    ? { name: "kubectl_complete-tazuna.cmd", text: "@kubectl-tazuna __complete %*\r\n" }
    : { name: "kubectl_complete-tazuna", text: '#!/bin/sh\nexec kubectl-tazuna __complete "$@"\n' };

const PLUGIN_NAMES = ["kubectl-tazuna", "kubectl-tazuna.exe"];

/** Writes the executable that kubectl looks for on PATH when it completes a plugin's arguments. */
function install(chosen: string | undefined, { env, stdout, stderr }: Host): void {
  const onPath = (env.PATH ?? "")
    .split(delimiter)
    .filter(isAbsolute)
    .map((entry) => resolve(entry));
  const pluginHome = onPath.find((entry) => PLUGIN_NAMES.some((name) => existsSync(join(entry, name))));
  if (!pluginHome) {
    const hint = "Put it there first, since that is how kubectl finds it.";
    throw new InputError({ message: "kubectl-tazuna is not on PATH", hint });
  }
  const directory = chosen ? resolve(chosen) : pluginHome;
  const path = join(directory, SCRIPT.name);
  try {
    mkdirSync(directory, { recursive: true });
    // Writing through a link of that name would overwrite whatever it leads to.
    rmSync(path, { force: true });
    writeFileSync(path, SCRIPT.text, { mode: 0o755 });
  } catch (error) {
    const message = `cannot be written (${stringAt(error, "code") ?? "unknown reason"})`;
    throw errorAt(path, message, "Choose another directory on PATH with --dir.");
  }
  if (!onPath.includes(directory))
    stderr.write(`warning: kubectl will not find it until ${sanitize(directory)} is on PATH\n`);
  stdout.write(`Installed ${sanitize(path)}\n`);
}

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
    install(flags.dir, host);
    return 0;
  },
};
