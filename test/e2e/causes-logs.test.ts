import { expect, test } from "bun:test";
import { eventually, freshNamespace, pod, podFailed, podUnready } from "./support/index.ts";
import { nodeWithLogs } from "./support/node-with-logs.ts";
import { afflict, badImage, crashLoop } from "./support/troubles.ts";

test("--logs adds the last lines of the run that failed, and does without those that do not come", async () => {
  const ns = await freshNamespace();
  using node = await nodeWithLogs(ns);
  const troubles = {
    looping: crashLoop(),
    failed: { status: podFailed() },
    unready: { status: podUnready },
    unpulled: badImage(),
    mute: crashLoop(),
  };
  for (const [name, trouble] of Object.entries(troubles)) {
    await afflict(ns, [await ns.create(pod(name, { spec: { nodeName: node.name } }))], trouble);
  }
  const args = ["wait", "pods", ...Object.keys(troubles), "--wait", "0"];
  const logsOf = ({ json }) => json.results.map(({ causes }) => causes[0].logs);
  const tail = (prefix) => Array.from({ length: 10 }, (_, index) => `${prefix} ${index + 11}`);

  // Logs are given up after two seconds, which on a busy machine may be too soon for any.
  const run = await eventually(async () => {
    const ran = await ns.tazuna([...args, "--logs", "-o", "json"]);
    return logsOf(ran).slice(0, 3).every(Boolean) && ran;
  });
  expect(run.code).toBe(1);
  expect(logsOf(run)).toEqual([
    tail("looping previous"),
    tail("failed current"),
    tail("unready current"),
    undefined,
    undefined,
  ]);
  await eventually(async () =>
    (await ns.tazuna([...args, "--logs"])).stdout.includes("4 restarts\n      | looping previous 11\n"),
  );
  await eventually(
    async () =>
      expect(logsOf(await ns.tazuna([...args, "--logs=1", "-o", "json"]))[0]).toEqual(["looping previous 20"]) ?? true,
  );
  expect((await ns.tazuna([...args, "--logs", "20"])).stderr).toContain("Write --logs=20.");
  expect((await ns.tazuna([...args, "--logs=all"])).code).toBe(2);
  expect(logsOf(await ns.tazuna([...args, "-o", "json"])).filter(Boolean)).toEqual([]);
});
