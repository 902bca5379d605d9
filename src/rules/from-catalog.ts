/** Looks rules up in the catalog, and loads no more of it than the kinds at hand need. */

import { groupKindOf } from "../kube/kinds.ts";
import { kindOrNone } from "../kube/look-up.ts";
import type { GroupKind, Kind, KubeObject, View } from "../model/index.ts";
import { pending } from "../model/index.ts";
import type { CatalogEntry } from "./catalog/index.ts";
import { HAS_NO_STATUS } from "./convention/index.ts";
import type { ReadinessRule } from "./policy.ts";

const loadIndex = () => import("./catalog/index.ts");
const loadCompiler = () => import("./catalog/compile.ts");

/** A verdict that rests on a module that is still loading is provisional, so this message is never final. */
const LOADING = pending("not read yet");

export function catalogEntryFor(view: View, type: GroupKind): CatalogEntry | "loading" | undefined {
  const index = view.module(loadIndex);
  return index ? index.findInCatalog(type) : "loading";
}

/** Whether the object is of a kind that runs to completion, such as a Backup or an AnalysisRun, and has failed. */
export function isFailedRun(view: View, object: KubeObject): boolean {
  const kind = kindOrNone(view, { apiVersion: object.apiVersion, kind: object.kind });
  if (!kind) return false;
  const entry = catalogEntryFor(view, kind);
  if (entry === "loading" || !entry?.finishes) return false;
  return catalogRuleFor(view, kind)?.judge(object).state === "failed";
}

/** Undefined if the catalog does not cover the kind. */
export function catalogRuleFor(view: View, kind: Kind): Pick<ReadinessRule, "judge" | "describe"> | undefined {
  const entry = catalogEntryFor(view, kind);
  if (entry === "loading") return { judge: () => LOADING, describe: () => LOADING.message };
  if (!entry) return undefined;
  return {
    judge: (object) =>
      entry.form === "withoutStatus"
        ? HAS_NO_STATUS
        : (view.module(loadCompiler)?.catalogJudge(entry)(object, view, kind) ?? LOADING),
    describe: () => view.module(loadCompiler)?.describeEntry(entry, groupKindOf(kind)) ?? LOADING.message,
  };
}
