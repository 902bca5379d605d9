import type { GroupKind } from "../../../model/index.ts";

/** The kinds whose objects are releases. */
export const GITOPS_KINDS = {
  kustomization: { group: "kustomize.toolkit.fluxcd.io", kind: "Kustomization" },
  helmRelease: { group: "helm.toolkit.fluxcd.io", kind: "HelmRelease" },
  application: { group: "argoproj.io", kind: "Application" },
  applicationSet: { group: "argoproj.io", kind: "ApplicationSet" },
} as const satisfies Record<string, GroupKind>;
