/** The help pages, each as a list of paragraphs. */

import { wrapTo } from "../output/wrap.ts";
import { spellingsOf } from "./arguments.ts";
import { type Command, type Flag, type Flags, flagsOf } from "./command.ts";
import { HELP_FLAGS } from "./common-flags.ts";

const PROGRAM = "kubectl tazuna";

const MAX_WIDTH = 110;
/** On a narrow terminal, overlong lines read better than one word to a line. */
const MIN_TEXT_WIDTH = 30;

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

/** As in `-n, --namespace NAMESPACE`. */
export function flagUsage(name: string, flag: Flag): string {
  const placeholder = flag.bare ? `[=${flag.value}]` : ` ${flag.value}`;
  return spellingsOf(name, flag).join(", ") + (flag.value ? placeholder : "");
}

export function usageOf({ name, operands }: Pick<Command, "name" | "operands">): string {
  return [PROGRAM, name, operands, "[flags]"].filter(Boolean).join(" ");
}

function examplesOf(examples: Command["examples"]): string {
  return `Examples:\n${examples.map(([line, purpose]) => `  # ${purpose}\n  ${PROGRAM} ${line}`).join("\n\n")}`;
}

type Row = readonly [term: string, text: string];

/** Terms under a heading, each with its text beside it, wrapped to the terminal's `columns`. */
function formatTable(heading: string, rows: readonly Row[], columns: number | undefined): string {
  const margin = Math.max(...rows.map(([term]) => `  ${term}  `.length));
  const wrap = wrapTo(Math.max(Math.min(columns || MAX_WIDTH, MAX_WIDTH) - margin, MIN_TEXT_WIDTH));
  const lines = rows.map(([term, text]) => `  ${term}`.padEnd(margin) + wrap(text, 0).join(`\n${" ".repeat(margin)}`));
  return [`${heading}:`, ...lines].join("\n");
}

function flagTable(heading: string, flags: Flags, columns: number | undefined): string {
  const rows = Object.entries(flags).map(([name, flag]): Row => {
    // Long names line up, whether or not a short one comes first.
    return [(flag.short ? "" : "    ") + flagUsage(name, flag), describeFlag(flag)];
  });
  return formatTable(heading, rows, columns);
}

export function commandHelp(command: Command, columns: number | undefined): string[] {
  return [
    `${command.summary}.`,
    `Usage: ${usageOf(command)}`,
    examplesOf(command.examples),
    ...Object.entries(command.flagGroups).map(([heading, flags]) => flagTable(heading, flags, columns)),
    ...("output" in flagsOf(command) ? [EXIT_CODES] : []),
  ];
}

export function programHelp(commands: readonly Command[], columns: number | undefined): string[] {
  const summaries = commands.map(({ name, summary }): Row => [name, summary]);
  return [
    "Did my deploy work? Waits for readiness and runs tests, whatever tool deployed.",
    `Usage: ${usageOf({ name: "COMMAND", operands: "" })}`,
    examplesOf(commands.flatMap(({ examples }) => examples.slice(0, 1))),
    formatTable("Commands", summaries, columns),
    flagTable("Flags", HELP_FLAGS, columns),
    `\`${PROGRAM} COMMAND --help\` lists a command's flags, with more examples.`,
  ];
}
