import { stringAt } from "../model/fields.ts";

export const HELM_HOOK = "a Helm hook";

const HOOKS = [
  { annotation: "helm.sh/hook", title: HELM_HOOK },
  { annotation: "argocd.argoproj.io/hook", title: "an Argo CD hook" },
];

/** What sort of hook a manifest is, if any. A hook may run later or never, and may be removed once it has run. */
export function describeHook(manifest: unknown): string | undefined {
  return HOOKS.find(({ annotation }) => stringAt(manifest, "metadata", "annotations", annotation) !== undefined)?.title;
}
