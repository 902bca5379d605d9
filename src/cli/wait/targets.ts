import type { Warnings } from "../../engine/warnings.ts";
import type { FiledObject } from "../../input/objects.ts";
import { parseFieldSelector } from "../../kube/field-selector.ts";
import { parseLabelSelector } from "../../kube/label-selector.ts";
import { type Check, InputError, LIMITS } from "../../model/index.ts";
import type { Rulebook } from "../../rules/rulebook.ts";
import { type Selection, SelectionCheck } from "../../targets/selection.ts";
import { type Target, type TargetOptions, targetCheck } from "../../targets/target.ts";
import type { OpenedSource } from "../open-source.ts";
import { refuseWith, refuseWithout, wholeNumber } from "../values.ts";
import { type Filed, filedTarget } from "./file-targets.ts";
import type { WaitValues } from "./flags.ts";
import type { Operands } from "./operands.ts";

interface Asked {
  readonly flags: WaitValues;
  readonly operands: Operands;
  readonly filed: Filed;
}

function selectingFlags(flags: WaitValues): Record<string, unknown> {
  return {
    "-l": flags.selector,
    "--field-selector": flags["field-selector"],
    "--all": flags.all,
    "-A": flags["all-namespaces"],
  };
}

/** The selection that was asked for, or that stands in when nothing at all was. */
function selectionOf(
  { flags, operands: { types, named } }: Asked,
  { namespace, connection, saved }: OpenedSource,
): Selection | undefined {
  const { selector: labelSelector, "field-selector": fieldSelector, "min-count": minCount } = flags;
  const [blank] = Object.entries(selectingFlags(flags)).find(([, value]) => String(value).trim() === "") ?? [];
  // An unset variable in a script must not widen the selection to everything.
  if (blank) throw new InputError({ place: blank, message: "is empty", hint: "To select everything, use --all." });
  const selects = Object.values(selectingFlags(flags)).some(Boolean);
  const hasFiles = flags.filename.length + flags.kustomize.length > 0;
  const hasReleases = flags["helm-release"].length + flags["yoke-release"].length > 0;
  if (types.length > 0 && !selects) {
    const hint = `Write ${types[0]}/NAME, or select with -l, --field-selector or --all.`;
    throw new InputError({ place: types.join(","), message: "a type needs a name or a selector", hint });
  }
  if (types.length === 0 && named.length > 0) {
    refuseWith(
      "a name",
      selectingFlags(flags),
      "To select as well, add the type to select from: TYPE/NAME TYPE -l SELECTOR.",
    );
  }
  const isBare = types.length + named.length === 0 && !hasFiles;
  // With no connection and nothing to narrow them by, the saved objects are their own list of targets.
  const standsIn =
    isBare && (hasReleases ? selects : Boolean(connection ?? labelSelector ?? fieldSelector ?? minCount));
  if (types.length === 0 && !standsIn) {
    refuseWithout("a selection", { "--min-count": minCount });
    return undefined;
  }
  const amongSaved = standsIn && !connection;
  const savedTypes = new Map(
    saved.map(({ object: { apiVersion, kind } }) => [`${apiVersion} ${kind}`, { apiVersion, kind }]),
  );
  return {
    types: amongSaved ? [...savedTypes.values()] : types,
    namespace: flags["all-namespaces"] || (amongSaved && !flags.namespace) ? undefined : namespace,
    labelSelector,
    fieldSelector,
    minCount: minCount === undefined ? undefined : wholeNumber(minCount, "--min-count", 1),
  };
}

/** As in kubectl, selectors narrow the objects of files, unless there is a type for them to select from. */
function narrowed(objects: readonly FiledObject[], { flags, operands }: Asked): readonly FiledObject[] {
  const hasLabels = parseLabelSelector(flags.selector ?? "", "-l");
  const hasFields = parseFieldSelector(flags["field-selector"] ?? "", "--field-selector");
  if (objects.length === 0 || operands.types.length > 0) return objects;
  const kept = objects.filter(({ object }) => hasLabels(object.metadata.labels ?? {}) && hasFields(object));
  if (kept.length > 0) return kept;
  throw new InputError({
    message: "no object in the files matches the selector",
    hint: "Check -l and --field-selector against them.",
  });
}

/** A check for each thing that was asked for: names, files, the selection, then releases. */
export async function targetChecks(
  asked: Asked,
  opened: OpenedSource,
  wish: TargetOptions,
  rulebook: Rulebook,
  warnings: Warnings,
): Promise<Check[]> {
  const { flags, operands, filed } = asked;
  const { namespace, saved } = opened;
  const selection = selectionOf(asked, opened);
  const hasReleases = flags["helm-release"].length + flags["yoke-release"].length + filed.suites.length > 0;
  const asksNothing = !selection && !hasReleases && operands.named.length + filed.objects.length === 0;
  const targets: Target[] = [
    ...operands.named.map((target) => ({ ...target, namespace })),
    ...narrowed(asksNothing ? saved : filed.objects, asked).map((object) => filedTarget(object, namespace)),
  ];
  if (targets.length > LIMITS.targets) {
    throw new InputError({
      message: `more than the limit of ${LIMITS.targets} targets`,
      hint: "Split them over several runs.",
    });
  }
  if (filed.suites.length === 0) {
    refuseWithout("-f tazuna.yaml", {
      "--tags": flags.tags,
      "--manifest": flags.manifest,
      "--environment": flags.environment,
    });
  }
  return [
    ...targets.map((target, index) => targetCheck(String(index), target, wish)),
    ...(selection ? [new SelectionCheck("selection", selection, wish, rulebook)] : []),
    ...(hasReleases
      ? await (await import("./releases.ts")).releaseChecks(flags, filed.suites, opened, wish, warnings)
      : []),
  ];
}
