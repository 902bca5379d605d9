/**
 * `make docs`: writes the README's picture to the file that is named. Today's command line runs on a real kubelet's
 * recording of the README's comparison, and what it prints on a terminal is drawn as SVG.
 */
import { writeFileSync } from "node:fs";
import Anser from "anser";
import { plugin } from "bun";
import { FakeClock } from "../engine/support/fake-clock.ts";
import type { FakeServer } from "../engine/support/fake-server.ts";

const COMMAND = "wait -n shop --fail-fast --logs";
const COLUMNS = 104;
/** When the live view is caught. */
const SNAPSHOT_MS = 20_000;

const CELL = { width: 8.4, height: 20 };
const MARGIN = 16;
const COLORS = { "ansi-red": "#ff7b72", "ansi-green": "#3fb950", "ansi-yellow": "#d29922", "ansi-cyan": "#39c5cf" };
const DIM = "#8b949e";

/** Only the connection is replaced. The modules that use it are imported afterwards, so that they get this one. */
async function play(): Promise<{ live: string; report: string }> {
  let transport: FakeServer;
  const connect = async () => ({ namespace: "shop", transport });
  plugin({
    name: "recorded cluster",
    setup: (loader) =>
      loader.onLoad({ filter: /connection\/connect\.ts$/ }, () => ({ loader: "object", exports: { connect } })),
  });
  // The fake clock would run ahead while a module was being loaded on demand.
  for (const path of new Bun.Glob("*/**/*.ts").scanSync({ cwd: `${import.meta.dir}/../../src`, absolute: true }))
    await import(path);
  const { runCli } = await import("../../src/cli/cli.ts");
  const { fakeStream } = await import("../output/support.ts");
  const { playing } = await import("./replay.ts");
  const { NO_DATABASE } = await import("./scenarios.ts");

  const clock = new FakeClock();
  transport = playing("comparison", clock, NO_DATABASE).server;
  const terminal = { isTTY: true, columns: COLUMNS, rows: 24 };
  const [stdout, stderr] = [fakeStream(terminal), fakeStream(terminal)];
  let live = "";
  clock.at(SNAPSHOT_MS, () => {
    // Each write is a whole frame of the live view.
    live = stderr.writes.at(-1);
  });
  await clock.until(
    runCli(COMMAND.split(" "), { env: {}, clock, signal: new AbortController().signal, stdout, stderr }),
  );
  return { live, report: stdout.take() };
}

function span({ content, fg, decorations }: Anser.AnserJsonEntry): string {
  const color = decorations.includes("dim") ? DIM : COLORS[fg];
  const text = Anser.escapeForHtml(content);
  return color ? `<tspan fill="${color}">${text}</tspan>` : text;
}

/** A terminal's window, with its top edge at `top`. */
function pane(title: string, output: string, top: number): { svg: string; bottom: number } {
  const rows = [`$ kubectl tazuna ${COMMAND}`, ...output.replaceAll("\r", "").trimEnd().split("\n")];
  const baseline = (row: number) => top + MARGIN + CELL.height * (row + 0.7);
  const height = rows.length * CELL.height + 2 * MARGIN;
  const elements = [
    `<rect y="${top}" width="100%" height="${height}" rx="8" fill="#161b22"/>`,
    `<text x="${MARGIN + COLUMNS * CELL.width}" y="${baseline(0)}" text-anchor="end" fill="${DIM}">${title}</text>`,
    ...rows.map((row, index) => {
      const spans = Anser.ansiToJson(row, { use_classes: true, remove_empty: true }).map(span);
      return `<text x="${MARGIN}" y="${baseline(index)}" xml:space="preserve">${spans.join("")}</text>`;
    }),
  ];
  return { svg: elements.join("\n"), bottom: top + height };
}

const { live, report } = await play();
const first = pane("while it waits", live, 0);
const second = pane("at the end", report, first.bottom + MARGIN / 2);
const [width, height] = [Math.ceil(COLUMNS * CELL.width + 2 * MARGIN), second.bottom];
writeFileSync(
  process.argv[2],
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" fill="#e6edf3"
  font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14">
<title>kubectl tazuna fails a deploy whose container crashes, and shows its log</title>
${first.svg}
${second.svg}
</svg>
`,
);
