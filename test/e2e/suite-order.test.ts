/** A test that shares a read with earlier ones must still have held after them. */
import { expect, test } from "bun:test";
import { FaultProxy, refusal, relay } from "./support/fault-proxy.ts";
import { configMap, eventually, freshNamespace, object, tempFile } from "./support/index.ts";
import { exists, statesIn } from "./support/suites.ts";

const tooMany = refusal(429, "too many requests", { "retry-after": "0" });

test.concurrent.each([
  ["is slow", relay],
  ["gets a 429", tooMany],
])("when the first test's read %s, the second does not pass on an older one", async (_, then) => {
  const ns = await freshNamespace();
  const [first, second] = [object("v1", "Secret", "first"), configMap("second")];
  await ns.create(second);
  using proxy = await FaultProxy.before(ns);
  const swapped = Promise.withResolvers();
  proxy.fail(/secrets/, (exchange) => swapped.promise.then(() => then(exchange)), 1);
  const file = tempFile("tazuna.yaml", { tests: [exists(first), exists(second)] });
  using running = proxy.start(["test", "-f", file, "-n", ns.name, "-o", "json"]);

  await eventually(() => proxy.matching(/configmaps/)[0]?.response.writableEnded);
  await ns.delete(second);
  await ns.create(first);
  swapped.resolve();
  await running.untilStderr(/second +not found/);
  expect(statesIn((await running.kill()).json)).toEqual(["first passed", "second pending"]);
});

test.concurrent("tests that one list answers are read once", async () => {
  const ns = await freshNamespace();
  await ns.create(configMap("c"));
  const { code } = await ns.tazuna(["test", "-f", "-", "-n", ns.name], {
    stdin: { tests: Array(1000).fill(exists(configMap("c"))) },
  });
  expect([code, ns.requests().length]).toEqual([0, 1]);
});
