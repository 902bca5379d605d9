import yargs from "yargs";
import { type Command, type Flag, flagsOf } from "./command.ts";
import { HELP_FLAGS } from "./common-flags.ts";

const PROGRAM = "kubectl tazuna";
const MAX_WIDTH = 110;

const EXIT_CODES = "Exit codes: 0 passed, 1 failed, 2 bad flags or input, 3 timed out, 4 could not check.";

/** A flag's description with its choices and default, for help and for the reference. */
export function describeFlag({ describe, choices, repeatable, bare, default: fallback }: Flag): string {
  const notes = [
    choices?.join(", "),
    fallback && `default ${fallback}`,
    bare && `${bare} if given bare`,
    repeatable && "repeatable",
  ];
  return notes.some(Boolean) ? `${describe} (${notes.filter(Boolean).join("; ")})` : describe;
}

/** What is typed after a flag's name. */
export function placeholderOf({ value, bare }: Flag): string {
  if (!value) return "";
  return bare ? `[=${value}]` : ` ${value}`;
}

export function usageOf({ name, operands }: Pick<Command, "name" | "operands">): string {
  return [PROGRAM, name, operands, "[flags]"].filter(Boolean).join(" ");
}

function examplesOf(examples: Command["examples"]): string {
  return `Examples:\n${examples.map(([line, purpose]) => `  # ${purpose}\n  ${PROGRAM} ${line}`).join("\n\n")}`;
}

/** yargs lays out only the tables: it would take the indentation off the examples, and wrap their command lines. */
function tablesOf(commands: readonly Command[], groups: Command["flagGroups"], columns?: number): Promise<string> {
  const tables = yargs([])
    .scriptName("")
    .usage("")
    .detectLocale(false)
    .help(false)
    .version(false)
    .wrap(Math.min(columns || MAX_WIDTH, MAX_WIDTH));
  for (const { name, summary } of commands) tables.command(name, summary);
  for (const [group, flags] of Object.entries(groups)) {
    for (const [name, flag] of Object.entries(flags)) {
      const [first = name, ...alias] = [
        flag.short,
        flag.alias && name,
        (flag.alias ?? name) + placeholderOf(flag),
      ].flatMap((spelling) => spelling ?? []);
      tables.option(first, { alias, group: `${group}:`, describe: describeFlag(flag) });
    }
  }
  return tables.getHelp();
}

function page(...paragraphs: readonly string[]): string {
  return `${paragraphs.map((paragraph) => paragraph.trim()).join("\n\n")}\n`;
}

export async function commandHelp(command: Command, columns: number | undefined): Promise<string> {
  return page(
    `${command.summary}.`,
    `Usage: ${usageOf(command)}`,
    examplesOf(command.examples),
    await tablesOf([], command.flagGroups, columns),
    ...("output" in flagsOf(command) ? [EXIT_CODES] : []),
  );
}

export async function programHelp(commands: readonly Command[], columns: number | undefined): Promise<string> {
  return page(
    "Did my deploy work? Waits for readiness and runs tests, whatever tool deployed.",
    `Usage: ${usageOf({ name: "COMMAND", operands: "" })}`,
    examplesOf(commands.flatMap(({ examples }) => examples.slice(0, 1))),
    await tablesOf(commands, { Flags: HELP_FLAGS }, columns),
    `\`${PROGRAM} COMMAND --help\` lists a command's flags, with more examples.`,
  );
}
