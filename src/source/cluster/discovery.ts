import { groupOf, isCustom, type NamedKind, resourceOf } from "../../kube/kinds.ts";
import { couldBeIn, describeType, isWildcard, notServed, resolveType } from "../../kube/type-names.ts";
import { stringAt } from "../../model/fields.ts";
import { getOrInsert, type Kind, type Known, type NotServed, type TypeRef } from "../../model/index.ts";
import { ApiError, hasStatus } from "./api-error.ts";
import { readAggregated, readApiVersions, readResourceList, type ServedApi } from "./discovery-documents.ts";
import type { Http, Limits } from "./http.ts";
import { groupVersionPath } from "./objects-api.ts";
import { doubted, type Health } from "./server-health.ts";

const AGGREGATED = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json";

/** `mayGrow`: the type is a wildcard or a category, which a new CRD can join. */
export type Resolved = (Known<readonly Kind[]> & { readonly mayGrow: boolean }) | NotServed;

/** One round of discovery. All the types that it resolves share its requests. */
export class Discovery {
  #apis?: Promise<ServedApi[]>;
  #health?: Promise<Health>;
  readonly #versions = new Map<string, Promise<NamedKind[]>>();

  constructor(
    private readonly http: Http,
    private readonly limits: Limits,
  ) {}

  async resolve(type: TypeRef): Promise<Resolved> {
    if (typeof type !== "string" && "apiVersion" in type) {
      const kinds = await this.#kindsOf(type.apiVersion);
      const value = resolveType(type, kinds);
      return value.length > 0 ? { state: "known", value, mayGrow: false } : notServed(type, kinds, "the server has");
    }
    if (isWildcard(type)) this.#health ??= this.http.checkHealth();
    const kinds = await this.#kinds();
    const value = resolveType(type, kinds);
    const isCategory =
      typeof type === "string" && kinds.some(({ categories }) => categories.includes(type.toLowerCase()));
    const mayGrow = isWildcard(type) || isCategory;
    if (mayGrow || value.length === 0) await this.#requireAllLoaded();
    if (value.length > 0) return { state: "known", value, mayGrow };
    const broken = (await this.#everything()).flatMap(({ apiVersion, isBroken }) => (isBroken ? apiVersion : []));
    const suspects = broken.filter((apiVersion) => couldBeIn(type, groupOf(apiVersion)));
    if (suspects.length === 0) return notServed(type, kinds, "the server has");
    throw new ApiError(
      `cannot tell whether ${describeType(type)} is served: the API ${suspects.join(", ")} is not answering`,
    );
  }

  /** Every kind of the groups that answer, in the server's order of preference. */
  async #kinds(): Promise<readonly NamedKind[]> {
    return (await this.#everything()).flatMap(({ kinds }) => kinds);
  }

  /** Explains a 404 on a kind's own path. Throws `notFound` if discovery says that the kind is served after all. */
  async explainNotFound(kind: Kind, notFound: ApiError): Promise<NotServed> {
    const now = await this.resolve({ group: kind.group, kind: kind.kind });
    if (now.state === "not-served") {
      // A proxy or a server flag can hide a built-in kind, and that does not delete its objects.
      const removed = isCustom(kind);
      return { state: "not-served", removed, message: `the server no longer has the type ${resourceOf(kind)}` };
    }
    if (resolveType(kind, await this.#kinds()).length > 0) throw notFound;
    const message = `the server has ${resourceOf(kind)} as ${now.value[0]?.apiVersion}, but not as ${kind.apiVersion}`;
    return { state: "not-served", removed: false, message };
  }

  /** For an answer that rests on there being no other kinds. A server that is starting lists only some of them. */
  async #requireAllLoaded(): Promise<void> {
    this.#health ??= this.http.checkHealth();
    const health = await this.#health;
    if (health !== "ready") throw doubted("cannot discover all of the server's APIs", health);
  }

  #kindsOf(apiVersion: string): Promise<NamedKind[]> {
    return getOrInsert(this.#versions, apiVersion, () => this.#readVersion(apiVersion));
  }

  async #readVersion(apiVersion: string): Promise<NamedKind[]> {
    const action = `discover the API ${apiVersion}`;
    try {
      const document = await this.http.json({ action, path: groupVersionPath(apiVersion), ...this.limits });
      if (stringAt(document, "kind") === "APIResourceList") return readResourceList(document, apiVersion);
      throw new ApiError(`cannot ${action}: the answer is not a list of resources`);
    } catch (error) {
      if (hasStatus(error, 404)) return [];
      throw error;
    }
  }

  #everything(): Promise<ServedApi[]> {
    this.#apis ??= Promise.all([this.#readRoot("/api"), this.#readRoot("/apis")]).then((roots) => roots.flat());
    return this.#apis;
  }

  async #readRoot(path: string): Promise<ServedApi[]> {
    const action = "discover the server's APIs";
    const document = await this.http.json({ action, path, accept: AGGREGATED, ...this.limits });
    const kind = stringAt(document, "kind");
    if (kind === "APIGroupDiscoveryList") return readAggregated(document);
    if (kind !== "APIVersions" && kind !== "APIGroupList")
      throw new ApiError(`cannot ${action}: the answer is not a list of APIs`);
    const versions = readApiVersions(document).map((apiVersion) =>
      this.#kindsOf(apiVersion).then(
        (kinds) => ({ apiVersion, kinds, isBroken: false }),
        () => ({ apiVersion, kinds: [], isBroken: true }),
      ),
    );
    return Promise.all(versions);
  }
}
