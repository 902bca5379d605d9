import { describeApply, type Plan } from "../../deploy/apply.ts";
import type { RunContext } from "../../engine/context.ts";
import { Notifier } from "../../engine/notifier.ts";
import type { TypeMeta } from "../../model/index.ts";
import type { Connection } from "../../source/connection/connect.ts";
import type { SuiteOptions } from "../../suite/run/suite-run.ts";
import type { CommandOutput } from "../reporting.ts";
import type { TestValues } from "./flags.ts";

/** How long to wait for a new CRD's type to be served. With several API servers that takes five seconds. */
const SERVING_MS = 30_000;

async function untilServed(types: readonly TypeMeta[], { source, clock, signal }: RunContext): Promise<void> {
  const notifier = new Notifier(clock, signal);
  const notify = (): void => notifier.notify();
  const session = source.open({ follow: { pollMs: SERVING_MS }, updated: notify, notice: () => {} });
  const feeds = types.map((type) => session.kinds(type, notify));
  await notifier.until(() => feeds.every(({ snapshot }) => snapshot?.state === "known"), clock.now() + SERVING_MS);
  session.close();
}

/** Applies one manifest of the plan, and shows the output of the programs that it runs. */
export function applier(
  plan: Plan,
  connection: Connection,
  context: RunContext,
  { quiet }: TestValues,
  output: CommandOutput,
): SuiteOptions["apply"] {
  return (manifest, signal) => {
    const planned = plan.get(manifest);
    if (!planned) throw new Error("a manifest is to be applied that was not planned");
    const log = (line: string): void =>
      quiet ? undefined : output.log(`[${manifest.name || manifest.path}] ${line}\n`);
    output.progress.flush();
    log(describeApply(manifest));
    return planned({ connection, signal, log, untilServed: (types) => untilServed(types, { ...context, signal }) });
  };
}
