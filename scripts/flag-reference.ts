/** `make docs`: writes docs/flags.md from the tables that the parser and the help use. */
import { writeFileSync } from "node:fs";
import { COMMANDS } from "../src/cli/cli.ts";
import type { Command, Flags } from "../src/cli/command.ts";
import { describeFlag, flagUsage, usageOf } from "../src/cli/help.ts";

export const REFERENCE_PATH = new URL("../docs/flags.md", import.meta.url);

const INTRODUCTION = `# Flags

\`make docs\` writes this page from the parser's tables.

Flags are read as kubectl reads them: \`-n shop\`, \`-nshop\` and \`--namespace=shop\` are the same, a switch takes \`=false\`,
and \`--\` ends the flags. They may come before the command. Of a flag that is not repeatable, the last one counts.
Durations are Go's: \`90s\`, \`1m30s\`, \`500ms\`.`;

function table(flags: Flags): string {
  const rows = Object.entries(flags).map(([name, flag]) => `| \`${flagUsage(name, flag)}\` | ${describeFlag(flag)} |`);
  return ["| Flag | Meaning |", "| --- | --- |", ...rows].join("\n");
}

function section(command: Command): string[] {
  const groups = Object.entries(command.flagGroups).flatMap(([heading, flags]) => [`### ${heading}`, table(flags)]);
  return [`## ${command.name}`, `${command.summary}.`, `\`\`\`\n${usageOf(command)}\n\`\`\``, ...groups];
}

export function flagReference(): string {
  return `${[INTRODUCTION, ...COMMANDS.flatMap(section)].join("\n\n")}\n`;
}

if (import.meta.main) writeFileSync(REFERENCE_PATH, flagReference());
