import { isKind, KINDS } from "../../kube/kinds.ts";
import { lookUp } from "../../kube/look-up.ts";
import type { Status, View } from "../../model/index.ts";
import { withContainers } from "../../rules/containers.ts";
import { type HelmRecord, objectsInManifest } from "./helm-record.ts";
import type { ReleaseStatus } from "./release.ts";

/**
 * Ties a release's status to the Job or Pod of its unfinished hook, so that the causes and `--fail-fast` reach that
 * hook's containers. The hook is not a target: whether it has succeeded is for Helm to say.
 */
export function withUnfinishedHook(status: Status, view: View, record: HelmRecord, namespace: string): ReleaseStatus {
  const [hook] = objectsInManifest(record, record.unfinishedHook?.manifest ?? "");
  const kind = hook && [KINDS.Job, KINDS.Pod].find((each) => isKind(hook.object, each));
  if (!kind) return status;
  const { name, namespace: hookNamespace = namespace } = hook.object.metadata;
  const message = status.state === "pending" ? `${status.message}, at the hook ${kind.kind} ${name}` : status.message;
  const named = { ...status, message };
  if (hook.hasGeneratedName) return named;
  const found = lookUp(view, kind, hookNamespace, name);
  if (found.state === "unknown") return { ...named, warning: `could not see Helm's hook: ${found.problem.message}` };
  if (found.state !== "known" || !found.value) return named;
  // What is stuck has an effect only if the runner has a grace period, so this need not know of --fail-fast.
  const { stuck, pods, warning: unseen } = withContainers(named, view, found.value, { strict: false, failFast: true });
  const warning = unseen && `could not list the Pods of Helm's hook, ${kind.kind} ${hookNamespace}/${name}`;
  return { ...named, stuck, pods, warning, seen: { kind, object: found.value } };
}
