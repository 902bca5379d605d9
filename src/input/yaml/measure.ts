import { EVENT_ID, type Event } from "js-yaml";
import { errorAt, LIMITS, type Location, SIZE_LIMIT } from "../../model/index.ts";
import { tooDeep } from "../limits.ts";

/** A stretch of a YAML file, parsed. The events' offsets are into `text`. */
export interface Parsed {
  readonly text: string;
  readonly events: readonly Event[];
  locate(offset: number): Location;
}

interface Extent {
  bytes: number;
  /** Levels of collections, itself included. */
  height: number;
  open: boolean;
}

/** The least that a value takes when written out, besides its text: a separator and a space. */
const BYTES_PER_VALUE = 2;

/**
 * How many bytes the aliases stand for. Refuses more than `room`, and nesting that is too deep once they are
 * followed. It runs before anything is built, so a bomb costs no more than its text.
 */
export function measureAliases({ text, events, locate }: Parsed, room: number): number {
  if (!text.includes("*")) return 0;
  const anchors = new Map<string, Extent>();
  const open: Extent[] = [];
  let aliased = 0;
  const add = (bytes: number, height: number): void => {
    const parent = open.at(-1);
    if (parent === undefined) return;
    parent.bytes += bytes;
    parent.height = Math.max(parent.height, height + 1);
  };

  for (const event of events) {
    if (event.type === EVENT_ID.DOCUMENT) {
      anchors.clear();
    } else if (event.type === EVENT_ID.POP) {
      const closed = open.pop();
      if (closed === undefined) continue;
      closed.open = false;
      add(closed.bytes, closed.height);
    } else if (event.type === EVENT_ID.ALIAS) {
      const extent = anchors.get(text.slice(event.anchorStart, event.anchorEnd));
      if (extent === undefined || extent.open) {
        const hint =
          "An alias follows the whole of its &anchor, in the same document. Quote a value that starts with *.";
        throw errorAt(locate(event.anchorStart), "an alias has no anchor before it", hint);
      }
      aliased += extent.bytes;
      if (aliased > room) {
        const message = `aliases expand to over the limit of ${SIZE_LIMIT}`;
        throw errorAt(locate(event.anchorStart), message, "Use fewer aliases, or smaller anchors.");
      }
      if (open.length + extent.height > LIMITS.nesting) throw tooDeep(locate(event.anchorStart));
      add(extent.bytes, extent.height);
    } else {
      const extent = { bytes: BYTES_PER_VALUE, height: 0, open: false };
      if (event.anchorStart !== -1) anchors.set(text.slice(event.anchorStart, event.anchorEnd), extent);
      if (event.type === EVENT_ID.SCALAR) {
        extent.bytes += event.valueEnd - event.valueStart;
        add(extent.bytes, 0);
      } else {
        extent.height = 1;
        extent.open = true;
        open.push(extent);
      }
    }
  }
  return aliased;
}
