import type { Findings } from "../input/findings.ts";
import { groupBy } from "../model/index.ts";
import { suggest } from "../text/suggest.ts";
import type { Manifest } from "./suite.ts";

interface Node {
  readonly manifest: Manifest;
  /** How many of its dependencies have a depth. */
  done: number;
  depth: number;
  isOnPath: boolean;
}

/** Tazuna's order: by depth if anything has `dependsOn`, else one by one. Within a layer, as written. */
export function layersOf(manifests: readonly Manifest[], findings: Findings): Manifest[][] {
  if (manifests.every(({ dependsOn }) => dependsOn.length === 0)) return manifests.map((manifest) => [manifest]);
  const nodes = manifests.map((manifest): Node => ({ manifest, done: 0, depth: 0, isOnPath: false }));
  const nameOf = ({ manifest }: Node): string => manifest.name;
  const byName = new Map(groupBy(nodes.filter(nameOf), nameOf).map((alike) => [nameOf(alike[0]), alike]));

  for (const start of nodes) {
    // A chain of dependencies can be too long for recursion.
    const path = [start];
    for (let node = path.at(-1); node; node = path.at(-1)) {
      const wanted = node.manifest.dependsOn[node.done];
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
      } else if (dependency.done < dependency.manifest.dependsOn.length) {
        path.push(dependency);
        continue;
      }
      node.depth = Math.max(node.depth, (dependency?.depth ?? 0) + 1);
      node.done += 1;
    }
  }
  const layers = groupBy(nodes, ({ depth }) => depth).sort(([a], [b]) => a.depth - b.depth);
  return layers.map((layer) => layer.map(({ manifest }) => manifest));
}
