import type { Warnings } from "../../engine/warnings.ts";
import type { TextFile } from "../../input/text.ts";
import { isLabelValue } from "../../kube/names.ts";
import { type Check, InputError, placeOf } from "../../model/index.ts";
import { loadSuite } from "../../suite/load.ts";
import { helmRelease } from "../../targets/releases/helm.ts";
import { type Release, releaseCheck } from "../../targets/releases/release.ts";
import { tazunaState } from "../../targets/releases/tazuna.ts";
import { yokeRelease } from "../../targets/releases/yoke.ts";
import type { TargetOptions } from "../../targets/target.ts";
import type { OpenedSource } from "../open-source.ts";
import { suiteSelection } from "../values.ts";
import type { WaitValues } from "./flags.ts";

/** What a ConfigMap's name can end in, after `tazuna-state-`. */
const STATE_NAME = /^[-.a-z0-9]{0,239}[a-z0-9]$/;

function badName(flag: string, name: string, lister: string): never {
  throw new InputError({
    place: flag,
    message: `"${name}" cannot be a release's name`,
    hint: `\`${lister}\` gives the names.`,
  });
}

async function statesOf(
  file: TextFile,
  flags: WaitValues,
  { connection, namespace }: OpenedSource,
  warnings: Warnings,
): Promise<Release[]> {
  const suite = await loadSuite(file, suiteSelection(flags));
  if (connection) await suite.checkContext(connection.contextName);
  for (const warning of suite.warnings) warnings.add(warning);
  const manifests = suite.layers.flat().sort((a, b) => a.position - b.position);
  const hint = "Tazuna keeps its state under the names of spec.manifests.";
  if (manifests.length === 0) throw new InputError({ place: file.name, message: "has no manifests to wait for", hint });
  const stateless = manifests.filter(({ name }) => !STATE_NAME.test(name));
  if (stateless.length > 0) {
    throw new InputError(
      stateless.map(({ name, location }) => ({
        place: placeOf(location),
        message: name ? `"${name}" cannot be part of a ConfigMap's name` : "the manifest has no name",
        hint,
      })),
    );
  }
  return manifests.map(({ name, defaultNamespace }) => tazunaState(name, defaultNamespace ?? namespace));
}

export async function releaseChecks(
  flags: WaitValues,
  suites: readonly TextFile[],
  opened: OpenedSource,
  wish: TargetOptions,
  warnings: Warnings,
): Promise<Check[]> {
  if (wish.goal.wantsAbsence) {
    const hint =
      "Its record goes before its objects do. Save the list first, as with `helm get manifest`, and give that to -f.";
    throw new InputError({ message: "--for-delete cannot be used with a release", hint });
  }
  const { namespace } = opened;
  const releases = [
    ...flags["helm-release"].map((name) =>
      helmRelease(isLabelValue(name) ? name : badName("--helm-release", name, "helm list"), namespace),
    ),
    ...flags["yoke-release"].map((name) =>
      yokeRelease(name || badName("--yoke-release", name, "yoke inspect"), namespace),
    ),
  ];
  for (const file of suites) releases.push(...(await statesOf(file, flags, opened, warnings)));
  return releases.map((release, index) => releaseCheck(`release ${index}`, release, wish));
}
