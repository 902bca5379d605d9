import type { Findings } from "../input/findings.ts";
import { groupBy } from "../model/index.ts";
import { suggest } from "../text/suggest.ts";
import type { ManifestEntry } from "./manifests.ts";

interface Node {
  readonly entry: ManifestEntry;
  /** How many of its dependencies have a depth. */
  done: number;
  depth: number;
  isOnPath: boolean;
}

/** Tazuna's order: by depth if anything has `dependsOn`, else one by one. Within a layer, as written. */
export function layersOf(entries: readonly ManifestEntry[], findings: Findings): ManifestEntry[][] {
  if (entries.every(({ dependsOn }) => dependsOn.length === 0)) return entries.map((entry) => [entry]);
  const nodes = entries.map((entry): Node => ({ entry, done: 0, depth: 0, isOnPath: false }));
  const nameOf = ({ entry }: Node): string => entry.manifest.name;
  const byName = new Map(groupBy(nodes.filter(nameOf), nameOf).map((alike) => [nameOf(alike[0]), alike]));

  for (const start of nodes) {
    // A chain of dependencies can be too long for recursion.
    const path = [start];
    for (let node = path.at(-1); node; node = path.at(-1)) {
      const wanted = node.entry.dependsOn[node.done];
      node.isOnPath = wanted !== undefined;
      if (!wanted) {
        path.pop();
        continue;
      }
      const refuse = (message: string, hint: string): undefined => findings.refuse(wanted.location, message, hint);
      const [dependency, namesake] = byName.get(wanted.name) ?? [];
      if (!dependency) {
        refuse(`dependsOn names no manifest: ${JSON.stringify(wanted.name)}`, suggest(wanted.name, [...byName.keys()]));
      } else if (namesake) {
        refuse(`several manifests are named ${JSON.stringify(wanted.name)}`, "Give each its own name.");
      } else if (dependency.isOnPath) {
        const names = [node, ...path.slice(path.indexOf(dependency))].map(nameOf);
        refuse(`dependsOn goes in a circle: ${names.join(" -> ")}`, "Remove one of these dependencies.");
      } else if (dependency.done < dependency.entry.dependsOn.length) {
        path.push(dependency);
        continue;
      }
      node.depth = Math.max(node.depth, (dependency?.depth ?? 0) + 1);
      node.done += 1;
    }
  }
  const layers = groupBy(nodes, ({ depth }) => depth).sort(([a], [b]) => a.depth - b.depth);
  return layers.map((layer) => layer.map(({ entry }) => entry));
}
