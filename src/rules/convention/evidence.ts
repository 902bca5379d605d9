import type { Meaning } from "./vocabulary.ts";

/** One thing that an object's status says about its health. */
export interface Evidence {
  /** `doubt` is pending, but counts only when nothing says that the object is ready. */
  readonly meaning: Meaning | "failed" | "doubt";
  readonly message: string;
}
