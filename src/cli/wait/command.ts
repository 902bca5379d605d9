import { createGoal, readsWholeObjects } from "../../goals/index.ts";
import type { Kind } from "../../model/index.ts";
import { definitionsCheck } from "../../rules/definition-source.ts";
import { waitFor } from "../../run/wait.ts";
import { exclusionsCheck } from "../../targets/exclusions.ts";
import { targetChecks } from "../../targets/index.ts";
import type { ReleaseSpec } from "../../targets/releases/release.ts";
import type { Command, Prepare } from "../command.ts";
import { openDefinitions } from "../definitions.ts";
import { replayed } from "../evidence.ts";
import { Files } from "../files.ts";
import { openSource } from "../open-source.ts";
import { reportOn } from "../reporting.ts";
import { commaSeparated, refuseWithout, spelt, variablesOf } from "../values.ts";
import { readTargetFiles, releasesOfSuite } from "./file-targets.ts";
import { warnOfFlags } from "./flag-warnings.ts";
import { WAIT_FLAG_GROUPS, type WAIT_FLAGS } from "./flags.ts";
import { checkApplied, goalSpecs, goalWordOf } from "./goals.ts";
import { parseOperands, parseTypeAndName } from "./operands.ts";
import { targetSpecs } from "./targets.ts";
import { timingOf } from "./timing.ts";

export const waitCommand: Command<typeof WAIT_FLAGS> = {
  name: "wait",
  operands: "[TYPE/NAME… | TYPE NAME… | TYPE[,TYPE]]",
  summary: "Wait until objects are healthy, gone, or match a condition",
  examples: [
    ["wait -n shop", "Everything that runs in a namespace"],
    ["wait deploy/web job/migrate --wait 2m", "Two objects, for up to two minutes"],
    ["wait pods -l app=web --min-count 3", "At least three Pods, all ready"],
    ["wait -f rendered.yaml --fail-fast", "What was applied, with its new images"],
    ["wait --helm-release shop", "A release, custom resources included"],
    ["wait --argocd-app shop --revision $GIT_SHA", "Until Argo CD has this commit live"],
    ["wait job/migrate --for=condition=Complete", "Any line of kubectl wait"],
    ["wait svc/web --for=http=/healthz", "Until each Pod behind it answers with a 2xx"],
    ["wait ns/preview-42 --for-delete", "Until it is gone"],
    ["wait pvc/data --for-cel 'object.status.phase == \"Bound\"'", "Until a condition holds"],
  ],
  flagGroups: WAIT_FLAG_GROUPS,
  run(parsed, host) {
    const { flags } = parsed;
    const form = flags.watch ? "watch" : undefined;
    return reportOn({ command: "wait", prepare, form, goalWord: () => goalWordOf(flags) }, parsed, host);
  },
};

const prepare: Prepare<typeof WAIT_FLAGS> = async ({ flags, operands: words }, host, output) => {
  const { warnings, progress } = output;
  const saved = await replayed(flags, words, progress);
  if (saved) return async () => saved;
  const { waitMs, graceMs, checksOnce, adjust, stoppingRule } = timingOf(flags);
  const operands = parseOperands(words);
  const exclusions = commaSeparated(flags.exclude).map((text) => parseTypeAndName(text, "--exclude"));
  const files = new Files(host, waitMs, warnings);
  const definitions = await openDefinitions(flags, files, flags.watch);
  const goals = goalSpecs(flags);
  const goalOptions = { definitions, adjust, variables: variablesOf(flags.var) };
  const goal = await createGoal(goals, goalOptions);
  const { objects, suites } = await readTargetFiles(flags, files, host);
  const readsWhole = goals.some((each) => readsWholeObjects(each, goalOptions));
  // `--latch` compares whole specs.
  const needsWhole = (kind: Kind): boolean => readsWhole || (flags.latch === true && kind.hasStatusSubresource);
  const opened = await openSource(flags, host, files, output.log, needsWhole);

  const fromSuites: ReleaseSpec[] = [];
  for (const file of suites) fromSuites.push(...(await releasesOfSuite(file, flags, opened, warnings)));
  const targets = targetSpecs(flags, { ...operands, objects, fromSuites }, opened, host.env);
  checkApplied(goals, targets);
  if (suites.length === 0) refuseWithout("-f tazuna.yaml", spelt(flags, "tags", "manifest", "environment"));
  const { latch, watch: watches } = flags;
  const options = { goal, exclusions, definitions, latch, watches, graceMs, checksOnce, ownPod: opened.ownPod };
  const checks = [
    definitionsCheck(definitions),
    exclusionsCheck(exclusions),
    ...(await targetChecks(targets, options)),
  ];
  warnOfFlags(warnings, flags, { ...options, targets, goals });

  return () => {
    const deadline = host.clock.now() + waitMs;
    progress.deadline(deadline);
    return waitFor(checks, stoppingRule(deadline), opened, output).finally(() => opened.connection?.transport.close());
  };
};
