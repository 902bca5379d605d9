import { conventionalKind, type NamedKind } from "../../kube/kinds.ts";
import { listAt, stringAt, stringsAt, valueAt } from "../../model/fields.ts";

export interface ServedApi {
  readonly apiVersion: string;
  readonly kinds: readonly NamedKind[];
  /** It is registered and does not answer, so its kinds are not known. */
  readonly isBroken: boolean;
}

/** The two forms of discovery name a resource's fields differently, so each gives those in `own`. */
function kindOf(resource: unknown, apiVersion: string, kind: string | undefined, own: Partial<NamedKind>): NamedKind[] {
  const isReadable = stringsAt(resource, "verbs").some((verb) => verb === "get" || verb === "list");
  if (!isReadable || !kind || !own.plural || own.plural.includes("/")) return [];
  const [shortNames, categories] = [stringsAt(resource, "shortNames"), stringsAt(resource, "categories")];
  const singular = stringAt(resource, "singularName") || stringAt(resource, "singularResource") || kind.toLowerCase();
  const isComputed = !stringsAt(resource, "verbs").includes("watch");
  return [conventionalKind({ apiVersion, kind }, { ...own, singular, shortNames, categories, isComputed })];
}

/** An `APIResourceList`: the kinds of one API version. */
export function readResourceList(document: unknown, apiVersion: string): NamedKind[] {
  const resources = listAt(document, "resources");
  const names = new Set(resources.map((resource) => stringAt(resource, "name")));
  return resources.flatMap((resource) =>
    kindOf(resource, apiVersion, stringAt(resource, "kind"), {
      plural: stringAt(resource, "name"),
      namespaced: valueAt(resource, "namespaced") === true,
      hasStatusSubresource: names.has(`${stringAt(resource, "name")}/status`),
    }),
  );
}

/** An `APIGroupDiscoveryList`: every group under `/api` or `/apis`, in one document. */
export function readAggregated(document: unknown): ServedApi[] {
  return listAt(document, "items").flatMap((group) =>
    listAt(group, "versions").map((version) => {
      const apiVersion = [stringAt(group, "metadata", "name"), stringAt(version, "version")].filter(Boolean).join("/");
      const kinds = listAt(version, "resources").flatMap((resource) =>
        kindOf(resource, apiVersion, stringAt(resource, "responseKind", "kind"), {
          plural: stringAt(resource, "resource"),
          namespaced: stringAt(resource, "scope") === "Namespaced",
          hasStatusSubresource: listAt(resource, "subresources").some(
            (sub) => stringAt(sub, "subresource") === "status",
          ),
        }),
      );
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
