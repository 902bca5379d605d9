import { nanosecondsIn } from "../input/duration.ts";
import { errorAt, InputError } from "../model/index.ts";
import { didYouMean } from "../text/suggest.ts";
import type { Arguments, Flag, Flags, Values } from "./command.ts";

/** The flags that say what is checked, with what to do in place of giving one twice. */
const SCOPE_FLAGS = {
  namespace: "Run once for each namespace, or use -A.",
  selector: "Join the selectors with a comma.",
  "field-selector": "Join the selectors with a comma.",
};

interface FlagToken {
  readonly name: string;
  readonly flag: Flag;
  readonly spelling: string;
  /** As typed. Absent for a bare switch, and when the line ends where the value should be. */
  readonly value?: string;
}

type Token = FlagToken | { readonly operand: string; readonly index: number };

export function spellingsOf(name: string, { short, alias }: Flag): string[] {
  return [...(short ? [`-${short}`] : []), `--${name}`, ...(alias ? [`--${alias}`] : [])];
}

/** Only the name of an unknown flag is printed, since its value may be a token. */
function unknownFlag(spelling: string, known: Iterable<string>): InputError {
  const hint = (spelling.startsWith("--") && didYouMean(spelling, known)) || "See --help for the flags.";
  return new InputError({ message: `unknown flag ${spelling}`, hint });
}

function switchValue(spelling: string, value: string | undefined): boolean {
  if (value === undefined || /^(1|t|true)$/i.test(value)) return true;
  if (/^(0|f|false)$/i.test(value)) return false;
  throw errorAt(spelling, `"${value}" is neither true nor false`, `Give ${spelling} on its own.`);
}

function checkedValue(spelling: string, { value: placeholder, choices }: Flag, value: string | undefined): string {
  if (value === undefined) throw errorAt(spelling, "needs a value", `Write ${spelling} ${placeholder}.`);
  if (!choices || choices.includes(value)) return value;
  throw errorAt(spelling, `"${value}" is not one of its values`, `Use one of ${choices.join(", ")}.`);
}

/** In `--fail-fast 10s` or `--logs 50`, the value would be taken for an object's name. */
function refuseDetachedValue(spelling: string, next: string): void {
  if (!/^\d/.test(next) || (/\D/.test(next) && nanosecondsIn(next) === undefined)) return;
  throw errorAt(
    spelling,
    `takes its value after an =, so "${next}" would be read as a name`,
    `Write ${spelling}=${next}. If it is a name, put it before the flag.`,
  );
}

/** Splits a command line as kubectl does. The usual libraries misread some of `-nshop`, `-n=shop`, `--all=1` and `--all false`. */
export function* tokenize(args: readonly string[], table: Flags): Generator<Token> {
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
    if (flag.bare && !tail) refuseDetachedValue(spelling, rest.at(-1) ?? "");
    const attached = tail.startsWith("=") ? tail.slice(1) : undefined;
    yield { name, flag, spelling, value: flag.value ? (attached ?? (tail || flag.bare) ?? rest.pop()) : attached };
    if (!flag.value && tail && attached === undefined) rest.push(`-${tail}`);
  }
}

function flagValue({ flag, spelling, value }: FlagToken): string | boolean | undefined {
  if (!flag.value) return switchValue(spelling, value);
  // `--fail-fast` looks like a switch, so it takes `=true` and `=false` as every switch does.
  if (flag.bare && (value === "true" || value === "false")) return value === "true" ? flag.bare : undefined;
  return checkedValue(spelling, flag, value);
}

/** Of a flag that is not repeatable, the last one given counts. */
export function parseArguments<Table extends Flags>(args: readonly string[], table: Table): Arguments<Table> {
  const given = new Map(Object.keys(table).map((name): [string, unknown[]] => [name, []]));
  const operands: string[] = [];
  for (const token of tokenize(args, table)) {
    if ("operand" in token) operands.push(token.operand);
    else given.get(token.name)?.push(flagValue(token));
  }
  const flags = Object.fromEntries([...given].map(([name, all]) => [name, table[name]?.repeatable ? all : all.at(-1)]));
  for (const [name, hint] of Object.entries(SCOPE_FLAGS)) {
    // A script that gives two values expects both to count, and a pass on only the last would mislead it.
    if (new Set(given.get(name)).size > 1) throw errorAt(`--${name}`, "is given twice", hint);
  }
  return { flags: flags as Values<Table>, operands, contexts: [...new Set(given.get("context"))].map(String) };
}

/** Flags may come before the command, as in kubectl, so it is the first argument that is neither a flag nor its value. */
export function splitCommand(
  args: readonly string[],
  everyFlag: Flags,
): { readonly name?: string; readonly rest: readonly string[] } {
  for (const token of tokenize(args, everyFlag)) {
    if ("operand" in token) return { name: token.operand, rest: args.toSpliced(token.index, 1) };
  }
  return { rest: args };
}
