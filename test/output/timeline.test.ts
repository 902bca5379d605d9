import { expect, test } from "bun:test";
import { withTimeline } from "../../src/diagnose/timeline.ts";
import { pending } from "../../src/model/index.ts";
import { formatText } from "../../src/output/text.ts";
import { wrapTo } from "../../src/output/wrap.ts";
import { replay } from "../kubelet/replay.ts";
import { report, result, times } from "./support.ts";

const text = (of) => formatText(of, { color: false, quiet: false });

test("a long timeline keeps its start and its end, and repeats nothing", () => {
  const history = times(400, (index) => index).reduce(
    (earlier, index) => withTimeline(earlier, pending(`step ${index >> 1}`), index),
    {},
  );
  const steps = [...times(10, (index) => index), ...times(40, (index) => 160 + index)];
  expect(history.timeline).toEqual(
    steps.map((step) => ({ elapsedMs: step * 2, state: "pending", message: `step ${step}` })),
  );
});

test("the text has it only for a target that changed and did not pass", () => {
  const first = [
    { elapsedMs: 5, state: "pending", message: "0 of 1" },
    { elapsedMs: 1000, pod: "web-1", message: "Pending" },
  ];
  const timeline = [...first, { elapsedMs: 12_000, pod: "web-1", message: "ErrImagePull" }];
  expect(text(report("failed", [result({ timeline: first })]))).not.toContain("timeline");
  expect(text(report("passed", [result({ timeline, state: "passed" })]))).not.toContain("timeline");
  expect(text(report("failed", [result({ timeline })]))).toContain(
    "    timeline:\n         5ms  pending: 0 of 1\n          1s  Pod web-1: Pending\n         12s  Pod web-1: ErrImagePull\n",
  );
});

test("on a narrow terminal a change wraps beside the times, not under them", () => {
  const timeline = [
    { elapsedMs: 5, pod: "web-1", message: "Pending" },
    { elapsedMs: 12_000, pod: "web-1", message: "CrashLoopBackOff, 4 restarts" },
  ];
  const shown = formatText(report("failed", [result({ timeline })]), { color: false, quiet: false, wrap: wrapTo(44) });
  expect(shown).toContain("         12s  Pod web-1: CrashLoopBackOff, 4\n              restarts\n");
});

test("it follows a real kubelet's crash loop", async () => {
  const [{ timeline }] = (await replay("crash-after-8s", "--fail-fast")).results;
  const ofPod = timeline.filter(({ pod }) => pod).map((each) => `${Math.round(each.elapsedMs / 1000)} ${each.message}`);
  expect(ofPod).toEqual([
    "0 ContainerCreating",
    "4 Ready",
    "12 Error",
    "15 Ready, 1 restart",
    "23 Error, 1 restart",
    "39 CrashLoopBackOff, 1 restart",
    "41 Ready, 2 restarts",
    "52 Error, 2 restarts",
  ]);
  expect(timeline.at(-1).state).toBe("failed");
});

test("it has the failures of a Job's Pods, which no check follows once they have ended", async () => {
  const [{ timeline }] = (await replay("job-never", "--wait 3m")).results;
  expect(new Set(timeline.filter(({ message }) => message === "Error").map(({ pod }) => pod)).size).toBe(3);
});

test("a crash from the history does not take its Pod back to that state", () => {
  const about = { apiVersion: "v1", kind: "Pod", metadata: { name: "web-1" }, status: { phase: "Failed" } };
  const podsWith = (isPast) => withTimeline({ causes: [{ type: "Event", about, isPast }] }, pending("0 of 1"), 0).pods;
  expect([podsWith(false), podsWith(true)]).toEqual([[{ name: "web-1", isReady: false, message: "Failed" }], []]);
});
