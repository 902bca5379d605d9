import type { Cause, Kind, KubeObject, OwnerReference, Status, Unknown, View } from "../../model/index.ts";

/** All that the plugin knows about one built-in kind. Every part is optional. */
export interface BuiltInKind {
  readonly kind: Kind;
  /** Its rule in words, for `kubectl tazuna rules`. Absent for a kind that has neither `status` nor `strict`. */
  readonly readyWhen?: string;
  /** Yoke's rule for the kind. No definition can override it. */
  status?(object: KubeObject, view: View, strict: boolean): Status;
  /** What `--strict` requires as well, if anything, of this object. */
  strict?(object: KubeObject, view: View): Status | undefined;
  /** For a kind that runs to completion: how it ended, once it has. */
  outcome?(object: KubeObject): Status | undefined;
  /** Why its controller has given up, if it has. `--fail-fast` fails on that at once. */
  stalled?(object: KubeObject): string | undefined;
  /** Where its Pod spec is, if not at `spec.template.spec`. */
  readonly podSpecPath?: readonly string[];
  /** The Pods of its current revision, as far as they can be read. */
  currentPods?(object: KubeObject, view: View): KubeObject[];
  /** Why it is not ready, most specific first. The default is the causes of its current Pods. */
  causes?(object: KubeObject, view: View, causesOfPod: (pod: KubeObject) => Cause[]): Cause[];

  /** Whether a selection with no type includes the kind. */
  readonly selectedByDefault?: boolean;
  /** Whether `--all-kinds` adds the kind to such a selection. */
  readonly selectedByAllKinds?: boolean;
  /** Whether such a selection leaves the object out when one of its owners is a target. */
  readonly leftToOwner?: boolean;
  /** Whether the search for that owner goes on through an object of this kind that is not a target. */
  readonly followOwners?: boolean;
  /** Whether an object that it owns is left over from earlier work, so that selections ignore it. */
  isLeftover?(owned: KubeObject, context: LeftoverContext): boolean | Unknown;
}

export interface LeftoverContext {
  readonly view: View;
  readonly owner: OwnerReference;
  /** Whether the owned object's type is the only one that was asked for. */
  readonly askedAlone: boolean;
}
