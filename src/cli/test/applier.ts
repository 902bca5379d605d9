import { applyRecipe, describeApply, type Plan } from "../../deploy/apply.ts";
import { Notifier } from "../../engine/notifier.ts";
import type { RunContext } from "../../engine/runner.ts";
import type { TypeMeta } from "../../model/index.ts";
import type { Connection } from "../../source/connection/connect.ts";
import type { SuiteOptions } from "../../suite/run/suite-run.ts";
import type { CommandOutput } from "../reporting.ts";
import type { TestValues } from "./flags.ts";

/** A cluster with several API servers takes five seconds to serve a new type. After this, kubectl says what is missing. */
const SERVING_MS = 30_000;

async function untilServed(types: readonly TypeMeta[], { source, clock, signal }: RunContext): Promise<void> {
  const notifier = new Notifier(clock, signal);
  const notify = (): void => notifier.notify();
  const session = source.open({ follow: { pollMs: SERVING_MS }, updated: notify, notice: () => {} });
  const feeds = types.map((type) => session.kinds(type, notify));
  await notifier.until(() => feeds.every(({ snapshot }) => snapshot?.state === "known"), clock.now() + SERVING_MS);
  session.close();
}

/** Carries out the plan one manifest at a time, with the programs' output on show. */
export function applier(
  plan: Plan,
  connection: Connection,
  context: RunContext,
  { quiet }: TestValues,
  output: CommandOutput,
): SuiteOptions["apply"] {
  return (manifest, signal) => {
    const recipe = plan.get(manifest);
    if (!recipe) throw new Error("a manifest is to be applied that was not planned");
    const log = (line: string): void =>
      quiet ? undefined : output.log(`[${manifest.name || manifest.path}] ${line}\n`);
    output.progress.flush();
    log(describeApply(manifest));
    return applyRecipe(recipe, {
      connection,
      signal,
      log,
      untilServed: (types) => untilServed(types, { ...context, signal }),
    });
  };
}
