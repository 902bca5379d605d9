import { expect, test } from "bun:test";
import { Files } from "../../src/cli/files.ts";
import { FakeClock } from "../engine/support/fake-clock.ts";

/** Reads a stdin that gives a line each second, for this many seconds. */
function read(seconds: number, timeoutMs?: number) {
  const clock = new FakeClock();
  async function* stdin() {
    for (let second = 0; second < seconds; second++) {
      await new Promise<void>((resolve) => clock.after(1000, resolve));
      yield Buffer.from("#\n");
    }
  }
  return clock.until(new Files({ stdin, clock }, timeoutMs).text("-"));
}

test.each([
  [undefined, "5m"],
  [2000, "30s"],
  [60_000, "1m"],
])("with a timeout of %p ms, a stdin that never ends is refused after %s", (timeoutMs, limit) =>
  expect(read(Infinity, timeoutMs)).rejects.toThrow(`stdin: did not end within ${limit}`),
);

test("a slow command may outlast a short timeout", async () => {
  expect((await read(20, 2000)).text).toHaveLength(40);
});
