import type { Findings } from "../input/findings.ts";
import { suggest } from "../text/suggest.ts";
import type { ManifestEntry } from "./manifests.ts";

interface Node {
  readonly entry: ManifestEntry;
  readonly dependencies: Node[];
  readonly dependants: Node[];
  /** How many of its dependencies have no layer yet. */
  waitingFor: number;
  depth: number;
}

/** Tazuna's order: by depth if anything has `dependsOn`, else one by one. Within a layer, as written. */
export function layersOf(entries: readonly ManifestEntry[], findings: Findings): ManifestEntry[][] {
  if (entries.every(({ dependsOn }) => dependsOn.length === 0)) return entries.map((entry) => [entry]);
  const nodes = link(entries, findings);

  // The list grows while it is walked, as each node frees its dependants.
  const placed = nodes.filter((node) => node.waitingFor === 0);
  for (const node of placed) {
    for (const dependant of node.dependants) {
      dependant.depth = Math.max(dependant.depth, node.depth + 1);
      if (--dependant.waitingFor === 0) placed.push(dependant);
    }
  }
  refuseCycles(nodes, findings);

  const layers: ManifestEntry[][] = [];
  for (const { entry, depth } of nodes) {
    layers[depth] ??= [];
    layers[depth].push(entry);
  }
  return layers;
}

function link(entries: readonly ManifestEntry[], findings: Findings): Node[] {
  const nodes = entries.map((entry): Node => ({ entry, dependencies: [], dependants: [], waitingFor: 0, depth: 0 }));
  const byName = new Map<string, Node | "several">();
  for (const node of nodes) {
    const { name } = node.entry.manifest;
    if (name !== "") byName.set(name, byName.has(name) ? "several" : node);
  }
  const names = [...byName.keys()];
  for (const node of nodes) {
    for (const { name, location } of node.entry.dependsOn) {
      const dependency = byName.get(name);
      if (dependency === undefined) {
        findings.refuse(location, `dependsOn names no manifest: ${JSON.stringify(name)}`, suggest(name, names));
      } else if (dependency === "several") {
        findings.refuse(location, `several manifests are named ${JSON.stringify(name)}`, "Give each its own name.");
      } else {
        node.waitingFor = node.dependencies.push(dependency);
        dependency.dependants.push(node);
      }
    }
  }
  return nodes;
}

/** A node that still waits has a dependency that waits too, so following those leads into a cycle. */
function refuseCycles(nodes: readonly Node[], findings: Findings): void {
  const visited = new Set<Node>();
  for (const start of nodes.filter(isWaiting)) {
    const path: Node[] = [];
    let node: Node | undefined = start;
    for (; node && !visited.has(node); node = node.dependencies.find(isWaiting)) {
      visited.add(node);
      path.push(node);
    }
    if (node === undefined || !path.includes(node)) continue;
    const names = [...path.slice(path.indexOf(node)), node].map(({ entry }) => entry.manifest.name);
    const { location } = node.entry.dependsOn.find(({ name }) => name === names[1]) ?? node.entry.manifest;
    findings.refuse(location, `dependsOn goes in a circle: ${names.join(" -> ")}`, "Remove one of these dependencies.");
  }
}

function isWaiting(node: Node): boolean {
  return node.waitingFor > 0;
}
