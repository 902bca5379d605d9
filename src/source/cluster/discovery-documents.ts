import { conventionalKind, type NamedKind } from "../../kube/kinds.ts";
import { listAt, stringAt, stringsAt, valueAt } from "../../model/fields.ts";

export interface ServedApis {
  /** In the server's order of preference. */
  readonly kinds: readonly NamedKind[];
  /** API versions that are registered and do not answer, whose kinds are therefore unknown. */
  readonly broken: readonly string[];
}

export function mergeServedApis(catalogs: readonly ServedApis[]): ServedApis {
  return { kinds: catalogs.flatMap(({ kinds }) => kinds), broken: catalogs.flatMap(({ broken }) => broken) };
}

function aliasesOf(resource: unknown): Pick<NamedKind, "shortNames" | "categories"> {
  return { shortNames: stringsAt(resource, "shortNames"), categories: stringsAt(resource, "categories") };
}

function isReadable(resource: unknown): boolean {
  return stringsAt(resource, "verbs").some((verb) => verb === "get" || verb === "list");
}

/** An `APIResourceList`: the kinds of one API version. */
export function readResourceList(document: unknown, apiVersion: string): NamedKind[] {
  const resources = listAt(document, "resources");
  const names = new Set(resources.map((resource) => stringAt(resource, "name")));
  return resources.filter(isReadable).flatMap((resource) => {
    const [plural, kind] = [stringAt(resource, "name"), stringAt(resource, "kind")];
    if (!plural || !kind || plural.includes("/")) return [];
    return conventionalKind(
      { apiVersion, kind },
      {
        plural,
        singular: stringAt(resource, "singularName") || kind.toLowerCase(),
        namespaced: valueAt(resource, "namespaced") === true,
        hasStatusSubresource: names.has(`${plural}/status`),
        ...aliasesOf(resource),
      },
    );
  });
}

/** An `APIGroupDiscoveryList`: every group under `/api` or `/apis`, in one document. */
export function readAggregated(document: unknown): ServedApis {
  const versions = listAt(document, "items").flatMap((group) =>
    listAt(group, "versions").map((version): ServedApis => {
      const apiVersion = [stringAt(group, "metadata", "name"), stringAt(version, "version")].filter(Boolean).join("/");
      return {
        kinds: listAt(version, "resources")
          .filter(isReadable)
          .flatMap((resource) => readAggregatedResource(resource, apiVersion)),
        broken: stringAt(version, "freshness") === "Stale" ? [apiVersion] : [],
      };
    }),
  );
  return mergeServedApis(versions);
}

function readAggregatedResource(resource: unknown, apiVersion: string): NamedKind[] {
  const [plural, kind] = [stringAt(resource, "resource"), stringAt(resource, "responseKind", "kind")];
  if (!plural || !kind) return [];
  const known = {
    plural,
    singular: stringAt(resource, "singularResource") || kind.toLowerCase(),
    namespaced: stringAt(resource, "scope") === "Namespaced",
    hasStatusSubresource: listAt(resource, "subresources").some((sub) => stringAt(sub, "subresource") === "status"),
    ...aliasesOf(resource),
  };
  return [conventionalKind({ apiVersion, kind }, known)];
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
