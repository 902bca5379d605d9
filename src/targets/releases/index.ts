import { type Check, InputError, placingMistakes } from "../../model/index.ts";
import { oneOf } from "../../text/phrases.ts";
import type { TargetOptions } from "../target.ts";
import type { GitOpsDeployer } from "./gitops/deployer.ts";
import { type Release, type ReleaseSpec, releaseCheck } from "./release.ts";
import { checkRevisionForm, type RevisionForm } from "./revision.ts";

type DeployerRow = {
  /** The flag of `wait` that names its releases. */
  readonly flag?: { readonly name: string; readonly value: string; readonly describe: string };
  /** Whether its records hold the objects themselves, which `--for-applied` compares with. */
  readonly recordsObjects?: boolean;
  /** What `--revision` can be for it, if it takes one. */
  readonly revisions?: readonly RevisionForm[];
};

/** Its releases are records to `open`, or objects whose status lists what is deployed. */
type Deployer = DeployerRow &
  ({ open(spec: ReleaseSpec, options: TargetOptions): Promise<Release> } | { load(): Promise<GitOpsDeployer> });

/** Each is imported only when it is used, since zlib and crypto are slow to load. */
export const DEPLOYERS: Readonly<Record<string, Deployer>> = {
  helm: {
    flag: { name: "helm-release", value: "NAME", describe: "The objects of a Helm release" },
    recordsObjects: true,
    revisions: ["number", "version"],
    open: async (spec, options) => (await import("./helm.ts")).helmRelease(spec, options),
  },
  yoke: {
    flag: { name: "yoke-release", value: "NAME", describe: "The objects of a Yoke release" },
    recordsObjects: true,
    open: async (spec, options) => (await import("./yoke.ts")).yokeRelease(spec, options),
  },
  fluxKustomization: {
    flag: { name: "flux-kustomization", value: "NAME", describe: "A Flux Kustomization, and all that it lists" },
    revisions: ["commit", "digest"],
    load: async () => (await import("./gitops/flux-kustomization.ts")).FLUX_KUSTOMIZATION,
  },
  fluxHelmRelease: {
    flag: { name: "flux-helmrelease", value: "NAME", describe: "A Flux HelmRelease, and all that it lists" },
    revisions: ["version", "digest", "commit", "number"],
    load: async () => (await import("./gitops/flux-helmrelease.ts")).FLUX_HELM_RELEASE,
  },
  fluxResourceSet: { load: async () => (await import("./gitops/flux.ts")).FLUX_RESOURCE_SET },
  argoCd: {
    flag: { name: "argocd-app", value: "NAME", describe: "An Argo CD Application, and all that it lists" },
    revisions: ["commit", "digest", "version"],
    load: async () => (await import("./gitops/argo-cd.ts")).ARGO_CD_APPLICATION,
  },
  argoCdSet: { load: async () => (await import("./gitops/argo-cd.ts")).ARGO_CD_APPLICATION_SET },
  tazuna: { open: async (spec) => (await import("./tazuna.ts")).tazunaState(spec) },
};

function flagsWith(feature: keyof DeployerRow): string {
  return oneOf(Object.values(DEPLOYERS).flatMap((row) => (row.flag && row[feature] ? `--${row.flag.name}` : [])));
}

export const FLAGS_WITH_REVISIONS = flagsWith("revisions");
export const FLAGS_WITH_MANIFESTS = flagsWith("recordsObjects");

export async function openRelease(id: string, spec: ReleaseSpec, options: TargetOptions): Promise<Check> {
  if (options.goal.wantsAbsence) {
    const hint =
      "Its record goes before its objects do. Save the list first, as with `helm get manifest`, and give that to -f.";
    throw new InputError({ message: "--for-delete cannot be used with a release", hint });
  }
  const deployer = DEPLOYERS[spec.deployer];
  if (!deployer) throw new Error(`there is no deployer ${spec.deployer}`);
  const flag = deployer.flag ? `--${deployer.flag.name}` : "a tazuna.yaml";
  if (spec.revision !== undefined) {
    const hint = `It works with ${FLAGS_WITH_REVISIONS}. Drop it to judge the present revision.`;
    if (!deployer.revisions) throw new InputError({ message: `--revision cannot be used with ${flag}`, hint });
    checkRevisionForm(spec.revision, deployer.revisions, flag);
  }
  if ("open" in deployer)
    return releaseCheck(id, await placingMistakes(flag, () => deployer.open(spec, options)), options);
  const { gitOpsCheck } = await import("./gitops/check.ts");
  // One deployer's release can list another's, as a Kustomization can list a HelmRelease.
  const all = await Promise.all(Object.values(DEPLOYERS).flatMap((row) => ("load" in row ? row.load() : [])));
  return placingMistakes(flag, async () => gitOpsCheck(id, spec, options, await deployer.load(), all));
}
