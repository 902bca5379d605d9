import type { Change } from "./progress-state.ts";

/** A way to show a run while it goes on. */
export interface ProgressView {
  show(changes: readonly Change[]): void;
  /** Lines for stderr that are already sanitized. */
  print(lines: readonly string[]): void;
  close(): void;
}
