import { stringAt } from "../model/fields.ts";

const HELM_HOOK = "helm.sh/hook";
const ARGO_CD_HOOK = "argocd.argoproj.io/hook";

/** When a hook runs, as in `pre-install,pre-upgrade`. */
function phasesOf(manifest: unknown, annotation: string): string | undefined {
  return stringAt(manifest, "metadata", "annotations", annotation);
}

export function isHelmHook(manifest: unknown): boolean {
  return phasesOf(manifest, HELM_HOOK) !== undefined;
}

/** Whether it is a hook that runs before the rest of the release is applied. */
export function isPreHook(manifest: unknown): boolean {
  return [HELM_HOOK, ARGO_CD_HOOK].some((each) =>
    /pre-?(install|upgrade|rollback|sync)/i.test(phasesOf(manifest, each) ?? ""),
  );
}

/** What sort of hook a manifest is, if any. A hook may run later or never, and may be removed once it has run. */
export function describeHook(manifest: unknown): string | undefined {
  if (isHelmHook(manifest)) return "a Helm hook";
  return phasesOf(manifest, ARGO_CD_HOOK) === undefined ? undefined : "an Argo CD hook";
}
