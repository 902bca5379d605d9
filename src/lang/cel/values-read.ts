/**
 * The fields that a condition names, with their values in an object. They are found in the syntax tree, not by
 * evaluating: a short circuit then hides none of them, and nothing computed from a Secret exists to be printed.
 */

import type { ASTNode } from "@marcbachmann/cel-js";
import { HIDDEN, HIDDEN_TEXT, withoutSecretData } from "../../kube/secrets.ts";
import { type Fields, fieldsAt, isFields, listAt, stringAt, valueAt } from "../../model/fields.ts";
import { clip } from "../../text/phrases.ts";
import { nearest } from "../../text/suggest.ts";
import { childrenOf, writtenKey } from "./syntax.ts";

const MOST_LINES = 10;
const LINE_LENGTH = 300;
const STRING_LENGTH = 100;

/** A field in the object, and the fields under it that the condition reads. */
interface FieldNode {
  /** By field name or list index. */
  readonly named: Map<string | number, FieldNode>;
  /** Any element of a list, or any value of a map. */
  each?: FieldNode;
  /** Whether it is read other than as an optional. */
  isRequired?: boolean;
}

type FieldBindings = ReadonlyMap<string, FieldNode | undefined>;

const COMPREHENSIONS = new Set(["all", "exists", "exists_one", "filter", "map"]);

function step(field: FieldNode | undefined, key: string | number | undefined): FieldNode | undefined {
  if (field === undefined) return undefined;
  const next = (key === undefined ? field.each : field.named.get(key)) ?? { named: new Map() };
  if (key === undefined) field.each = next;
  else field.named.set(key, next);
  return next;
}

function required(field: FieldNode | undefined): FieldNode | undefined {
  return field && Object.assign(field, { isRequired: true });
}

/** What the expression reads of a variable. */
export function fieldsRead(expression: ASTNode, variable: string): FieldNode {
  const root: FieldNode = { named: new Map() };
  fieldOf(expression, new Map([[variable, root]]));
  return root;
}

function visit(nodes: readonly ASTNode[], scope: FieldBindings): undefined {
  for (const node of nodes) fieldOf(node, scope);
}

/** Records what `node` reads, and returns the field that it stands for, if it stands for one. */
function fieldOf(node: ASTNode, scope: FieldBindings): FieldNode | undefined {
  switch (node.op) {
    case "id":
      return required(scope.get(node.args));
    case ".":
    case ".?":
    case "[]":
    case "[?]": {
      const [operand] = node.args;
      const owner = fieldOf(operand, scope);
      visit(childrenOf(node).slice(1), scope);
      // After `filter`, an index no longer says which element it is.
      const filtered = operand.op === "rcall" && operand.args[0] === "filter";
      const field = step(owner, filtered ? undefined : writtenKey(node));
      return node.op.includes("?") ? field : required(field);
    }
    case "rcall":
      return fieldOfCall(node.args, scope);
    default:
      return visit(childrenOf(node), scope);
  }
}

function fieldOfCall(
  [name, receiver, args]: [string, ASTNode, ASTNode[]],
  scope: FieldBindings,
): FieldNode | undefined {
  const field = fieldOf(receiver, scope);
  const [variable, ...body] = args;
  const binding = (value: FieldNode | undefined): FieldBindings =>
    variable?.op === "id" ? new Map(scope).set(variable.args, value) : scope;

  if (COMPREHENSIONS.has(name)) {
    visit(body, binding(step(field, undefined)));
    return name === "filter" ? field : undefined;
  }
  if (name === "bind" && body[0] && body[1]) return fieldOf(body[1], binding(fieldOf(body[0], scope)));
  if (name === "optMap" || name === "optFlatMap") return visit(body, binding(field));
  visit(args, scope);
  if (name === "orValue" || name === "value") return field;
  return name === "first" || name === "last" ? step(field, undefined) : undefined;
}

/** As many of `items` as fit in `room`, each shown in the room that is left. */
function listed<T>(items: readonly T[], room: number, show: (item: T, room: number) => string): string {
  let text = "";
  for (const [index, item] of items.entries()) {
    if (index > 0) text += ", ";
    if (text.length >= room) return `${text}… ${items.length - index} more`;
    text += show(item, room - text.length - 1);
  }
  return text;
}

/** `value` much as JSON, cut down to the fields that `field` names if it names any. */
function show(value: unknown, field: FieldNode | undefined, room: number): string {
  if (value === HIDDEN) return HIDDEN_TEXT;
  if (value === undefined) return "(absent)";
  if (typeof value === "string") return JSON.stringify(clip(value, STRING_LENGTH));
  if (Array.isArray(value)) return `[${listed(value, room, (item, left) => show(item, field?.each, left))}]`;
  if (!isFields(value)) return String(value);
  const named = field && !field.each ? [...field.named.keys()].map(String) : [];
  const keys = named.length > 0 ? named : Object.keys(value).filter((key) => value[key] !== undefined);
  const showEntry = (key: string, left: number): string =>
    `${isName(key) ? key : show(key, undefined, left)}: ${show(valueAt(value, key), field?.named.get(key) ?? field?.each, left - key.length)}`;
  return `{${listed(keys, room, showEntry)}}`;
}

function isName(key: string): boolean {
  return /^[A-Za-z_]\w{0,99}$/.test(key);
}

function* linesOf(field: FieldNode, path: string, value: unknown): Generator<string> {
  if (value === undefined) {
    yield `${path} is absent`;
    return;
  }
  const hasFields = isFields(value) || Array.isArray(value);
  // In `has(a.b) && a.b.c`, the line for `c` says all that there is to say about `b`.
  if (field.each || field.named.size === 0 || !hasFields) yield `${path} = ${show(value, field, LINE_LENGTH - 80)}`;
  if (!hasFields) return;
  for (const [key, next] of field.named) {
    const selector = typeof key === "string" && isName(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
    const inner = Array.isArray(value) && typeof key === "number" ? value[key] : valueAt(value, String(key));
    yield* linesOf(next, path + selector, inner);
  }
}

/** `components` are the schemas that a built-in kind's own refers to. */
export function fieldMeant(condition: ASTNode, key: string, schema: unknown, components: unknown): string | undefined {
  const search = ({ named, each }: FieldNode, written: unknown): string[] => {
    const ref = stringAt(listAt(written, "allOf")[0] ?? written, "$ref");
    const type = ref ? valueAt(components, ref.replace(/.*\//, "")) : written;
    const properties = fieldsAt(type, "properties");
    const element = valueAt(type, "items") ?? valueAt(type, "additionalProperties");
    const isUnknown =
      named.has(key) && !valueAt(properties, key) && !valueAt(type, "x-kubernetes-preserve-unknown-fields");
    return [
      (isUnknown && nearest(key, Object.keys(properties))) || [],
      ...[...named].map(([name, field]) => search(field, valueAt(properties, String(name)) ?? element)),
      each ? search(each, element) : [],
    ].flat();
  };
  return search(fieldsRead(condition, "object"), schema)[0];
}

export function valuesRead(condition: ASTNode, variable: string, value: Fields): string[] {
  const root = fieldsRead(condition, variable);
  if (!root.each && root.named.size === 0) return [];
  const lines = [...linesOf(root, variable, withoutSecretData(value))];
  const shown = lines.slice(0, MOST_LINES).map((line) => clip(line, LINE_LENGTH));
  return lines.length > MOST_LINES ? [...shown, `and ${lines.length - MOST_LINES} more fields`] : shown;
}
