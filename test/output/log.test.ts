import { expect, test } from "bun:test";
import { formatAnnotations } from "../../src/output/github.ts";
import { formatJson } from "../../src/output/json.ts";
import { formatJUnit } from "../../src/output/junit.ts";
import { formatNames } from "../../src/output/names.ts";
import { formatPlan, formatText } from "../../src/output/text.ts";
import { cause, open, ready, report, result, times, word } from "./support.ts";

const logOf = (...results) => formatText(report("failed", results), { color: false, quiet: false });
const crash = (code) => ({
  type: "Container",
  about: { kind: "Pod", metadata: { namespace: "shop", name: "web-1" } },
  container: { title: 'container "app"', exit: { code, reason: "Error" }, restarts: 0 },
});

test("a log gets every distinct cause among 10,000 results", () => {
  const stuck = times(10_000, (index) => result({ name: `web-${index}`, causes: [cause(`no ${word(index % 150)}`)] }));
  const log = logOf(...stuck, ...[1, 2].map((code) => result({ causes: [crash(code)] })));
  expect(log.match(/^ {4}no /gm)).toHaveLength(150);
  expect(log.match(/exited with \d/g)).toEqual(["exited with 1", "exited with 2"]);
});

test("past 200 causes the rest are counted, and one result does not crowd out another", () => {
  expect(logOf(...times(250, (index) => result({ message: word(index) })))).toContain("50 more: Deployment (50)");
  const log = logOf(result({ causes: times(300, (index) => cause(word(index))) }), result({ causes: [cause("mine")] }));
  expect(log).toContain("(101 more of its causes not shown)");
  expect(log).toContain("mine");
});

test("a Service gives its Pods' causes only if nothing else does", async () => {
  const service = result({ apiVersion: "v1", kind: "Service", name: "front", causes: [crash(1)] });
  const both = [service, result({ causes: [crash(1)] })];
  const { stderr, tell } = await open();
  tell(...both);
  for (const text of [logOf(...both), formatAnnotations(report("failed", both)), stderr.take()]) {
    expect(text.match(/exited with 1/g)).toHaveLength(1);
    expect(text).toMatch(/Service.*listed under the Deployment.*Deployment shop.*exited with 1/s);
  }
  expect(logOf(service)).toContain("exited with 1");
});

test("a result that becomes degraded says so", async () => {
  const { stderr, tell } = await open();
  tell(result());
  tell(result({ reason: "Degraded" }));
  for (const text of [stderr.take(), logOf(result({ reason: "Degraded" }))]) expect(text).toContain("degraded: 1 of 3");
});

test("a hold is not called a pass, and only the first relapse gets a line", async () => {
  const { display, stderr, tell } = await open({ holds: true });
  for (let round = 0; round < 3; round++) {
    display.holding(undefined);
    tell(result());
    display.holding(30_000);
    tell(ready());
  }
  expect(stderr.take().trimEnd().split("\n")).toEqual([
    "[0ms] pending Deployment shop/web  1 of 3 replicas ready",
    "[0ms] holding Deployment shop/web  3 of 3 replicas ready",
    "[0ms] 1 of 1 ready, holding for 30s more",
    "[0ms] pending Deployment shop/web  1 of 3 replicas ready",
  ]);
});

test("a test has its title in every format, and counts once however many results it has", async () => {
  const step = () => ({ rule: "WaitUntil", location: { file: "tazuna.json", line: 1 } });
  const titled = { ...step(), title: "the shop is up" };
  const results = [ready({ ...titled, name: "a" }), result({ ...titled, name: "b" }), ready({ ...step(), name: "c" })];
  const of = report("failed", results, { command: "test" });
  const text = formatText(of, { color: false, quiet: false });
  const { clock, stderr, tell } = await open({ goal: undefined });
  tell(...results);
  clock.advance(25_000);
  const progress = stderr.take();
  for (const each of [text, progress, formatPlan(of)]) expect(each).toContain("the shop is up: Deployment shop/b");
  expect(text).toContain("1 of 2 tests not passed");
  expect(progress).toContain("1 passed, 1 running");
  expect(formatPlan(of)).toContain("run 2 tests");
  expect(JSON.parse(formatJson(of)).results.map(({ title }) => title)).toEqual([titled.title, titled.title, undefined]);
  expect(formatJUnit(of)).toMatch(/tests="2" failures="1".*name="the shop is up"[^>]*>\s*<failure/s);
  expect(formatAnnotations(of)).toContain("title=the shop is up::");
});

test("-o name lists the objects that passed, and with --watch each as it passes", async () => {
  const results = [
    ready(),
    ready({ apiVersion: "v1", kind: "Pod", name: "a" }),
    ready({ name: "" }),
    result({ name: "b" }),
  ];
  expect(formatNames(results)).toBe("deployment.apps/web\npod/a\n");
  const { stdout, stderr, tell } = await open({ watch: "name" });
  tell(result());
  tell(ready());
  expect([stdout.take(), stderr.take()]).toEqual(["deployment.apps/web\n", expect.stringContaining("pending")]);
});

test("a rollout of a thousand Pods gets ten lines, then one every 10 s, and one as soon as it is ready", async () => {
  const { clock, stderr, tell } = await open();
  for (let count = 0; count < 1000; count++) {
    tell(result({ message: `${count} of 1000 replicas ready` }));
    clock.advance(25);
  }
  tell(result({ state: "passed", message: "1000 of 1000 replicas ready" }));
  const counts = stderr
    .take()
    .match(/\d+(?= of 1000)/g)
    .map(Number);
  expect(counts).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 409, 809, 1000]);
});
