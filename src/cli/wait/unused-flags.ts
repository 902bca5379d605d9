import type { GoalSpec } from "../../goals/index.ts";
import type { DefinitionSource } from "../../rules/definition-source.ts";
import { NO_DEFINITIONS } from "../../rules/definition-source.ts";
import type { TargetSpec } from "../../targets/index.ts";
import type { UnusedFlags } from "../unused-flags.ts";
import { CLUSTER_ONLY_FLAGS } from "../unused-flags.ts";
import type { WaitValues } from "./flags.ts";

export function unusedWaitFlags(
  flags: WaitValues,
  targets: readonly TargetSpec[],
  goals: readonly GoalSpec[],
  definitions: DefinitionSource,
  checksOnce: boolean,
): UnusedFlags[] {
  const selects = targets.some(({ form }) => form === "selection" || form === "saved");
  const narrowsFiles = targets.some((spec) => spec.form === "object" && spec.manifest);
  const selectsDefinedKinds = targets.some((spec) => spec.form === "selection" && spec.types.length === 0);
  const judgesReadiness = goals.some(({ type }) => type === "ready");
  const readsVariables =
    goals.some(({ type }) => type === "cel") ||
    targets.some((spec) => spec.form === "release" && spec.deployer === "tazuna");
  const definitionFlags = ["readiness-file", "load-custom-readiness", "readiness-namespace"];
  return [
    [
      !selects && !narrowsFiles,
      ["selector", "field-selector"],
      "on a tazuna.yaml; choose its manifests with --tags or --manifest",
    ],
    [!selects, ["all", "all-namespaces"], "on -f and -k, whose objects are all waited for, each in its own namespace"],
    [!selectsDefinedKinds, ["all-kinds"], "unless the cluster is searched with no type, name or file given"],
    [flags.filename.length === 0, ["recursive"], "without -f DIR"],
    [
      !judgesReadiness && !selectsDefinedKinds,
      definitionFlags,
      "without --for=healthy or --for-ready, which alone use definitions",
    ],
    [
      !judgesReadiness && selectsDefinedKinds,
      definitionFlags,
      "on verdicts without --for=healthy or --for-ready; it only adds the kinds that it defines to the selection",
    ],
    [!judgesReadiness || definitions === NO_DEFINITIONS, ["retry-script-errors"], "where no readiness script is run"],
    [!readsVariables, ["var"], "without a CEL condition or a tazuna.yaml"],
    [checksOnce, ["poll", "latch"], "on a single check"],
    [
      flags.offline.length > 0,
      [...CLUSTER_ONLY_FLAGS, ...(checksOnce && flags.wait !== "0" ? ["wait"] : [])],
      "with --offline",
    ],
  ];
}
