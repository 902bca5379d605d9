import { type GroupKind, type Kind, type NotServed, type TypeMeta, type TypeRef, uniqueBy } from "../model/index.ts";
import { nearest } from "../text/suggest.ts";
import { groupKindOf, groupOf, isKind, type NamedKind, WELL_KNOWN_KINDS } from "./kinds.ts";

export function describeType(type: TypeRef): string {
  if (typeof type === "string") return type;
  if (groupKindOf(type) === "_.*") return "every kind";
  return "apiVersion" in type ? `${type.kind} (${type.apiVersion})` : groupKindOf(type);
}

/** The kinds that `type` stands for, read as kubectl reads it. `kinds` is in order of preference. */
export function resolveType(type: TypeRef, kinds: readonly NamedKind[]): Kind[] {
  if (typeof type === "string") return resolveTyped(type.toLowerCase(), kinds);
  if ("apiVersion" in type) {
    return kinds.filter(({ apiVersion, kind }) => apiVersion === type.apiVersion && kind === type.kind).slice(0, 1);
  }
  const matching = kinds.filter((kind) => matchesGroupKind(type, kind));
  return uniqueBy(matching, groupKindOf);
}

function matchesGlob(pattern: string, text: string): boolean {
  const [first = "", ...parts] = pattern.split("*");
  const last = parts.pop();
  if (last === undefined) return pattern === text;
  // Each part is taken at its first place, which leaves the most room for the rest.
  const end = parts.reduce(
    (from, part) => (text.includes(part, from) ? text.indexOf(part, from) + part.length : Infinity),
    first.length,
  );
  return text.startsWith(first) && text.endsWith(last) && end <= text.length - last.length;
}

export function matchesGroupKind(pattern: GroupKind, { group, kind }: GroupKind): boolean {
  return (pattern.kind === "_" || matchesGlob(pattern.kind, kind)) && matchesGlob(pattern.group, group);
}

/** Whether the type is a wildcard, and so can come to stand for more kinds as CRDs are installed. */
export function isWildcard(type: TypeRef): boolean {
  return typeof type !== "string" && "group" in type && (type.kind === "_" || groupKindOf(type).includes("*"));
}

function resolveTyped(typed: string, kinds: readonly NamedKind[]): Kind[] {
  const [name = "", ...qualifiers] = typed.split(".");
  const qualifier = qualifiers.join(".");
  const named = [
    ...kinds.filter(({ plural, singular, kind }) => [plural, singular, kind.toLowerCase()].includes(name)),
    ...kinds.filter(({ shortNames }) => shortNames.includes(name)),
  ];
  const found =
    named.find((kind) => qualifier === kind.group || qualifier === versionAndGroup(kind)) ??
    named.find(({ group }) => group.startsWith(qualifier));
  const inCategory = kinds.filter(({ categories }) => categories.includes(typed));
  return found ? [found] : uniqueBy(inCategory, groupKindOf);
}

/** `v1.apps`, and `v1.` in the core group. */
function versionAndGroup({ apiVersion, group }: Kind): string {
  return `${apiVersion.slice(apiVersion.indexOf("/") + 1)}.${group}`;
}

/** Whether a group whose kinds are not known could be the one that serves `type`. */
export function couldBeIn(type: TypeRef, group: string): boolean {
  if (typeof type !== "string")
    return "apiVersion" in type ? group === groupOf(type.apiVersion) : matchesGlob(type.group, group);
  const qualifier = type.toLowerCase().split(".").slice(1).join(".");
  return group.startsWith(qualifier) || qualifier.endsWith(`.${group}`);
}

/** The well-known kind that `type` is a typo for, in its kind or its group. */
export function misspelt(type: TypeMeta): Kind | undefined {
  if (WELL_KNOWN_KINDS.some((kind) => isKind(type, kind))) return undefined;
  const group = groupOf(type.apiVersion);
  // A custom group has a dot in it, and is free to reuse the name of a kind.
  const candidates = WELL_KNOWN_KINDS.filter((kind) => !group.includes(".") || nearest(group, [kind.group]));
  const meant = nearest(
    type.kind.normalize("NFKC"),
    candidates.map(({ kind }) => kind),
  );
  return candidates.find(({ kind }) => kind === meant);
}

function nearestType(type: TypeRef, kinds: readonly NamedKind[]): string | undefined {
  if (typeof type === "string") {
    const names = kinds.flatMap(({ singular, plural, group }) => [singular, plural, `${plural}.${group}`]);
    return nearest(type, names);
  }
  const inOtherVersion = [...kinds, ...WELL_KNOWN_KINDS].find(({ kind }) => kind === type.kind);
  const names = kinds.map(({ kind }) => kind);
  return inOtherVersion ? describeType(inOtherVersion) : nearest(type.kind, names);
}

export function notServed(type: TypeRef, kinds: readonly NamedKind[], by: string): NotServed {
  const near = nearestType(type, kinds);
  const hint = near === undefined ? "" : `; did you mean ${near}?`;
  return { state: "not-served", removed: false, message: `${by} no type ${describeType(type)}${hint}` };
}
