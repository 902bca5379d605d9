import { fstatSync, writeFileSync } from "node:fs";
import { stringAt } from "../model/fields.ts";
import { messageOf } from "../model/index.ts";

/** The part of `process.stdout` and `process.stderr` that output needs. */
export interface OutputStream {
  write(text: string): unknown;
  readonly isTTY?: boolean;
  readonly columns?: number;
  readonly rows?: number;
}

/** Whether the stream understands escape codes. */
export function isTerminal(stream: OutputStream, env: NodeJS.ProcessEnv): boolean {
  return stream.isTTY === true && env.TERM !== "dumb";
}

export function wantsColor(stream: OutputStream, env: NodeJS.ProcessEnv, noColorFlag = false): boolean {
  return isTerminal(stream, env) && !noColorFlag && !env.NO_COLOR;
}

interface TrackedStream extends OutputStream {
  /** Resolves when everything so far has been written, or has failed. */
  written(): Promise<void>;
}

/** Wraps stdout or stderr. `failed` gets the error code of each write that fails, such as `EPIPE` or `ENOSPC`. */
export function tracked(stream: NodeJS.WriteStream & { fd: number }, failed: (code: string) => void): TrackedStream {
  const fail = (error: unknown): void => failed(stringAt(error, "code") ?? messageOf(error));
  // Node's stream for a file reports success when the disk had room for only a part of the text.
  const isFile = fstatSync(stream.fd).isFile();
  const write = async (text: string): Promise<void> => {
    if (isFile) return writeFileSync(stream.fd, text);
    // Under Bun only a write's own callback tells when it is done.
    await new Promise<void>((resolve, reject) => stream.write(text, (error) => (error ? reject(error) : resolve())));
  };
  let lastWrite = Promise.resolve();
  stream.on("error", fail);
  return {
    write(text) {
      if (text !== "") lastWrite = write(text).catch(fail);
    },
    written: () => lastWrite,
    isTTY: stream.isTTY,
    get columns() {
      return stream.columns;
    },
    get rows() {
      return stream.rows;
    },
  };
}
