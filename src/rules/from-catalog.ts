/** Looks rules up in the catalog, and loads no more of it than the kinds at hand need. */

import { groupKindOf } from "../kube/kinds.ts";
import { type GroupKind, type Kind, type KubeObject, pending, type View } from "../model/index.ts";
import type { CatalogEntry } from "./catalog/index.ts";
import { HAS_NO_STATUS } from "./convention/index.ts";
import type { ReadinessRule } from "./policy.ts";

const loadIndex = () => import("./catalog/index.ts");
const loadCompiler = () => import("./steps/compile.ts");

/** A verdict that rests on a module that is still loading is provisional, so this message is never final. */
const LOADING = pending("not read yet");

export function catalogEntryFor(view: View, type: GroupKind): CatalogEntry | "loading" | undefined {
  const index = view.module(loadIndex);
  return index ? index.findInCatalog(type) : "loading";
}

/** Whether the catalog has a rule that can find something wrong with the kind. */
export function isJudgedByCatalog(view: View, type: GroupKind): boolean {
  const entry = catalogEntryFor(view, type);
  return entry !== undefined && entry !== "loading" && entry.form !== "withoutStatus";
}

/** Whether the object is of a kind that runs to completion, such as a Backup or an AnalysisRun, and has ended. */
export function isEndedRun(view: View, kind: Kind, object: KubeObject): boolean {
  const entry = catalogEntryFor(view, kind);
  if (entry === "loading" || !entry?.rule?.finishes.boolean()) return false;
  const status = catalogRuleFor(view, kind)?.judge(object);
  return status?.state === "failed" || status?.reason === "Finished";
}

/** Undefined if the catalog does not cover the kind. */
export function catalogRuleFor(view: View, kind: Kind): Pick<ReadinessRule, "judge" | "describe"> | undefined {
  const entry = catalogEntryFor(view, kind);
  if (entry === "loading") return { judge: () => LOADING, describe: () => LOADING.message };
  if (!entry) return undefined;
  return {
    // The catalog's own expressions end quickly, so they are spared the cost of the time limit.
    judge: (object) =>
      entry.form === "withoutStatus"
        ? HAS_NO_STATUS
        : (view.module(loadCompiler)?.compileSection(entry)(object, view, kind) ?? LOADING),
    describe: () => view.module(loadIndex)?.describeEntry(entry, groupKindOf(kind)) ?? LOADING.message,
  };
}
