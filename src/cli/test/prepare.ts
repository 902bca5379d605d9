import { withTimeout } from "../../clock.ts";
import { planApplies } from "../../deploy/apply.ts";
import type { RunContext } from "../../engine/context.ts";
import { Notifier } from "../../engine/notifier.ts";
import type { GoalOptions } from "../../goals/goal.ts";
import { readsWholeObjects, sendsRequests } from "../../goals/index.ts";
import { parseDuration } from "../../input/duration.ts";
import { kindOrNone } from "../../kube/look-up.ts";
import {
  errorAt,
  InputError,
  type Kind,
  type Mistake,
  placeOf,
  type TypeMeta,
  type TypeRef,
  type View,
} from "../../model/index.ts";
import { definitionsCheck, NO_DEFINITIONS } from "../../rules/definition-source.ts";
import { evaluateOnce, readOnce } from "../../run/run.ts";
import { SavedObjects } from "../../source/saved.ts";
import { loadSuite } from "../../suite/load.ts";
import { plannedResults } from "../../suite/run/steps.ts";
import { type SuiteOptions, SuiteRun } from "../../suite/run/suite-run.ts";
import { type Suite, type Test, testsOf } from "../../suite/suite.ts";
import { statedType } from "../../targets/target.ts";
import type { CommandOutput, Prepare } from "../command.ts";
import { CLUSTER_ONLY_FLAGS, DEFINITION_FLAGS } from "../common-flags.ts";
import { openDefinitions } from "../definitions.ts";
import { Files } from "../files.ts";
import { openSource } from "../open-source.ts";
import { overTimeOf, refuseWith, refuseWithout, suiteSelection, unusedFlagWarner } from "../values.ts";
import { TEST_FLAGS, type TestValues } from "./flags.ts";

/** If a read before the run takes longer than this, what it checks is left to the test itself. */
const FIRST_READ_MS = 2000;

/** How long to wait for a new CRD's type to be served. With several API servers that takes five seconds. */
const SERVING_MS = 30_000;

export const prepareTest: Prepare<typeof TEST_FLAGS> = async ({ flags, operands, contexts }, host, output) => {
  const { clock, signal, env } = host;
  const { warnings } = output;
  checkUsage(flags, operands, contexts);
  const { holdMs, adjust } = overTimeOf(flags);
  // As in a test's own timeoutSeconds, 0 is no limit.
  const timeoutMs = parseDuration(flags.timeout ?? "0", "--timeout") || Infinity;
  const namespace = flags.namespace || undefined;
  const offline = flags.offline.length > 0;
  const files = new Files(host, timeoutMs, warnings);
  const definitions = await openDefinitions(flags, files);
  const suite = await readSuite(flags, files, { definitions, adjust });
  const tests = testsOf(suite);
  checkCanPass(tests, holdMs, timeoutMs, offline);
  const judgesReadiness = tests.some(({ goals }) => goals.some(({ type }) => type === "ready"));
  const warnOfUnused = unusedFlagWarner(flags, warnings);
  if (offline) warnOfUnused(["timeout", ...CLUSTER_ONLY_FLAGS], "with --offline");
  if (!judgesReadiness) warnOfUnused(Object.keys(DEFINITION_FLAGS), "without a test of type Ready");
  for (const warning of suite.warnings) warnings.add(warning);

  const deadline = offline || flags["dry-run"] ? Infinity : clock.now() + timeoutMs;
  // With no cluster to ask, the well-known kinds can still be told to need a namespace.
  if (!namespace) await checkNamespaces(tests, { source: new SavedObjects([], "", ""), clock, signal });
  const manifests = flags.apply ? suite.layers.flat() : [];
  const plan = await withTimeout(clock, deadline - clock.now(), signal, (limit) =>
    planApplies(manifests, flags, { env, signal: limit }),
  );
  if (flags["dry-run"]) {
    const results = plannedResults(suite, namespace, flags.apply);
    return async () => ({ command: "test", outcome: "passed", elapsedMs: 0, warnings: warnings.all, results });
  }

  const opened = await openSource(flags, host, files, output.log, kindsReadWhole(tests, { definitions }));
  const { connection, ownPod } = opened;
  if (connection) await suite.checkContext(connection.contextName);
  if (!namespace) await checkNamespaces(tests, opened);
  if (judgesReadiness && definitions !== NO_DEFINITIONS) {
    // Only for the definitions' warnings. A test that needs them reports it if they cannot be read.
    const giveUpAt = Math.min(deadline, clock.now() + FIRST_READ_MS);
    await evaluateOnce([definitionsCheck(definitions)], giveUpAt, opened, warnings);
  }
  if (connection && timeoutMs === Infinity) announceEndless(tests, output);
  const log = flags.quiet ? () => {} : output.log;
  const served = (types: readonly TypeMeta[], limit: AbortSignal) => untilServed(types, { ...opened, signal: limit });
  const applying = flags.apply && connection && { connection, log, untilServed: served };
  const apply: SuiteOptions["apply"] = applying
    ? (manifest, signal) => plan(manifest, { ...applying, signal })
    : undefined;
  const keepGoing = offline || (flags["keep-going"] ?? false);
  const options = { namespace, deadline, offline, keepGoing, holdMs, definitions, apply, ownPod };
  return () => new SuiteRun(suite, options, opened, output).run().finally(() => connection?.transport.close());
};

