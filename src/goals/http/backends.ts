/** Which Pods to ask for a target, and at which port. */

import { isKind, KINDS } from "../../kube/kinds.ts";
import { byOwner, keyOf, selectorOf } from "../../kube/queries.ts";
import { fieldsAt, listAt, numberAt, stringAt, textAt } from "../../model/fields.ts";
import type { HttpRequest, KubeObject, Status, View } from "../../model/index.ts";
import { pending, uniqueBy, unread } from "../../model/index.ts";
import { readyEndpointsIn, slicesOf } from "../../rules/kinds/endpoints.ts";
import { builtInKind } from "../../rules/kinds/index.ts";
import { workloadsOf } from "../../rules/kinds/old-pods.ts";
import { isExternalName } from "../../rules/kinds/service.ts";
import { pendingOnOldSelector, selectedPods } from "../../rules/kinds/service-selector.ts";
import { ownerTree } from "../../rules/owner-tree.ts";
import { unobserved } from "../../rules/status.ts";
import { isReadyPod } from "../../rules/workloads.ts";

interface Backend {
  readonly pod: NonNullable<HttpRequest["pod"]>;
  readonly port: number;
}

interface Port {
  readonly name: string;
  readonly number: number;
  /** A Service's `targetPort`. */
  readonly target: string;
}

/** A mistake in what was asked for, which waiting would not mend. */
function mistake({ kind, metadata }: KubeObject, words: string): Status {
  const message = `${kind} ${keyOf(metadata)} ${words}`;
  return { state: "error", message, problem: { reason: "invalid", message, lasting: true } };
}

/** `key` is the field that holds a port's number. */
function tcpPortsIn(owner: unknown, key: string): Port[] {
  return listAt(owner, "ports")
    .filter((port) => (stringAt(port, "protocol") ?? "TCP") === "TCP")
    .map((port) => ({
      name: stringAt(port, "name") ?? "",
      number: numberAt(port, key) ?? 0,
      target: textAt(port, "targetPort"),
    }));
}

/** The port with the `wanted` name or number, or else the only one. */
function choosePort(owner: KubeObject, ports: readonly Port[], wanted: string | undefined): Port | Status {
  const [port, another] = ports.filter(({ name, number }) => !wanted || wanted === name || Number(wanted) === number);
  if (port && (wanted || !another)) return port;
  const choices = ports.map(({ name, number }) => (name ? `${name} (${number})` : number)).join(", ");
  if (port) return mistake(owner, `has several ports; name one of ${choices}`);
  return mistake(owner, `declares no TCP port${wanted ? ` ${wanted}` : ""}${choices && `, only ${choices}`}`);
}

/** The EndpointSlices are what traffic follows, and they have resolved a named `targetPort` for each Pod. */
function behindService(view: View, service: KubeObject, wanted: string | undefined): Backend[] | Status {
  if (isExternalName(service)) return mistake(service, "is an ExternalName, with no Pods; use a test with a url");
  const chosen = choosePort(service, tcpPortsIn(service.spec, "port"), wanted);
  if ("state" in chosen) return chosen;
  const slices = slicesOf(view, service.metadata);
  if (slices.state !== "known") return unread(slices);
  const backends: Backend[] = [];
  let lacking: Status | undefined;
  for (const slice of slices.value) {
    const port = tcpPortsIn(slice, "port").find(({ name }) => name === chosen.name)?.number;
    for (const ref of readyEndpointsIn(slice).map((endpoint) => fieldsAt(endpoint, "targetRef"))) {
      if (ref.kind !== "Pod") return mistake(service, "has endpoints that are not Pods; use a test with a url");
      const pod = { namespace: service.metadata.namespace, name: textAt(ref, "name"), uid: stringAt(ref, "uid") };
      if (port) backends.push({ pod, port });
      else lacking = pending(`Pod ${pod.name} has no port "${chosen.target}", which is the Service's targetPort`);
    }
  }
  return backends.length === 0 && lacking ? lacking : backends;
}

function ofWorkload(view: View, workload: KubeObject, wanted: string | undefined): Backend[] | Status {
  if (!builtInKind(workload)?.pods) return mistake(workload, "has no Pods to ask; name a Service, a workload or a Pod");
  const { pods } = ownerTree(view, workload);
  // The owner tree has no Pods where they may not be read, and this goal cannot do without them.
  const listed = pods.length === 0 ? view.objects(byOwner(KINDS.Pod, workload, selectorOf(workload))) : undefined;
  if (listed?.state === "unknown") return unread(listed);
  const backends: Backend[] = [];
  for (const pod of pods) {
    const { namespace, name, uid, deletionTimestamp } = pod.metadata;
    if (deletionTimestamp || !isReadyPod(pod)) continue;
    const containers = [...listAt(pod, "spec", "containers"), ...listAt(pod, "spec", "initContainers")];
    const declared = containers.flatMap((container) => tcpPortsIn(container, "containerPort"));
    // A container may listen on a port that it does not declare.
    const chosen = Number(wanted) ? { number: Number(wanted) } : choosePort(workload, declared, wanted);
    if ("state" in chosen) return chosen;
    backends.push({ pod: { namespace, name, uid }, port: chosen.number });
  }
  return backends;
}

/** The ready Pods, in order of name; or the status of a target that has none to ask. */
export function backendsOf(view: View, target: KubeObject, port: string | undefined): Backend[] | Status {
  const found = (isKind(target, KINDS.Service) ? behindService : ofWorkload)(view, target, port);
  if ("state" in found) return found;
  // A dual-stack Service lists each Pod twice.
  const distinct = uniqueBy(found, ({ pod }) => pod.name).sort((a, b) => (a.pod.name < b.pod.name ? -1 : 1));
  return distinct.length > 0 ? distinct : pending("no ready Pod to ask");
}

/** Just after a deploy, the Pods behind a Service are still the old ones, and their answers say nothing of the new. */
export function pendingOnOldPod(view: View, target: KubeObject, backends: readonly Backend[]): Status | undefined {
  if (!isKind(target, KINDS.Service) || backends.length === 0) return undefined;
  const behind = selectedPods(target, view) ?? [];
  const asked = new Set(backends.map(({ pod }) => pod.name));
  const askedPods = behind.filter(({ metadata }) => asked.has(metadata.name));
  for (const { object, oldPods } of workloadsOf(askedPods, view)) {
    const lead = `its Pods answer, but ${object.kind} ${object.metadata.name}`;
    // It may only have been scaled, so this is no lapse for `--hold`.
    if (unobserved(object)) return pending(`${lead} has changed, and its controller has yet to answer`, "Unanswered");
    const old = oldPods.find(({ metadata }) => asked.has(metadata.name));
    if (old) return pending(`${lead} has yet to replace Pod ${old.metadata.name}`);
  }
  return pendingOnOldSelector(target, view, [...asked]);
}
