import { waitFor } from "../../engine/wait.ts";
import { emptyRulebook, rulebookCheck } from "../../rules/rulebook.ts";
import { exclusionsCheck } from "../../targets/exclusions.ts";
import { parseArguments } from "../arguments.ts";
import type { Command, Host } from "../command.ts";
import { Files } from "../files.ts";
import { openSource } from "../open-source.ts";
import { type Preparation, reportOn } from "../reporting.ts";
import { commaSeparated } from "../values.ts";
import { openRulebook } from "./definitions.ts";
import { readTargetFiles } from "./file-targets.ts";
import { WAIT_FLAG_GROUPS, WAIT_FLAGS, type WaitValues } from "./flags.ts";
import { goalOf } from "./goal.ts";
import { parseOperands, parseTypeAndName } from "./operands.ts";
import { targetChecks } from "./targets.ts";
import { timingOf } from "./timing.ts";

export const waitCommand: Command = {
  name: "wait",
  operands: "[TYPE/NAME… | TYPE NAME… | TYPE[,TYPE]]",
  summary: "Wait until objects are ready, gone, or match a condition",
  examples: [
    ["wait -n shop", "Everything that runs in a namespace"],
    ["wait deploy/web job/migrate --wait 2m", "Two objects, for up to two minutes"],
    ["wait pods -l app=web --min-count 3", "At least three Pods, all ready"],
    ["wait -f rendered.yaml --strict --fail-fast", "What was applied, with its new images"],
    ["wait --helm-release shop --load-custom-readiness", "A release, custom resources included"],
    ["wait ns/preview-42 --for-delete", "Until it is gone"],
    ["wait pvc/data --for-cel 'object.status.phase == \"Bound\"'", "Until a condition holds"],
  ],
  flagGroups: WAIT_FLAG_GROUPS,
  run(args, host) {
    const { flags, operands } = parseArguments(args, WAIT_FLAGS);
    return reportOn(
      prepare(flags, operands, host),
      flags,
      { command: "wait", form: flags.watch ? "watch" : undefined },
      host,
    );
  },
};

function prepare(flags: WaitValues, words: readonly string[], host: Host): Preparation {
  return async (console) => {
    const { clock, signal } = host;
    const timing = timingOf(flags);
    const operands = parseOperands(words);
    const exclusions = commaSeparated(flags.exclude).map((text) => parseTypeAndName(text, "--exclude"));
    const files = new Files(host);
    const rulebook = await openRulebook(flags, files);
    const wish = { goal: await goalOf(flags, rulebook), exclusions };
    const filed = await readTargetFiles(flags, files, host);
    const runsUserCode = rulebook !== emptyRulebook || flags["for-cel"].length > 0;
    const opened = await openSource(flags, host, files, console.log, runsUserCode);
    const targets = await targetChecks({ flags, operands, filed }, opened, wish, rulebook, console.warnings);
    const checks = [rulebookCheck(rulebook), exclusionsCheck(exclusions), ...targets];
    return () =>
      waitFor(
        checks,
        { ...timing, deadline: clock.now() + timing.waitMs },
        { source: opened.source, clock, signal },
        console,
      ).finally(() => opened.connection?.transport.close());
  };
}
