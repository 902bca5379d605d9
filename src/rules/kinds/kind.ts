import type { Cause, Kind, KubeObject, OwnerReference, Status, View } from "../../model/index.ts";

/** All that the plugin knows about one built-in kind. Every part is optional. */
export interface BuiltInKind {
  readonly kind: Kind;
  /** Yoke's rule for the kind. No definition can override it. */
  status?(object: KubeObject, view: View): Status;
  /** That rule in words, for `kubectl tazuna rules`. */
  readonly readyWhen?: string;
  /** Our own rule, where Yoke's passes a broken object or there is none. */
  readonly health?: {
    readonly when: string;
    judge(object: KubeObject, view: View, found: Found): Status;
  };
  /** For a kind that runs to completion: how it ended, once it has. */
  outcome?(object: KubeObject): Status | undefined;
  /** For `--fail-fast`: failed if its controller has given up, or degraded if that is likely but not certain. */
  stalled?(object: KubeObject, view: View): Status | undefined;
  /** Where its Pod spec is, if not at `spec.template.spec`. */
  readonly podSpecPath?: readonly string[];
  /** Whether it is meant to have no Pods for now. */
  wantsNoPods?(object: KubeObject): boolean;
  /** Its Pods, as far as they can be read. */
  pods?(object: KubeObject, view: View): Partial<WorkloadPods>;
  /** For a kind that selects Pods and does not own them: those that are meant to serve it. */
  selectedPods?(object: KubeObject, view: View): Partial<WorkloadPods>;
  /** Why it is not ready, most specific first. The default is the causes of its current Pods. */
  causes?(
    found: WorkloadPods & { readonly object: KubeObject },
    view: View,
    causesOfPod: (pod: KubeObject) => Cause[],
  ): Cause[];

  /** Whether a selection with no type includes the kind. */
  readonly selectedByDefault?: boolean;
  /** Whether such a selection includes it when it includes the catalog's kinds. */
  readonly selectedAsKnown?: boolean;
  /** Whether such a selection leaves the object out when one of its owners is a target. */
  readonly leftToOwner?: boolean;
  /** Whether the search for that owner goes on through an object of this kind that is not a target. */
  readonly followOwners?: boolean;
  /** Whether an object that it owns is left over from earlier work, so that selections ignore it. */
  isLeftover?(owned: KubeObject, context: LeftoverContext): Ignored;
}

/** How an object came to be a target. With neither of these, it was asked for by name. */
export interface Found {
  /** A selection matched it. */
  readonly isSelected?: boolean;
  /** A file or a release listed it. */
  readonly isListed?: boolean;
}

export interface WorkloadPods {
  /** Those of the current revision, less those that are being deleted. */
  readonly pods: readonly KubeObject[];
  /** Those of other revisions, and a StatefulSet's surplus, whether or not they are being deleted. */
  readonly oldPods: readonly KubeObject[];
}

/** Yes or no; or, while that cannot be told, the status that the object has in the meantime. */
export type Ignored = boolean | Status;

export interface LeftoverContext {
  readonly view: View;
  readonly owner: OwnerReference;
  /** Whether the owned object's type is the only one that was asked for. */
  readonly isOnlyKind: boolean;
}
