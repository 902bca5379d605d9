import { InputError } from "../model/index.ts";
import { formatJUnitError } from "../output/junit.ts";
import { didYouMean } from "../text/suggest.ts";
import { parseArguments, splitCommand } from "./arguments.ts";
import { type Arguments, type Command, type Flags, flagsOf, type Host, VERSION } from "./command.ts";
import type { OutputValues } from "./common-flags.ts";
import { completionCommand } from "./completion/command.ts";
import { junitPathIn, writeJUnit } from "./junit-file.ts";
import { EXIT_BAD_INPUT, printMistakes } from "./reporting.ts";
import { rulesCommand } from "./rules/command.ts";
import { testCommand } from "./test/command.ts";
import { waitCommand } from "./wait/command.ts";

export const COMMANDS: readonly Command[] = [waitCommand, testCommand, rulesCommand, completionCommand];

/** Runs a command line, and returns its exit code. */
export async function runCli(words: readonly string[], host: Host): Promise<number> {
  const [first, ...others] = words;
  if (first === "__complete") return (await import("./completion/complete.ts")).complete(others, COMMANDS, host);
  const args = first === "help" || first === "version" ? [`--${first}`, ...others] : words;
  // How a mistake is reported depends on the flags, as far as they could be read.
  let flags: Partial<OutputValues> = { junit: junitPathIn(args) };
  try {
    const { name, rest } = splitCommand(args, flagsOf(...COMMANDS));
    const command = name === undefined ? undefined : commandNamed(name);
    const parsed = parseArguments(rest, command ? flagsOf(command) : flagsOf(...COMMANDS));
    flags = parsed.flags;
    return await dispatch(command, parsed, host);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    printMistakes(error, flags, host);
    if (flags.junit !== undefined) writeJUnit(flags.junit, formatJUnitError("bad-input", error.message));
    return EXIT_BAD_INPUT;
  }
}

function commandNamed(name: string): Command {
  const command = COMMANDS.find((each) => each.name === name);
  if (command) return command;
  const names = COMMANDS.map((each) => each.name);
  const hint = didYouMean(name, names) ?? `The commands are ${names.join(", ")}.`;
  throw new InputError({ message: `unknown command "${name}"`, hint });
}

async function dispatch(command: Command | undefined, parsed: Arguments<Flags>, host: Host): Promise<number> {
  const { help, version } = parsed.flags;
  if (version) {
    host.stdout.write(`kubectl-tazuna ${VERSION}\n`);
    return 0;
  }
  if (command && !help) return command.run(parsed, host);
  const { commandHelp, programHelp } = await import("./help.ts");
  // A missing command is an error, so that a script with an empty variable there does not pass.
  const stream = help ? host.stdout : host.stderr;
  const paragraphs = command ? commandHelp(command, stream.columns) : programHelp(COMMANDS, stream.columns);
  stream.write(`${paragraphs.join("\n\n")}\n`);
  return help ? 0 : EXIT_BAD_INPUT;
}
