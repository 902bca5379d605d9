/** The limits on what a file holds, and how each is refused. */

import { errorAt, InputError, LIMITS, type Location } from "../model/index.ts";

/** A value takes over 100 bytes to parse, however short its text. Even minified manifests spend about 10 on each. */
export const MOST_VALUES = 8_000_000;
/** Templates that render to nothing leave empty documents between the objects. */
export const MOST_DOCUMENTS = 10 * LIMITS.targets;

export function tooDeep(location: Location): InputError {
  return errorAt(location, `nesting is over the limit of ${LIMITS.nesting} levels`, "Flatten the document.");
}

export function tooMany(file: string, limit: number, things: "values" | "documents" | "objects"): InputError {
  const message = `holds more than the limit of ${limit} ${things}`;
  return new InputError({ place: file, message, hint: "Split it over several runs." });
}
