import { absence, type Goal, matching, readiness } from "../../goals/goal.ts";
import type { Condition } from "../../lang/cel/condition.ts";
import { InputError } from "../../model/index.ts";
import type { Rulebook } from "../../rules/rulebook.ts";
import { refuseWith, refuseWithout } from "../values.ts";
import type { WaitValues } from "./flags.ts";

async function conditionOf(source: string): Promise<Condition> {
  const { compileCondition } = await import("../../lang/cel/condition.ts");
  try {
    return compileCondition(source);
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(error.mistakes.map((mistake) => ({ ...mistake, place: "--for-cel" })))
      : error;
  }
}

export async function goalOf(flags: WaitValues, rulebook: Rulebook): Promise<Goal> {
  const { "for-ready": forReady, "for-cel": forCel, "fail-fast": failFast, strict = false } = flags;
  const aboutReadiness = { "--strict": strict, "--fail-fast": failFast };
  if (flags["for-delete"]) {
    const others = {
      "--for-ready": forReady,
      "--for-cel": forCel,
      "--min-count": flags["min-count"],
      "--latch": flags.latch,
    };
    refuseWith(
      "--for-delete",
      { ...others, ...aboutReadiness },
      "It waits for objects to be gone, whatever their state.",
    );
    return absence("deleted");
  }
  const matches =
    forCel.length > 0 ? matching("cel", await Promise.all(forCel.map(conditionOf)), flags.watch) : undefined;
  if (matches && !forReady) {
    refuseWithout("--for-ready", aboutReadiness);
    return matches;
  }
  if (forReady === false)
    throw new InputError({
      message: "--for-ready=false leaves nothing to wait for",
      hint: "Add --for-delete or --for-cel.",
    });
  return readiness({ rulebook, strict }, { failFast: failFast !== undefined, further: matches });
}
