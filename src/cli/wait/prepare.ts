import { createGoal, readsWholeObjects } from "../../goals/index.ts";
import type { Kind } from "../../model/index.ts";
import { definitionsCheck } from "../../rules/definition-source.ts";
import { waitFor } from "../../run/wait.ts";
import { exclusionsCheck } from "../../targets/exclusions.ts";
import { targetChecks } from "../../targets/index.ts";
import type { ReleaseSpec } from "../../targets/releases/release.ts";
import type { Arguments, Host } from "../command.ts";
import { openDefinitions } from "../definitions.ts";
import { replayed } from "../evidence.ts";
import { Files } from "../files.ts";
import { openSource } from "../open-source.ts";
import { adjustment } from "../policy.ts";
import type { Preparation } from "../reporting.ts";
import { commaSeparated, emptyVariableWarnings, refuseWithout, spelt, variablesOf } from "../values.ts";
import { readTargetFiles } from "./file-targets.ts";
import type { WAIT_FLAGS } from "./flags.ts";
import { checkApplied, goalSpecs } from "./goals.ts";
import { parseOperands, parseTypeAndName } from "./operands.ts";
import { targetSpecs, widenedReleaseWarning } from "./targets.ts";
import { timingOf } from "./timing.ts";
import { warnOfUnused } from "./unused-flags.ts";

/** Reads the input of `wait`, and returns the run that is then ready to start. */
export function prepareWait({ flags, operands: words }: Arguments<typeof WAIT_FLAGS>, host: Host): Preparation {
  return async (output) => {
    const { clock, signal } = host;
    const saved = await replayed(flags, words, output.progress);
    if (saved) return async () => saved;
    for (const warning of emptyVariableWarnings(flags.var)) output.warnings.add(warning);
    const timing = timingOf(flags);
    const operands = parseOperands(words);
    const exclusions = commaSeparated(flags.exclude).map((text) => parseTypeAndName(text, "--exclude"));
    const files = new Files(host, timing.waitMs, output.warnings);
    const definitions = await openDefinitions(flags, files, flags.watch);
    const goals = goalSpecs(flags);
    const goalOptions = { definitions, adjust: adjustment(timing), variables: variablesOf(flags.var) };
    const goal = await createGoal(goals, goalOptions);
    const filed = await readTargetFiles(flags, files, host);
    const readsWhole = goals.some((each) => readsWholeObjects(each, goalOptions));
    // `--latch` compares whole specs.
    const needsWhole = (kind: Kind): boolean => readsWhole || (flags.latch === true && kind.hasStatusSubresource);
    const opened = await openSource(flags, host, files, output.log, needsWhole);

    const fromSuites: ReleaseSpec[] = [];
    for (const file of filed.suites) {
      const { releasesOfSuite } = await import("./suite-releases.ts");
      fromSuites.push(...(await releasesOfSuite(file, flags, opened, output.warnings)));
    }
    const targets = targetSpecs(flags, { operands, filed, fromSuites }, opened, host.env);
    const widened = widenedReleaseWarning(flags, targets);
    if (widened) output.warnings.add(widened);
    checkApplied(goals, targets);
    if (fromSuites.length === 0) refuseWithout("-f tazuna.yaml", spelt(flags, "tags", "manifest", "environment"));
    const checks = [
      definitionsCheck(definitions),
      exclusionsCheck(exclusions),
      ...(await targetChecks(targets, {
        goal,
        exclusions,
        definitions,
        latch: flags.latch,
        watches: flags.watch,
        graceMs: timing.graceMs,
        checksOnce: timing.checksOnce,
        ownPod: opened.ownPod,
      })),
    ];
    warnOfUnused(output.warnings, flags, targets, goals, definitions, timing.checksOnce);

    const context = { source: opened.source, savedHistories: opened.savedHistories, clock, signal };
    return () => {
      const deadline = clock.now() + timing.waitMs;
      output.progress.deadline(deadline);
      return waitFor(checks, timing.stoppingRule(deadline), context, output).finally(() =>
        opened.connection?.transport.close(),
      );
    };
  };
}
