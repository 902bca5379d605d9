import { describe, expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { truncateSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { decodeText, readText } from "../../src/input/text.ts";
import { parseDocuments } from "../../src/input/yaml.ts";
import { LIMITS } from "../../src/model/index.ts";
import { refusal, scratch } from "./support.ts";

const write = scratch();
const TEXT = "name: 手綱 🐎\nkind: é\n";

const utf32 = (text: string) =>
  Buffer.from(Uint32Array.from(text, (character) => character.codePointAt(0) ?? 0).buffer);
const ENCODINGS: Record<string, (text: string) => Buffer> = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a BOM": (text) => Buffer.from(`\uFEFF${text}`),
  "UTF-16LE with a BOM": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "UTF-16BE with a BOM": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
};

describe.each(Object.entries(ENCODINGS))("%s", (_, encode) => {
  test.each([
    ["plain", TEXT, TEXT],
    ["with one more BOM", `\uFEFF${TEXT}`, TEXT],
    ["with CRLF", TEXT.replaceAll("\n", "\r\n"), TEXT],
    ["with CR", TEXT.replaceAll("\n", "\r"), TEXT],
    ["joined by cat", `\uFEFF${TEXT}---\n\uFEFF${TEXT}\uFEFF---\n`, `${TEXT}---\n${TEXT}---\n`],
    ["empty", "", ""],
  ])("%s", (_, written, text) => {
    expect(decodeText(encode(written), "f")).toEqual({ name: "f", text });
  });

  test.each([
    ["between JSON files joined by cat is dropped", "\uFEFF{}\uFEFF{}", [{}, {}]],
    ["between a JSON and a YAML file is dropped", "{}\uFEFF\n---\na: 1", [{}, { a: 1 }]],
    ["inside a JSON string is kept", '{"a": "}\uFEFF{"}', [{ a: "}\uFEFF{" }]],
  ])("U+FEFF %s", (_, written, values) => {
    expect(parseDocuments(decodeText(encode(written), "f")).map(({ value }) => value)).toEqual(values);
  });
});

test("a U+FFFD that a UTF-8 file itself holds is text", () => {
  expect(decodeText(Buffer.from("a\uFFFD"), "f").text).toBe("a\uFFFD");
});

const HAS_NULS = "f: has NUL bytes, so it is binary data, UTF-32, or UTF-16 with no byte order mark [Save it as UTF-8";

test.each([
  ["Latin-1", Buffer.from("a: 1\nb: caf\xe9\n", "latin1"), "f:2: has bytes that are not Unicode text"],
  [
    "UTF-16 cut short",
    Buffer.from("\uFEFFa\nb", "utf16le").subarray(0, -1),
    "f:2: has bytes that are not Unicode text",
  ],
  ["Shift JIS", Buffer.from("a: \x8e\xe8\x8dj", "latin1"), "f:1: has bytes that are not Unicode text"],
  ["UTF-16LE with no BOM", Buffer.from(TEXT, "utf16le"), HAS_NULS],
  ["UTF-16BE with no BOM", Buffer.from(TEXT, "utf16le").swap16(), HAS_NULS],
  ["UTF-32LE", utf32(`\uFEFF${TEXT}`), HAS_NULS],
  ["UTF-32BE", utf32(`\uFEFF${TEXT}`).swap32(), HAS_NULS],
  ["gzip", gzipSync(TEXT), HAS_NULS],
  ["zeros", Buffer.alloc(64), HAS_NULS],
])("refuses %s", async (_, bytes, message) => {
  expect(await refusal(() => decodeText(bytes, "f"))).toStartWith(message);
});

test("reads a file under the name given", async () => {
  const name = `${write({ "a.yaml": TEXT })}/a.yaml`;
  expect(await readText(name)).toEqual({ name, text: TEXT });
});

test("reads stdin, with chunks split inside a character", async () => {
  async function* bytes() {
    for (const byte of Buffer.from(TEXT)) yield Uint8Array.of(byte);
  }
  expect(await readText("-", bytes())).toEqual({ name: "stdin", text: TEXT });
});

test("reads a FIFO", async () => {
  const path = `${write()}/pipe`;
  execFileSync("mkfifo", [path]);
  const [file] = await Promise.all([readText(path), writeFile(path, TEXT)]);
  expect(file.text).toBe(TEXT);
});

test("refuses endless stdin, an endless device and a file over the limit", async () => {
  async function* endless() {
    const chunk = Buffer.alloc(2 ** 20, "a");
    while (true) yield chunk;
  }
  const big = `${write({ big: "" })}/big`;
  truncateSync(big, LIMITS.inputBytes + 1);
  expect(await refusal(() => readText("-", endless()))).toStartWith("stdin: is over the limit of 64 MiB");
  expect(await refusal(() => readText("/dev/zero"))).toStartWith("/dev/zero: is over the limit of 64 MiB");
  expect(await refusal(() => readText(big))).toStartWith(`${big}: is over the limit of 64 MiB`);
});

test("names a missing file and a directory", async () => {
  const directory = write();
  expect(await refusal(() => readText(`${directory}/none`))).toStartWith(`${directory}/none: no such file`);
  expect(await refusal(() => readText(directory))).toStartWith(`${directory}: is a directory`);
});
