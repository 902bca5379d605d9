import { valueAt } from "../model/fields.ts";
import type { KubeObject, Verdict } from "../model/index.ts";

function templateOf(object: KubeObject): string | undefined {
  return JSON.stringify(valueAt(object, "spec", "template"));
}

/** Whether an earlier pass still stands although the latest verdict is not one. `latch` is `--latch`. */
export function stillPasses(pass: Verdict, latest: Verdict, latch: boolean): boolean {
  const [then, now] = [pass.seen?.object, latest.seen?.object];
  // An object that could not be read may have been replaced by another.
  if (!then || !latest.seen || latest.state === "error" || latest.state === "skipped") return false;
  if (!now) return pass.reason === "Finished";
  if (latest.state === "failed") return false;
  if (now.metadata.uid !== then.metadata.uid) return false;
  if (pass.reason === "Finished" && now.metadata.deletionTimestamp) return true;
  return latch && templateOf(now) === templateOf(then);
}
