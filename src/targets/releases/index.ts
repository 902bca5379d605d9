import { groupKindOf } from "../../kube/kinds.ts";
import { whyNotAName } from "../../kube/names.ts";
import type { Check, GroupKind } from "../../model/index.ts";
import { InputError, placingMistakes } from "../../model/index.ts";
import { oneOf } from "../../text/phrases.ts";
import type { TargetOptions } from "../target.ts";
import type { GitOpsDeployer } from "./gitops/deployer.ts";
import type { Release, ReleaseSpec } from "./release.ts";
import { releaseCheck } from "./release.ts";
import type { RevisionForm } from "./revision.ts";
import { checkRevisionForm } from "./revision.ts";

interface DeployerRow {
  /** The flag of `wait` that names its releases. */
  readonly flag?: { readonly name: string; readonly value: string; readonly describe: string };
}

/** Keeps a record of each release, in Secrets or ConfigMaps. */
interface RecordingDeployer extends DeployerRow {
  /** Whether its records hold the objects themselves, which `--for-applied` compares with. */
  readonly recordsObjects?: boolean;
  /** Throws an `InputError`, which needs no place, for a name that none of its releases can have. */
  open(spec: ReleaseSpec, options: TargetOptions): Promise<Release>;
  /** Whether `open` goes by `--revision`, and checks its form. */
  readonly takesRevision?: boolean;
}

/** Its releases are objects of a kind, whose status lists what is deployed. */
interface ReconcilingDeployer extends DeployerRow {
  readonly type: GroupKind;
  load(): Promise<GitOpsDeployer>;
  /** What `--revision` can be for it. */
  readonly revisions: readonly RevisionForm[];
}

type Deployer = RecordingDeployer | ReconcilingDeployer;

/** Each is imported only when it is used, since zlib and crypto are slow to load. */
export const DEPLOYERS = {
  helm: {
    flag: { name: "helm-release", value: "NAME", describe: "The objects of a Helm release" },
    recordsObjects: true,
    open: async (spec, options) => (await import("./helm.ts")).helmRelease(spec, options),
    takesRevision: true,
  },
  yoke: {
    flag: { name: "yoke-release", value: "NAME", describe: "The objects of a Yoke release" },
    recordsObjects: true,
    open: async (spec, options) => (await import("./yoke.ts")).yokeRelease(spec, options),
  },
  fluxKustomization: {
    flag: { name: "flux-kustomization", value: "NAME", describe: "A Flux Kustomization, and all that it lists" },
    type: { group: "kustomize.toolkit.fluxcd.io", kind: "Kustomization" },
    load: async () => (await import("./gitops/flux-kustomization.ts")).FLUX_KUSTOMIZATION,
    revisions: ["commit", "digest"],
  },
  fluxHelmRelease: {
    flag: { name: "flux-helmrelease", value: "NAME", describe: "A Flux HelmRelease, and all that it lists" },
    type: { group: "helm.toolkit.fluxcd.io", kind: "HelmRelease" },
    load: async () => (await import("./gitops/flux-helmrelease.ts")).FLUX_HELM_RELEASE,
    revisions: ["version", "digest", "commit", "number"],
  },
  fluxResourceSet: {
    type: { group: "fluxcd.controlplane.io", kind: "ResourceSet" },
    load: async () => (await import("./gitops/flux.ts")).FLUX_RESOURCE_SET,
    revisions: [],
  },
  argoCd: {
    flag: { name: "argocd-app", value: "NAME", describe: "An Argo CD Application, and all that it lists" },
    type: { group: "argoproj.io", kind: "Application" },
    load: async () => (await import("./gitops/argo-cd.ts")).ARGO_CD_APPLICATION,
    revisions: ["commit", "digest", "version"],
  },
  argoCdSet: {
    type: { group: "argoproj.io", kind: "ApplicationSet" },
    load: async () => (await import("./gitops/argo-cd.ts")).ARGO_CD_APPLICATION_SET,
    revisions: [],
  },
  tazuna: { open: async (spec) => (await import("./tazuna.ts")).tazunaState(spec) },
} satisfies Record<string, Deployer>;

function flagsOf(isWanted: (deployer: Deployer) => boolean | undefined): string {
  return oneOf(
    Object.values<Deployer>(DEPLOYERS).flatMap((row) => (row.flag && isWanted(row) ? `--${row.flag.name}` : [])),
  );
}

export const FLAGS_WITH_REVISIONS = flagsOf((row) => "type" in row || row.takesRevision);
export const FLAGS_WITH_MANIFESTS = flagsOf((row) => "open" in row && row.recordsObjects);

/** Loads them all, since one deployer's release can list another's, as a Kustomization can list a HelmRelease. */
async function loadGitOpsDeployers(): Promise<Map<string, GitOpsDeployer>> {
  const rows = Object.values<Deployer>(DEPLOYERS).filter((row) => "type" in row);
  return new Map(await Promise.all(rows.map(async ({ type, load }) => [groupKindOf(type), await load()] as const)));
}

export async function openRelease(id: string, spec: ReleaseSpec, options: TargetOptions): Promise<Check> {
  if (options.goal.wantsAbsence) {
    const hint =
      "Its record goes before its objects do. Save the list first, as with `helm get manifest`, and give that to -f.";
    throw new InputError({ message: "--for-delete cannot be used with a release", hint });
  }
  const deployers: Readonly<Record<string, Deployer>> = DEPLOYERS;
  const deployer = deployers[spec.deployer];
  if (!deployer) throw new Error(`there is no deployer ${spec.deployer}`);
  const { name, namespace, revision } = spec;
  const flag = deployer.flag ? `--${deployer.flag.name}` : "a tazuna.yaml";
  if ("open" in deployer) {
    if (revision === undefined || deployer.takesRevision)
      return releaseCheck(id, await placingMistakes(flag, () => deployer.open(spec, options)), options);
    const hint = `It works with ${FLAGS_WITH_REVISIONS}. Drop it to judge the present revision.`;
    throw new InputError({ message: `--revision cannot be used with ${flag}`, hint });
  }
  if (revision !== undefined) checkRevisionForm(revision, deployer.revisions, flag);
  const { type } = deployer;
  const hint = name.includes("/") ? "Give the name alone, and its namespace with -n." : whyNotAName(type, name);
  if (hint) throw new InputError({ place: flag, message: `"${name}" cannot be the name of any ${type.kind}`, hint });
  const { gitOpsCheck } = await import("./gitops/check.ts");
  const deployersByKind = await loadGitOpsDeployers();
  return gitOpsCheck(id, { form: "object", type, namespace, name }, { options, deployersByKind, revision });
}
