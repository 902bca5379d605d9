/** Watch streams from a cluster with a real kubelet: one `{atMs, type, object}` to a line. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Json } from "../e2e/support/process.ts";

export interface RecordedEvent {
  readonly atMs: number;
  readonly type: string;
  readonly object: Json;
}

/** Fields that no rule reads, and that would double a recording's size. */
const LEFT_OUT = new Set(
  `managedFields kubectl.kubernetes.io/last-applied-configuration resourceVersion generateName blockOwnerDeletion
  command terminationMessagePath terminationMessagePolicy imagePullPolicy dnsPolicy schedulerName tolerations priority
  enableServiceLinks preemptionPolicy securityContext livenessProbe lifecycle volumeMounts
  lastProbeTime hostIP hostIPs podIP podIPs imageID containerID qosClass allocatedResources user source
  reportingComponent reportingInstance`.split(/\s+/),
);

const pathOf = (name: string) => join(import.meta.dir, "fixtures", `${name}.jsonl`);

export function readRecording(name: string): RecordedEvent[] {
  const lines = readFileSync(pathOf(name), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

export function writeRecording(name: string, events: readonly RecordedEvent[], namespace = "recorded"): void {
  const trimmed = (key: string, value: unknown) =>
    LEFT_OUT.has(key) ? undefined : key === "namespace" ? namespace : value;
  const kept = events.filter(({ object }) => object.kind !== "Event" || object.type === "Warning");
  writeFileSync(pathOf(name), kept.map((event) => `${JSON.stringify(event, trimmed)}\n`).join(""));
}
