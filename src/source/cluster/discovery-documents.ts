import { conventionalKind, type NamedKind } from "../../kube/kinds.ts";
import { listAt, stringAt, stringsAt, valueAt } from "../../model/fields.ts";

export interface ServedApi {
  readonly apiVersion: string;
  readonly kinds: readonly NamedKind[];
  /** It is registered and does not answer, so its kinds are not known. */
  readonly isBroken: boolean;
}

/** Reads a resource in either form of discovery. Where they name a field differently, the older form's name is first. */
function kindOf(resource: unknown, apiVersion: string, hasStatusSubresource: boolean): NamedKind[] {
  const kind = stringAt(resource, "kind") ?? stringAt(resource, "responseKind", "kind");
  const plural = stringAt(resource, "name") ?? stringAt(resource, "resource");
  const verbs = stringsAt(resource, "verbs");
  if (!kind || !plural || plural.includes("/") || !(verbs.includes("get") || verbs.includes("list"))) return [];
  const details = {
    plural,
    singular: stringAt(resource, "singularName") || stringAt(resource, "singularResource") || kind.toLowerCase(),
    namespaced: valueAt(resource, "namespaced") === true || stringAt(resource, "scope") === "Namespaced",
    shortNames: stringsAt(resource, "shortNames"),
    categories: stringsAt(resource, "categories"),
    isComputed: !verbs.includes("watch"),
    hasStatusSubresource,
  };
  return [conventionalKind({ apiVersion, kind }, details)];
}

/** An `APIResourceList`: the kinds of one API version. */
export function readResourceList(document: unknown, apiVersion: string): NamedKind[] {
  const resources = listAt(document, "resources");
  const names = new Set(resources.map((resource) => stringAt(resource, "name")));
  return resources.flatMap((each) => kindOf(each, apiVersion, names.has(`${stringAt(each, "name")}/status`)));
}

/** An `APIGroupDiscoveryList`: every group under `/api` or `/apis`, in one document. */
export function readAggregated(document: unknown): ServedApi[] {
  const isStatus = (subresource: unknown): boolean => stringAt(subresource, "subresource") === "status";
  return listAt(document, "items").flatMap((group) =>
    listAt(group, "versions").map((version) => {
      const apiVersion = [stringAt(group, "metadata", "name"), stringAt(version, "version")].filter(Boolean).join("/");
      const resources = listAt(version, "resources");
      const kinds = resources.flatMap((each) => kindOf(each, apiVersion, listAt(each, "subresources").some(isStatus)));
      return { apiVersion, kinds, isBroken: stringAt(version, "freshness") === "Stale" };
    }),
  );
}

/** An `APIVersions` or an `APIGroupList`, which is what a server without aggregated discovery gives instead. */
export function readApiVersions(document: unknown): string[] {
  const grouped = listAt(document, "groups").flatMap((group) => [
    valueAt(group, "preferredVersion"),
    ...listAt(group, "versions"),
  ]);
  const apiVersions = grouped.flatMap((version) => stringAt(version, "groupVersion") ?? []);
  return [...new Set([...stringsAt(document, "versions"), ...apiVersions])];
}
