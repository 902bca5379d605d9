import { expect, test } from "bun:test";
import { stripVTControlCharacters } from "node:util";
import stringWidth from "string-width";
import { timedOut } from "./reports.ts";
import { cause, expectGolden, fakeStream, open, ready, result, times, word } from "./support.ts";

const openLive = () => open({ color: true, stderr: fakeStream({ isTTY: true, columns: 80, rows: 24 }) });

/** The rows of the last frame, with `*` for whichever glyph the spinner is at. */
function screen(stderr) {
  const rows = stripVTControlCharacters(stderr.writes.at(-1)).replaceAll("\r", "");
  return rows.replace(/^./, "*").split("\n");
}

test("it shows the counts, the time left, and what is pending with its causes", async () => {
  const { display, clock, stderr, tell } = await openLive();
  display.deadline(300_000);
  tell(...timedOut.results);
  clock.advance(25_000);
  expectGolden("live.txt", `${screen(stderr).join("\n")}\n`);
  tell(ready(), ready({ name: "tls" }));
  clock.advance(1000);
  expect(screen(stderr)).toEqual(["* 43 of 43 ready, 4m34s left"]);
});

test.each([
  [80, 24],
  [40, 10],
  [21, 4],
  [8, 2],
  [0, 0],
])("1,000 targets in wide characters fit after a resize to %dx%d", async (columns, rows) => {
  const { clock, stderr, tell } = await openLive();
  const wide = (index) => ({
    message: `${word(index).padEnd(150, "x")} ${"準備👩‍💻".repeat(30)}`,
    causes: [cause("未".repeat(90))],
  });
  tell(...times(1000, (index) => result({ name: `web-${index}`.padEnd(30, "x"), ...wide(index) })));
  clock.advance(100);
  Object.assign(stderr, { columns, rows });
  clock.advance(100);
  expect(screen(stderr).length).toBeLessThan(rows || 24);
  expect(Math.max(...screen(stderr).map((row) => stringWidth(row)))).toBe((columns || 80) - 1);
});

test("it draws ten frames a second, however many changes come", async () => {
  const { clock, stderr, tell } = await openLive();
  for (let index = 0; index < 1000; index++) {
    tell(result({ name: `web-${index}` }));
    clock.advance(1);
  }
  expect(stderr.writes).toHaveLength(10);
});

test("text from the cluster cannot move the cursor", async () => {
  const { clock, stderr, tell } = await openLive();
  tell(result({ message: "\x1b[2J\n", causes: [cause("\x1b[2J\n")] }));
  clock.advance(100);
  expect(screen(stderr).slice(1)).toEqual(["• Deployment shop/web  \\u001b[2J", "    \\u001b[2J"]);
});

test("a logged line takes the view's place, and closing gives the cursor back once", async () => {
  const { display, clock, stderr, tell } = await openLive();
  const erase = "\r\x1b[K\x1b[C\x1b[J\r\x1b[?25h";
  tell(result());
  clock.advance(100);
  expect(stderr.take()).toStartWith("\x1b[?25l");
  display.log("applied\n");
  expect(stderr.take()).toBe(`${erase}applied\n`);
  clock.advance(100);
  expect(stderr.take()).toContain("Deployment shop/web");
  display.close();
  display.close();
  expect(stderr.take()).toBe(erase);
  expect(clock.timers.size).toBe(0);
});

test("a run that passes at first look draws nothing", async () => {
  const { display, stderr } = await openLive();
  display.changed("web", ready());
  display.close();
  expect(stderr.take()).toBe("");
});

test("it leaves the signals and stdin alone", async () => {
  const hooks = () => [
    process.listenerCount("SIGINT"),
    process.listenerCount("SIGTERM"),
    process.stdin.readableFlowing,
  ];
  const before = hooks();
  const { clock, stderr } = await openLive();
  clock.advance(100);
  expect(hooks()).toEqual(before);
  expect(screen(stderr)).toEqual(["* reading the input"]);
});

test("a long cause is wrapped, and keeps its end", async () => {
  const { clock, stderr, tell } = await openLive();
  const message = times(100, word).join(" ");
  tell(result({ causes: [cause(message)] }));
  clock.advance(100);
  expect(screen(stderr).slice(2).join(" ").trim().replace(/ +/g, " ")).toBe(message);
});

test("it is a tree of releases, their targets and their Pods", async () => {
  const { clock, stderr, tell } = await openLive();
  const pods = times(7, (index) => ({ name: `web-${index}`, message: index ? "Ready" : "Error, 2 restarts" }));
  const release = "Helm release shop/web, revision 3";
  tell(result({ release, pods }), result({ name: "alone" }), result({ name: "api", release, pods: pods.slice(0, 1) }));
  clock.advance(100);
  expect(screen(stderr).slice(1)).toEqual([
    release,
    "  • Deployment shop/web    1 of 3 replicas ready",
    "      ├ Pod web-0  Error, 2 restarts",
    ...times(4, (index) => `      ├ Pod web-${index + 1}  Ready`),
    "      └ and 2 more",
    "  • Deployment shop/api    1 of 3 replicas ready",
    "      └ Pod web-0  Error, 2 restarts",
    "• Deployment shop/alone  1 of 3 replicas ready",
  ]);
});

test("a warning is broken between words", async () => {
  const { display, stderr } = await open({ stderr: fakeStream({ isTTY: true, columns: 20, rows: 24 }) });
  display.warning("the release changed during the wait");
  expect(stderr.take()).toBe("warning: the release\nchanged during the\nwait\n");
});
