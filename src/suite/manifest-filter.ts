import type { Findings } from "../input/findings.ts";
import { suggest } from "../text/suggest.ts";
import type { ManifestEntry } from "./manifests.ts";

export interface ManifestFilter {
  readonly tags: readonly string[];
  readonly manifests: readonly string[];
}

/** Tells which manifests `--tags` and `--manifest` leave. A word that matches none is a mistake. */
export function manifestFilter(
  entries: readonly ManifestEntry[],
  { tags, manifests }: ManifestFilter,
  findings: Findings,
): (entry: ManifestEntry) => boolean {
  const refuseUnknown = (flag: string, what: string, wanted: readonly string[], known: readonly string[]): void => {
    for (const word of wanted.filter((candidate) => !known.includes(candidate))) {
      const hint = suggest(word, [...new Set(known)]);
      findings.add({ place: flag, message: `no manifest has the ${what} ${JSON.stringify(word)}`, hint });
    }
  };
  const knownTags = entries.flatMap((entry) => entry.tags);
  const knownNames = entries.flatMap(({ manifest }) => manifest.name || []);
  refuseUnknown("--tags", "tag", tags, knownTags);
  refuseUnknown("--manifest", "name", manifests, knownNames);
  return (entry) =>
    (tags.length === 0 || entry.tags.some((tag) => tags.includes(tag))) &&
    (manifests.length === 0 || manifests.includes(entry.manifest.name));
}
