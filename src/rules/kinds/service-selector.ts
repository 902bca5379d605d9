/** What a Service's selector matches, and so whether endpoints are on their way to one that has none. */

import { KINDS } from "../../kube/kinds.ts";
import { objectsOrNone } from "../../kube/look-up.ts";
import { allOf, byLabel } from "../../kube/queries.ts";
import { createdAt, lastWrite } from "../../kube/write-times.ts";
import { type Fields, fieldsAt, stringAt, textAt } from "../../model/fields.ts";
import type { KubeObject, Status, View } from "../../model/index.ts";
import { excused, pending } from "../../model/index.ts";
import { misconfigured } from "../status.ts";
import { isLivePod } from "../workloads.ts";
import { DAEMON_SET } from "./daemon-set.ts";
import { DEPLOYMENT } from "./deployment.ts";
import { CRON_JOB, JOB } from "./job.ts";
import type { BuiltInKind } from "./kind.ts";
import { REPLICA_SET } from "./replica-set.ts";
import { STATEFUL_SET } from "./stateful-set.ts";

export const NO_ENDPOINT = "no ready endpoint";

/** The kinds whose Pods run until they are replaced. */
const SERVERS = [DEPLOYMENT, STATEFUL_SET, DAEMON_SET, REPLICA_SET];
const POD_MAKERS = [...SERVERS, JOB, CRON_JOB];

/** Kubernetes itself gives Pods these labels. They name a revision or one Pod, not a role. */
const CONTROLLER_LABELS = /^(pod-template-hash|controller-revision-hash|.*kubernetes\.io\/pod-(name|index))$/;

interface Workload {
  readonly title: string;
  /** Those of its Pod template. */
  readonly labels: Fields;
  /** The headless Service that gives its Pods their host names. */
  readonly serviceName?: string;
  readonly isServer: boolean;
  readonly wantsNoPods: boolean;
  isReady(): boolean;
}

function selectorIn(service: KubeObject): Fields {
  return fieldsAt(service, "spec", "selector");
}

/** Empty for a Service with no selector. */
export function selectorText(service: KubeObject): string {
  const selector = selectorIn(service);
  return Object.keys(selector)
    .map((key) => `${key}=${textAt(selector, key)}`)
    .join(",");
}

function hasAll(labels: Fields | undefined, wanted: Fields): boolean {
  return Object.entries(wanted).every(([key, value]) => stringAt(labels, key) === value);
}

/** Undefined if the Service has no selector, or its Pods cannot be read. */
export function selectedPods(service: KubeObject, view: View): KubeObject[] | undefined {
  const selector = selectorIn(service);
  const [key] = Object.keys(selector);
  if (key === undefined) return undefined;
  const snapshot = view.objects(byLabel(KINDS.Pod, service.metadata.namespace, key, textAt(selector, key)));
  if (snapshot.state !== "known" || snapshot.caveat) return undefined;
  return objectsOrNone(snapshot).filter(({ metadata }) => hasAll(metadata.labels, selector));
}

/** The longest that we expect a busy EndpointSlice controller to take over a Service's edit. */
const CATCH_UP_MS = 60_000;

/** An EndpointSlice does not say which version of its Service it is for, so after an edit its Pods are checked. */
export function pendingOnOldSelector(service: KubeObject, view: View, podNames: readonly string[]): Status | undefined {
  const editedAt = lastWrite(service, "spec");
  const wasJustEdited = editedAt > createdAt(service) && view.hasElapsed(CATCH_UP_MS, editedAt) === false;
  const pods = wasJustEdited ? selectedPods(service, view) : undefined;
  if (!pods) return undefined;
  const selected = new Set(pods.map(({ metadata }) => metadata.name));
  const stray = podNames.find((name) => !selected.has(name));
  return stray ? pending(`its endpoints still have Pod ${stray}, which its selector does not match`) : undefined;
}

