/** Finds where a live object differs from a partial one. Both a test's `match` and `--for-applied` use it. */

import { isCustom, isKind, KINDS } from "../../kube/kinds.ts";
import { type Fields, isFields, valueAt } from "../../model/fields.ts";
import type { KubeObject } from "../../model/index.ts";
import {
  asStoredConfigMap,
  asStoredSecret,
  type FieldName,
  isFilledIn,
  isOmittedWhenEmpty,
  isRespelling,
  oneOfFields,
} from "./rewrites.ts";

export interface Difference {
  /** `spec.containers[name=app].image`. */
  readonly path: string;
  readonly wanted: unknown;
  /** Undefined if the field, or the member of a list, is not there. */
  readonly seen: unknown;
}

/** In a manifest, null or an empty value leaves a field to the server. In an assertion it asks for an empty field. */
type PartialRole = "manifest" | "assertion";

interface Place extends FieldName {
  readonly path: string;
  readonly role: PartialRole;
  /** The server stores a custom resource as it is written, apart from its metadata: an empty value stays empty. */
  readonly isStoredAsWritten: boolean;
}

/** The keys by which Kubernetes merges the members of its lists. The first that all the wanted members have is used. */
const MERGE_KEYS = ["mountPath", "devicePath", "containerPort", "name", "port", "type", "topologyKey", "ip", "uid"];

/** Lists with no merge key, to which controllers and admission add members. */
const OPEN_LISTS = ["metadata.finalizers", "spec.finalizers", "spec.tolerations"];

/** Lists with a merge key, to which they add members. Applying a manifest replaces any other list as a whole. */
const isMergedList = oneOfFields(`
  containers initContainers env volumes volumeMounts volumeDevices imagePullSecrets hostAliases resourceClaims claims
  schedulingGates topologySpreadConstraints sysctls dnsConfig.options containers.ports initContainers.ports spec.ports
  ServiceAccount.secrets webhooks matchConditions`);

/** Merged lists whose order counts: containers start in it, and a variable can refer only to those before it. */
const isOrderedList = oneOfFields("containers initContainers env");

export function differencesFrom(partial: Fields, object: KubeObject, role: PartialRole): Difference[] {
  const { kind } = object;
  // An assertion is also about what controllers write, and they leave empty values out.
  const isStoredAsWritten = role === "manifest" && isCustom(object);
  return compare(asStored(partial, object), object, { path: "", key: "", parent: "", kind, role, isStoredAsWritten });
}

function asStored(partial: Fields, object: KubeObject): Fields {
  if (isKind(object, KINDS.Secret)) return asStoredSecret(partial);
  return isKind(object, KINDS.ConfigMap) ? asStoredConfigMap(partial) : partial;
}

export function isEmpty(value: unknown): boolean {
  return !value || (typeof value === "object" && Object.keys(value).length === 0);
}

/** An empty map is a subset of any other, but an empty selector or rule, as in `ingress: [{}]`, stands for everything. */
function mustStayEmpty(empty: unknown, { path, key, parent, role, isStoredAsWritten }: Place): boolean {
  if (Array.isArray(empty)) return role === "assertion" || isStoredAsWritten;
  if (role === "manifest" && /\[\d+\]$/.test(path)) return true;
  // Admission adds to a Pod's nodeSelector, and some providers to the selectors of a webhook.
  return /selector$/i.test(key) && key !== "nodeSelector" && parent !== "webhooks";
}

/** Whether leaving this field out of `wanted` is a setting of its own, so that `live` is left from an older version. */
function isLeftOver(wanted: Fields, live: unknown, place: Place): boolean {
  const { path, key, parent, kind, role, isStoredAsWritten } = place;
  if (!live || (valueAt(wanted, key) ?? null) !== null) return false;
  // A variable with no value is empty, and the server stores `value: ""` as no value.
  if (parent === "env" && (key === "value" || key === "valueFrom")) return role === "manifest" || wanted.value === "";
  // Each field that a policy leaves out changes what it allows. A custom kind of that name has defaults of its own.
  if (role === "assertion" || kind !== KINDS.NetworkPolicy.kind || isStoredAsWritten) return false;
  return path === "spec.podSelector" ? !isEmpty(live) : path.startsWith("spec.") && !isFilledIn(live, place);
}

