/** Why a target has not passed, as data. `output/causes.ts` merges like causes and puts them into words. */

import type { ContainerState, KubeObject, StatusCondition } from "./objects.ts";
import type { ContainerRef } from "./source.ts";

type CauseDetails =
  | { readonly type: "Condition"; readonly condition: StatusCondition }
  | { readonly type: "Container"; readonly container: ContainerState }
  /** `NotReady` is an owned workload, or a related object, that does not pass its own rule. */
  | { readonly type: "Event" | "Unschedulable" | "PodStatus" | "NotReady" }
  /** A Pod that is on its way, with nothing wrong that can be named. */
  | { readonly type: "PodStarting"; readonly phase: string; readonly scheduled: boolean }
  | { readonly type: "ClaimNotBound"; readonly phase: string; readonly storageClass?: string }
  | { readonly type: "Finalizer" | "ClaimNotFound" | "NamespaceNotFound"; readonly name: string }
  | { readonly type: "SimilarName"; readonly kind: string; readonly name: string }
  | { readonly type: "SelectorMatchesNothing"; readonly selector: string }
  | { readonly type: "NoSelector" | "Terminating" | "RolloutPaused" | "OldPodNotReady" | "JobMayHaveExpired" };

export type Cause = CauseDetails & {
  /** The reason as Kubernetes gives it, such as `CrashLoopBackOff`. Without one, the type is the reason. */
  readonly reason?: string;
  /** What Kubernetes, a controller or the container said about it. */
  readonly message?: string;
  /** The object that has the trouble. Absent when that is the target itself. */
  readonly about?: KubeObject;
  /** It comes from the history, and `about` is the object as it was then. */
  readonly isPast?: boolean;
  /** The container whose logs would say more, and with `--logs` the lines to show. */
  readonly logsFrom?: ContainerRef;
  readonly logs?: readonly string[];
  /** All the lines that were read. */
  readonly wholeLog?: readonly string[];
  /** Why the logs could not be read. */
  readonly logsError?: string;
};
