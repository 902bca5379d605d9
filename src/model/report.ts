/** What a run reports, at its end and while it goes on. */

import type { Cause } from "./causes.ts";
import type { Location } from "./errors.ts";
import type { History } from "./history.ts";
import type { Kind, KubeObject, TypeMeta } from "./objects.ts";
import type { Status } from "./status.ts";

export type Outcome = "passed" | "failed" | "timed-out" | "error" | "interrupted";

/** JSON's `rule`: the step of the readiness precedence, the goal or the test type that decided. */
export type Rule = string;

/** What a result is about. `name` is empty when that is a selection, which `selection` then describes. */
export interface Subject extends TypeMeta {
  readonly namespace?: string;
  readonly name: string;
  readonly selection?: string;
}

export interface Result extends Subject, Pick<Status, "state" | "message" | "reason"> {
  readonly rule: Rule;
  readonly ruleSource?: string;
  readonly causes: readonly Cause[];
  /** The release and revision that listed the target: `Helm release shop/web, revision 3`. */
  readonly release?: string;
  /** The revision that was judged, as its deployer writes it: `3`, `main@sha1:…`. */
  readonly revision?: string;
  /** Whether `release` is one that another release listed. */
  readonly isNested?: boolean;
  /** The kubeconfig context, when several are checked. */
  readonly context?: string;
  /** Where the test or the target is written. */
  readonly location?: Location;
  /** Set for a step of a tazuna.yaml. Its `rule` is then the test's type, or `apply`. */
  readonly step?: "test" | "apply";
  /** A test's `name`. */
  readonly title?: string;
  /** The manifest that a test belongs to; absent for `spec.tests`. */
  readonly manifest?: string;
  /** A test's own running time, or how long a target took to reach its state. */
  readonly elapsedMs?: number;
  /** Only in the report. */
  readonly timeline?: History["timeline"];
  /** Only while the run goes on. */
  readonly pods?: History["pods"];
}

export interface Report {
  readonly command: "test" | "wait";
  /** The word for a target that has met the goal, such as `ready` or `gone`. The default is `passed`. */
  readonly goal?: string;
  readonly outcome: Outcome;
  readonly elapsedMs: number;
  readonly warnings: readonly string[];
  /** The resources that checks went without, because the role may not read them. */
  readonly unchecked?: readonly string[];
  /** In input order. */
  readonly results: readonly Result[];
  /** With `--save`, for each context. */
  readonly evidence?: readonly RunEvidence[];
}

export interface Progress {
  /** A result was first seen or has changed. `id` stays the same for as long as the target does. */
  changed(id: string, result: Result): void;
  /** A target left its selection. */
  removed(id: string): void;
  /** Shows the changes so far as one batch. The runner calls it before it waits. */
  flush(): void;
  /** When the run, or the current test, times out, by the `Clock`; `Infinity` for never. */
  deadline(at: number): void;
  /** When `--hold` will be over, by the `Clock`, while everything is ready and is being held. Otherwise undefined. */
  holding(until: number | undefined): void;
  /** A line to print at once, such as that a read failed and will be retried. */
  notice(message: string): void;
  /** Each warning comes once, and is in the report too. */
  warning(message: string): void;
}

/** What `--save` keeps of one cluster, besides the report. */
export interface RunEvidence {
  /** The kubeconfig context, when several are checked. */
  readonly context?: string;
  /** When the run began and when it stopped, by the API server's clock. Absent if it judged plain files. */
  readonly times?: { readonly began: number; readonly stopped: number };
  readonly kinds: readonly Kind[];
  /** The ids of the kinds that were read, which tells one that had no objects from one that nothing is known of. */
  readonly readKinds?: readonly string[];
  readonly objects: readonly KubeObject[];
  /** By the target's identity. */
  readonly histories: ReadonlyMap<string, History>;
}
