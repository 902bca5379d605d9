/** What has happened to one target during a run. Times are those of `View.time`. */

import type { Cause } from "./causes.ts";
import type { ContainerState, KubeObject } from "./objects.ts";
import type { State, Status } from "./status.ts";

export interface ContainerHistory {
  /** Tells it from the containers of every other Pod, even one of the same name. */
  readonly key: string;
  /** The Pod and the container, as they were last seen. */
  readonly pod: KubeObject;
  readonly container: ContainerState;
  /** False once the Pod has ended, gone or been superseded. Only a container that crashed is kept after that. */
  readonly isCurrent: boolean;
  /** When its present run was first seen. */
  readonly upSince?: number;
  /** Whether it was seen before that run, so that `upSince` is when the kubelet reported the start. */
  readonly wasSeenDown?: boolean;
  /** Its latest series of crashes. A series is over once the container has stayed up. */
  readonly crashes?: { readonly firstAt: number; readonly lastAt: number };
}

/** What was being deployed when a container crashed. The crash says nothing about a later attempt. */
export interface Attempt {
  readonly specId?: string;
  readonly revision?: string;
  readonly hooks?: readonly string[];
}

export interface PodState {
  readonly name: string;
  readonly isReady: boolean;
  /** `CrashLoopBackOff, 4 restarts`. */
  readonly message: string;
}

/** A change of a target, which has a `state`, or of one of its Pods. */
export interface TimelineEntry {
  /** Since the start of the run. */
  readonly elapsedMs: number;
  readonly state?: State;
  readonly pod?: string;
  readonly message: string;
}

/** A check reads it as `view.history`, and may return a newer one. Its size does not grow with the length of the run. */
export interface History {
  /** The first object that was seen under the target's name. */
  readonly first?: { readonly uid?: string; readonly at: number };
  /** The object as it was last judged, or under `--latch` as it last passed. */
  readonly last?: { readonly object: KubeObject; readonly status: Status };
  /** When the target was found to be gone, if it still is. */
  readonly goneAt?: number;
  /** The last workload of its own that it waited for, and when that was found to be gone. */
  readonly awaited?: { readonly title: string; readonly goneAt?: number };
  /** A change of its spec, and the status from before it, until another status has been written. */
  readonly specChange?: { readonly at: number; readonly unanswered: string };
  /** When the target came into its present state. */
  readonly since?: number;

  readonly containers?: readonly ContainerHistory[];
  readonly lastCrashAt?: number;
  readonly crashedIn?: Attempt;
  /** For `--fail-fast`: the time spent in each trouble up to `at`, and the troubles that were present then. */
  readonly troubles?: {
    readonly at: number;
    readonly spentMs: readonly (readonly [id: string, ms: number])[];
    readonly present: readonly string[];
  };
  /** For an HTTP check: the Pods whose last answer was wrong, by name, each with its message. */
  readonly wrongAnswers?: readonly { readonly name: string; readonly message: string }[];
  /** What a Flux or Argo CD status does not keep. */
  readonly release?: {
    readonly uid?: string;
    /** The revision that matched `--revision`. */
    readonly reached?: string;
    /** That of the last run. */
    readonly failure?: string;
    /** Whether its source has been read without an error. */
    readonly wasResolved?: boolean;
  };

  readonly timeline?: readonly TimelineEntry[];
  /** Its Pods, as of the timeline's end. */
  readonly pods?: readonly PodState[];
  /** The causes that were last found while waiting. */
  readonly causes?: readonly Cause[];
  /** The resources that the last check went without, because the role may not read them. */
  readonly unchecked?: readonly string[];
}
