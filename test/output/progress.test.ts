import { describe, expect, test } from "bun:test";
import { crowd } from "./reports.ts";
import { cause, expectGolden, fakeStream, open, ready, result, times, word } from "./support.ts";

describe("plain progress", () => {
  test("a line for each change, and a heartbeat between them", async () => {
    const { display, clock, stdout, stderr, tell } = await open({ color: true });
    const badImage = cause('2 pods: cannot pull image "shop/web:2"', ["not shown while waiting"]);
    display.deadline(300_000);
    tell(
      result(),
      ready({ name: "api" }),
      result({ kind: "Pod", name: "", selection: "-l app=db", message: "no match" }),
    );
    clock.advance(2000);
    tell(result({ causes: [badImage] }));
    tell(result({ causes: [badImage], elapsedMs: 2000 }));
    clock.advance(60_000);
    display.notice("cannot reach the cluster; retrying");
    display.warning("Service shop/web has no ready endpoint");
    display.removed("");
    display.removed("api");
    tell(result({ causes: [badImage, cause("1 pod: unschedulable")] }));
    clock.advance(1000);
    tell(ready());
    display.close();
    expectGolden("progress.txt", stderr.take());
    expect(stdout.take()).toBe("");
  });

  test("the heartbeat of tests counts every state, and has no time left without a deadline", async () => {
    const { clock, stderr, tell } = await open({ goal: undefined });
    tell(...["passed", "pending", "failed", "error", "skipped"].map((state) => result({ name: state, state })));
    stderr.take();
    clock.advance(29_000);
    expect(stderr.take()).toBe(
      "[25s] 1 passed, 1 running, 1 failed, 1 could not be checked, 1 skipped; waiting for Deployment shop/pending\n",
    );
  });

  test("what is never flushed is never printed", async () => {
    const { display, clock, stderr } = await open();
    display.changed("gone", result());
    display.removed("gone");
    display.flush();
    display.changed("web", ready());
    display.close();
    display.flush();
    expect(stderr.take()).toBe("");
    expect(clock.timers.size).toBe(0);
  });

  test("many changes at once are condensed", async () => {
    const { stderr, tell } = await open();
    tell(...crowd.results);
    expectGolden("progress-crowd.txt", stderr.take());
    tell(...times(1000, (index) => result({ name: `web-${index}`, message: word(index) })));
    const lines = stderr.take().trimEnd().split("\n");
    expect(lines).toHaveLength(15);
    expect(lines.at(-1)).toBe("[0ms] pending 986 more: Deployment (986)");
  });

  test("a flush does not look at the targets that did not change", async () => {
    const { stderr, tell } = await open();
    let reads = 0;
    const counting = { get: (target, key) => ++reads && target[key] };
    tell(...times(100, (index) => new Proxy(result({ name: `web-${index}` }), counting)));
    stderr.take();
    reads = 0;
    tell(ready());
    expect(stderr.take()).toContain("passed");
    expect(reads).toBe(0);
  });

  test("a notice is repeated only after 30 s", async () => {
    const { display, clock, stderr } = await open({ quiet: true });
    for (let second = 0; second <= 30; second++) {
      display.notice("a");
      if (second >= 10) display.notice("b");
      clock.advance(1000);
    }
    expect(stderr.take()).toBe("notice: a\nnotice: b\nnotice: a\n");
  });

  test("quiet leaves only warnings and notices, on a terminal too", async () => {
    const { display, clock, stderr, tell } = await open({ quiet: true, stderr: fakeStream({ isTTY: true }) });
    tell(result());
    clock.advance(60_000);
    display.warning("careful");
    expect(stderr.take()).toBe("warning: careful\n");
  });

  test("a dumb terminal gets plain lines", async () => {
    const { stderr, tell } = await open({ env: { TERM: "dumb" }, stderr: fakeStream({ isTTY: true }) });
    tell(result());
    expect(stderr.take()).toBe("[0ms] pending Deployment shop/web  1 of 3 replicas ready\n");
  });

  test("logged chunks become whole lines, and an unfinished one is not held for long", async () => {
    const { display, clock, stderr } = await open();
    display.log("one\r\ntw");
    display.log("o\nPassword:");
    expect(stderr.take()).toBe("one\ntwo\n");
    clock.advance(200);
    expect(stderr.take()).toBe("Password:\n");
    display.log("last");
    display.close();
    display.log("late");
    expect(stderr.take()).toBe("last\nlate\n");
    expect(clock.timers.size).toBe(0);
  });
});

describe("watch", () => {
  test.each([
    ["text", "watch.txt"],
    ["json", "watch.jsonl"],
  ])("%s has a line at first sight, for a new state or rule, and on leaving", async (watch, golden) => {
    const { display, clock, stdout, stderr, tell } = await open({ watch, stderr: fakeStream({ isTTY: true }) });
    tell(result());
    clock.advance(1000);
    tell(result({ message: "2 of 3 replicas ready" }));
    tell(ready());
    tell(ready({ rule: "definition", ruleSource: "ConfigMap platform/readiness" }));
    display.removed("web");
    display.flush();
    tell(ready());
    clock.advance(29_000);
    expectGolden(golden, stdout.take());
    expect(stderr.take()).toBe("[25s] 1 of 1 ready\n");
  });

  test("it is never condensed, nor silenced by quiet", async () => {
    const { stdout, tell } = await open({ watch: "text", quiet: true });
    tell(...times(1000, (index) => result({ name: `web-${index}` })));
    expect(stdout.take().match(/ pending /g)).toHaveLength(1000);
  });
});