function compare(wanted: unknown, live: unknown, place: Place): Difference[] {
  const differs = [{ path: place.path, wanted, seen: live }];
  const isManifest = place.role === "manifest";
  const isAbsent = live === undefined || live === null;
  if (wanted === undefined || wanted === live) return [];
  if (wanted === null) return isManifest || isAbsent ? [] : differs;
  if (isEmpty(wanted)) {
    if (isAbsent) return !place.isStoredAsWritten && isOmittedWhenEmpty(wanted, place) ? [] : differs;
    if (isManifest && !place.isStoredAsWritten && isFilledIn(live, place)) return [];
    if (!isEmpty(live) && mustStayEmpty(wanted, place)) return differs;
  }
  if (Array.isArray(wanted)) return Array.isArray(live) || isAbsent ? compareLists(wanted, live ?? [], place) : differs;
  if (!isFields(wanted)) return isRespelling(wanted, live, place) ? [] : differs;
  return isFields(live) || isAbsent ? compareMaps(wanted, live ?? {}, place) : differs;
}

function compareMaps(wanted: Fields, live: Fields, place: Place): Difference[] {
  return Object.keys({ ...wanted, ...live }).flatMap((key) => {
    const [seen, inner] = [valueAt(live, key), inside(place, key)];
    if (isLeftOver(wanted, seen, inner)) return [{ path: inner.path, wanted: null, seen }];
    return compare(valueAt(wanted, key), seen, inner);
  });
}

function inside(place: Place, key: string): Place {
  const step = /^[A-Za-z_]\w*$/.test(key) ? `${place.path && "."}${key}` : `[${JSON.stringify(key)}]`;
  const isStoredAsWritten = place.isStoredAsWritten && key !== "metadata";
  return { ...place, path: place.path + step, key, parent: place.key, isStoredAsWritten };
}

function mergeKeyOf(members: readonly unknown[]): string | undefined {
  return MERGE_KEYS.find((key) => members.every((member) => valueAt(member, key) && !isFields(valueAt(member, key))));
}

function compareLists(wanted: readonly unknown[], live: readonly unknown[], place: Place): Difference[] {
  const keyed = wanted.length === 0 ? live : wanted;
  const isMerged = keyed.length > 0 && (place.role === "assertion" || isMergedList(place));
  const key = isMerged ? mergeKeyOf(keyed) : undefined;
  if (key || OPEN_LISTS.includes(place.path)) return compareMembers(wanted, live, key, place);
  if (wanted.length !== live.length) return [{ path: place.path, wanted, seen: live }];
  return wanted.flatMap((member, index) => compare(member, live[index], { ...place, path: `${place.path}[${index}]` }));
}

/** Each wanted member takes the closest live one with its key. Several can share a key, as port 53 does for TCP and UDP. */
function compareMembers(
  wanted: readonly unknown[],
  live: readonly unknown[],
  key: string | undefined,
  place: Place,
): Difference[] {
  const idOf = (member: unknown): unknown => key && valueAt(member, key);
  const untaken = new Map<unknown, unknown[]>();
  for (const member of live) untaken.set(idOf(member), [...(untaken.get(idOf(member)) ?? []), member]);
  const positions: number[] = [];
  const differences = wanted.flatMap((member, index) => {
    const path = `${place.path}[${key ? `${key}=${idOf(member)}` : index}]`;
    const candidates = untaken.get(idOf(member)) ?? [];
    const results = candidates.map((candidate) => compare(member, candidate, { ...place, path }));
    const [closest] = results.toSorted((a, b) => a.length - b.length);
    if (!closest || (!key && closest.length > 0)) return [{ path, wanted: member, seen: undefined }];
    positions.push(live.indexOf(candidates.splice(results.indexOf(closest), 1)[0]));
    return closest;
  });
  // Members that admission has put between them change nothing.
  const isInOrder = positions.every((position, index) => position > (positions[index - 1] ?? -1));
  if (isInOrder || place.role === "assertion" || !isOrderedList(place)) return differences;
  return [{ path: `${place.path}[*].${key}`, wanted: wanted.map(idOf), seen: live.map(idOf) }, ...differences];
}
