import type { GoalSpec } from "../../goals/index.ts";
import { NO_DEFINITIONS } from "../../rules/definition-source.ts";
import type { Warnings } from "../../run/warnings.ts";
import type { TargetSpec } from "../../targets/index.ts";
import type { TargetOptions } from "../../targets/target.ts";
import { CLUSTER_ONLY_FLAGS } from "../common-flags.ts";
import { unusedFlagWarner } from "../values.ts";
import type { WaitValues } from "./flags.ts";

interface Asked extends Pick<TargetOptions, "definitions" | "checksOnce"> {
  readonly targets: readonly TargetSpec[];
  readonly goals: readonly GoalSpec[];
}

/** Warns of flags that do nothing in this run, or more than they seem to. */
export function warnOfFlags(
  warnings: Warnings,
  flags: WaitValues,
  { targets, goals, definitions, checksOnce }: Asked,
): void {
  const selection = targets.find((spec) => spec.form === "selection");
  const release = targets.find((spec) => spec.form === "release");
  // `-A --helm-release shop` reads like a search for the release in every namespace, and is not one.
  if (release && selection?.leavesToOwners && !selection.labelSelector && !selection.fieldSelector) {
    const [flag, scope] = flags["all-namespaces"]
      ? ["-A", "cluster"]
      : [flags.all ? "--all" : "--all-kinds", "namespace"];
    const sought = `the release is looked for only in the namespace ${release.namespace}`;
    warnings.add(`${flag} also selects every workload in the ${scope}; ${sought}`);
  }

  const warn = unusedFlagWarner(flags, warnings);
  const selects = targets.some(({ form }) => form === "selection" || form === "saved");
  const narrowsFiles = targets.some((spec) => spec.form === "object" && spec.manifest);
  const selectsDefinedKinds = selection?.types.length === 0;
  const judgesReadiness = goals.some(({ type }) => type === "ready");
  const readsVariables =
    goals.some(({ type }) => type === "cel") ||
    targets.some((spec) => spec.form === "release" && spec.deployer === "tazuna");
  const selectors = ["selector", "field-selector"];
  if (!selects && !narrowsFiles) warn(selectors, "on a tazuna.yaml; choose its manifests with --tags or --manifest");
  if (!selects)
    warn(["all", "all-namespaces"], "on -f and -k, whose objects are all waited for, each in its own namespace");
  if (!selectsDefinedKinds) warn(["all-kinds"], "unless the cluster is searched with no type, name or file given");
  if (flags.filename.length === 0) warn(["recursive"], "without -f DIR");
  if (!judgesReadiness) {
    const why = selectsDefinedKinds
      ? "on verdicts without --for=healthy or --for-ready; it only adds the kinds that it defines to the selection"
      : "without --for=healthy or --for-ready, which alone use definitions";
    warn(["readiness-file", "load-custom-readiness", "readiness-namespace"], why);
  }
  if (!judgesReadiness || definitions === NO_DEFINITIONS)
    warn(["retry-script-errors"], "where no readiness script is run");
  if (!readsVariables) warn(["var"], "without a CEL condition or a tazuna.yaml");
  if (checksOnce) warn(["poll", "latch"], "on a single check");
  if (flags.offline.length > 0)
    warn([...CLUSTER_ONLY_FLAGS, ...(flags.wait === "0" ? [] : ["wait"])], "with --offline");
}
