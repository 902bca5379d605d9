import { expect, test } from "bun:test";
import { PROJECT_ROOT, run, tempDirectory } from "../e2e/support/index.ts";

const DEMO = [process.execPath, `${PROJECT_ROOT}/scripts/demo.ts`];

test("the demo shows both commands pending and then passed", async () => {
  const { code, stdout, stderr } = await run(DEMO, { env: process.env });
  expect({ code, stderr }).toMatchObject({ code: 0 });
  expect(stderr).toContain("0 of 2 instances online");
  expect(stderr).toMatch(/2 of 3 Pods pass; GET \/version on Pod web-\S+ port 80: wanted/);
  expect(stdout).toMatch(/\$ kubectl tazuna wait.*2 of 2 instances online.*\$ kubectl tazuna test.*Both passed/s);
});

test("with no control plane to be had, the demo says so and runs offline", async () => {
  const { code, stdout, stderr } = await run(DEMO, { env: { PATH: tempDirectory() } });
  expect({ code, stderr }).toMatchObject({ code: 0 });
  expect(stdout).toMatch(/was not found.*micromamba.*--offline.*1 of 2 instances online.*2 of 2 instances online/s);
});
