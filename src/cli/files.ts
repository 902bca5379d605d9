import { type FiledObject, parseObjects } from "../input/objects.ts";
import { nameOfInput, readText, type TextFile } from "../input/text.ts";
import { errorAt, InputError } from "../model/index.ts";
import { formatDuration } from "../output/words.ts";
import type { Warnings } from "../run/warnings.ts";
import type { Host } from "./command.ts";

/** How long a pipe may take when the run has no time limit. It is the default of `--wait`. */
const DEFAULT_PIPE_MS = 300_000;
/** A short `--wait` says how soon the objects should be ready, not how soon `helm template` should finish. */
const SHORTEST_PIPE_MS = 30_000;

/** Reads the files that flags name, of which only one can be stdin. */
export class Files {
  #stdinTaken = false;
  readonly #pipeMs: number;

  /** `timeoutMs` is the run's time limit, which also bounds the wait for a pipe to end. */
  constructor(
    private readonly host: Pick<Host, "stdin" | "clock" | "texts">,
    timeoutMs = Infinity,
    private readonly warnings?: Warnings,
  ) {
    this.#pipeMs = timeoutMs === Infinity ? DEFAULT_PIPE_MS : Math.max(timeoutMs, SHORTEST_PIPE_MS);
  }

  text(path: string): Promise<TextFile> {
    return new Promise((resolve, reject) => {
      const cancel = this.host.clock.after(this.#pipeMs, () => reject(neverEnded(path, this.#pipeMs)));
      this.#read(path).then(resolve, reject).finally(cancel);
    });
  }

  async #read(path: string): Promise<TextFile> {
    if (path === "-" && this.#stdinTaken)
      throw new InputError({ message: "stdin (-) is named twice", hint: "Save one of the inputs to a file." });
    this.#stdinTaken ||= path === "-";
    const { texts, stdin } = this.host;
    const text = texts?.get(path) ?? readText(path, path === "-" ? stdin() : undefined);
    texts?.set(path, text);
    return { ...(await text), warn: (message) => this.warnings?.add(message) };
  }
}

function neverEnded(path: string, waitedMs: number): InputError {
  return errorAt(
    nameOfInput(path),
    `did not end within ${formatDuration(waitedMs)}`,
    "Check the command that writes to it. If that is only slow, save its output to a file first.",
  );
}

/** Empty input usually means that an earlier command in the pipe failed, so it must not pass. */
export function noObjects(place: string): InputError {
  return errorAt(place, "holds no Kubernetes objects", "Check the command or the step that produced it.");
}

export function someObjects(file: TextFile): FiledObject[] {
  const objects = parseObjects(file);
  if (objects.length === 0) throw noObjects(file.name);
  return objects;
}
