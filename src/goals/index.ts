import { andAlso, InputError } from "../model/index.ts";
import { DELETED_GOAL, EXISTS_GOAL } from "./existence.ts";
import type { Goal, GoalOptions } from "./goal.ts";
import { readyGoal } from "./ready.ts";

interface GoalType {
  /** The flag of `wait` that asks for it. One with a `value` can be repeated, and each value goes to `create`. */
  readonly flag?: { readonly name: string; readonly value?: string; readonly describe: string };
  /** Throws an `InputError` for a bad value. */
  create(values: readonly string[], options: GoalOptions): Goal | Promise<Goal>;
}

export const GOAL_TYPES = {
  ready: {
    flag: { name: "for-ready", describe: "Wait until the targets are ready (the default)" },
    create: (_, options) => readyGoal(options),
  },
  deleted: { flag: { name: "for-delete", describe: "Wait until the targets are gone" }, create: () => DELETED_GOAL },
  exists: { create: () => EXISTS_GOAL },
  cel: {
    flag: {
      name: "for-cel",
      value: "EXPR",
      describe: "Wait until a CEL condition on `object` is true; with --for-ready, for both",
    },
    create: async (sources, options) => (await import("./cel.ts")).celGoal(sources, options),
  },
} satisfies Record<string, GoalType>;

/** A goal as a flag or a test asks for it. */
export interface GoalSpec {
  readonly type: keyof typeof GOAL_TYPES;
  readonly values?: readonly string[];
  /** The flag or the `file:line` to blame for a bad value. */
  readonly place?: string;
}

async function createOne({ type, values = [], place }: GoalSpec, options: GoalOptions): Promise<Goal> {
  const { create }: GoalType = GOAL_TYPES[type];
  try {
    return await create(values, options);
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.mistakes.map((each) => ({ ...each, place }))) : error;
  }
}

/** A goal that holds when all of `specs` do at once. A pass is reported with the first one's rule and message. */
export async function createGoal(specs: readonly GoalSpec[], options: GoalOptions): Promise<Goal> {
  const goals = await Promise.all(specs.map((spec) => createOne(spec, options)));
  return goals.reduce((first, second) => ({
    ...first,
    description: `${first.description}; ${second.description}`,
    judge: (view, target) => andAlso(first.judge(view, target), () => second.judge(view, target)),
  }));
}
