import { Buffer } from "node:buffer";
import { createReadStream, readFileSync, statSync } from "node:fs";
import iconv from "iconv-lite";
import { stringAt } from "../model/fields.ts";
import { errorAt, InputError, LIMITS, messageOf, SIZE_LIMIT } from "../model/index.ts";
import { lineCounter } from "./lines.ts";

export interface TextFile {
  /** What messages call it: the path as given, or `stdin`. */
  readonly name: string;
  /** With `\n` for every line ending, and no byte order mark at the start of a line. */
  readonly text: string;
}

/** As YAML prescribes, the first bytes give the encoding: a byte order mark, or the zeros of an ASCII character. */
const ENCODINGS = [
  [/^0000(feff|00(?!00)..)/, "utf32be"],
  [/^(fffe|(?!00)..00)0000/, "utf32le"],
  [/^(feff|00(?!00)..)/, "utf16be"],
  [/^(fffe|(?!00)..00)/, "utf16le"],
] as const;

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
  throw new InputError({ place: name, message: `is over the limit of ${SIZE_LIMIT}`, hint: "Give a smaller input." });
}

/** Says in plain words why the file system refused a path. */
export function unreadable(path: string, error: unknown): InputError {
  const refuse = (message: string, hint: string) => new InputError({ place: path, message, hint });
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

export function decodeText(bytes: Uint8Array, name: string): TextFile {
  checkSize(bytes.length, name);
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const encoding = ENCODINGS.find(([start]) => start.test(buffer.toString("hex", 0, 4)))?.[1] ?? "utf8";
  const decoded = iconv.decode(buffer, encoding, { stripBOM: false }).toWellFormed();
  const lines = decoded.replaceAll("\r\n", "\n").replaceAll("\r", "\n");
  const text = lines.includes("\uFEFF") ? lines.replace(BYTE_ORDER_MARKS, "") : lines;
  const locate = (character: string) => ({
    file: name,
    line: lineCounter(text)((text + character).indexOf(character)),
  });
  if (text.includes("\0")) {
    throw errorAt(locate("\0"), "is binary data, not text", "Give YAML or JSON; unpack it first if it is compressed.");
  }
  // iconv-lite has no strict mode: it replaces invalid bytes with U+FFFD, and drops an incomplete last character.
  if (!iconv.encode(decoded, encoding, { addBOM: false }).equals(buffer)) {
    throw errorAt(locate("\uFFFD"), "has bytes that are not Unicode text", "Save the file as UTF-8.");
  }
  return { name, text };
}
