/** What `--save` keeps of a run, besides its report. */

import type { History } from "./history.ts";
import type { Kind, KubeObject } from "./objects.ts";

/** What was seen of one cluster. */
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
