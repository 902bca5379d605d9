/** Turns the operands, files and flags of `wait` into target specs. */

import { isHelmHook } from "../../input/hooks.ts";
import type { FiledObject } from "../../input/objects.ts";
import { parseFieldSelector } from "../../kube/field-selector.ts";
import { parseLabelSelector } from "../../kube/label-selector.ts";
import { describeType } from "../../kube/type-names.ts";
import type { Fields } from "../../model/fields.ts";
import { errorAt, groupBy, InputError, LIMITS, type TypeRef, tooManyTargets } from "../../model/index.ts";
import type { TargetSpec } from "../../targets/index.ts";
import { DEPLOYERS, FLAGS_WITH_REVISIONS } from "../../targets/releases/index.ts";
import type { ReleaseSpec } from "../../targets/releases/release.ts";
import type { SelectionSpec } from "../../targets/selection.ts";
import { countRange } from "../../targets/selection.ts";
import { type ObjectSpec, statedType } from "../../targets/target.ts";
import type { OpenedSource } from "../open-source.ts";
import { isGiven, refuseWith, refuseWithout, spelt, wholeNumber } from "../values.ts";
import { filedSpec } from "./file-targets.ts";
import type { WaitValues } from "./flags.ts";
import { flaggedRows } from "./flags.ts";
import type { Operands } from "./operands.ts";

/** What the command line names, before selectors are applied. */
interface Named extends Operands {
  /** Those of `-f` and `-k`. */
  readonly objects: readonly FiledObject[];
  /** The releases that the tazuna.yaml files among `-f` stand for. */
  readonly fromSuites: readonly ReleaseSpec[];
}

function selectingFlags(flags: WaitValues): Fields {
  return {
    "-l": flags.selector,
    "--field-selector": flags["field-selector"],
    "--all": flags.all,
    "-A": flags["all-namespaces"],
  };
}

function checkSelectors(flags: WaitValues, { types, named }: Operands): void {
  const selecting = selectingFlags(flags);
  const blank = Object.keys(selecting).find((flag) => String(selecting[flag]).trim() === "");
  // An unset variable in a script must not widen the selection to everything.
  if (blank) throw errorAt(blank, "is empty", "To select everything, use --all.");
  if (types.length > 0 && !Object.values(selecting).some(isGiven)) {
    const hint = `Write ${types[0]}/NAME, or select with -l, --field-selector or --all.`;
    throw errorAt(types.join(","), "a type needs a name or a selector", hint);
  }
  if (types.length === 0 && named.length > 0) {
    refuseWith("a name", selecting, "To select as well, add the type to select from: TYPE/NAME TYPE -l SELECTOR.");
  }
}

/** As in kubectl, selectors narrow the objects of files, unless there is a type for them to select from. */
function selectedFrom({ objects, types }: Named, flags: WaitValues): readonly FiledObject[] {
  const hasLabels = parseLabelSelector(flags.selector ?? "", "-l");
  const hasFields = parseFieldSelector(flags["field-selector"] ?? "", "--field-selector");
  if (objects.length === 0 || types.length > 0) return objects;
  const kept = objects.filter(({ object }) => hasLabels(object.metadata.labels ?? {}) && hasFields(object));
  if (kept.length > 0) return kept;
  const hint = "Check -l and --field-selector against them.";
  throw new InputError({ message: "no object in the files matches the selector", hint });
}

function selectionOf(types: readonly TypeRef[], flags: WaitValues, within: string | undefined): SelectionSpec {
  const { selector: labelSelector, "field-selector": fieldSelector, "min-count": min, "max-count": max } = flags;
  const maxCount = max === undefined ? undefined : wholeNumber(max, "--max-count", 0);
  // With no upper bound, a count from 0 would pass on a selector that matches nothing.
  const minCount = min === undefined ? undefined : wholeNumber(min, "--min-count", max === undefined ? 1 : 0);
  const range = countRange(minCount, maxCount);
  if (!range) throw errorAt("--max-count", "is less than --min-count", "Raise it.");
  const namespace = flags["all-namespaces"] ? undefined : within;
  return { form: "selection", types, namespace, labelSelector, fieldSelector, ...range };
}

/** A saved Argo CD hook has run, so it has a status to judge. */
function savedSpec(filed: FiledObject, namespace: string): ObjectSpec {
  const spec = filedSpec(filed, namespace);
  return isHelmHook(filed.object) ? spec : { ...spec, skipped: undefined };
}

/** The target when no type, name or file is given: what runs in the namespace, or what was saved. */
function everything(flags: WaitValues, opened: OpenedSource, narrows: boolean): TargetSpec {
  const { namespace, connection, saved } = opened;
  const wereTargets = opened.savedHistories !== undefined;
  if (connection) return { ...selectionOf([], flags, namespace), leavesToOwners: true, allKinds: flags["all-kinds"] };
  if (!narrows) return { form: "saved", objects: saved.map((filed) => savedSpec(filed, namespace)), wereTargets };
  const types = groupBy(saved, ({ object }) => describeType(object)).map(([{ object }]) => statedType(object));
  return { ...selectionOf(types, flags, flags.namespace || undefined), leavesToOwners: true };
}

function atRevision(releases: readonly ReleaseSpec[], revision: string | undefined): readonly ReleaseSpec[] {
  if (revision === undefined) return releases;
  if (releases.length === 1) return releases.map((release) => ({ ...release, revision }));
  throw errorAt(
    "--revision",
    `needs exactly one release, and ${releases.length === 0 ? "none is" : `${releases.length} are`} given`,
    `Name one with ${FLAGS_WITH_REVISIONS}.`,
  );
}

/** In report order: names, the objects of files, the selection, then releases. */
export function targetSpecs(
  flags: WaitValues,
  given: Named,
  opened: OpenedSource,
  env: NodeJS.ProcessEnv,
): TargetSpec[] {
  const { types, fromSuites } = given;
  const { namespace } = opened;
  checkSelectors(flags, given);
  const objects = [
    ...given.named.map((each): ObjectSpec => ({ form: "object", ...each, namespace })),
    ...selectedFrom(given, flags).map((filed) => filedSpec(filed, namespace)),
  ];
  const releases = flaggedRows(DEPLOYERS, flags).flatMap(([deployer, values]) =>
    values.map((name): ReleaseSpec => ({ form: "release", deployer, name, namespace, env })),
  );
  const selections: TargetSpec[] = types.length > 0 ? [selectionOf(types, flags, namespace)] : [];
  if (objects.length + selections.length + fromSuites.length === 0) {
    const narrows = [flags.selector, flags["field-selector"], flags["min-count"], flags["max-count"]].some(isGiven);
    // Beside a release, only a selector asks for more than the release.
    if (releases.length === 0) selections.push(everything(flags, opened, narrows));
    else if (flags["all-kinds"] || Object.values(selectingFlags(flags)).some(isGiven))
      selections.push(everything(flags, opened, true));
  }
  if (selections.length === 0) refuseWithout("a selection", spelt(flags, "min-count", "max-count"));
  if (objects.length > LIMITS.targets) throw tooManyTargets("Split them over several runs.");
  return [...objects, ...selections, ...atRevision([...releases, ...fromSuites], flags.revision)];
}
