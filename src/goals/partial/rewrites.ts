/** What the API server changes in an object that it is given, so that the live value still counts as the one written. */

import { isSameImage } from "../../kube/image-names.ts";
import { parseQuantity } from "../../kube/quantities.ts";
import type { Fields } from "../../model/fields.ts";
import { fieldsAt } from "../../model/fields.ts";

/** A field's own name, and that of the field which holds it. */
export interface FieldName {
  readonly key: string;
  readonly parent: string;
}

function setOf(names: string): ReadonlySet<string> {
  return new Set(names.trim().split(/\s+/));
}

/** Maps whose keys the user chooses. Their values are kept exactly, empty ones too. */
const TEXT_MAPS = setOf("data binaryData labels annotations matchLabels nodeSelector");

const QUANTITY_MAPS = setOf(`
  limits requests hard used capacity allocatable overhead podFixed max min default defaultRequest maxLimitRequestRatio`);
const QUANTITY_FIELDS = setOf("sizeLimit divisor averageValue tolerance");

/** Fields in which false, 0, "" or {} is a setting of its own, which the server keeps. */
const KEPT_WHEN_EMPTY = setOf(`
  automountServiceAccountToken enableServiceLinks shareProcessNamespace hostUsers allowPrivilegeEscalation privileged
  readOnlyRootFilesystem runAsNonRoot runAsUser runAsGroup fsGroup emptyDir namespaceSelector podSelector
  storageClassName ttlSecondsAfterFinished tolerationSeconds minAvailable maxUnavailable replicas`);

/** Fields that the server or a controller fills in when they are written empty. */
const FILLED_WHEN_EMPTY = setOf(`
  clusterIP clusterIPs ipFamilies nodePort healthCheckNodePort targetPort protocol type sessionAffinity
  externalTrafficPolicy imagePullPolicy dnsPolicy restartPolicy schedulerName serviceAccountName serviceAccount nodeName
  terminationMessagePath terminationMessagePolicy timeoutSeconds periodSeconds successThreshold failureThreshold scheme path
  podManagementPolicy concurrencyPolicy policyTypes volumeName caBundle apiGroup apiVersion`);

/** Whether the server leaves the field out when it is written empty. */
export function isOmittedWhenEmpty(empty: unknown, { key, parent }: FieldName): boolean {
  if (empty === "" && TEXT_MAPS.has(parent)) return false;
  return parent === "status" || !KEPT_WHEN_EMPTY.has(key);
}

export function isFilledWhenEmpty({ key, parent }: FieldName): boolean {
  return !TEXT_MAPS.has(parent) && FILLED_WHEN_EMPTY.has(key);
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
