import { withTimeout } from "../../clock.ts";
import { planApplies } from "../../deploy/apply.ts";
import type { RunContext } from "../../engine/context.ts";
import type { GoalOptions } from "../../goals/goal.ts";
import { readsWholeObjects, sendsRequests } from "../../goals/index.ts";
import { parseDuration } from "../../input/duration.ts";
import { kindOrNone } from "../../kube/look-up.ts";
import { errorAt, InputError, type Kind, type Mistake, placeOf, type TypeRef, type View } from "../../model/index.ts";
import { definitionsCheck, NO_DEFINITIONS } from "../../rules/definition-source.ts";
import { evaluateOnce, readOnce } from "../../run/run.ts";
import { SavedObjects } from "../../source/saved.ts";
import { loadSuite } from "../../suite/load.ts";
import { SuiteRun } from "../../suite/run/suite-run.ts";
import { type Suite, type Test, testsOf } from "../../suite/suite.ts";
import { statedType } from "../../targets/target.ts";
import type { Arguments, Host } from "../command.ts";
import { CLUSTER_ONLY_FLAGS, DEFINITION_FLAGS } from "../common-flags.ts";
import { openDefinitions } from "../definitions.ts";
import { Files } from "../files.ts";
import { openSource } from "../open-source.ts";
import { adjustment, overTimeOf } from "../policy.ts";
import type { CommandOutput, Preparation } from "../reporting.ts";
import { emptyVariableWarnings, refuseWith, refuseWithout, suiteSelection, unusedFlagWarner } from "../values.ts";
import { applier } from "./applier.ts";
import { dryRun } from "./dry-run.ts";
import { TEST_FLAGS, type TestValues } from "./flags.ts";

/** If a read before the run takes longer than this, what it checks is left to the test itself. */
const FIRST_READ_MS = 2000;

export function prepareTest({ flags, operands, contexts }: Arguments<typeof TEST_FLAGS>, host: Host): Preparation {
  return async (output) => {
    const { clock, signal, env } = host;
    checkUsage(flags, operands, contexts);
    const { holdMs, graceMs } = overTimeOf(flags);
    // As in a test's own timeoutSeconds, 0 is no limit.
    const timeoutMs = parseDuration(flags.timeout ?? "0", "--timeout") || Infinity;
    const namespace = flags.namespace || undefined;
    const files = new Files(host, timeoutMs, output.warnings);
    const definitions = await openDefinitions(flags, files);
    const goalOptions = { definitions, adjust: adjustment({ holdMs, graceMs }) };
    const suite = await readSuite(flags, files, goalOptions);
    const tests = testsOf(suite);
    checkHold(tests, holdMs, timeoutMs);
    const asking = flags.offline.length > 0 && tests.find(({ goals }) => sendsRequests(goals));
    if (asking)
      throw errorAt(
        asking.location,
        "an HTTP test cannot be run with --offline",
        "Leave it out with --tags or --manifest.",
      );
    const judgesReadiness = tests.some(({ goals }) => goals.some(({ type }) => type === "ready"));
    const warnOfUnused = unusedFlagWarner(flags, output.warnings);
    if (flags.offline.length > 0) warnOfUnused(["timeout", ...CLUSTER_ONLY_FLAGS], "with --offline");
    if (!judgesReadiness) warnOfUnused(Object.keys(DEFINITION_FLAGS), "without a test of type Ready");
    for (const warning of [...emptyVariableWarnings(flags.var), ...suite.warnings]) output.warnings.add(warning);
    const deadline = flags.offline.length > 0 || flags["dry-run"] ? Infinity : clock.now() + timeoutMs;
    // With no cluster to ask, the well-known kinds can still be told to need a namespace.
    if (!namespace) await checkNamespaces(tests, { source: new SavedObjects([], "", ""), clock, signal });
    const applying = {
      command: flags["apply-with"],
      environment: flags.environment ?? "",
      requestTimeout: flags["request-timeout"],
      env,
    };
    const manifests = flags.apply ? suite.layers.flat() : [];
    const plan = await withTimeout(clock, deadline - clock.now(), signal, (limit) =>
      planApplies(manifests, applying, limit),
    );
    if (flags["dry-run"]) return async () => dryRun(suite, flags, output);

    const needsWhole = kindsReadWhole(tests, goalOptions);
    const { source, connection, ownPod, savedHistories } = await openSource(flags, host, files, output.log, needsWhole);
    const context = { source, savedHistories, clock, signal };
    if (connection) await suite.checkContext(connection.contextName);
    if (!namespace) await checkNamespaces(tests, context);
    if (judgesReadiness && definitions !== NO_DEFINITIONS) {
      // Only for the definitions' warnings. A test that needs them reports it if they cannot be read.
      const giveUpAt = Math.min(deadline, clock.now() + FIRST_READ_MS);
      await evaluateOnce([definitionsCheck(definitions)], giveUpAt, context, output.warnings);
    }
    if (connection && timeoutMs === Infinity) announceEndless(tests, output);
    const offline = connection === undefined;
    const apply = flags.apply && connection ? applier(plan, connection, context, flags, output) : undefined;
    const keepGoing = offline || (flags["keep-going"] ?? false);
    const options = { namespace, deadline, offline, keepGoing, holdMs, definitions, apply, ownPod };
    return () => new SuiteRun(suite, options, context, output).run().finally(() => connection?.transport.close());
  };
}

function checkUsage(flags: TestValues, [operand]: readonly string[], contexts: readonly string[]): void {
  if (operand !== undefined)
    throw new InputError({ message: `unexpected argument "${operand}"`, hint: "Name the file with -f." });
  refuseWith("--offline", { "--hold": flags.offline.length > 0 && flags.hold }, "It checks only once.");
  refuseWith("--apply", { "several contexts": flags.apply && contexts.length > 1 }, "Apply to one cluster at a time.");
  if (flags.apply) refuseWith("--apply", { "--offline": flags.offline }, "Saved objects cannot be applied to.");
  else refuseWithout("--apply", { "--apply-with": flags["apply-with"] });
}

function checkHold(tests: readonly Test[], holdMs: number, timeoutMs: number): void {
  const short = tests.find((test) => holdMs >= Math.min(test.timeoutMs, timeoutMs));
  if (!short) return;
  const message = "--hold is not shorter than the test's time limit, so it could never pass";
  throw errorAt(short.location, message, "Raise its timeoutSeconds, or --timeout.");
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