function workloadsBeside(service: KubeObject, view: View): Workload[] {
  return POD_MAKERS.flatMap((builtIn) => {
    const { kind, podSpecPath = ["spec", "template", "spec"] } = builtIn;
    return (
      objectsOrNone(view.objects(allOf(kind, service.metadata.namespace)))
        // A Deployment's old ReplicaSets want no Pods, and have labels that it may have changed since.
        .filter(({ metadata }) => !metadata.ownerReferences?.some((owner) => owner.kind === "Deployment"))
        .map((object) => ({
          title: `${object.kind} ${object.metadata.name}`,
          labels: fieldsAt(object, ...podSpecPath.slice(0, -1), "metadata", "labels"),
          serviceName: stringAt(object, "spec", "serviceName") || stringAt(object, ...podSpecPath, "subdomain"),
          isServer: SERVERS.includes(builtIn),
          wantsNoPods: builtIn.wantsNoPods?.(object) ?? false,
          isReady: () => builtIn.status?.(object, view).state === "passed",
        }))
    );
  });
}

function byReplicas(workloads: readonly Workload[]): Status | undefined {
  const active = workloads.find(({ wantsNoPods }) => !wantsNoPods);
  if (active) return pending(`${NO_ENDPOINT}; it waits for the Pods of ${active.title}`);
  return workloads[0] && excused(NO_ENDPOINT, `${workloads[0].title} wants no Pods`);
}

/** A selector may name a role, such as Vault's standby, by a label that Pods get once they run. The role may be vacant. */
function byRunTimeLabel(service: KubeObject, view: View, workloads: readonly Workload[]): Status | undefined {
  const selector = selectorIn(service);
  const keys = Object.keys(selector);
  const keysNotIn = ({ labels }: Workload): string[] => keys.filter((key) => !Object.hasOwn(labels, key));
  const possible = workloads.filter((each) => each.isServer && hasAll({ ...selector, ...each.labels }, selector));
  if (keys.length === 0 || possible.length === 0) return undefined;

  const withKeys = view.objects({ ...allOf(KINDS.Pod, service.metadata.namespace), labelSelector: keys.join(",") });
  const sharesLabel = (workload: Workload): boolean => keysNotIn(workload).length < keys.length;
  // A Pod on its way out may have the labels of an earlier template. Where Pods may not be read, those of the
  // present template are all there is to go by.
  const hasLabelledPods = (workload: Workload): boolean =>
    withKeys.state === "known"
      ? objectsOrNone(withKeys).some((pod) => isLivePod(pod) && hasAll(pod.metadata.labels, workload.labels))
      : sharesLabel(workload);
  const related = possible.filter((each) => sharesLabel(each) || hasLabelledPods(each));
  // A Pod that is still to come may fill the role.
  const starting = related.filter((each) => !each.isReady());
  if (starting.length > 0) return byReplicas(starting);
  const labelled = keys.some((key) => CONTROLLER_LABELS.test(key)) ? undefined : related.find(hasLabelledPods);
  const when = `which ${withKeys.state === "known" ? "is" : "may be"} set at run time`;
  if (labelled) return excused(NO_ENDPOINT, `it selects on ${keysNotIn(labelled).join(", ")}, ${when}`);
  return related.every(({ wantsNoPods }) => wantsNoPods) ? byReplicas(related) : undefined;
}

/** The status of a Service with no endpoint, if its Pods or workloads say more than that. */
export function whyEmpty(service: KubeObject, view: View): Status | undefined {
  const pods = selectedPods(service, view);
  if (pods?.some(isLivePod)) return undefined;
  const workloads = workloadsBeside(service, view);
  const selector = selectorText(service);
  const matching = selector ? workloads.filter(({ labels }) => hasAll(labels, selectorIn(service))) : [];
  const answer = byReplicas(matching) ?? byRunTimeLabel(service, view, workloads);
  if (answer) return answer;
  const isNamed = workloads.some((each) => each.serviceName === service.metadata.name && !each.wantsNoPods);
  if (stringAt(service, "spec", "clusterIP") === "None" && !isNamed)
    return excused(NO_ENDPOINT, "it is headless, and no workload was found that needs it");
  if (!pods) return undefined;
  const isUnread = ({ kind }: BuiltInKind): boolean =>
    view.objects(allOf(kind, service.metadata.namespace)).state !== "known";
  const nothing = `no Pod and no workload${POD_MAKERS.some(isUnread) ? " that may be read" : ""}`;
  return misconfigured(service, view, `${NO_ENDPOINT}; its selector ${selector} matches ${nothing}`);
}
