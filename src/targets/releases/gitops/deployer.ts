/** What is asked of a deployer whose release is an object, with a status that lists what it deployed. */

import type { GroupKind, KubeObject, ObjectRef, RelatedRef, Status, View } from "../../../model/index.ts";
import type { ObjectSpec } from "../../target.ts";

export interface Revision {
  /** As the deployer writes it. */
  readonly text: string;
  /** Everything by which `--revision` can name it, such as an artifact's digest and the commit that it was built from. */
  readonly names: readonly string[];
}

/** A revision that is still live and whole, since the deployer has applied nothing of the one after it. */
export interface KeptRevision extends Pick<Deployed, "status" | "targets"> {
  /** Why the later revision is not applied. */
  readonly reason: string;
}

/** What the object's status says at the moment. */
export interface Deployed {
  /** The revision that the deployer took up last. */
  readonly latest?: Revision;
  /** The source could not be read, so `latest` may be only a branch's name, and has replaced nothing. */
  readonly isUnresolved?: boolean;
  /** How that revision is doing. */
  readonly status: Status;
  /** `status` is a pass only because the deployer is going over a revision again that it had finished. */
  readonly isRecheck?: boolean;
  /** The revision that was applied before, until `latest` has taken its place. */
  readonly earlier?: Revision & { readonly kept?: KeptRevision };
  /** With `--revision`, only those that are known to be applied at `latest`. */
  readonly targets: readonly ObjectSpec[];
  /** The Helm release whose record has those targets, when the status does not list them. */
  readonly helmRecord?: { readonly namespace: string; readonly name: string };
  /** Where the objects are, if that is another cluster. */
  readonly remote?: string;
  /** The hooks that the deployer is waiting for at `latest`. */
  readonly runningHooks?: readonly ObjectRef[];
  readonly failedHooks?: readonly ObjectRef[];
  /** Other objects that are not targets, but may be why it has not passed, such as a source or a dependency. */
  readonly related?: readonly RelatedRef[];
}

export interface GitOpsDeployer {
  /** `Flux Kustomization`. */
  readonly title: string;
  readonly type: GroupKind;
  /** The object that `read` is given as `source`, where the release's own status does not say enough. */
  sourceToRead?(object: KubeObject, wanted: string | undefined): ObjectRef | undefined;
  /** `byCatalog` is the catalog's answer, and `wanted` is `--revision`. Throws an `UnreadableRelease`. */
  read(object: KubeObject, byCatalog: Status, wanted: string | undefined, source?: KubeObject): Deployed;
  /** Two objects that have a source in common come to the same revision of it. `wanted` narrows them to its own. */
  sourcesOf(object: KubeObject, wanted?: string): readonly string[];
  /** Why the deployer leaves a live object out of its release's health. */
  reasonToIgnore?(listed: KubeObject): string | undefined;
  /** Why an object that the release lists may never have been applied. */
  reasonForAbsence?(view: View, release: KubeObject, listed: ObjectSpec): string | undefined;
  /** For a release whose status passes: what the deployer has left undone all the same. */
  leftUndone?(view: View, release: KubeObject): Status | undefined;
}
