import type { Check } from "../model/index.ts";
import { openRelease } from "./releases/index.ts";
import type { ReleaseSpec } from "./releases/release.ts";
import type { SavedSpec } from "./saved.ts";
import { savedCheck } from "./saved.ts";
import type { SelectionSpec } from "./selection.ts";
import { SelectionCheck } from "./selection.ts";
import type { ObjectSpec, TargetOptions } from "./target.ts";
import { objectCheck } from "./target.ts";
import { type UrlSpec, urlCheck } from "./url.ts";

/** What to judge, as the flags or a test ask for it. */
export type TargetSpec = ObjectSpec | SelectionSpec | SavedSpec | ReleaseSpec;

/** One check for each spec, with its index as its id. */
export async function targetChecks(specs: readonly TargetSpec[], options: TargetOptions): Promise<Check[]> {
  const checks: Check[] = [];
  for (const spec of specs) {
    const id = String(checks.length);
    checks.push(spec.form === "release" ? await openRelease(id, spec, options) : targetCheck(id, spec, options));
  }
  return checks;
}

export function targetCheck(
  id: string,
  spec: Exclude<TargetSpec, ReleaseSpec> | UrlSpec,
  options: TargetOptions,
): Check {
  if (spec.form === "url") return urlCheck(id, spec, options.goal);
  if (spec.form === "selection") return new SelectionCheck(id, spec, options);
  return spec.form === "saved" ? savedCheck(id, spec, options) : objectCheck(id, spec, options);
}
