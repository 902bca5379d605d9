import { expect, test } from "bun:test";
import { type Credential, CredentialCache } from "../../../src/source/connection/credential-cache.ts";

function cacheOf(load: (run: number) => Credential) {
  const state = { now: 0, runs: 0 };
  const cache = new CredentialCache(
    async () => load(++state.runs),
    () => state.now,
  );
  return { state, cache };
}

test("keeps a credential until it expires", async () => {
  const { state, cache } = cacheOf((run) => ({ authorization: `${run}`, expiresAt: run * 1000 }));
  await cache.current();
  state.now = 999;
  expect((await cache.current()).authorization).toBe("1");
  state.now = 1000;
  expect((await cache.current()).authorization).toBe("2");
});

test("repeats a failure for two seconds, then tries again", async () => {
  const { state, cache } = cacheOf((run) => {
    throw new Error(`run ${run}`);
  });
  for (const [now, message] of [
    [0, "run 1"],
    [1999, "run 1"],
    [2000, "run 2"],
  ] as const) {
    state.now = now;
    await expect(cache.current()).rejects.toMatchObject({ reason: "unauthorized", message });
  }
});

test("renews at once after a 401, and then at most every two seconds", async () => {
  const { state, cache } = cacheOf((run) => ({ authorization: `${run}` }));
  const renew = async () => (await cache.replacementFor(await cache.current()))?.authorization;
  expect([await renew(), await renew()]).toEqual(["2", undefined]);
  state.now = 2000;
  expect(await renew()).toBe("3");
});

test("a late 401 for a credential that was already replaced runs nothing", async () => {
  const { state, cache } = cacheOf((run) => ({ authorization: `${run}` }));
  const first = await cache.current();
  await cache.replacementFor(first);
  state.now = 60_000;
  expect([(await cache.replacementFor(first))?.authorization, state.runs]).toEqual(["2", 2]);
});
