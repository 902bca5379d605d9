import { stringAt } from "../model/fields.ts";

const HELM_HOOK = "helm.sh/hook";
const ARGO_CD_HOOK = "argocd.argoproj.io/hook";

/** When a hook runs, as in `pre-install,pre-upgrade`. */
function eventsOf(manifest: unknown, annotation: string): string | undefined {
  return stringAt(manifest, "metadata", "annotations", annotation);
}

export function isHelmHook(manifest: unknown): boolean {
  return eventsOf(manifest, HELM_HOOK) !== undefined;
}

/** Whether its deployer applies the release only after it has run. */
export function isPreHook(manifest: unknown): boolean {
  return [HELM_HOOK, ARGO_CD_HOOK].some((each) =>
    /pre-?(install|upgrade|rollback|sync)/i.test(eventsOf(manifest, each) ?? ""),
  );
}

/** What sort of hook a manifest is, if any. A hook may run later or never, and may be removed once it has run. */
export function describeHook(manifest: unknown): string | undefined {
  if (isHelmHook(manifest)) return "a Helm hook";
  return eventsOf(manifest, ARGO_CD_HOOK) === undefined ? undefined : "an Argo CD hook";
}
