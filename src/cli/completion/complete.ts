/**
 * kubectl passes a plugin's words up to the cursor, the last one unfinished or empty. The answer is Cobra's: a line
 * for each candidate, with any description after a tab, and last a colon and a directive for the shell.
 */

import { GOAL_FORMS } from "../../goals/index.ts";
import { resourceOf, WELL_KNOWN_KINDS } from "../../kube/kinds.ts";
import { kindOrNone, objectsOrNone } from "../../kube/look-up.ts";
import { allOf } from "../../kube/queries.ts";
import { InputError, type View } from "../../model/index.ts";
import { joinLines } from "../../output/style.ts";
import { readOnce } from "../../run/run.ts";
import { loadKubeconfig, type Section } from "../../source/connection/kubeconfig.ts";
import { parseArguments, spellingsOf, splitCommand, tokenize } from "../arguments.ts";
import { type Command, type Flag, type Flags, flagsOf, type Host } from "../command.ts";
import { CONNECTION_FLAGS, type ConnectionValues } from "../common-flags.ts";
import { Files } from "../files.ts";
import { openSource } from "../open-source.ts";

const DIRECTIVES = { files: 0, words: 4, unfinishedWords: 6, directories: 16 } as const;

/** A shell hangs for as long as this takes. It leaves a cloud's credential plugin time to start. */
const LOOKUP_TIMEOUT_MS = 2000;

/** bash expands the candidates, and the name of a Role, for one, may hold `$(…)`. */
const SHELL_SAFE = /^[\p{L}\p{N}_.:@/,=+-]+$/u;

interface Completions {
  /** Each candidate with its description, if it has one. */
  readonly candidates: ReadonlyMap<string, string | undefined>;
  readonly directive: keyof typeof DIRECTIVES;
}

/** The unfinished word, and the connection flags before it, which say where to look. */
interface Typed {
  readonly word: string;
  readonly flags: ConnectionValues;
  readonly host: Host;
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
  const typed = { word, flags, host };

  if (openFlag) return completeValue(openFlag, typed);
  if (word.startsWith("-")) return completeFlag(table);
  if (name === "wait") return completeTarget(operands, typed);
  if (name !== undefined) return completions(command && operands.length === 0 ? [command.operands] : []);
  return { candidates: new Map(commands.map((each) => [each.name, each.summary])), directive: "words" };
}

function completeFlag(table: Flags): Completions {
  const described = Object.entries(table).flatMap(([name, flag]) =>
    spellingsOf(name, flag).map((spelling) => [spelling, flag.describe] as const),
  );
  return { candidates: new Map(described), directive: "words" };
}

async function completeValue(flag: Flag, typed: Typed): Promise<Completions> {
  const entries = async (section: Section): Promise<Completions> =>
    completions([...(await loadKubeconfig(typed.flags.kubeconfig, typed.host.env))[section].keys()]);
  switch (flag.value) {
    case "FILE":
    case "PATH":
      return completions([], "files");
    case "DIR":
      return completions([], "directories");
    case "CONTEXT":
      return entries("context");
    case "CLUSTER":
      return entries("cluster");
    case "USER":
      return entries("user");
    case "NAMESPACE":
      return completions(await namesOf("namespaces", typed));
    case "GOAL": {
      const forms = GOAL_FORMS.filter((form) => form.startsWith(typed.word));
      return completions(forms, forms.every((form) => form.endsWith("=")) ? "unfinishedWords" : "words");
    }
    case "TYPE[/NAME]":
      return completeTarget([], typed);
    default:
      return completions(flag.choices ?? []);
  }
}

/** `TYPE/NAME…`, `TYPE NAME…` and `TYPE,TYPE`, leaving out what is already on the command line. */
async function completeTarget(operands: readonly string[], typed: Typed): Promise<Completions> {
  const { word } = typed;
  const notYetTyped = (words: readonly string[]): Completions =>
    completions(words.filter((each) => !operands.includes(each)));
  if (word.includes("/")) {
    const [type = ""] = word.split("/");
    return notYetTyped((await namesOf(type, typed)).map((name) => `${type}/${name}`));
  }
  const [type] = operands.find((operand) => !operand.includes("/"))?.split(",") ?? [];
  if (type) return notYetTyped(await namesOf(type, typed));
  const served = await askCluster(typed, (view) => view.kinds({ group: "*", kind: "_" }));
  const types = (served?.state === "known" ? served.value : WELL_KNOWN_KINDS).map(resourceOf);
  const prefixes = types.map((each) => `${each}/`);
  if (operands.length > 0) return completions(prefixes, "unfinishedWords");
  const earlierTypes = word.slice(0, word.lastIndexOf(",") + 1);
  return completions(types.map((each) => earlierTypes + each));
}

async function namesOf(type: string, typed: Typed): Promise<string[]> {
  const objects = await askCluster(typed, (view, namespace) => {
    const kind = kindOrNone(view, type);
    return kind && objectsOrNone(view.objects({ ...allOf(kind, namespace), needs: "metadata" }));
  });
  return objects?.map(({ metadata }) => metadata.name) ?? [];
}

/** Undefined on any failure. Nothing is printed, and no credential plugin may prompt. */
async function askCluster<T>(
  { flags, host }: Typed,
  read: (view: View, namespace: string) => T,
): Promise<T | undefined> {
  if (flags.offline.length > 0) return undefined;
  const unattended = { ...host, stdinIsTerminal: false };
  const opened = await openSource(flags, unattended, new Files(host), () => {}).catch(() => undefined);
  return opened && readOnce((view) => read(view, opened.namespace), opened, LOOKUP_TIMEOUT_MS);
}
