import { fieldsAt, listAt, stringAt, stringsAt, textAt } from "../model/fields.ts";
import type { Index, Kind, KubeObject, Query } from "../model/index.ts";
import { KINDS } from "./kinds.ts";

export function keyOf({ namespace, name }: { readonly namespace?: string; readonly name: string }): string {
  return `${namespace ?? ""}/${name}`;
}

export function allOf(kind: Kind, namespace: string | undefined): Query {
  return { kind, namespace: kind.namespaced ? namespace : undefined };
}

function fieldIs(field: string, value: string): string {
  return `${field}=${value.replace(/[\\,=]/g, "\\$&")}`;
}

const NAME: Index = { id: "name", valuesOf: ({ metadata }) => [metadata.name] };

export function byName(kind: Kind, namespace: string | undefined, name: string): Query {
  const alone = { fieldSelector: fieldIs("metadata.name", name) };
  return { ...allOf(kind, namespace), lookup: { index: NAME, value: name, alone } };
}

/** The name that a query asks for, if it is one that a plain `get` can answer. */
export function nameIn({ lookup, kind, namespace }: Query): string | undefined {
  return lookup?.index === NAME && (namespace !== undefined || !kind.namespaced) ? lookup.value : undefined;
}

export function byLabel(kind: Kind, namespace: string | undefined, label: string, value: string): Query {
  const index: Index = {
    id: `label ${label}`,
    valuesOf: ({ metadata }) => [stringAt(metadata.labels, label) ?? []].flat(),
  };
  return { kind, namespace, lookup: { index, value, alone: { labelSelector: `${label}=${value}` } } };
}

const OWNER: Index = {
  id: "owner",
  valuesOf: ({ metadata }) => (metadata.ownerReferences ?? []).map(({ kind, name }) => `${kind}/${name}`),
};

/** The objects that name `owner` as theirs. Those of an earlier object of the same name are among them. */
export function byOwner(kind: Kind, owner: KubeObject, labelSelector: string | undefined): Query {
  const { namespace, name } = owner.metadata;
  return { kind, namespace, lookup: { index: OWNER, value: `${owner.kind}/${name}`, alone: { labelSelector } } };
}

const INVOLVED: Index = {
  id: "involved",
  // The API server keeps no cache of Events.
  scansNamespace: true,
  valuesOf: (event) => [stringAt(event, "involvedObject", "name") ?? ""],
};

/** The Events about anything of that name. Those about a cluster-scoped object are kept in `default`. */
export function eventsAbout(namespace: string | undefined, name: string): Query {
  const alone = { fieldSelector: fieldIs("involvedObject.name", name) };
  return { kind: KINDS.Event, namespace: namespace ?? "default", lookup: { index: INVOLVED, value: name, alone } };
}

/** A workload's `spec.selector`, as a query string. */
export function selectorOf(workload: KubeObject): string {
  const selector = fieldsAt(workload, "spec", "selector");
  const labels = Object.keys(fieldsAt(selector, "matchLabels")).map(
    (key) => `${key}=${textAt(selector, "matchLabels", key)}`,
  );
  const expressions = listAt(selector, "matchExpressions").map((expression) => {
    const [key, operator] = [stringAt(expression, "key"), stringAt(expression, "operator")];
    if (operator === "Exists") return key;
    if (operator === "DoesNotExist") return `!${key}`;
    return `${key} ${operator?.toLowerCase()} (${stringsAt(expression, "values").join(",")})`;
  });
  return [...labels, ...expressions].join(",");
}

export function idOfKind({ apiVersion, plural }: Kind): string {
  return `${apiVersion} ${plural}`;
}

/** Equal for two queries that ask for the same. Its first line is the id of the kind. */
export function idOfQuery({ kind, namespace, labelSelector, fieldSelector, lookup, freshness, needs }: Query): string {
  const scope = `${idOfKind(kind)}\n${namespace ?? ""}\n${labelSelector ?? ""}\n${fieldSelector ?? ""}`;
  return `${scope}\n${freshness ?? ""}\n${needs ?? ""}\n${lookup ? `${lookup.index.id}\n${lookup.value}\n${lookup.alone.labelSelector}` : ""}`;
}
