import { fieldThatNoneHas, parseFieldSelector } from "../kube/field-selector.ts";
import { conventionalKind, groupKindOf, holdsData, KINDS, type NamedKind, WELL_KNOWN_KINDS } from "../kube/kinds.ts";
import { parseLabelSelector } from "../kube/label-selector.ts";
import { idOfKind, keyOf } from "../kube/queries.ts";
import { misspelt, notServed, resolveType } from "../kube/type-names.ts";
import { fieldsAt, listAt, stringAt, stringsAt } from "../model/fields.ts";
import {
  groupBy,
  type Kind,
  type KubeObject,
  type Logs,
  type Objects,
  type Query,
  type RunEvidence,
  type Session,
  type Snapshot,
  type Source,
  type TypeRef,
} from "../model/index.ts";
import { Store } from "./store.ts";

/** The kinds in the category `all`, which a cluster would tell through discovery. */
const IN_ALL = /^(Pod|Service|DaemonSet|Deployment|ReplicaSet|StatefulSet|HorizontalPodAutoscaler|CronJob|Job)$/;

function kindDefinedBy(crd: KubeObject): NamedKind {
  const [names, versions] = [fieldsAt(crd, "spec", "names"), listAt(crd, "spec", "versions")];
  const apiVersion = `${stringAt(crd, "spec", "group")}/${stringAt(versions[0], "name")}`;
  return conventionalKind(
    { apiVersion, kind: stringAt(names, "kind") ?? "" },
    {
      plural: stringAt(names, "plural") ?? "",
      shortNames: stringsAt(names, "shortNames"),
      categories: stringsAt(names, "categories"),
      namespaced: stringAt(crd, "spec", "scope") !== "Cluster",
      hasStatusSubresource: versions.some((version) => "status" in fieldsAt(version, "subresources")),
    },
  );
}

/** Objects that were saved to files, standing in for a cluster in which nothing changes. */
export class SavedObjects implements Source {
  readonly clockOffsetMs?: number;
  readonly stoppedAt?: number;
  readonly #kinds = new Map<string, NamedKind>();
  readonly #objects: ReadonlyMap<string, readonly [KubeObject, ...KubeObject[]]>;
  readonly #namespaces = new Set<string>();
  readonly #stores = new Map<string, Store>();

  constructor(
    objects: readonly KubeObject[],
    /** The namespace of the objects that name none. */
    private readonly namespace: string,
    /** The files' names, for messages. */
    private readonly origin: string,
    /** What `--save` kept besides the objects. */
    private readonly savedRun?: Pick<RunEvidence, "times" | "kinds" | "readKinds">,
    /** Whether a condition or a script may read any field of the kind's objects. */
    private readonly needsWhole?: (kind: Kind) => boolean,
  ) {
    this.stoppedAt = savedRun?.times?.stopped;
    if (savedRun?.times) this.clockOffsetMs = 0;
    for (const kind of WELL_KNOWN_KINDS) this.#learn({ ...kind, categories: IN_ALL.test(kind.kind) ? ["all"] : [] });
    this.#objects = new Map(groupBy(objects, groupKindOf).map((ofKind) => [groupKindOf(ofKind[0]), ofKind]));
    for (const kind of savedRun?.kinds ?? []) this.#learn(conventionalKind(kind, kind));
    for (const crd of this.#objects.get(groupKindOf(KINDS.CustomResourceDefinition)) ?? [])
      this.#learn(kindDefinedBy(crd));
    for (const [groupKind, ofKind] of this.#objects) {
      const [{ apiVersion, kind }] = ofKind;
      const namespaced = ofKind.some(({ metadata }) => metadata.namespace);
      const known = this.#kinds.get(groupKind) ?? conventionalKind({ apiVersion, kind }, { namespaced });
      this.#kinds.set(groupKind, { ...known, apiVersion });
      for (const { metadata } of ofKind) {
        if (known.namespaced) this.#namespaces.add(metadata.namespace ?? namespace);
        else if (groupKind === "Namespace") this.#namespaces.add(metadata.name);
      }
    }
  }

  open(): Session {
    return {
      kinds: (type) => ({ snapshot: this.#resolve(type), close: () => {} }),
      objects: (query) => ({ snapshot: this.#select(query), close: () => {} }),
      isConsistent: true,
      refresh: async () => {},
      catchUp: async () => {},
      close: () => {},
    };
  }

  async logs(): Promise<Logs> {
    return {};
  }

  #learn(kind: NamedKind): void {
    if (!this.#kinds.has(groupKindOf(kind))) this.#kinds.set(groupKindOf(kind), kind);
  }

  #resolve(type: TypeRef): Snapshot<readonly Kind[]> {
    const kinds = [...this.#kinds.values()];
    if (typeof type !== "string" && "apiVersion" in type && !misspelt(type)) {
      // A file holds an object in one version, and says nothing about which others are served.
      const kind = this.#kinds.get(groupKindOf(type));
      return { state: "known", value: [kind ?? conventionalKind(type, { namespaced: false })] };
    }
    const value = resolveType(type, kinds);
    return value.length > 0 ? { state: "known", value } : notServed(type, kinds, `${this.origin} has`);
  }

  #select(query: Query): Snapshot<Objects> {
    const { kind, labelSelector = "", fieldSelector = "" } = query;
    const readsData = query.needs ? query.needs === "everything" : this.needsWhole?.(kind);
    if (this.savedRun && readsData && holdsData(kind)) {
      const message = `evidence holds no ${kind.kind}'s data; \`wait --offline ${this.origin}\` alone gives the saved report`;
      return { state: "unknown", problem: { reason: "denied", message, lasting: true } };
    }
    const saved = this.#objects.get(groupKindOf(kind));
    if (!saved) {
      const wasRead = this.savedRun?.readKinds?.includes(idOfKind(kind));
      const caveat = wasRead ? undefined : `${this.origin} holds no ${kind.kind} at all`;
      return { state: "known", value: new Map(), caveat };
    }
    const id = `${groupKindOf(kind)}\n${labelSelector}\n${fieldSelector}`;
    let store = this.#stores.get(id);
    if (!store) {
      const field = fieldThatNoneHas(fieldSelector, saved);
      const message = `no ${kind.kind} in ${this.origin} has the field ${field}`;
      if (field) return { state: "unknown", problem: { reason: "invalid", message, lasting: true } };
      store = new Store();
      this.#stores.set(id, store);
      const hasLabels = parseLabelSelector(labelSelector, "--selector");
      const hasFields = parseFieldSelector(fieldSelector, "--field-selector");
      for (const object of saved.map((each) => this.#placed(each, kind))) {
        // Of two copies of an object the later counts, even where only the earlier would match.
        const matches = hasLabels(object.metadata.labels ?? {}) && hasFields(object);
        store.put(keyOf(object.metadata), matches ? object : undefined);
      }
    }
    const isElsewhere = query.namespace !== undefined && !this.#namespaces.has(query.namespace);
    const caveat = isElsewhere ? `${this.origin} holds nothing in the namespace ${query.namespace}` : undefined;
    return { state: "known", value: store.bucketFor(query).objects, caveat };
  }

  #placed(object: KubeObject, kind: Kind): KubeObject {
    const namespace = kind.namespaced ? object.metadata.namespace || this.namespace : undefined;
    return namespace === object.metadata.namespace
      ? object
      : { ...object, metadata: { ...object.metadata, namespace } };
  }
}
