import { Buffer, isUtf8 } from "node:buffer";
import { createReadStream, readFileSync, statSync } from "node:fs";
import { legacyHookDecode as decode } from "@exodus/bytes/encoding-lite.js";
import { stringAt } from "../model/fields.ts";
import { errorAt, InputError, LIMITS, messageOf, SIZE_LIMIT } from "../model/index.ts";
import { lineCounter } from "./lines.ts";

export interface TextFile {
  /** What messages call it: the path as given, or `stdin`. */
  readonly name: string;
  /** With `\n` for every line ending, and no byte order mark at the start of a line. */
  readonly text: string;
  /** Gets each warning about the objects in it. */
  warn?(message: string): void;
}

/** Files joined by `cat` each bring a mark. One in the middle of a line is kept, since it may be part of a string. */
const BYTE_ORDER_MARKS = /(?<=^|\n)\uFEFF+|(?<=\})\uFEFF+(?=\n)/g;

export function nameOfInput(path: string): string {
  return path === "-" ? "stdin" : path;
}

/** Reads a file, a pipe or a device, or stdin for `-`. */
export async function readText(path: string, stdin?: AsyncIterable<Uint8Array>): Promise<TextFile> {
  const name = nameOfInput(path);
  try {
    return decodeText(await (path === "-" ? readStream(stdin ?? process.stdin, name) : readPath(path)), name);
  } catch (error) {
    throw error instanceof InputError ? error : unreadable(name, error);
  }
}

async function readPath(path: string): Promise<Uint8Array> {
  const stats = statSync(path);
  if (!stats.isFile()) return readStream(createReadStream(path), path);
  checkSize(stats.size, path);
  return readFileSync(path);
}

async function readStream(stream: AsyncIterable<Uint8Array>, name: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    checkSize(size, name);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function checkSize(size: number, name: string): void {
  if (size <= LIMITS.inputBytes) return;
  throw errorAt(name, `is over the limit of ${SIZE_LIMIT}`, "Give a smaller input.");
}

/** Says in plain words why the file system refused a path. */
export function unreadable(path: string, error: unknown): InputError {
  const refuse = (message: string, hint: string) => errorAt(path, message, hint);
  switch (stringAt(error, "code")) {
    case "ENOENT":
    case "ENOTDIR":
      return refuse("no such file or directory", "Check the path; a relative one starts at the working directory.");
    case "EISDIR":
      return refuse("is a directory", "Name a file in it.");
    case "EACCES":
    case "EPERM":
      return refuse("permission denied", "Check the permissions of the file and of its directories.");
    default:
      return refuse(`cannot be read: ${messageOf(error)}`, "Check that the path names a readable file.");
  }
}

/** Like kubectl, reads UTF-8, or UTF-16 that starts with a byte order mark. */
export function decodeText(bytes: Uint8Array, name: string): TextFile {
  const text = decode(bytes).replaceAll("\r\n", "\n").replaceAll("\r", "\n");
  if (text.includes("\0")) {
    const message = "has NUL bytes, so it is binary data, UTF-32, or UTF-16 with no byte order mark";
    throw errorAt(name, message, "Save it as UTF-8, or unpack it if it is compressed.");
  }
  // The decoder puts U+FFFD in place of an invalid byte. In valid UTF-8 it is a character like any other.
  const invalid = text.indexOf("\uFFFD");
  if (invalid !== -1 && !isUtf8(bytes)) {
    const location = { file: name, line: lineCounter(text)(invalid) };
    throw errorAt(location, "has bytes that are not Unicode text", "Save the file as UTF-8.");
  }
  return { name, text: text.includes("\uFEFF") ? text.replace(BYTE_ORDER_MARKS, "") : text };
}
