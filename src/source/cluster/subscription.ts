import type { Feed, Objects, Query, Snapshot } from "../../model/index.ts";

/** One query's subscription to the informer that serves it. */
export class Subscription implements Feed<Objects> {
  snapshot: Snapshot<Objects> | undefined;
  /** Set by the planner, and then by the informer that takes the subscription over. */
  close: () => void = () => {};

  constructor(
    readonly query: Query,
    private readonly changed: (key?: string) => void,
  ) {}

  publish(snapshot: Snapshot<Objects>, key?: string): void {
    this.snapshot = snapshot;
    this.changed(key);
  }
}
