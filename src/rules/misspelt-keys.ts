/** A definition whose key is slightly wrong matches nothing, and its kind would be assumed ready without a word. */

import { groupKindOf, KINDS } from "../kube/kinds.ts";
import type { Kind, Snapshot } from "../model/index.ts";
import { type Definitions, parseGroupKind } from "./definitions.ts";

/** The type that a key was probably meant for, as it would be typed for kubectl: in lower case, and with no version. */
export function typedNameOf(key: string): string {
  const parts = key
    .toLowerCase()
    .split(/[./]/)
    .filter((part) => !/^v\d+((alpha|beta)\d+)?$/.test(part));
  // `group/Kind` is how Argo CD writes it.
  return (/\/[A-Z]\w*$/.test(key) ? [parts.pop(), ...parts] : parts).join(".");
}

/** `monitoring` and `monitoring.coreos.io` for `monitoring.coreos.com`. */
function hasWrongEnding(key: string, { kind, group }: Kind): boolean {
  const written = parseGroupKind(key);
  const stem = written.group.replace(/\.[a-z]+$/, "");
  const isCut = group.startsWith(`${written.group}.`);
  return written.kind === kind && (isCut || (stem.includes(".") && stem === group.replace(/\.[a-z]+$/, "")));
}

function isMeantFor(key: string, kind: Kind): boolean {
  const names = ["_", "*", kind.kind.toLowerCase(), kind.plural].map((name) =>
    groupKindOf({ group: kind.group, kind: name }),
  );
  // A bare `Service` is the core kind, not a slip for Knative's.
  const isBare = !Object.hasOwn(KINDS, key) && [kind.kind.toLowerCase(), kind.plural].includes(typedNameOf(key));
  return isBare || names.includes(typedNameOf(key)) || hasWrongEnding(key, kind);
}

const found = new WeakMap<Definitions, Map<string, string[]>>();

export function misspeltKeyWarnings(snapshot: Snapshot<Definitions>, kind: Kind): string[] {
  if (snapshot.state !== "known" || snapshot.value.byKey.size === 0) return [];
  const { byKey } = snapshot.value;
  const byKind = found.get(snapshot.value) ?? new Map<string, string[]>();
  const exact = groupKindOf(kind);
  const warnings =
    byKind.get(exact) ??
    [...byKey.values()].flatMap(({ key, source, allowsGlob }) => {
      if (allowsGlob && key.includes("*")) return [];
      const meant = /^[_*]/.test(key) ? groupKindOf({ group: kind.group, kind: "_" }) : exact;
      // A key in lower case has had a warning already, as looking like a plural.
      return key !== meant && !/^[a-z][^/]*$/.test(key) && isMeantFor(key, kind)
        ? `${source}: the key ${key} matches no kind; did you mean ${meant}?`
        : [];
    });
  found.set(snapshot.value, byKind.set(exact, warnings));
  return warnings;
}
