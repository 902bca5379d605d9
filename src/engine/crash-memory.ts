/** What the search for causes saw of crashes while waiting, since by the end their Pods may be healthy again, or gone. */

import { containerIn, hasOwnPods } from "../diagnose/explain.ts";
import { specIdentity } from "../kube/spec-identity.ts";
import { stringAt } from "../model/fields.ts";
import type { Cause, Verdict } from "../model/index.ts";
import type { RunContext } from "./runner.ts";

/** Only so many crashes are kept for each target, and only so many containers' logs are read ahead. */
const MOST_KEPT = 10;

interface Remembered extends Pick<Verdict, "revision" | "hooks"> {
  readonly specId?: string;
  readonly crashes: readonly Cause[];
}

/**
 * A crash says nothing about a later revision or spec, or about what went wrong after its hook had succeeded. One whose
 * object has gone still explains a failure, since deployers delete a hook that has failed.
 */
function isAbout({ revision, specId, hooks = [] }: Remembered, verdict: Verdict): boolean {
  const hooksHaveSucceeded = hooks.length > 0 && !hooks.some((hook) => verdict.hooks?.includes(hook));
  if (revision !== verdict.revision || hooksHaveSucceeded) return false;
  const object = verdict.seen?.object;
  return object ? specId === specIdentity(object) : verdict.state !== "passed";
}

/** Such a Pod is often deleted as soon as it fails, and its logs go with it. */
function runsToCompletion({ about }: Cause): boolean {
  return ["Never", "OnFailure"].includes(stringAt(about, "spec", "restartPolicy") ?? "");
}

function isCrash(cause: Cause): boolean {
  if (cause.type !== "Container") return false;
  const { exit, lastExit, waiting } = cause.container;
  return (
    exit !== undefined || (waiting !== undefined && lastExit !== undefined) || waiting?.reason === "CrashLoopBackOff"
  );
}

export class CrashMemory {
  readonly #byTarget = new Map<string, Remembered>();
  /** By container: how many restarts it had when its logs were last read, and the lines. */
  readonly #logs = new Map<string | undefined, { readonly restarts: number; lines?: readonly string[] }>();
  readonly #closed = new AbortController();

  constructor(
    private readonly context: RunContext,
    private readonly readsLogs: boolean,
  ) {}

  note(id: string, verdict: Verdict, causes: readonly Cause[]): void {
    const crashes = causes.filter(isCrash).slice(0, MOST_KEPT);
    if (crashes.length === 0) return;
    const { revision, hooks, seen } = verdict;
    this.#byTarget.set(id, { revision, hooks, specId: seen?.object && specIdentity(seen.object), crashes });
    if (this.readsLogs) for (const crash of crashes.filter(runsToCompletion)) void this.#readAhead(crash);
  }

  forget(id: string): void {
    this.#byTarget.delete(id);
  }

  recall(id: string, verdict: Verdict, causes: readonly Cause[]): { causes: readonly Cause[]; warning?: string } {
    const remembered = this.#byTarget.get(id);
    const crashes = remembered && isAbout(remembered, verdict) ? remembered.crashes : [];
    const [crash] = crashes;
    if (crash?.type !== "Container") return { causes };
    if (verdict.state === "passed") {
      if (verdict.reason === "Finished" || verdict.pods?.mustStayUp) return { causes };
      const { kind, namespace, name } = verdict.subject;
      const who = `${crash.container.title}${crash.about ? ` of Pod ${crash.about.metadata.name}` : ""}`;
      const advice = hasOwnPods(verdict) ? "; --strict or --fail-fast would wait for it to stay up" : "";
      return { causes, warning: `${kind} ${namespace}/${name} passed, but ${who} crashed during the wait${advice}` };
    }
    const all = causes.some(({ type }) => type === "Container") ? causes : [...crashes, ...causes];
    const withLogs = (cause: Cause): Cause => {
      const lines = cause.logs ?? this.#logs.get(containerIn(cause))?.lines;
      return lines ? { ...cause, logs: lines, logsError: undefined } : cause;
    };
    return { causes: all.map(withLogs) };
  }

  close(): void {
    this.#closed.abort();
  }

  async #readAhead(crash: Cause): Promise<void> {
    const known = this.#logs.get(containerIn(crash));
    if (crash.type !== "Container" || !crash.logsFrom || known?.restarts === crash.container.restarts) return;
    if (!known && this.#logs.size >= MOST_KEPT) return;
    const kept = { restarts: crash.container.restarts, lines: known?.lines };
    this.#logs.set(containerIn(crash), kept);
    const { logs } = await this.context.source.logs(crash.logsFrom, this.#closed.signal);
    if (logs) kept.lines = logs;
  }
}
