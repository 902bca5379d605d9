import type { Report } from "../model/index.ts";
import { counted } from "../text/counted.ts";
import { groupByTest } from "./by-test.ts";
import { listEach } from "./listing.ts";
import { sanitize } from "./sanitize.ts";
import { joinLines, MARKS } from "./style.ts";

/** What `--dry-run` prints: every step, however many, since the list is what was asked for. */
export function formatPlan({ results }: Report): string {
  const applies = results.filter(({ rule }) => rule === "apply").length;
  const applying = applies > 0 ? `apply ${counted(applies, "manifest")} and ` : "";
  return joinLines([
    ...listEach(results).map(({ text }) => sanitize(`${MARKS.skipped} ${text}`)),
    `Dry run: would ${applying}run ${counted(groupByTest(results).length - applies, "test")}. Nothing was checked.`,
  ]);
}
