import { expect, test } from "bun:test";
import { eventually, freshNamespace, pod } from "./support/index.ts";
import { badImage, crashLoop } from "./support/troubles.ts";

const rowsOf = (text) => text.split("\n").reduce((rows, line) => rows + Math.max(Math.ceil(line.length / 80), 1), 0);

test("a thousand stuck targets are merged, and take a few reads, and JSON has them all", async () => {
  const ns = await freshNamespace();
  for (let batch = 0; batch < 1000; batch += 50) {
    const pods = Array.from({ length: 50 }, (_, index) =>
      pod(`web-${batch + index}`, { spec: { nodeName: "node-1" } }),
    );
    const trouble = batch < 900 ? badImage() : crashLoop(137, "OOMKilled");
    await Promise.all(pods.map(async (each) => ns.patchStatus(each, trouble.status(await ns.create(each)))));
  }
  // The search for causes has two seconds, which a busy machine may not give it.
  const { code, stdout, stderr, requests } = await eventually(async () => {
    const user = await ns.newAdmin();
    const run = await user.tazuna(["wait", "pods", "--all", "--wait", "3s"]);
    return run.stdout.includes("OOMKilled") && { ...run, requests: user.requests() };
  });
  expect(code).toBe(3);
  expect(rowsOf(stdout)).toBeLessThanOrEqual(24);
  expect(stdout).toMatch(/cannot pull image.*\n {4}and 899 more like it.*\n.*\n.*OOMKilled.*\n {4}and 99 more like it/);
  expect(stderr.split("\n").length).toBeLessThanOrEqual(24);
  expect(requests.length).toBeLessThan(12);

  await eventually(async () => {
    const { json } = await ns.tazuna(["wait", "pods", "--all", "--wait", "0", "-o", "json"]);
    return json.results.filter(({ causes }) => causes.length === 1).length === 1000;
  });
  await ns.request("DELETE", `/api/v1/namespaces/${ns.name}/pods`);
});
