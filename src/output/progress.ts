import type { Clock } from "../clock.ts";
import type { Progress, Report } from "../model/index.ts";
import { type LogOptions, openLogView } from "./log-view.ts";
import { ProgressState, type ProgressView } from "./progress-state.ts";
import { sanitize } from "./sanitize.ts";
import { isTerminal } from "./stream.ts";
import { painter } from "./style.ts";

const NOTICE_REPEAT_MS = 30_000;
/** How long to wait for a line's end. A credential plugin's prompt has no newline. */
const UNFINISHED_LINE_MS = 200;

interface Display extends Progress {
  /** Raw text from a child process or `-v` logging, in chunks of any size; kept clear of the live view, and sanitized. */
  log(text: string): void;
  /** Clears the live view, gives the cursor back and stops the timers. Idempotent. */
  close(): void;
}

interface DisplayOptions extends LogOptions {
  readonly goal?: Report["goal"];
  readonly env: NodeJS.ProcessEnv;
}

/** Makes a filter that lets each message through once in 30 s. */
function repeatFilter(clock: Clock): (message: string) => boolean {
  const saidAt = new Map<string, number>();
  return (message) => {
    for (const [said, at] of saidAt) {
      if (clock.now() - at < NOTICE_REPEAT_MS) break;
      saidAt.delete(said);
    }
    if (saidAt.has(message)) return false;
    saidAt.set(message, clock.now());
    return true;
  };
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

export async function openDisplay(options: DisplayOptions): Promise<Display> {
  const { goal, stderr, clock, color, quiet, env, watch } = options;
  const state = new ProgressState(goal);
  const onTerminal = isTerminal(stderr, env);
  const isLive = onTerminal && !quiet && !watch;
  const view = isLive ? (await import("./live-view.ts")).openLiveView(state, options) : openLogView(state, options);
  const paint = painter(color && onTerminal);
  const isFresh = repeatFilter(clock);
  const logged = lineBuffer(clock, view);
  const wrapping = stderr.isTTY ? await import("./wrap.ts") : undefined;
  function say(label: string, message: string): void {
    const line = `${paint("warning", label)} ${sanitize(message)}`;
    view.print(wrapping?.wrapTo(stderr.columns || 80)(line, 0) ?? [line]);
  }
  let closed = false;

  return {
    changed: (id, result) => state.stage(id, result),
    removed: (id) => state.stage(id, undefined),
    flush() {
      if (!closed) view.show(state.commit());
    },
    deadline(at) {
      state.deadline = at;
    },
    holding(until) {
      state.holdEndsAt = until;
    },
    notice(message) {
      if (isFresh(message)) say("notice:", message);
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
