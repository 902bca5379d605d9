export interface OwnerReference {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly uid?: string;
}

export interface ObjectMeta {
  readonly name: string;
  readonly namespace?: string;
  readonly uid?: string;
  readonly resourceVersion?: string;
  readonly generation?: number;
  readonly deletionTimestamp?: string;
  readonly labels?: Readonly<Record<string, string>>;
  readonly annotations?: Readonly<Record<string, string>>;
  readonly ownerReferences?: readonly OwnerReference[];
}

export interface TypeMeta {
  readonly apiVersion: string;
  readonly kind: string;
}

/** Only the type and metadata are known. The rest differs from kind to kind, and is read through `fields.ts`. */
export interface KubeObject extends TypeMeta {
  readonly metadata: ObjectMeta;
  readonly [field: string]: unknown;
}

/** A kind in whichever version is preferred. The kind `_` stands for every kind, and a `*` in the group for any text. */
export interface GroupKind {
  readonly group: string;
  readonly kind: string;
}

/** A string is a type as a person types it: `deploy`, `certificates.cert-manager.io`, `all`. */
export type TypeRef = TypeMeta | GroupKind | string;

export interface ObjectRef {
  readonly type: TypeRef;
  /** Ignored for a cluster-scoped kind. */
  readonly namespace?: string;
  readonly name: string;
}

/** A type that the server has. */
export interface Kind extends TypeMeta, GroupKind {
  readonly plural: string;
  readonly namespaced: boolean;
  readonly hasStatusSubresource: boolean;
  /** Its objects are worked out for each request, as metrics are, so that none can be deployed or watched. */
  readonly isComputed?: boolean;
}

export interface StatusCondition {
  readonly type: string;
  readonly status: string;
  readonly reason?: string;
  readonly message?: string;
  /** Its `observedGeneration`, when that is not the object's present generation. */
  readonly staleAt?: number;
}

export interface ContainerExit {
  readonly code: number;
  /** How long it had run. Absent if it never started. */
  readonly ranMs?: number;
  readonly reason?: string;
  readonly message?: string;
}

/** One entry of a Pod's `containerStatuses` or `initContainerStatuses`. */
export interface ContainerState {
  readonly name: string;
  /** `container "app"` or `init container "migrate"`. */
  readonly title: string;
  /** Whether the Pod waits for it to end: an init container that is not a sidecar. */
  readonly mustComplete: boolean;
  readonly isSidecar: boolean;
  /** Whether it has a readiness or a startup probe. */
  readonly isProbed: boolean;
  readonly image?: string;
  readonly ready: boolean;
  readonly running: boolean;
  /** By the node's clock, in milliseconds since 1970. */
  readonly runningSince?: number;
  /** False until its startup probe has passed. */
  readonly started: boolean;
  readonly restarts: number;
  readonly waiting?: { readonly reason: string; readonly message?: string };
  readonly exit?: ContainerExit;
  readonly lastExit?: ContainerExit;
}

/** Remembers a function's result for each object. The source never changes an object: an update is a new one. */
export function oncePerObject<T, O extends object = KubeObject>(compute: (object: O) => T): (object: O) => T {
  const results = new WeakMap<O, { readonly value: T }>();
  return (object) => {
    const known = results.get(object) ?? { value: compute(object) };
    results.set(object, known);
    return known.value;
  };
}
