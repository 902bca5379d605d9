import { expect, test } from "bun:test";
import fc from "fast-check";
import { ListParser } from "../../../src/source/cluster/list-parser.ts";

function parse(text, chunkBytes) {
  const [parser, bytes, early] = [new ListParser(), Buffer.from(text), []];
  for (let at = 0; at < bytes.length; at += chunkBytes) early.push(...parser.push(bytes.subarray(at, at + chunkBytes)));
  const list = parser.end();
  return { early, list: list && { ...list, items: [...early, ...list.items] } };
}

const plain = { metadata: { name: "手綱" }, text: "🐎".repeat(5000) };
/** Each holds what looks like the end of an item, or the start of the items. */
const items = fc.array(
  fc.constantFrom(
    plain,
    { ...plain, claims: [plain, plain, { metadata: {} }] },
    { ...plain, note: '},{"metadata":{}},{"metadata":' },
    { ...plain, items: [plain, plain] },
  ),
  { maxLength: 30, size: "max" },
);
const lists = fc.oneof(
  items.map((all) => ({ kind: "PodList", metadata: { continue: "next" }, items: all })),
  items.map((all) => ({ apiVersion: "example.com/v1", items: all, kind: "WidgetList", metadata: {} })),
  items.map((all) => ({ metadata: { items: [plain, plain] }, items: all, after: all })),
);
const chunkBytes = fc.integer({ min: 1000, max: 300_000 });

test("gives what JSON.parse gives, wherever the chunks end", () => {
  const property = fc.property(lists, chunkBytes, (list, size) => {
    expect(parse(JSON.stringify(list), size).list).toEqual(list);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("gives no list if it is cut short", () => {
  const property = fc.property(lists, chunkBytes, fc.nat(), (list, size, length) => {
    const text = JSON.stringify(list);
    expect(parse(text.slice(0, length % text.length), size).list).toBeUndefined();
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("gives most items before the list has ended", () => {
  const text = JSON.stringify({ kind: "PodList", items: Array(100).fill(plain) });
  expect(parse(text, 16_384).early.length).toBeGreaterThan(90);
});
