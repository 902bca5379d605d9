import { InputError } from "../model/index.ts";
import { didYouMean } from "../text/suggest.ts";
import { parseArguments, splitCommand } from "./arguments.ts";
import { type Command, flagsOf, type Host } from "./command.ts";
import { completionCommand } from "./completion/command.ts";
import { junitPathIn } from "./junit-file.ts";
import { EXIT_BAD_INPUT, refuse } from "./reporting.ts";
import { rulesCommand } from "./rules/command.ts";
import { testCommand } from "./test/command.ts";
import { VERSION } from "./version.ts";
import { waitCommand } from "./wait/command.ts";

export const COMMANDS: readonly Command[] = [waitCommand, testCommand, rulesCommand, completionCommand];

/** Runs a command line, and returns its exit code. */
export async function runCli(args: readonly string[], host: Host): Promise<number> {
  try {
    return await dispatch(args, host);
  } catch (error) {
    if (error instanceof InputError) return refuse(error, host, { junit: junitPathIn(args) });
    throw error;
  }
}

async function dispatch(words: readonly string[], host: Host): Promise<number> {
  const [first, ...others] = words;
  if (first === "__complete") return (await import("./completion/complete.ts")).complete(others, COMMANDS, host);
  const args = first === "help" || first === "version" ? [`--${first}`, ...others] : words;
  const { name, rest } = splitCommand(args, flagsOf(...COMMANDS));
  const command = COMMANDS.find((each) => each.name === name);
  if (name !== undefined && !command) {
    const names = COMMANDS.map((each) => each.name);
    const hint = didYouMean(name, names) ?? `The commands are ${names.join(", ")}.`;
    throw new InputError({ message: `unknown command "${name}"`, hint });
  }
  const parsed = parseArguments(rest, command ? flagsOf(command) : flagsOf(...COMMANDS));
  const { flags } = parsed;
  if (flags.version) {
    host.stdout.write(`kubectl-tazuna ${VERSION}\n`);
    return 0;
  }
  if (command && !flags.help) return command.run(parsed, host);
  const { commandHelp, programHelp } = await import("./help.ts");
  // A missing command is an error, so that a script with an empty variable there does not pass.
  const stream = flags.help ? host.stdout : host.stderr;
  const paragraphs = command ? commandHelp(command, stream.columns) : programHelp(COMMANDS, stream.columns);
  stream.write(`${paragraphs.join("\n\n")}\n`);
  return flags.help ? 0 : EXIT_BAD_INPUT;
}
