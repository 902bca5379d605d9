/** The requirements that are too small for a file of their own. */

import { timeAt } from "../model/fields.ts";
import { andAlso, pending } from "../model/index.ts";
import { builtInKind } from "./kinds/index.ts";
import { branchesOf, type OwnerTree, unreadyWorkloads } from "./owner-tree.ts";
import type { Requirement } from "./policy.ts";
import { isStopping, stillTerminating } from "./workloads.ts";

/** `kubectl replace --force`, or an operator that has to change an immutable field, makes an object again within this time. */
export const REPLACEMENT_MS = 5000;

function titleOf({ object }: OwnerTree): string {
  return `${object.kind} ${object.metadata.name}`;
}

/** Some operators update a workload and report Ready before any of its Pods has been replaced. */
export const ownedWorkloadsAreReady: Requirement = (status, { view, kind, tree }) =>
  andAlso(status, () => {
    if (builtInKind(kind) || status.reason === "Finished") return undefined;
    const history = status.history ?? view.history;
    const [unready] = unreadyWorkloads(view, tree());
    if (unready) {
      const title = titleOf(unready.workload);
      return {
        ...pending(`its ${title} is not ready: ${unready.message}`),
        history: { ...history, awaited: { title } },
      };
    }
    const { title, goneAt = view.time } = history.awaited ?? {};
    if (!title || tree().workloads.map(titleOf).includes(title)) return undefined;
    if (view.hasElapsed(REPLACEMENT_MS, goneAt) !== false) return undefined;
    const message = `its ${title} was deleted before it was ready; waiting ${REPLACEMENT_MS / 1000}s in case it is made again`;
    return { ...pending(message), history: { ...history, awaited: { title, goneAt } } };
  });

export const notesOldPods: Requirement = (status, { view, tree }) =>
  andAlso(status, () => {
    if (status.reason === "Finished") return undefined;
    // The deletion timestamp is the end of the grace period, after which only a lost node keeps a Pod around.
    const stopping = branchesOf(tree())
      .flatMap(({ oldPods }) => oldPods)
      .filter((pod) => isStopping(pod) && view.hasElapsed(0, timeAt(pod.metadata, "deletionTimestamp")) === false);
    return stillTerminating(stopping);
  });

export const lacksNoEvidence: Requirement = (status) =>
  status.missing !== undefined && (status.state === "passed" || status.state === "skipped")
    ? { ...status, ...pending(status.missing), warning: undefined }
    : status;