async function untilServed(types: readonly TypeMeta[], { source, clock, signal }: RunContext): Promise<void> {
  const notifier = new Notifier(clock, signal);
  const notify = (): void => notifier.notify();
  const session = source.open({ follow: { pollMs: SERVING_MS }, updated: notify, notice: () => {} });
  const feeds = types.map((type) => session.kinds(type, notify));
  await notifier.until(() => feeds.every(({ snapshot }) => snapshot?.state === "known"), clock.now() + SERVING_MS);
  session.close();
}

function checkUsage(flags: TestValues, [operand]: readonly string[], contexts: readonly string[]): void {
  if (operand !== undefined)
    throw new InputError({ message: `unexpected argument "${operand}"`, hint: "Name the file with -f." });
  refuseWith("--offline", { "--hold": flags.offline.length > 0 && flags.hold }, "It checks only once.");
  refuseWith("--apply", { "several contexts": flags.apply && contexts.length > 1 }, "Apply to one cluster at a time.");
  if (flags.apply) refuseWith("--apply", { "--offline": flags.offline }, "Saved objects cannot be applied to.");
  else refuseWithout("--apply", { "--apply-with": flags["apply-with"] });
}

function checkCanPass(tests: readonly Test[], holdMs: number, timeoutMs: number, offline: boolean): void {
  for (const { location, goals, timeoutMs: ownMs } of tests) {
    if (holdMs >= Math.min(ownMs, timeoutMs)) {
      const message = "--hold is not shorter than the test's time limit, so it could never pass";
      throw errorAt(location, message, "Raise its timeoutSeconds, or --timeout.");
    }
    if (offline && sendsRequests(goals))
      throw errorAt(location, "an HTTP test cannot be run with --offline", "Leave it out with --tags or --manifest.");
  }
}

async function readSuite(flags: TestValues, files: Files, goalOptions: GoalOptions): Promise<Suite> {
  const file = await files.text(flags.filename ?? TEST_FLAGS.filename.default);
  const suite = await loadSuite(file, { ...suiteSelection(flags), goalOptions });
  if (testsOf(suite).length > 0) return suite;
  const hint = "Tests go under spec.tests or manifests[].tests; check --tags and --manifest too.";
  throw new InputError([
    ...suite.warnings.map((message) => ({ message })),
    { place: file.name, message: "no tests are selected", hint },
  ]);
}

function typesOf({ target }: Test): readonly TypeRef[] {
  if (target.form === "url") return [];
  return target.form === "object" ? [target.type] : target.types;
}

/** The kinds that a condition, a match or a definition will see. A test that a Secret exists does not fetch its data. */
function kindsReadWhole(tests: readonly Test[], options: GoalOptions): (kind: Kind) => boolean {
  const types = tests.filter(({ goals }) => goals.some((goal) => readsWholeObjects(goal, options))).flatMap(typesOf);
  const names = new Set(types.map((type) => statedType(type).kind));
  return ({ kind }) => names.has(kind);
}

function announceEndless(tests: readonly Test[], { progress }: CommandOutput): void {
  const endless = tests.filter(({ timeoutMs, failureStreak }) => timeoutMs === Infinity && failureStreak === 0);
  if (!endless[0]) return;
  const place = placeOf(endless[0].location);
  const which =
    endless.length === 1 ? `the test at ${place} has` : `${endless.length} tests, the first at ${place}, have`;
  progress.notice(`${which} no deadline, and may wait for ever; set timeoutSeconds or --timeout`);
}

/** Refuses the tests that give no namespace for a namespaced kind. */
async function checkNamespaces(tests: readonly Test[], context: RunContext): Promise<void> {
  const unplaced = tests.filter(({ target }) => target.namespace === undefined);
  const mistakesSeen = (view: View): Mistake[] =>
    unplaced.flatMap((test) => {
      const [kind] = typesOf(test).map((type) => kindOrNone(view, type));
      const hint = `Add \`namespace:\` beside \`${sendsRequests(test.goals) ? "service" : "resource"}:\`, or give -n.`;
      return kind?.namespaced
        ? { place: placeOf(test.location), message: `a test of a ${kind.kind} needs a namespace`, hint }
        : [];
    });
  const mistakes = (await readOnce(mistakesSeen, context, FIRST_READ_MS)) ?? [];
  if (mistakes.length > 0) throw new InputError(mistakes);
}
