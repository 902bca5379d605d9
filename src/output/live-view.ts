/** The view that redraws itself on a terminal. Import it only there: its library is slow to load. */

import wrapAnsi from "wrap-ansi";
import { groupBy } from "../model/index.ts";
import { withoutRepeats } from "./groups.ts";
import { BRIEF, listWithin } from "./listing.ts";
import type { OpenView } from "./progress.ts";
import { joinLines, type Line, painter, rowsOf } from "./style.ts";
import { isUnpassed } from "./words.ts";
import { wrapTo } from "./wrap.ts";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
/** Listing what is pending takes a pass over every target, so it is done less often than the spinner turns. */
const LISTING_MS = 500;
const MAX_ROWS = 16;
/** About as many characters as those rows hold. */
const DETAIL = { ...BRIEF, characters: 1000, logLines: 0, pods: 5 };

const HIDE_CURSOR = "\x1b[?25l";
const SHOW_CURSOR = "\x1b[?25h";
const WRAP_OFF = "\x1b[?7l";
const WRAP_ON = "\x1b[?7h";
const ERASE_ROW = "\r\x1b[K";
const ERASE_BELOW = "\x1b[J";
/** It erases from the second column: tmux takes an erase from the top left corner for `clear`, and saves the screen. */
const ERASE_VIEW = `${ERASE_ROW}\x1b[C${ERASE_BELOW}\r`;

function cutTo(columns: number, row: string): string {
  return wrapAnsi(row, columns, { hard: true, wordWrap: false, trim: false }).split("\n", 1).join();
}

/**
 * The cursor rests at the view's first character. A resize may rewrap the rows below it, but erasing from there is
 * right however many they have become. With wrapping off, a row that is wider than we think still takes one row.
 */
function frame(rows: readonly string[]): string {
  const up = rows.length > 1 ? `\x1b[${rows.length - 1}A` : "";
  const body = rows.map((row) => ERASE_ROW + row).join("\n");
  return `${HIDE_CURSOR}${WRAP_OFF}${body}${ERASE_BELOW}${up}\r${WRAP_ON}`;
}

export const openLiveView: OpenView = (known, status, { stderr, clock, color }) => {
  const paint = painter(color);
  let listing = { size: "", at: -Infinity, rows: [] as string[] };
  let listingIsStale = false;
  let onScreen = false;
  let stopFrames = clock.after(FRAME_MS, draw);

  function listed(columns: number, rows: number): string[] {
    const size = `${columns}x${rows}`;
    if (size !== listing.size || (listingIsStale && clock.now() - listing.at >= LISTING_MS)) {
      const render = (lines: readonly Line[]): string[] =>
        lines.flatMap((line) => rowsOf(line, paint, wrapTo(columns)));
      const unpassed = withoutRepeats(groupBy([...known.values()].filter(isUnpassed), ({ release }) => release).flat());
      const lines = listWithin(unpassed, rows, DETAIL, (some) => render(some).length);
      listing = { size, at: clock.now(), rows: render(lines).slice(0, rows) };
      listingIsStale = false;
    }
    return listing.rows;
  }

  function draw(): void {
    // A terminal may give its size as 0. Terminals differ on a row that is full, so the last column stays free.
    const columns = (stderr.columns || 80) - 1;
    const rowsBelow = Math.max(0, Math.min((stderr.rows || 24) - 2, MAX_ROWS));
    const spinner = SPINNER.charAt(Math.floor(clock.now() / FRAME_MS) % SPINNER.length);
    const rows = [`${paint("heading", spinner)} ${status()}`, ...listed(columns, rowsBelow)];
    stderr.write(frame(rows.map((row) => cutTo(columns, row))));
    onScreen = true;
    stopFrames = clock.after(FRAME_MS, draw);
  }

  function erase(): void {
    if (onScreen) stderr.write(ERASE_VIEW + SHOW_CURSOR);
    onScreen = false;
  }

  return {
    show(changes) {
      listingIsStale ||= changes.length > 0;
    },
    print(lines) {
      erase();
      stderr.write(joinLines(lines));
    },
    close() {
      stopFrames();
      erase();
    },
  };
};
