/** Rollbacks and `--revision`, after the real helm. */
import { expect, test } from "bun:test";
import { chartAt, look, start, startHelm } from "./support/helm.ts";
import { configMap, freshNamespace } from "./support/index.ts";
import { statesIn } from "./support/suites.ts";

const sound = (version) => chartAt(version, configMap("settings", { data: { version } }));
/** The API server refuses it. */
const broken = (version) => chartAt(version, configMap("settings", { data: { "bad key": version } }));
const verdictOf = ({ code, json }) => `${code} ${json.results[0].state}: ${json.results[0].message}`;
const ROLLED_BACK = 'revision 2 failed and was rolled back: Upgrade "shop" failed: .*bad key';

async function rolledBackFrom(version) {
  const ns = await freshNamespace();
  await ns.helm(["install", "shop", sound("1.0.0")]);
  await startHelm(ns, "upgrade", "shop", broken(version), "--rollback-on-failure").exited;
  return ns;
}

test.concurrent("a failed upgrade that was rolled back is exit 1, or a warning under --for-ready, until the next upgrade", async () => {
  const ns = await rolledBackFrom("2.0.0");
  expect(verdictOf(await look(ns))).toMatch(new RegExp(`^1 failed: ${ROLLED_BACK}.*use --revision 3$`));
  const { code, json } = await look(ns, "--for-ready");
  expect([code, json.warnings]).toEqual([0, [expect.stringMatching(ROLLED_BACK)]]);
  await ns.helm(["upgrade", "shop", sound("2.0.1")]);
  expect((await look(ns)).json).toMatchObject({ outcome: "passed", warnings: [] });
  await ns.helm(["rollback", "shop", "3"]);
  expect((await look(ns)).json).toMatchObject({ outcome: "passed", warnings: [] });
});

test.concurrent("--revision tells the revisions around a rollback apart", async () => {
  const ns = await rolledBackFrom("2.0.0");
  const expected = {
    1: /^1 failed: revision 1 has been replaced by revision 3 \(chart 1.0.0\)/,
    2: `^1 failed: ${ROLLED_BACK}`,
    3: "^0 passed",
    4: "^1 pending: wanted revision 4, saw revision 3",
    "v1.0.0": "^0 passed",
    "2.0.0": `^1 failed: ${ROLLED_BACK}`,
    "2.0.1": /^1 pending: wanted chart 2.0.1, saw revision 3 \(chart 1.0.0\)/,
  };
  for (const [revision, verdict] of Object.entries(expected)) {
    expect(verdictOf(await look(ns, "--revision", revision))).toMatch(new RegExp(verdict));
  }
});

test.concurrent("--revision with a chart version fails when a change of values alone was rolled back", async () => {
  const ns = await rolledBackFrom("1.0.0");
  expect(verdictOf(await look(ns, "--revision", "1.0.0"))).toMatch(new RegExp(`^1 failed: ${ROLLED_BACK}`));
});

test.concurrent.each([
  ["3", "wanted revision 3"],
  ["3.0.0", "wanted chart 3.0.0"],
])("--revision %s waits through the failure of another revision", async (revision, waiting) => {
  const ns = await freshNamespace();
  await ns.helm(["install", "shop", sound("1.0.0")]);
  using running = start(ns, "--revision", revision);
  await running.untilStderr(waiting);
  await startHelm(ns, "upgrade", "shop", broken("2.0.0")).exited;
  await running.untilStderr("saw revision 2");
  await ns.helm(["upgrade", "shop", sound("3.0.0+build.7")]);
  const { code, json } = await running.exited;
  expect([code, json.warnings, ...statesIn(json)]).toEqual([0, [], "settings passed"]);
  expect(json.results[0].revision).toBe("3");
});

test.concurrent("a chart version that is replaced during the wait fails it, and one from before is waited for", async () => {
  const ns = await freshNamespace();
  await ns.helm(["install", "shop", sound("1.0.0")]);
  using running = start(ns, "--revision", "1.0.0", "--for-cel", "false");
  await running.untilStderr("settings");
  await ns.helm(["upgrade", "shop", sound("2.0.0")]);
  expect(verdictOf(await running.exited)).toBe("1 failed: revision 1 has been replaced by revision 2 (chart 2.0.0)");
  expect(verdictOf(await look(ns, "--revision", "1.0.0"))).toStartWith("1 pending: wanted chart 1.0.0");
});

test.concurrent.each(["0", "4f2a9c1", "latest"])("--revision %s is exit 2 for Helm", async (revision) => {
  const { code, stderr } = await look(await freshNamespace(), "--revision", revision);
  expect([code, stderr]).toEqual([2, expect.stringContaining("--revision")]);
});
