/**
 * kubectl passes a plugin's words up to the cursor, the last one unfinished or empty. The answer is Cobra's: a line
 * for each candidate, with any description after a tab, and last a colon and a directive for the shell.
 */
import { InputError } from "../../model/index.ts";
import { joinLines } from "../../output/style.ts";
import { parseArguments, spellingsOf, splitCommand, wordsOf } from "../arguments.ts";
import { type Command, type Flag, type Flags, flagsOf, type Host } from "../command.ts";
import { CONNECTION_FLAGS } from "../common-flags.ts";
import { Lookups } from "./lookups.ts";

const DIRECTIVES = { files: 0, words: 4, unfinishedWords: 6, directories: 16 } as const;

/** bash expands the candidates, and the name of a Role, for one, may hold `$(…)`. */
const HARMLESS = /^[\p{L}\p{N}_.:@/,=+-]+$/u;

interface Offer {
  /** ForEachCheck with its description, if it has one. */
  readonly candidates: ReadonlyMap<string, string | undefined>;
  readonly directive: keyof typeof DIRECTIVES;
}

function offer(words: readonly string[], directive: Offer["directive"] = "words"): Offer {
  return { candidates: new Map(words.map((word) => [word, undefined])), directive };
}

export async function complete(args: readonly string[], commands: readonly Command[], host: Host): Promise<number> {
  const [before, word] = spaced(args.slice(0, -1), args.at(-1) ?? "");
  const { candidates, directive } = await offerAfter(before, word, commands, host).catch((error: unknown) => {
    if (error instanceof InputError) return offer([]);
    throw error;
  });
  const lines = [...candidates]
    .filter(([candidate]) => candidate.startsWith(word) && HARMLESS.test(candidate))
    .map(([candidate, description]) => (description ? `${candidate}\t${description}` : candidate));
  host.stdout.write(joinLines([...lines, `:${DIRECTIVES[directive]}`]));
  return 0;
}

/** For `--flag=val` the shell wants the values alone, as it does for `--flag val`. */
function spaced(before: readonly string[], word: string): [before: readonly string[], word: string] {
  const [, flag, value = ""] = /^(-[^=]+)=(.*)$/s.exec(word) ?? [];
  return flag ? [[...before, `${flag}=`], value] : [before, word];
}

async function offerAfter(
  before: readonly string[],
  word: string,
  commands: readonly Command[],
  host: Host,
): Promise<Offer> {
  const { name, rest } = splitCommand(before, flagsOf(...commands));
  const command = commands.find((each) => each.name === name);
  const table = command ? flagsOf(command) : flagsOf(...commands);
  const last = [...wordsOf(rest, table)].at(-1);
  const awaited = last && "flag" in last && isAwaited(last, rest) ? last.flag : undefined;
  const { flags, operands } = parseArguments(awaited ? rest.slice(0, -1) : rest, { ...table, ...CONNECTION_FLAGS });
  const lookups = new Lookups(flags, host);

  if (awaited) return valueOffer(awaited, word, lookups);
  if (word.startsWith("-")) return flagOffer(table);
  switch (name) {
    case undefined:
      return { candidates: new Map(commands.map((each) => [each.name, each.summary])), directive: "words" };
    case "wait":
      return targetOffer(operands, word, lookups);
    default:
      return offer(command && operands.length === 0 ? [command.operands] : []);
  }
}

function isAwaited(
  { flag, value }: { readonly flag: Flag; readonly value?: string },
  args: readonly string[],
): boolean {
  return value === "" ? args.at(-1) !== "" : value === undefined && flag.value !== undefined;
}

function flagOffer(table: Flags): Offer {
  const described = Object.entries(table).flatMap(([name, flag]) =>
    spellingsOf(name, flag).map((spelling) => [spelling, flag.describe] as const),
  );
  return { candidates: new Map(described), directive: "words" };
}

async function valueOffer({ value, choices = [] }: Flag, word: string, lookups: Lookups): Promise<Offer> {
  switch (value) {
    case "FILE":
    case "PATH":
      return offer([], "files");
    case "DIR":
      return offer([], "directories");
    case "CONTEXT":
      return offer(await lookups.entries("context"));
    case "CLUSTER":
      return offer(await lookups.entries("cluster"));
    case "USER":
      return offer(await lookups.entries("user"));
    case "NAMESPACE":
      return offer(await lookups.names("namespaces"));
    case "TYPE[/NAME]":
      return targetOffer([], word, lookups);
    default:
      return offer(choices);
  }
}

/** `TYPE/NAME…`, `TYPE NAME…` and `TYPE,TYPE`, less what is on the line already. */
async function targetOffer(operands: readonly string[], word: string, lookups: Lookups): Promise<Offer> {
  const fresh = (words: readonly string[]): Offer => offer(words.filter((each) => !operands.includes(each)));
  if (word.includes("/")) {
    const [type = ""] = word.split("/");
    return fresh((await lookups.names(type)).map((name) => `${type}/${name}`));
  }
  const [type] = operands.find((operand) => !operand.includes("/"))?.split(",") ?? [];
  if (type) return fresh(await lookups.names(type));
  const types = await lookups.types();
  if (operands.length > 0)
    return offer(
      types.map((each) => `${each}/`),
      "unfinishedWords",
    );
  const earlierTypes = word.slice(0, word.lastIndexOf(",") + 1);
  return offer(types.map((each) => earlierTypes + each));
}
