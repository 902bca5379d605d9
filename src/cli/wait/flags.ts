import { GOAL_SYNTAX, GOAL_TYPES } from "../../goals/index.ts";
import { type Fields, stringsAt, valueAt } from "../../model/fields.ts";
import { DEPLOYERS } from "../../targets/releases/index.ts";
import type { Flag, Flags, Values } from "../command.ts";
import { OVER_TIME_FLAGS, SHARED_FLAG_GROUPS, SHARED_FLAGS, SUITE_FLAGS } from "../common-flags.ts";
import { isGiven } from "../values.ts";

/** A table of goals or of deployers. Its rows bring their own flags, so that a new row needs no edit here. */
type Table<Key extends string> = Readonly<Record<Key, Fields & { readonly flag?: Flag & { readonly name: string } }>>;

/** Any of them that takes a value can be repeated. */
function flagsFrom(table: Table<string>): object {
  const flags = Object.values(table).flatMap(({ flag }) => flag ?? []);
  return Object.fromEntries(flags.map((flag) => [flag.name, flag.value ? { ...flag, repeatable: true } : flag]));
}

/** The rows whose flags were given, with their values. */
export function flaggedRows<Key extends string>(table: Table<Key>, given: WaitValues): [Key, string[], flag: string][] {
  return (Object.keys(table) as Key[]).flatMap((key) => {
    const name = table[key].flag?.name;
    return name && isGiven(valueAt(given, name)) ? [[key, stringsAt(given, name), `--${name}`]] : [];
  });
}

const TARGET_FLAGS = {
  selector: { short: "l", value: "SELECTOR", describe: "Select by label, as in app=web" },
  "field-selector": { value: "SELECTOR", describe: "Select by field, as in spec.nodeName=a" },
  all: { describe: "Select every object of the types" },
  "all-namespaces": { short: "A", describe: "Select in every namespace" },
  "all-kinds": { describe: "With no type, also select every other custom kind; with -A, Nodes and the like" },
  "min-count": { value: "N", describe: "Wait until the selection holds at least N objects" },
  "max-count": { value: "N", describe: "Wait until the selection holds at most N objects" },
  filename: {
    short: "f",
    value: "PATH",
    repeatable: true,
    describe: "The objects of a file, a directory or stdin (-), or a tazuna.yaml's release",
  },
  recursive: { short: "R", describe: "Read the directories of -f recursively" },
  kustomize: { short: "k", value: "DIR", repeatable: true, describe: "The objects of a kustomization" },
  ...flagsFrom(DEPLOYERS),
  revision: {
    value: "REV",
    describe: "Wait until the release is at this commit, OCI digest, chart version or Helm revision",
  },
  ...SUITE_FLAGS,
  exclude: { value: "TYPE[/NAME]", repeatable: true, describe: "Skip these targets" },
} as const satisfies Flags;

const GOAL_FLAGS = {
  for: {
    value: "GOAL",
    repeatable: true,
    describe: `As in kubectl wait, and more: ${GOAL_SYNTAX}`,
    default: "healthy",
  },
  ...flagsFrom(GOAL_TYPES),
  "fail-on": { value: "GOAL", repeatable: true, describe: "Fail as soon as a target meets this, written as for --for" },
  wait: {
    alias: "timeout",
    value: "DURATION",
    default: "5m",
    describe: "One deadline for everything; 0 checks once, and less than 0 is a week",
  },
  ...OVER_TIME_FLAGS,
  latch: { describe: "Count a target as passed once it has been ready, even if it turns unready later" },
  strict: {
    describe: "Also wait for what the default excuses: an endpoint, an address, the very image, old Pods gone",
  },
  watch: { describe: "Print each change of state, and go on until a signal or an explicit --wait" },
  poll: { value: "DURATION", default: "1s", describe: "How often to read where watching is not allowed" },
} as const satisfies Flags;

export const WAIT_FLAG_GROUPS = { Targets: TARGET_FLAGS, "What to wait for": GOAL_FLAGS, ...SHARED_FLAG_GROUPS };
export const WAIT_FLAGS = { ...TARGET_FLAGS, ...GOAL_FLAGS, ...SHARED_FLAGS };
export type WaitValues = Values<typeof WAIT_FLAGS>;
