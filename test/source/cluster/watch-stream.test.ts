import { expect, test } from "bun:test";
import fc from "fast-check";
import { KINDS } from "../../../src/kube/kinds.ts";
import { ApiError } from "../../../src/source/cluster/api-error.ts";
import { Http } from "../../../src/source/cluster/http.ts";
import { watch } from "../../../src/source/cluster/objects-api.ts";
import { FakeClock } from "../../engine/support/fake-clock.ts";

const SEEDED = { seed: 1, numRuns: 300 };

async function parse(chunks) {
  const body = (async function* () {
    yield* chunks;
  })();
  const http = new Http({ get: async () => ({ status: 200, body }) }, new FakeClock(), { requestTimeoutMs: Infinity });
  const received = [];
  const listener = { opened: () => {}, received: (event) => received.push(event) };
  const limits = { signal: new AbortController().signal };
  const error = await watch(http, { kind: KINDS.Pod }, "1", limits, listener).catch((thrown) => thrown);
  return { received, error };
}

function split(bytes, cuts) {
  const ends = [0, ...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  return ends.slice(1).map((end, index) => bytes.subarray(ends[index], end));
}

const TYPES = { ADDED: "put", MODIFIED: "put", DELETED: "delete" };
const events = fc.array(fc.tuple(fc.constantFrom(...Object.keys(TYPES)), fc.string({ unit: "binary" }))).map((all) =>
  all.map(([type, note], index) => ({
    type,
    object: { apiVersion: "v1", kind: "Pod", metadata: { name: "x", resourceVersion: `${index + 1}` }, note },
  })),
);
const cuts = fc.array(fc.nat(), { maxLength: 200, size: "max" });
const encode = (all, end = "\n") => Buffer.from(all.map((event) => JSON.stringify(event) + end).join(""));
const meant = ({ type, object }) => ({ type: TYPES[type], object, version: object.metadata.resourceVersion });

test("gives the same events wherever the chunks end", () =>
  fc.assert(
    fc.asyncProperty(events, cuts, fc.constantFrom("\n", "\r\n", "\n\n"), async (all, at, end) => {
      expect(await parse(split(encode(all, end), at))).toEqual({ received: all.map(meant), error: undefined });
    }),
    SEEDED,
  ));

test("gives only the whole events of a stream that is cut short, and an error for the rest", () =>
  fc.assert(
    fc.asyncProperty(events, cuts, fc.nat(), async (all, at, length) => {
      const bytes = encode(all).subarray(0, length % (encode(all).length + 1));
      const { received, error } = await parse(split(bytes, at));
      expect(received).toEqual(all.slice(0, bytes.filter((byte) => byte === 0x0a).length).map(meant));
      expect(error instanceof ApiError).toBe(bytes.length > 0 && bytes.at(-1) !== 0x0a);
    }),
    SEEDED,
  ));

test("stops with a clear error at a line that is no event", () => {
  const type = fc.constantFrom("ADDED", "BOOKMARK", "ERROR", "");
  const wrongKind = { type: "ADDED", object: { kind: "Node", metadata: { name: "x", resourceVersion: "9" } } };
  const junk = fc.oneof(
    fc.uint8Array().map((bytes) => Buffer.concat([Buffer.from("<"), bytes, Buffer.from("\n")])),
    fc
      .oneof(fc.jsonValue(), fc.record({ type, object: fc.jsonValue() }), fc.constant(wrongKind))
      .map((value) => encode([value])),
  );
  return fc.assert(
    fc.asyncProperty(events, junk, cuts, async (all, line, at) => {
      const { received, error } = await parse(split(Buffer.concat([encode(all), line, encode(all)]), at));
      expect(received).toEqual(all.map(meant));
      expect(error).toBeInstanceOf(ApiError);
      expect(error.message).toStartWith("cannot watch pods in all namespaces: ");
    }),
    SEEDED,
  );
});

test("refuses a line that never ends", async () => {
  const mebibyte = Buffer.alloc(1024 * 1024, "x");
  expect((await parse(Array(100).fill(mebibyte))).error.message).toBe("the server sent an event of over 64 MiB");
});
