import { expect, test } from "bun:test";
import { once } from "node:events";
import { PassThrough } from "node:stream";
import { systemClock } from "../../../src/clock.ts";
import { exchange } from "../../../src/source/connection/exchange.ts";

test("a request that is stopped just as its tunnel opens closes the tunnel, which is no TCP socket to keep alive", async () => {
  const request = { url: "http://localhost:8080/", pod: { name: "web" }, method: "GET", headers: {}, insecure: true };
  const tunnel = new PassThrough();
  const closed = once(tunnel, "close");
  const sender = { clock: systemClock, env: {}, userAgent: "test" };
  expect(await exchange(request, sender, AbortSignal.abort(), tunnel)).toHaveProperty("failure");
  await closed;
});
