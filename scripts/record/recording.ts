/** A recording is a file of JSON lines: a `Header`, and then each step's `Change` followed by its `WatchEvent`s. */

export interface RecordedObject {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: { readonly name: string; readonly namespace?: string };
  readonly spec?: unknown;
}

export interface Header {
  /** The controller's. */
  readonly version: string;
  /** The object that a user would wait for. */
  readonly target: { readonly apiVersion: string; readonly kind: string; readonly name: string };
  /** How long after the work its status may come, for a controller that looks less often than most. */
  readonly lagSeconds?: number;
  /** What every time in milliseconds counts from. */
  readonly startedAt: string;
}

export interface Change {
  readonly change: string;
  readonly atMs: number;
  /** The last moment at which the work was known to be unfinished. A broken change has none, since it never finishes. */
  readonly doneAtMs?: number;
}

export interface WatchEvent {
  readonly atMs: number;
  readonly type: string;
  readonly object: RecordedObject;
}

/** Each step is recorded for this long after its work is done, and a wait has this long to pass. */
export function lagMs({ lagSeconds = 20 }: Pick<Header, "lagSeconds">): number {
  return lagSeconds * 1000;
}

const NEVER_READ = ["kubectl.kubernetes.io/last-applied-configuration", "resourceVersion"];
/** No rule reads these of a workload or a Pod, and they would be most of the file. */
const POD_DETAILS = `managedFields args command env ports volumes volumeMounts resources securityContext livenessProbe
  terminationMessagePath terminationMessagePolicy imagePullPolicy dnsPolicy schedulerName tolerations`.split(/\s+/);

/** Of `managedFields`, a rule reads only who wrote the spec or the status, and when. */
function topLevelOnly(fields: object): object {
  return Object.fromEntries(Object.keys(fields).map((key) => [key, {}]));
}

export function lineOf(event: WatchEvent): string {
  const isWorkload = event.object.apiVersion === "apps/v1" || event.object.kind === "Pod";
  const leftOut = isWorkload ? [...NEVER_READ, ...POD_DETAILS] : NEVER_READ;
  return JSON.stringify(event, (key, value) => {
    if (leftOut.includes(key)) return undefined;
    return key === "fieldsV1" ? topLevelOnly(value) : value;
  });
}
