import { expect, test } from "bun:test";
import { formatJson } from "../../src/output/json.ts";
import { ending } from "../engine/support/simulation.ts";
import { replay } from "./replay.ts";
import { expectToHold, SCENARIOS } from "./scenarios.ts";

const reportOf = async (...args: Parameters<typeof replay>) => JSON.parse(formatJson(await replay(...args)));

for (const [name, { waits, logs }] of Object.entries(SCENARIOS)) {
  test.each(waits)(`${name} with $flags: $outcome`, async (wait) => {
    expectToHold(wait, await reportOf(name, wait.flags, { logs }));
  });
}

// Each time is that of an event in the recording, or follows from one as the row says.
test.each([
  ["healthy", "--strict --fail-fast", "passed after 52s", "as soon as it is ready"],
  ["crash-then-heals", "--for-ready", "passed after 65s", "as soon as it is ready"],
  ["crash-then-heals", "--wait 5m", "passed after 80s", "its last run, and 15 s, after its start"],
  ["crash-then-heals", "--fail-fast --hold 25s", "passed after 105s", "held from then on"],
  ["crash-after-8s", "--hold 25s --fail-fast", "failed after 51s", "the first crash that is 30 s after the first"],
  ["bad-image", "--fail-fast", "failed after 38s", "30 s of alternating reasons"],
  ["slow-termination", "--strict", "passed after 63s", "when the old Pod's grace period is over"],
])("%s with %s: %s, %s", async (name, flags, expected) => {
  expect(ending(await replay(name, flags))).toBe(expected);
});

test.each(["crash-at-once", "crash-at-once-late", "crash-after-8s", "exit-zero", "update-crash"])(
  "with no flags, %s does not pass, although it has no probe and is Ready between its crashes",
  async (name) => {
    const { outcome, results } = await reportOf(name, "--wait 100s");
    expect([outcome, results[0].causes[0].message]).toEqual(["timed-out", expect.stringMatching(/exit/)]);
  },
);

test("a start that is Ready for a moment after crashes passes only --for-ready, with a warning", async () => {
  const { outcome, warnings } = await replay("sidecar-fails", "--wait 140s --for-ready");
  expect([outcome, ...warnings]).toEqual(["passed", expect.stringMatching(/"proxy" .* crashed during the wait/)]);
  expect((await replay("sidecar-fails", "--wait 140s")).outcome).toBe("timed-out");
  expect((await replay("sidecar-fails", "--wait 140s --fail-fast")).outcome).toBe("failed");
});

test("a hold that ends while the container is up names its restarts, its exit code and its logs", async () => {
  const { results } = await reportOf("crash-after-8s-probe", "--for-ready --hold 30s --wait 140s --logs", {
    logs: "fatal\n",
  });
  expect(results).toMatchObject([
    {
      message: expect.stringMatching(/^1 of 1 replicas ready, but held for/),
      causes: [{ message: expect.stringMatching(/last exit 1 .*3 restarts/), logs: ["fatal"] }],
    },
  ]);
});

test("a hold that ends while the container is up names the probe that had it restarted", async () => {
  const { results } = await reportOf("liveness-fails", "--hold 30s --wait 50s");
  expect(results[0].causes.map(({ message }) => message)).toEqual([
    expect.stringMatching(/is running again/),
    expect.stringMatching(/Liveness probe failed.*404/),
  ]);
});

test.each([
  "unable to retrieve container logs for containerd://8dcf72ec",
  'failed to try resolving symlinks in path "/var/log/pods/a/app/1.log": no such file or directory',
])("the kubelet's own error is not shown as the application's lines: %s", async (logs) => {
  const { results } = await reportOf("crash-at-once-probe", "--fail-fast --logs", { logs });
  expect(results[0].causes[0].logs).toBeUndefined();
  expect(results[0].causes[0].message).toEndWith(`(its logs could not be read: the kubelet says: ${logs})`);
});
