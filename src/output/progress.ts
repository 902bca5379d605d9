import type { Clock } from "../clock.ts";
import type { Progress, Report, Result, State } from "../model/index.ts";
import { onePerTest } from "./groups.ts";
import { sanitize } from "./sanitize.ts";
import { isTerminal, type OutputStream } from "./stream.ts";
import { painter } from "./style.ts";
import { formatDuration } from "./words.ts";

const NOTICE_REPEAT_MS = 30_000;
/** How long to wait for a line's end. A credential plugin's prompt has no newline. */
const UNFINISHED_LINE_MS = 200;

export interface Display extends Progress {
  /** Raw text from a child process or `-v` logging, in chunks of any size; kept clear of the live view, and sanitized. */
  log(text: string): void;
  /** Clears the live view, gives the cursor back and stops the timers. Idempotent. */
  close(): void;
}

export interface DisplayOptions {
  readonly stderr: OutputStream;
  readonly stdout: OutputStream;
  readonly env: NodeJS.ProcessEnv;
  readonly clock: Clock;
  /** Whether stderr takes colour. */
  readonly color: boolean;
  readonly quiet?: boolean;
  /** Tests have none. */
  readonly goal?: Report["goal"];
  /** With `--watch`, the format of `-o`. */
  readonly watch?: string;
  /** With `--hold`, a target that is ready has not passed yet. */
  readonly holds?: boolean;
}

/** `before` is absent at first sight, and `after` when the target has left. */
export interface Change {
  readonly id: string;
  readonly before?: Result;
  readonly after?: Result;
}

/** A way to show a run while it goes on. */
export interface ProgressView {
  show(changes: readonly Change[], isHolding: boolean): void;
  /** Lines for stderr that are already sanitized. */
  print(lines: readonly string[]): void;
  close(): void;
}

/** `results` are those of the last flush. `status` is a line such as `41 of 43 ready, 1 failed, 4m35s left`. */
export type OpenView = (
  results: ReadonlyMap<string, Result>,
  status: () => string,
  options: DisplayOptions,
) => ProgressView;

function score(goal: Report["goal"], results: readonly Result[]): string {
  const counted = onePerTest(results);
  const amount = (wanted: State): number => counted.filter(({ state }) => state === wanted).length;
  const ifAny = (state: State, words: string): string[] => (amount(state) > 0 ? [`${amount(state)} ${words}`] : []);
  // A test is not known here until it starts, so tests have no total.
  const rest = goal ? `of ${counted.length} ${goal}` : `passed, ${amount("pending")} running`;
  const others = [ifAny("failed", "failed"), ifAny("error", "could not be checked"), ifAny("skipped", "skipped")];
  return [`${amount("passed")} ${rest}`, ...others.flat()].join(", ");
}

/** Only whole lines can be sanitized, and a chunk may end anywhere. */
function lineBuffer(clock: Clock, view: ProgressView): { add(chunk: string): void; end(): void } {
  let unfinished = "";
  let stopWaiting: (() => void) | undefined;
  function add(chunk: string): void {
    const lines = (unfinished + chunk).split("\n");
    unfinished = lines.pop() ?? "";
    if (lines.length > 0) {
      stopWaiting?.();
      stopWaiting = undefined;
      view.print(lines.map((line) => sanitize(line.trimEnd())));
    }
    if (unfinished) stopWaiting ??= clock.after(UNFINISHED_LINE_MS, end);
  }
  function end(): void {
    if (unfinished) add("\n");
  }
  return { add, end };
}

/** Collects changes until a flush. A change costs the same however many targets there are. */
export async function displayOn(openView: OpenView, options: DisplayOptions): Promise<Display> {
  const { goal, stderr, clock, color, env } = options;
  const staged = new Map<string, Result | undefined>();
  const results = new Map<string, Result>();
  const noticedAt = new Map<string, number>();
  /** Undefined until the input has been read and the run starts. */
  let deadline: number | undefined;
  let holdEndsAt: number | undefined;
  /** Kept until the results change, since the live view asks for it in every frame. */
  let counts: string | undefined;
  let closed = false;

  function status(): string {
    const now = clock.now();
    const timeUntil = (at: number): string => formatDuration(Math.ceil(Math.max(at - now, 0) / 1000) * 1000);
    counts ??= score(goal, [...results.values()]);
    const parts = [
      results.size > 0 ? counts : `reading the ${deadline === undefined ? "input" : "cluster"}`,
      holdEndsAt !== undefined && `holding for ${timeUntil(holdEndsAt)} more`,
      deadline !== undefined && deadline > now && deadline < Infinity && `${timeUntil(deadline)} left`,
    ];
    return parts.filter(Boolean).join(", ");
  }

  const view = openView(results, status, options);
  const logged = lineBuffer(clock, view);
  const paint = painter(color && isTerminal(stderr, env));
  const wrapping = stderr.isTTY ? await import("./wrap.ts") : undefined;
  function say(label: string, message: string): void {
    const line = `${paint("warning", label)} ${sanitize(message)}`;
    view.print(wrapping?.wrapTo(stderr.columns || 80)(line, 0) ?? [line]);
  }

  return {
    changed: (id, result) => staged.set(id, result),
    removed: (id) => staged.set(id, undefined),
    flush() {
      if (closed) return;
      const changes = [...staged].map(([id, after]) => ({ id, before: results.get(id), after }));
      staged.clear();
      for (const { id, after } of changes) {
        if (after) results.set(id, after);
        else results.delete(id);
        counts = undefined;
      }
      view.show(changes, holdEndsAt !== undefined);
    },
    deadline(at) {
      deadline = at;
    },
    holding(until) {
      holdEndsAt = until;
    },
    notice(message) {
      for (const [said, at] of noticedAt) {
        if (clock.now() - at < NOTICE_REPEAT_MS) break;
        noticedAt.delete(said);
      }
      if (noticedAt.has(message)) return;
      noticedAt.set(message, clock.now());
      say("notice:", message);
    },
    warning: (message) => say("warning:", message),
    log(text) {
      logged.add(text);
      if (closed) logged.end();
    },
    close() {
      closed = true;
      logged.end();
      view.close();
    },
  };
}
