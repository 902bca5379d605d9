/** A tazuna.yaml, once it has been loaded. */

import type { Goal } from "../goals/goal.ts";
import type { GoalSpec } from "../goals/index.ts";
import type { Location, Mistake } from "../model/index.ts";
import type { Streaks } from "../run/in-a-row.ts";
import type { SelectionSpec } from "../targets/selection.ts";
import type { ObjectSpec } from "../targets/target.ts";
import type { UrlSpec } from "../targets/url.ts";

/** A target and its goals, just as `wait` would be given them. */
export interface Test extends Streaks {
  /** `Infinity` when the test has none. */
  readonly timeoutMs: number;
  readonly type: string;
  /** Its `name`. */
  readonly title?: string;
  /** The name of the manifest that it belongs to. */
  readonly manifest?: string;
  readonly location: Location;
  readonly target: ObjectSpec | SelectionSpec | UrlSpec;
  readonly goals: readonly GoalSpec[];
}

export interface Manifest {
  readonly location: Location;
  /** Empty when the file gives none. */
  readonly name: string;
  readonly type: string;
  /** Resolved against the root file's directory. Empty when the file gives none. */
  readonly path: string;
  readonly defaultNamespace?: string;
  readonly tags: readonly string[];
  readonly dependsOn: readonly { readonly name: string; readonly location: Location }[];
  readonly tests: readonly Test[];
  /** Mistakes that matter only to `--apply`: no type or path, or a template action in a field that it reads. */
  readonly unappliable: readonly Mistake[];
}

/** The selected part of the file. */
export interface Suite {
  /** In the order written. */
  readonly manifests: readonly Manifest[];
  /** One layer after another; the manifests of a layer run in parallel. */
  readonly layers: readonly (readonly Manifest[])[];
  /** `spec.tests`, which run last. */
  readonly tests: readonly Test[];
  readonly warnings: readonly string[];
  /** What a test's goal specs were compiled to. */
  goalOf(test: Test): Goal;
  /** Throws an `InputError` unless `context_matches` allows the kubeconfig context. */
  checkContext(name: string | undefined): Promise<void>;
}

/** In running order. */
export function testsOf({ layers, tests }: Suite): Test[] {
  return [...layers.flat().flatMap((manifest) => manifest.tests), ...tests];
}

export function describeApply({ type, path }: Manifest): string {
  return `apply ${type} ${path} with ${type === "kustomize" ? "kubectl" : "the --apply-with command"}`;
}
