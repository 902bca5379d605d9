import { expect, test } from "bun:test";
import { join } from "node:path";
import { tool } from "../../scripts/tools.ts";
import {
  configMap,
  deployment,
  eventually,
  freshNamespace,
  Run,
  succeed,
  TAZUNA,
  tempDirectory,
  tempFile,
} from "./support/index.ts";
import { afflict, crashLoop } from "./support/troubles.ts";

const ESCAPE = "\u001b";

/** Runs the plugin in an 80×24 window of a tmux server of its own. A line before and after it stand for the shell's. */
async function inTerminal(ns, args, variables = []) {
  const tmux = [tool("tmux"), "-u", "-f", "/dev/null", "-S", join(tempDirectory(), "socket")];
  const server = new Run([...tmux, "-D"], { env: { KUBECONFIG: ns.admin.kubeconfig } });
  const ask = async (...command) => (await succeed([...tmux, "-N", ...command])).stdout;
  // It starts at the bottom, as after some use. At the very top, a rewrap would push rows out of any program's reach.
  const script = 'trap : INT; yes "" | head -n 30; echo before; env "$@"; echo "exit $?"; read _';
  await eventually(() =>
    ask("new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", script, "sh", ...variables, TAZUNA, ...args),
  );
  return {
    ask,
    /** The rows, with any that have scrolled off, once they match. */
    until: (pattern) =>
      eventually(async () => {
        const screen = (await ask("capture-pane", "-p", "-S", "-")).trim();
        expect(screen).toMatch(pattern);
        return screen.split("\n");
      }),
    showsCursor: async () => (await ask("display-message", "-p", "#{cursor_flag}")).trim() === "1",
    [Symbol.dispose]: () => server[Symbol.dispose](),
  };
}

async function crashingWeb() {
  const ns = await freshNamespace();
  await ns.createAll([deployment("web"), configMap("app")]);
  await afflict(ns, await ns.pods("app=web"), crashLoop());
  // A status that changes during the wait would add a timeline to the report.
  await eventually(async () => (await ns.get(deployment("web"))).status.updatedReplicas);
  return ns;
}

test.concurrent("the live view shows counts, time and causes, and leaves only the result", async () => {
  const ns = await crashingWeb();
  using terminal = await inTerminal(ns, ["wait", "deploy/web", "cm/app", "--for-ready"]);
  await terminal.until(
    /^before\n\S 1 of 2 ready, \dm\w* left\n• Deployment \S+ {2}0 of 1 replicas ready\n {4}Pod .*CrashLoopBackOff.*\n {6}.* 4 restarts\n {4}└ Pod \S+ {2}CrashLoopBackOff, 4 restarts$/,
  );
  expect(await terminal.showsCursor()).toBe(false);
  await ns.markReady("app=web");
  await terminal.until(
    /^before\nwarning: Deployment \S+ passed, but [^✔]*\n✔ Deployment .*\n✔ ConfigMap .*\nPassed in .*\nexit 0$/,
  );
  expect(await terminal.ask("capture-pane", "-p", "-e")).toContain(`${ESCAPE}[32m✔`);
  expect(await terminal.showsCursor()).toBe(true);
});

test.concurrent("Ctrl-C gives the report, and the cursor back", async () => {
  using terminal = await inTerminal(await crashingWeb(), ["wait", "deploy/web"]);
  await terminal.until(/CrashLoopBackOff/);
  await terminal.ask("send-keys", "C-c");
  await terminal.until(/^before\n✖ Deployment .*\n {4}Pod .*\n {6}.*4 restarts\nInterrupted after .*\nexit 130$/);
  expect(await terminal.showsCursor()).toBe(true);
});

test.concurrent("the view follows a resize, and leaves nothing behind", async () => {
  using terminal = await inTerminal(await crashingWeb(), ["wait", "deploy/web"]);
  await terminal.until(/CrashLoopBackOff/);
  await terminal.ask("resize-window", "-x", "40", "-y", "12");
  await terminal.until(
    /^before\n.* left\n• Deployment .*\n {6}.* ready\n {4}Pod .*(\n {6}.{1,33})+(?<=restarts)\n {4}└ Pod .*(\n {6}.{1,33})+(?<=restarts)$/,
  );
  await terminal.ask("resize-window", "-x", "140", "-y", "30");
  await terminal.until(/^before\n.* left\n• Deployment .* ready\n {4}Pod .* 4 restarts\n {4}└ Pod .* 4 restarts$/);
});

test.concurrent("the report breaks its lines between words, on a narrow terminal too", async () => {
  const ns = await crashingWeb();
  using terminal = await inTerminal(ns, ["wait", "deploy/web"]);
  await terminal.ask("resize-window", "-x", "36", "-y", "24");
  await terminal.until(/CrashLoopBackOff.*restarts$/s);
  await terminal.ask("send-keys", "C-c");
  const rows = await terminal.until(/exit 130$/);
  // -J joins the rows that the terminal itself had to wrap, wherever they reached its edge.
  expect((await terminal.ask("capture-pane", "-p", "-J", "-S", "-")).trim().split(/ *\n/)).toEqual(rows);
  expect(rows.join(" ").replace(/ +/g, " ")).toContain('container "app" is in CrashLoopBackOff, last exit');
});

test.concurrent("a thousand targets, no two alike, fit the screen", async () => {
  const kindOf = (index) => `Kind${String(index).replace(/\d/g, (digit) => "abcdefghij"[digit])}`;
  const targets = Array.from({ length: 1000 }, (_, index) => ({ ...configMap("app"), kind: kindOf(index) }));
  using terminal = await inTerminal(await freshNamespace(), ["wait", "-f", tempFile("all.json", targets)]);
  expect((await terminal.until(/^before\n\S 0 of 1000 ready.*\n• \d+ more: /s)).length).toBeLessThanOrEqual(24);
  await terminal.ask("send-keys", "C-c");
  expect((await terminal.until(/1000 of 1000 not ready\.\nexit 130$/)).slice(1).length).toBeLessThanOrEqual(24);
});

test.concurrent.each([
  [["NO_COLOR=1"], []],
  [[], ["--no-color"]],
  [["TERM=dumb"], []],
])("there is no colour with %p %p", async (variables, flags) => {
  using terminal = await inTerminal(await crashingWeb(), ["wait", "deploy/web", ...flags], variables);
  for (const pattern of [/CrashLoopBackOff/, /exit 130/]) {
    await terminal.until(pattern);
    expect(await terminal.ask("capture-pane", "-p", "-e")).not.toContain(ESCAPE);
    await terminal.ask("send-keys", "C-c");
  }
});
