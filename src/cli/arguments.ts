// yargs' own parser, without the rest of yargs, which costs a third of a whole run and is loaded only for help.
import parse from "yargs-parser";
import { InputError } from "../model/index.ts";
import { nearest } from "../text/nearest.ts";
import type { Flag, Flags, Values } from "./command.ts";

/** Flags that people bring from `kubectl wait`. */
const ELSEWHERE: Readonly<Record<string, string>> = {
  "--for": "Use --for-ready, --for-delete or --for-cel EXPR.",
};

const AS_TYPED: Partial<parse.Configuration> = {
  "boolean-negation": false,
  "camel-case-expansion": false,
  "dot-notation": false,
  "greedy-arrays": false,
  "nargs-eats-options": true,
  "parse-numbers": false,
  "parse-positional-numbers": false,
};

interface Arguments<Table extends Flags> {
  readonly flags: Values<Table>;
  readonly operands: readonly string[];
}

interface GivenFlag {
  readonly name: string;
  readonly flag: Flag;
  readonly spelling: string;
  /** As typed. Absent for a bare switch, and when the line ends where the value should be. */
  readonly value?: string;
}

type Word = GivenFlag | { readonly operand: string; readonly index: number };

export function spellingsOf(name: string, { short, alias }: Flag): string[] {
  return [...(short ? [`-${short}`] : []), `--${name}`, ...(alias ? [`--${alias}`] : [])];
}

/** The name is all that is repeated of an unknown flag, since its value may be a token. */
function unknownFlag(spelling: string, known: Iterable<string>): InputError {
  const near = spelling.startsWith("--") ? nearest(spelling, known) : undefined;
  const hint = ELSEWHERE[spelling] ?? (near ? `Did you mean ${near}?` : "See --help for the flags.");
  return new InputError({ message: `unknown flag ${spelling}`, hint });
}

function switchValue(spelling: string, value: string | undefined): boolean {
  if (value === undefined || /^(1|t|true)$/i.test(value)) return true;
  if (/^(0|f|false)$/i.test(value)) return false;
  throw new InputError({
    place: spelling,
    message: `"${value}" is neither true nor false`,
    hint: `Give ${spelling} on its own.`,
  });
}

function checkedValue(spelling: string, { value: placeholder, choices }: Flag, value: string | undefined): string {
  if (value === undefined)
    throw new InputError({ place: spelling, message: "needs a value", hint: `Write ${spelling} ${placeholder}.` });
  if (!choices || choices.includes(value)) return value;
  throw new InputError({
    place: spelling,
    message: `"${value}" is not one of its values`,
    hint: `Use one of ${choices.join(", ")}.`,
  });
}

/** Takes a command line apart as kubectl does, where yargs would misread it: `-nshop`, `-Aojson`, quotes in a value. */
export function* wordsOf(args: readonly string[], table: Flags): Generator<Word> {
  const known = new Map(
    Object.entries(table).flatMap((entry) => spellingsOf(...entry).map((each) => [each, entry] as const)),
  );
  const rest = args.toReversed();
  let flagsHaveEnded = false;
  for (let arg = rest.pop(); arg !== undefined; arg = rest.pop()) {
    const [, spelling, tail = ""] = /^(--[^=]+|-[^-])(.*)$/s.exec(arg) ?? [];
    if (flagsHaveEnded || !spelling) {
      if (flagsHaveEnded || arg !== "--") yield { operand: arg, index: args.length - rest.length - 1 };
      else flagsHaveEnded = true;
      continue;
    }
    const entry = known.get(spelling);
    if (!entry) throw unknownFlag(spelling, known.keys());
    const [name, flag] = entry;
    const attached = tail.startsWith("=") ? tail.slice(1) : undefined;
    yield { name, flag, spelling, value: flag.value ? (attached ?? (tail || flag.bare) ?? rest.pop()) : attached };
    if (!flag.value && tail && attached === undefined) rest.push(`-${tail}`);
  }
}

function spelledOut({ name, flag, spelling, value }: GivenFlag): string[] {
  return flag.value
    ? [`--${name}`, checkedValue(spelling, flag, value)]
    : [`--${name}=${switchValue(spelling, value)}`];
}

/** Of a flag that is not repeatable, the last one given counts. */
export function parseArguments<Table extends Flags>(args: readonly string[], table: Table): Arguments<Table> {
  const given = [...wordsOf(args, table)];
  const words = given.flatMap((word) => ("flag" in word ? spelledOut(word) : []));
  const operands = given.flatMap((word) => ("operand" in word ? word.operand : []));
  const names = Object.keys(table);
  const valued = names.filter((name) => table[name]?.value);
  const parsed = parse(words, {
    boolean: names.filter((name) => !table[name]?.value),
    string: valued,
    narg: Object.fromEntries(valued.map((name) => [name, 1])),
    configuration: AS_TYPED,
  });
  const values = names.map((name) => {
    const all: unknown[] = [parsed[name] ?? []].flat();
    const { repeatable, bare } = table[name] ?? {};
    const last = all.at(-1);
    // A flag that can stand bare is also turned on and off like a switch.
    if (bare && (last === "true" || last === "false")) return [name, last === "true" ? bare : undefined];
    return [name, repeatable ? all : last];
  });
  return { flags: Object.fromEntries(values), operands };
}

/** Flags may come before the command, as in kubectl, so it is the first word that is no flag's value. */
export function splitCommand(
  args: readonly string[],
  everyFlag: Flags,
): { readonly name?: string; readonly rest: readonly string[] } {
  for (const word of wordsOf(args, everyFlag)) {
    if ("operand" in word) return { name: word.operand, rest: args.toSpliced(word.index, 1) };
  }
  return { rest: args };
}
