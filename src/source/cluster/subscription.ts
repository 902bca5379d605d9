import type { Feed, Objects, Query, Snapshot } from "../../model/index.ts";

/** One query's place in whichever informer serves it. */
export class Subscription implements Feed<Objects> {
  snapshot: Snapshot<Objects> | undefined;
  /** Set by whoever holds the subscription at the moment. */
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
