import type { ASTNode } from "@marcbachmann/cel-js";

/** The expressions directly inside `node`, in the order written. */
export function childrenOf(node: ASTNode): readonly ASTNode[] {
  switch (node.op) {
    case "value":
    case "id":
      return [];
    case ".":
    case ".?":
      return [node.args[0]];
    case "!_":
    case "-_":
      return [node.args];
    case "call":
      return node.args[1];
    case "rcall":
      return [node.args[1], ...node.args[2]];
    case "map":
      return node.args.flat();
    default:
      return node.args;
  }
}

export function isDeeperThan(node: ASTNode, levels: number): boolean {
  return levels === 0 || childrenOf(node).some((child) => isDeeperThan(child, levels - 1));
}

/** The key that an access such as `a.b` or `a["b"]` spells out; undefined when it is computed. */
export function writtenKey(node: ASTNode): string | number | undefined {
  if (node.op === "." || node.op === ".?") return node.args[1];
  if ((node.op !== "[]" && node.op !== "[?]") || node.args[1].op !== "value") return undefined;
  const key = node.args[1].args;
  return typeof key === "string" ? key : typeof key === "bigint" ? Number(key) : undefined;
}

/** The macros whose first argument names a variable of their own. */
const BINDING_MACROS = new Set(["all", "exists", "exists_one", "filter", "map", "bind", "optMap", "optFlatMap"]);

/** Calls `found` for each use of a variable that no macro binds, with the node that it stands in. */
export function visitVariables(
  node: ASTNode,
  found: (name: string, parent: ASTNode) => void,
  parent = node,
  bound: readonly string[] = [],
): void {
  if (node.op === "id" && !bound.includes(node.args)) found(node.args, parent);
  const variable = node.op === "rcall" && BINDING_MACROS.has(node.args[0]) ? node.args[2][0] : undefined;
  const inner = variable?.op === "id" ? [...bound, variable.args] : bound;
  // A macro's receiver, and the value that `cel.bind` binds, are outside the variable's scope.
  const isBind = node.op === "rcall" && node.args[0] === "bind";
  for (const [index, child] of childrenOf(node).entries())
    visitVariables(child, found, node, index === 0 || (isBind && index === 2) ? bound : inner);
}
