import { Buffer, isUtf8 } from "node:buffer";
import { createReadStream, readFileSync, statSync } from "node:fs";
import { stringAt } from "../model/fields.ts";
import { errorAt, InputError, LIMITS, messageOf, SIZE_LIMIT } from "../model/index.ts";
import { lineCounter } from "./lines.ts";

export interface TextFile {
  /** What messages call it: the path as given, or `stdin`. */
  readonly name: string;
  /** With no byte order marks, and `\n` for every line ending. */
  readonly text: string;
}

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
  const { decoded, valid } = decode(buffer);
  // Files joined by `cat` each bring their own mark.
  const unmarked = decoded.includes("\uFEFF") ? decoded.replace(/(^|[\r\n}])\uFEFF+/g, "$1") : decoded;
  const text = unmarked.replace(/\r\n?/g, "\n");
  if (text.includes("\0")) {
    const hint = "Give YAML or JSON; unpack it first if it is compressed.";
    throw errorAt({ file: name, line: lineCounter(text)(text.indexOf("\0")) }, "is binary data, not text", hint);
  }
  if (!valid) {
    const line = lineCounter(text)(text.indexOf("\uFFFD"));
    throw errorAt({ file: name, line }, "has bytes that are not Unicode text", "Save the file as UTF-8.");
  }
  return { name, text };
}

interface Decoded {
  /** U+FFFD stands for what could not be decoded. */
  readonly decoded: string;
  readonly valid: boolean;
}

/** As YAML prescribes: a byte order mark tells the encoding, or else the zero bytes of an ASCII first character. */
function decode(bytes: Buffer): Decoded {
  const start = bytes.toString("hex", 0, 4);
  if (/^0000(feff|00(?!00)..)/.test(start)) return decodeUtf32(bytes, false);
  if (/^(fffe|(?!00)..00)0000/.test(start)) return decodeUtf32(bytes, true);
  if (/^(feff|00(?!00)..)/.test(start)) return decodeUtf16(bytes, "utf-16be");
  if (/^(fffe|(?!00)..00)/.test(start)) return decodeUtf16(bytes, "utf-16le");
  return { decoded: bytes.toString("utf8"), valid: isUtf8(bytes) };
}

function decodeUtf16(bytes: Buffer, encoding: "utf-16le" | "utf-16be"): Decoded {
  try {
    return { decoded: new TextDecoder(encoding, { fatal: true }).decode(bytes), valid: true };
  } catch {
    return { decoded: new TextDecoder(encoding).decode(bytes), valid: false };
  }
}

function decodeUtf32(bytes: Buffer, littleEndian: boolean): Decoded {
  const characters: string[] = [];
  for (let at = 0; at + 4 <= bytes.length; at += 4) {
    const point = littleEndian ? bytes.readUInt32LE(at) : bytes.readUInt32BE(at);
    if (point > 0x10ffff) break;
    characters.push(String.fromCodePoint(point));
  }
  const valid = characters.length * 4 === bytes.length;
  return { decoded: characters.join("") + (valid ? "" : "\uFFFD"), valid };
}
