import type { Fields } from "../model/fields.ts";
import { errorAt, placingMistakes } from "../model/index.ts";
import { NO_DEFINITIONS } from "../rules/definition-source.ts";
import { HEALTHY } from "../rules/policies.ts";
import type { Policy } from "../rules/policy.ts";
import { oneOf } from "../text/phrases.ts";
import { didYouMean } from "../text/suggest.ts";
import { allGoals, failingOn } from "./combine.ts";
import { conditionGoal } from "./condition.ts";
import { ABSENT_GOAL, DELETED_GOAL, EXISTS_GOAL } from "./existence.ts";
import type { Goal, GoalOptions } from "./goal.ts";
import { type HttpSpec, parseHttpSpec } from "./http/spec.ts";
import { followingPods, readyGoal } from "./ready.ts";

interface GoalType {
  /** The flag of `wait` that asks for it. One with a `value` can be repeated, and each value goes to `create`. */
  readonly flag?: { readonly name: string; readonly value?: string; readonly describe: string };
  /** How `--for` and `--fail-on` ask for it, as help shows it. What follows the first `=` goes to `create`. */
  readonly syntax?: string;
  /** Whether it may read any field, so that the source must leave none out. */
  readsWholeObjects?(options: GoalOptions): boolean;
  /** Throws an `InputError` for a bad value. */
  create(values: readonly string[], options: GoalOptions, spec: GoalArguments): Goal | Promise<Goal>;
}

/** What a goal is given besides text. */
interface GoalArguments {
  /** `--fail-on`: meeting it is a failure. */
  readonly isUnwanted?: boolean;
  /** For `ready`. */
  readonly policy?: Policy;
  /** For `match`. */
  readonly partial?: Fields;
  /** For `http`. */
  readonly http?: HttpSpec;
}

/** `wait` judges its goals in this order, so those that can tell a failure come first. */
export const GOAL_TYPES = {
  ready: {
    flag: { name: "for-ready", describe: "Judge by Yoke's rules alone, under which a kind with no rule is ready" },
    syntax: "healthy",
    readsWholeObjects: ({ definitions }) => definitions !== NO_DEFINITIONS,
    create: (_, { definitions, adjust }, { policy = HEALTHY }) => readyGoal(adjust?.(policy) ?? policy, definitions),
  },
  deleted: {
    flag: { name: "for-delete", describe: "Wait until the targets are gone" },
    syntax: "delete",
    create: () => DELETED_GOAL,
  },
  condition: { syntax: "condition=NAME[=VALUE]", create: (values) => allGoals(values.map(conditionGoal)) },
  jsonpath: {
    syntax: "jsonpath=EXPR[=VALUE]",
    readsWholeObjects: () => true,
    create: async (values) => allGoals(values.map((await import("./jsonpath.ts")).jsonPathGoal)),
  },
  match: {
    readsWholeObjects: () => true,
    create: async (_, __, { partial = {} }) => (await import("./match.ts")).matchGoal(partial),
  },
  cel: {
    flag: { name: "for-cel", value: "EXPR", describe: "Wait until a CEL condition on `object` is true" },
    syntax: "cel=EXPR",
    readsWholeObjects: () => true,
    create: async (sources, options, { isUnwanted }) =>
      (await import("./cel.ts")).celGoal(sources, options, isUnwanted),
  },
  applied: {
    flag: { name: "for-applied", describe: "Wait until every field that the files or the release set is live" },
    readsWholeObjects: () => true,
    create: async () => (await import("./applied.ts")).APPLIED_GOAL,
  },
  http: {
    syntax: "http=[:PORT]/PATH",
    create: async ([text = ""], options, { http = parseHttpSpec(text) }) =>
      (await import("./http/goal.ts")).httpGoal(http, options),
  },
  absent: { create: () => ABSENT_GOAL },
  exists: { syntax: "create", create: () => EXISTS_GOAL },
} satisfies Record<string, GoalType>;

/** A goal as a flag or a test asks for it. */
export interface GoalSpec extends GoalArguments {
  readonly type: keyof typeof GOAL_TYPES;
  readonly values?: readonly string[];
  /** The flag or the `file:line` to blame for a bad value. */
  readonly place?: string;
}

/** The goals that `--for` can ask for. A `keyword` is a whole word, or a prefix that ends in `=`. */
const WRITTEN_GOALS = Object.entries<GoalType>(GOAL_TYPES).flatMap(([type, { syntax }]) =>
  syntax ? { type: type as GoalSpec["type"], syntax, keyword: syntax.replace(/=.*/, "=") } : [],
);

export function readsWholeObjects({ type }: GoalSpec, options: GoalOptions): boolean {
  const row: GoalType = GOAL_TYPES[type];
  return row.readsWholeObjects?.(options) ?? false;
}

export function sendsRequests(specs: readonly GoalSpec[]): boolean {
  return specs.some(({ type }) => type === "http");
}

async function createOne(spec: GoalSpec, options: GoalOptions): Promise<Goal> {
  const { type, values = [], place } = spec;
  const { create }: GoalType = GOAL_TYPES[type];
  const goal = await placingMistakes(place, () => create(values, options, spec));
  return spec.isUnwanted ? failingOn(goal) : goal;
}

export async function createGoal(specs: readonly GoalSpec[], options: GoalOptions): Promise<Goal> {
  const goal = allGoals(await Promise.all(specs.map((spec) => createOne(spec, options))));
  return specs.some(({ type }) => type === "ready") ? goal : followingPods(goal, options);
}

const KEYWORDS = WRITTEN_GOALS.map(({ keyword }) => keyword);
const isPrefix = (keyword: string): boolean => keyword.endsWith("=");

export const GOAL_FORMS = [...KEYWORDS.filter((keyword) => !isPrefix(keyword)), ...KEYWORDS.filter(isPrefix)];

export const GOAL_SYNTAX = oneOf(WRITTEN_GOALS.map(({ syntax }) => syntax).sort());

export function parseGoal(text: string, flag: string): GoalSpec {
  for (const { type, keyword } of WRITTEN_GOALS) {
    const place = `${flag}=${keyword.replace("=", "")}`;
    // As in kubectl, a word may be in any letter case, and a prefix may not.
    if (isPrefix(keyword) && text.startsWith(keyword)) return { type, values: [text.slice(keyword.length)], place };
    if (!isPrefix(keyword) && text.toLowerCase() === keyword) return { type, place };
  }
  // What follows the first word is left out, since it may be a Secret's value.
  const [start = ""] = /^[^=]*=?/.exec(text) ?? [];
  const hint = didYouMean(start, GOAL_FORMS) ?? `Write ${GOAL_SYNTAX}.`;
  throw errorAt(flag, `"${start}" is not a goal`, hint);
}
