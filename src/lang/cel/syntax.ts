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
