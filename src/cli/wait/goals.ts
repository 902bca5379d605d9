/** What `wait` waits for. */

import { GOAL_TYPES, type GoalSpec, parseGoal, sendsRequests } from "../../goals/index.ts";
import { valueAt } from "../../model/fields.ts";
import { errorAt, InputError } from "../../model/index.ts";
import { HEALTHY, STRICT, YOKE } from "../../rules/policies.ts";
import type { Policy } from "../../rules/policy.ts";
import type { TargetSpec } from "../../targets/index.ts";
import { DEPLOYERS, FLAGS_WITH_MANIFESTS } from "../../targets/releases/index.ts";
import { refuseWith, refuseWithout, spelt } from "../values.ts";
import { flaggedRows, type WaitValues } from "./flags.ts";

/** The goals that the flags ask for; health, if they ask for none. Those of `--fail-on` come last. */
export function goalSpecs(flags: WaitValues): GoalSpec[] {
  const order = Object.keys(GOAL_TYPES);
  const asked = [
    ...flaggedRows(GOAL_TYPES, flags).map(([type, values, place]): GoalSpec => ({ type, values, place })),
    ...flags.for.map((text) => parseGoal(text, "--for")),
  ].sort((a, b) => order.indexOf(a.type) - order.indexOf(b.type));
  checkCombination(asked, flags);
  const unwanted = flags["fail-on"].map((text): GoalSpec => ({ ...parseGoal(text, "--fail-on"), isUnwanted: true }));
  if (sendsRequests([...asked, ...unwanted]))
    refuseWith("http=", { "--offline": flags.offline }, "Saved objects cannot answer a request.");
  const others = asked.filter(({ type }) => type !== "ready");
  if (asked.length > 0 && others.length === asked.length) return [...others, ...unwanted];
  return [{ type: "ready", policy: policyOf(flags) }, ...others, ...unwanted];
}

export function goalWordOf(flags: WaitValues): string {
  const words: Partial<Record<GoalSpec["type"], string>> = { ready: "ready", deleted: "gone", http: "answering" };
  return words[goalSpecs(flags)[0]?.type ?? "ready"] ?? "matching";
}

/** Of several that are asked for, the one that demands most. */
function policyOf(flags: WaitValues): Policy {
  if (flags.strict) return STRICT;
  const asksForHealth = flags.for.some((text) => parseGoal(text, "--for").type === "ready");
  return valueAt(flags, "for-ready") === true && !asksForHealth ? YOKE : HEALTHY;
}

function checkCombination(specs: readonly GoalSpec[], flags: WaitValues): void {
  const deletion = specs.find(({ type }) => type === "deleted");
  if (deletion?.place) {
    const others = {
      ...Object.fromEntries(specs.map(({ type, place }) => [place, type !== "deleted"])),
      "--fail-on=delete": flags["fail-on"].some((text) => /^delete$/i.test(text)),
      ...spelt(flags, "min-count", "max-count", "latch", "strict", "fail-fast"),
    };
    refuseWith(deletion.place, others, "It waits for objects to be gone, whatever their state.");
  }
  if (specs.length > 0 && !specs.some(({ type }) => type === "ready"))
    refuseWithout("--for=healthy or --for-ready", { "--strict": flags.strict });
  if (specs.length === 0 && valueAt(flags, "for-ready") === false) {
    const hint = "Add --for, --for-delete or --for-cel.";
    throw new InputError({ message: "--for-ready=false leaves nothing to wait for", hint });
  }
}

function hasManifests(target: TargetSpec): boolean {
  if (target.form === "release") return valueAt(DEPLOYERS, target.deployer, "recordsObjects") === true;
  return target.form === "object" && target.manifest !== undefined;
}

/** Refuses `--for-applied` unless every target comes with what it should look like. */
export function checkApplied(goals: readonly GoalSpec[], targets: readonly TargetSpec[]): void {
  if (!goals.some(({ type }) => type === "applied") || targets.every(hasManifests)) return;
  throw errorAt(
    "--for-applied",
    "has nothing to compare a name, a selection or a release of this sort with",
    `Give the targets only as manifests with -f or -k, or with ${FLAGS_WITH_MANIFESTS}.`,
  );
}
