import { describe, expect, test } from "bun:test";
import { isLeftover, isLeftToOwner } from "../../src/targets/ignored.ts";
import { failingFor, object, ownedBy, viewOf } from "../rules/support.ts";

const GROUPS = { Pod: "v1", Job: "batch/v1", CronJob: "batch/v1", Rollout: "example.com/v1" };

function make(kind, name, owner, phase) {
  const more = { metadata: { namespace: "shop", uid: name }, status: { phase } };
  return object(GROUPS[kind] ?? "apps/v1", kind, name, more, owner ? ownedBy(owner) : {});
}

const podOf = (owner, phase) => make("Pod", "pod", owner, phase);
const ended = (type) => ({ conditions: [{ type, status: "True" }] });
const byHand = { ...make("Job", "by-hand"), status: ended("Failed") };
const complete = { ...make("Job", "complete"), status: ended("Complete") };
const retrying = { ...make("Job", "retrying"), status: { active: 1 } };
const nightly = make("Job", "nightly", make("CronJob", "cron"));

describe("leftovers", () => {
  const view = viewOf([byHand, complete, retrying, nightly]);
  test.each([
    ["a ReplicaSet's Failed Pod", podOf(make("ReplicaSet", "r"), "Failed"), true, true],
    ["a StatefulSet's Failed Pod", podOf(make("StatefulSet", "s"), "Failed"), true, true],
    ["a DaemonSet's Failed Pod", podOf(make("DaemonSet", "d"), "Failed"), true, true],
    ["a ReplicaSet's Succeeded Pod", podOf(make("ReplicaSet", "r"), "Succeeded"), true, true],
    ["a ReplicaSet's Pending Pod", podOf(make("ReplicaSet", "r"), "Pending"), false, false],
    ["a Failed Pod with no owner", podOf(undefined, "Failed"), false, false],
    ["a Job", byHand, false, false],
    ["a failed Job's Failed Pod", podOf(byHand, "Failed"), false, false],
    ["a complete Job's Failed Pod", podOf(complete, "Failed"), true, true],
    ["a running Job's Failed Pod", podOf(retrying, "Failed"), true, true],
    ["a CronJob's Job", nightly, true, false],
    ["the Pod of a CronJob's Job", podOf(nightly, "Running"), true, false],
    ["the Failed Pod of a pruned Job", podOf(make("Job", "pruned"), "Failed"), true, false],
  ])("%s", (_, target, amongOthers, alone) => {
    expect([isLeftover(view, target, false), isLeftover(view, target, true)]).toEqual([amongOthers, alone]);
  });

  test("a Pod counts if its Job may not be read, and is an error if the read fails", () => {
    const answer = (reason) => isLeftover(failingFor("Job", reason, view), podOf(nightly, "Failed"), false);
    expect([answer("denied"), answer("unavailable")]).toMatchObject([false, { state: "error" }]);
  });
});

describe("a chain of owners", () => {
  function leftToOwner(subject, targets, others = []) {
    const find = ({ kind, name }) => ({
      state: "known",
      value: targets.find((each) => each.kind === kind && each.metadata.name === name),
    });
    return isLeftToOwner(viewOf([...targets, ...others]), subject, find);
  }
  const deployment = make("Deployment", "web");
  const replicaSet = make("ReplicaSet", "web-1", deployment);
  const operator = make("Pod", "operator", replicaSet);
  const spawned = make("Job", "spawned", operator);
  const rollout = make("Rollout", "canary");

  test.each([
    ["reaches the owner", replicaSet, [deployment], [], true],
    ["leads through one that is not selected", podOf(replicaSet), [deployment], [replicaSet], true],
    ["reaches a custom resource", make("ReplicaSet", "canary-1", rollout), [rollout], [], true],
    ["leads through a Pod", podOf(spawned), [deployment], [spawned, operator, replicaSet], true],
    ["reaches one that is left out in its turn", spawned, [operator, replicaSet, deployment], [], true],
    ["ends before any target", podOf(replicaSet), [], [replicaSet, deployment], false],
    [
      "does not reach a later object of the name",
      replicaSet,
      [{ ...deployment, metadata: { name: "web", uid: "new" } }],
      [],
      false,
    ],
    ["never leaves out a StatefulSet", make("StatefulSet", "db", rollout), [rollout], [], false],
  ])("%s", (_, subject, targets, others, wanted) => expect(leftToOwner(subject, targets, others)).toBe(wanted));

  test("that is a loop hides none of its children", () => {
    const loop = [make("Job", "a", make("Job", "b")), make("Job", "b", make("Job", "a"))];
    expect([...loop, podOf(loop[0])].map((each) => leftToOwner(each, loop))).toEqual([false, false, true]);
  });
});
