/** A rule with `owns`, on an operator's object whose status says Ready throughout. */
import { expect, test } from "bun:test";
import { conditions, ownedBy } from "../rules/support.ts";
import { freshNamespace, statefulSet, tempFile } from "./support/index.ts";
import { JSON_OUTPUT, ONCE, states } from "./support/results.ts";
import { afflict, badImage } from "./support/troubles.ts";

async function widgetWithWorkload() {
  const ns = await freshNamespace();
  const type = await ns.defineType("Widget", { statusSubresource: false });
  const widget = await ns.create(type.object("w", { status: conditions("Ready") }));
  const workload = await ns.create(statefulSet("web", ownedBy(widget)));
  const rule = { kinds: [`Widget.${type.group}`], owns: ["StatefulSet"], steps: [{ ready: "status.isTrue('Ready')" }] };
  const file = tempFile("rules.json", JSON.stringify({ kind: "ReadinessRules", rules: [rule] }));
  return { ns, type, workload, wait: ["wait", `${type.resource}/w`, "--readiness-file", file, ...JSON_OUTPUT] };
}

test.concurrent("it waits for each rollout of the workload", async () => {
  const { ns, workload, wait } = await widgetWithWorkload();
  await ns.markReady("app=web");
  expect(states(await ns.tazuna(wait))).toEqual([0, "Widget/w passed"]);

  await ns.patch(workload, { spec: { template: { metadata: { annotations: { config: "2" } } } } });
  const { code, json } = await ns.tazuna([...wait, ...ONCE]);
  expect([code, json.results[0].message]).toEqual([1, expect.stringMatching(/^its StatefulSet web is not ready: ./)]);
  using run = ns.start(wait);
  await ns.markNewPodReady("app=web");
  expect(states(await run.exited)).toEqual([0, "Widget/w passed"]);
});

test.concurrent("--fail-fast ends on a stuck Pod of the workload", async () => {
  const { ns, wait } = await widgetWithWorkload();
  await afflict(ns, await ns.pods("app=web"), badImage());
  const { code, json } = await ns.tazuna([...wait, "--fail-fast=0"]);
  expect([code, json.results[0].message]).toEqual([1, expect.stringContaining("web-0 stays in ImagePullBackOff")]);
});

test.concurrent("a role that cannot list the workloads gets the object's own answer, and is told so", async () => {
  const { ns, type, wait } = await widgetWithWorkload();
  const user = await ns.newUser([{ apiGroups: [type.group], resources: ["widgets"], verbs: ["get"] }]);
  const { code, json } = await user.tazuna([...wait, ...ONCE]);
  expect([code, json.unchecked]).toEqual([0, ["statefulsets.apps"]]);
});

test.concurrent("an unready workload that is deleted may be made again", async () => {
  const { ns, workload, wait } = await widgetWithWorkload();
  using run = ns.start(wait);
  await run.untilStderr("is not ready");
  await ns.delete(workload);
  await run.untilStderr("its StatefulSet web was deleted before it was ready");
  expect(states(await run.exited)).toEqual([0, "Widget/w passed"]);
});
