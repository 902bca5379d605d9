/** What the API server changes in an object that it is given, so that the live value still counts as the one written. */

import { isSameImage } from "../../kube/image-names.ts";
import { parseQuantity } from "../../kube/quantities.ts";
import { type Fields, fieldsAt } from "../../model/fields.ts";

/** A field's own name, that of the field which holds it, and the object's kind. */
export interface FieldName {
  readonly key: string;
  readonly parent: string;
  readonly kind: string;
}

/** A test for a list of fields, each written as `key`, `parent.key` or `Kind.key`. */
export function oneOfFields(names: string): (name: FieldName) => boolean {
  const set = setOf(names);
  return ({ key, parent, kind }) => set.has(key) || set.has(`${parent}.${key}`) || set.has(`${kind}.${key}`);
}

function setOf(names: string): ReadonlySet<string> {
  return new Set(names.trim().split(/\s+/));
}

/** Maps whose keys the user chooses. Their values are kept exactly, empty ones too. */
const TEXT_MAPS = setOf("data binaryData labels annotations matchLabels nodeSelector selector");

const QUANTITY_MAPS = setOf(`
  limits requests hard used capacity allocatable overhead podFixed max min default defaultRequest maxLimitRequestRatio`);
const QUANTITY_FIELDS = setOf("sizeLimit divisor averageValue tolerance");

/** Fields in which false, 0, "" or {} is a setting of its own, which the server keeps. */
const isKeptWhenEmpty = oneOfFields(`
  automountServiceAccountToken enableServiceLinks shareProcessNamespace hostUsers allowPrivilegeEscalation privileged
  readOnlyRootFilesystem runAsNonRoot runAsUser runAsGroup fsGroup emptyDir namespaceSelector podSelector labelSelector
  PodDisruptionBudget.selector storageClassName ttlSecondsAfterFinished startingDeadlineSeconds backoffLimitPerIndex
  maxFailedIndexes stabilizationWindowSeconds tolerationSeconds minAvailable maxUnavailable replicas`);

/** Fields that the server or a controller fills in when they are written empty, with a value that cannot be foreseen. */
const isAssignedWhenEmpty = oneOfFields(`
  clusterIP clusterIPs ipFamilies nodePort healthCheckNodePort targetPort serviceAccount Pod.nodeName Job.selector
  policyTypes volumeName caBundle`);

/** What the server puts into other fields that are written empty. Any other value there is left from an older version. */
const DEFAULTS = new Map<string, readonly unknown[]>(
  Object.entries({
    apiGroup: ["rbac.authorization.k8s.io"],
    apiVersion: ["v1"],
    concurrencyPolicy: ["Allow"],
    dnsPolicy: ["ClusterFirst"],
    externalTrafficPolicy: ["Cluster"],
    failureThreshold: [3],
    imagePullPolicy: ["Always", "IfNotPresent"],
    path: ["/"],
    periodSeconds: [10],
    podManagementPolicy: ["OrderedReady"],
    protocol: ["TCP"],
    restartPolicy: ["Always"],
    schedulerName: ["default-scheduler"],
    scheme: ["HTTP"],
    serviceAccountName: ["default"],
    sessionAffinity: ["None"],
    successThreshold: [1],
    terminationMessagePath: ["/dev/termination-log"],
    terminationMessagePolicy: ["File"],
    timeoutSeconds: [1],
    type: ["ClusterIP", "Opaque", "RollingUpdate"],
  }),
);

/** Whether the server leaves a built-in kind's field out when it is written empty. */
export function isOmittedWhenEmpty(empty: unknown, name: FieldName): boolean {
  if ((empty === "" && TEXT_MAPS.has(name.parent)) || (empty === 0 && isQuantityField(name))) return false;
  return name.parent === "status" || !isKeptWhenEmpty(name);
}

/** Whether `live` is what a built-in kind's field gets when it is written empty, or not at all. */
export function isFilledIn(live: unknown, name: FieldName): boolean {
  if (TEXT_MAPS.has(name.parent)) return false;
  return isAssignedWhenEmpty(name) || (DEFAULTS.get(name.key)?.includes(live) ?? false);
}

function isQuantityField({ key, parent }: FieldName): boolean {
  return QUANTITY_MAPS.has(parent) || QUANTITY_FIELDS.has(key) || (key === "value" && parent === "target");
}

/** Whether `live` is how the server, or a controller, spells the scalar `wanted`. */
export function isRespelling(wanted: unknown, live: unknown, name: FieldName): boolean {
  if (TEXT_MAPS.has(name.parent)) return false;
  if (isQuantityField(name)) {
    const [asked, found] = [wanted, live].map((each) =>
      typeof each === "object" ? undefined : parseQuantity(String(each)),
    );
    if (asked === undefined || found === undefined) return false;
    // The amounts of a resource list are rounded up to thousandths.
    return found === asked || found === ((asked + 999_999n) / 1_000_000n) * 1_000_000n;
  }
  if (typeof wanted !== "string" || typeof live !== "string") return false;
  if (name.key === "image") return isSameImage(wanted, live);
  if (name.key === "caBundle") return withoutLineBreaks(wanted) === live;
  // A controller that writes an object back turns the duration 1h into 1h0m0s.
  return name.key !== "value" && /^(\d+h)?\d+m0s$/.test(live) && live.replace(/(?<=h)0m|0s$/g, "") === wanted;
}

function withoutLineBreaks(base64: string): string {
  return base64.replace(/[\r\n]/g, "");
}

function mapTexts(fields: Fields, change: (text: string) => string): Fields {
  return Object.fromEntries(
    Object.entries(fields).map(([key, text]) => [key, typeof text === "string" ? change(text) : text]),
  );
}

/** A Secret as the server stores it: `stringData` goes into `data`, and base64 loses its line breaks. */
export function asStoredSecret(secret: Fields): Fields {
  const data = {
    ...mapTexts(fieldsAt(secret, "data"), withoutLineBreaks),
    ...mapTexts(fieldsAt(secret, "stringData"), (text) => Buffer.from(text).toString("base64")),
  };
  return Object.keys(data).length > 0 ? { ...secret, data, stringData: undefined } : secret;
}

export function asStoredConfigMap(configMap: Fields): Fields {
  return { ...configMap, binaryData: mapTexts(fieldsAt(configMap, "binaryData"), withoutLineBreaks) };
}
