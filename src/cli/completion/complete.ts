/**
 * kubectl passes a plugin's words up to the cursor, the last one unfinished or empty. The answer is Cobra's: a line
 * for each candidate, with any description after a tab, and last a colon and a directive for the shell.
 */
import { GOAL_FORMS } from "../../goals/grammar.ts";
import { InputError } from "../../model/index.ts";
import { joinLines } from "../../output/style.ts";
import { parseArguments, spellingsOf, splitCommand, tokenize } from "../arguments.ts";
import { type Command, type Flag, type Flags, flagsOf, type Host } from "../command.ts";
import { CONNECTION_FLAGS } from "../common-flags.ts";
import { CompletionLookups } from "./lookups.ts";

const DIRECTIVES = { files: 0, words: 4, unfinishedWords: 6, directories: 16 } as const;

/** bash expands the candidates, and the name of a Role, for one, may hold `$(…)`. */
const SHELL_SAFE = /^[\p{L}\p{N}_.:@/,=+-]+$/u;

interface Completions {
  /** Each candidate with its description, if it has one. */
  readonly candidates: ReadonlyMap<string, string | undefined>;
  readonly directive: keyof typeof DIRECTIVES;
}

function completions(words: readonly string[], directive: Completions["directive"] = "words"): Completions {
  return { candidates: new Map(words.map((word) => [word, undefined])), directive };
}

export async function complete(args: readonly string[], commands: readonly Command[], host: Host): Promise<number> {
  const [before, word] = splitFlagValue(args.slice(0, -1), args.at(-1) ?? "");
  const { candidates, directive } = await completeAfter(before, word, commands, host).catch((error: unknown) => {
    if (error instanceof InputError) return completions([]);
    throw error;
  });
  const lines = [...candidates]
    .filter(([candidate]) => candidate.startsWith(word) && SHELL_SAFE.test(candidate))
    .map(([candidate, description]) => (description ? `${candidate}\t${description}` : candidate));
  host.stdout.write(joinLines([...lines, `:${DIRECTIVES[directive]}`]));
  return 0;
}

/** For `--flag=val` the shell wants the values alone, as it does for `--flag val`. */
function splitFlagValue(before: readonly string[], word: string): [before: readonly string[], word: string] {
  const [, flag, value = ""] = /^(-[^=]+)=(.*)$/s.exec(word) ?? [];
  return flag ? [[...before, `${flag}=`], value] : [before, word];
}

async function completeAfter(
  before: readonly string[],
  word: string,
  commands: readonly Command[],
  host: Host,
): Promise<Completions> {
  const { name, rest } = splitCommand(before, flagsOf(...commands));
  const command = commands.find((each) => each.name === name);
  const table = command ? flagsOf(command) : flagsOf(...commands);
  const last = [...tokenize(rest, table)].at(-1);
  const lacksValue = last && "flag" in last && last.flag.value && !last.value && rest.at(-1) !== "";
  const openFlag = lacksValue ? last.flag : undefined;
  const { flags, operands } = parseArguments(openFlag ? rest.slice(0, -1) : rest, { ...table, ...CONNECTION_FLAGS });
  const lookups = new CompletionLookups(flags, host);

  if (openFlag) return completeValue(openFlag, word, lookups);
  if (word.startsWith("-")) return completeFlag(table);
  switch (name) {
    case undefined:
      return { candidates: new Map(commands.map((each) => [each.name, each.summary])), directive: "words" };
    case "wait":
      return completeTarget(operands, word, lookups);
    default:
      return completions(command && operands.length === 0 ? [command.operands] : []);
  }
}

function completeFlag(table: Flags): Completions {
  const described = Object.entries(table).flatMap(([name, flag]) =>
    spellingsOf(name, flag).map((spelling) => [spelling, flag.describe] as const),
  );
  return { candidates: new Map(described), directive: "words" };
}

async function completeValue(flag: Flag, word: string, lookups: CompletionLookups): Promise<Completions> {
  switch (flag.value) {
    case "FILE":
    case "PATH":
      return completions([], "files");
    case "DIR":
      return completions([], "directories");
    case "CONTEXT":
      return completions(await lookups.entries("context"));
    case "CLUSTER":
      return completions(await lookups.entries("cluster"));
    case "USER":
      return completions(await lookups.entries("user"));
    case "NAMESPACE":
      return completions(await lookups.names("namespaces"));
    case "GOAL": {
      const forms = GOAL_FORMS.filter((form) => form.startsWith(word));
      return completions(forms, forms.every((form) => form.endsWith("=")) ? "unfinishedWords" : "words");
    }
    case "TYPE[/NAME]":
      return completeTarget([], word, lookups);
    default:
      return completions(flag.choices ?? []);
  }
}

/** `TYPE/NAME…`, `TYPE NAME…` and `TYPE,TYPE`, leaving out what is already on the command line. */
async function completeTarget(
  operands: readonly string[],
  word: string,
  lookups: CompletionLookups,
): Promise<Completions> {
  const notYetTyped = (words: readonly string[]): Completions =>
    completions(words.filter((each) => !operands.includes(each)));
  if (word.includes("/")) {
    const [type = ""] = word.split("/");
    return notYetTyped((await lookups.names(type)).map((name) => `${type}/${name}`));
  }
  const [type] = operands.find((operand) => !operand.includes("/"))?.split(",") ?? [];
  if (type) return notYetTyped(await lookups.names(type));
  const types = await lookups.types();
  const prefixes = types.map((each) => `${each}/`);
  if (operands.length > 0) return completions(prefixes, "unfinishedWords");
  const earlierTypes = word.slice(0, word.lastIndexOf(",") + 1);
  return completions(types.map((each) => earlierTypes + each));
}
