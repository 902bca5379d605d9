/** `--context` given several times: one run for each, side by side, with one report. */

import type { Progress, Report } from "../model/index.ts";
import { worstOutcome } from "../run/results.ts";
import { Warnings } from "../run/warnings.ts";
import type { Flags, Prepare } from "./command.ts";

function inContext(progress: Progress, context: string): Progress {
  return {
    ...progress,
    changed: (id, result) => progress.changed(`${context}\n${id}`, { ...result, context }),
    removed: (id) => progress.removed(`${context}\n${id}`),
    notice: (message) => progress.notice(`[${context}] ${message}`),
  };
}

export function inEachContext<Table extends Flags>(
  command: Report["command"],
  prepare: Prepare<Table>,
): Prepare<Table> {
  return async (parsed, host, output) => {
    const sharingFiles = { ...host, texts: new Map() };
    const runs: (() => Promise<Report>)[] = [];
    // All the input is checked for every context before any run starts.
    for (const context of parsed.contexts) {
      let prefix = "";
      const warnings = new Warnings({ warning: (message) => output.warnings.add(prefix + message) });
      const ownOutput = { ...output, warnings, progress: inContext(output.progress, context) };
      const run = await prepare({ ...parsed, flags: { ...parsed.flags, context } }, sharingFiles, ownOutput);
      // The warnings so far are about the input, and so are the same for every context.
      prefix = `[${context}] `;
      runs.push(async () => {
        const { results, unchecked, evidence, ...report } = await run();
        output.progress.flush();
        return {
          ...report,
          unchecked: unchecked?.map((resource) => prefix + resource),
          evidence: evidence?.map((each) => ({ ...each, context })),
          results: results.map((result) => ({ ...result, context })),
        };
      });
    }
    return async () => {
      const reports = await Promise.all(runs.map((run) => run()));
      return {
        command,
        outcome: worstOutcome(reports.map(({ outcome }) => outcome)),
        elapsedMs: Math.max(...reports.map(({ elapsedMs }) => elapsedMs)),
        warnings: output.warnings.all,
        unchecked: reports.flatMap(({ unchecked = [] }) => unchecked),
        results: reports.flatMap(({ results }) => results),
        evidence: reports.flatMap(({ evidence = [] }) => evidence),
      };
    };
  };
}
