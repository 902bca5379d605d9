/** Merges like causes, and puts them into words. */

import { describeCondition } from "../kube/conditions.ts";
import { withoutSecrets } from "../kube/secrets.ts";
import { type Cause, type ContainerExit, type ContainerState, groupBy } from "../model/index.ts";
import { withoutPodDetails } from "../text/generalize.ts";
import { counted } from "../text/phrases.ts";

/** One or more objects' cause, as every format shows it. */
interface MergedCause {
  readonly reason: string;
  /** A whole line: `2 pods: container "app" is in CrashLoopBackOff, …`. */
  readonly message: string;
  /** The objects that it holds for, as `Pod/web-1`. */
  readonly objects: readonly string[];
  readonly logs?: readonly string[];
}

const PULL_FAILURES = new Set(["ErrImagePull", "ImagePullBackOff"]);

function describeExit({ code, reason }: ContainerExit): string {
  return `${code}${reason ? ` (${reason})` : ""}`;
}

function describeState({ exit, waiting, image, started, ready, mustComplete }: ContainerState): string {
  if (exit) return `exited with ${describeExit(exit)}`;
  if (waiting) {
    const { reason } = waiting;
    return PULL_FAILURES.has(reason) ? `cannot pull image "${image}" (${reason})` : `is in ${reason}`;
  }
  if (ready) return "is running again";
  return mustComplete
    ? "is still running"
    : `is running, but its ${started ? "readiness" : "startup"} probe has not passed`;
}

function describeContainer(container: ContainerState, message: string | undefined): string {
  const { title, exit, lastExit, restarts } = container;
  const parts = [
    `${title} ${describeState(container)}`,
    lastExit && !exit && `last exit ${describeExit(lastExit)}`,
    restarts > 0 && counted(restarts, "restart"),
  ];
  return parts.filter(Boolean).join(", ") + (message ? `: ${message}` : "");
}

function describeCause(cause: Cause): string {
  const { reason, message } = cause;
  switch (cause.type) {
    case "Condition":
      return describeCondition(cause.condition);
    case "Container":
      return describeContainer(cause.container, message);
    case "Event":
      return `event ${reason}: ${message}`;
    case "Unschedulable":
      return `cannot be scheduled (${reason}): ${message}`;
    case "PodStatus":
    case "NotReady":
      return message ?? "";
    case "PodStarting":
      if (cause.phase === "Pending" && !cause.scheduled) return "not scheduled to a node yet";
      return `${cause.phase}, and not ready${message ? `: ${message}` : ""}`;
    case "ClaimNotBound":
      return `not bound (${cause.phase}), with ${cause.storageClass ? `storage class "${cause.storageClass}"` : "no storage class"}`;
    case "ClaimNotFound":
      return `PersistentVolumeClaim "${cause.name}" does not exist`;
    case "Finalizer":
      return `deletion is held up by the finalizer ${cause.name}`;
    case "NamespaceNotFound":
      return `the namespace ${cause.name} does not exist; is it misspelt?`;
    case "SimilarName":
      return `${cause.kind} "${cause.name}" exists; is that the one meant?`;
    case "SelectorMatchesNothing":
      return `its selector ${cause.selector} matches no Pod`;
    case "NoSelector":
      return "it has no selector, so its EndpointSlices have to come from elsewhere; if none will, leave it out with --exclude";
    case "Terminating":
      return `still terminating, ${message ?? "from an old revision"}`;
    case "RolloutPaused":
      return "the rollout is paused; `kubectl rollout resume` lets it go on";
    case "OldPodNotReady":
      return "the rollout waits for an unready Pod of an old revision, until it is ready or is deleted";
    case "JobMayHaveExpired":
      return "a Job with ttlSecondsAfterFinished is removed soon after it ends, and may have run already";
  }
}

/** The kubelet alternates between two states for one trouble, and each Pod is seen in either. */
function containerTrouble(container: ContainerState, message: string): string {
  const { exit, lastExit, waiting, ready, image } = container;
  const crash =
    exit ??
    (ready || waiting?.reason === "CrashLoopBackOff" || waiting?.reason === "RunContainerError" ? lastExit : undefined);
  if (crash) return describeExit(crash);
  if (!waiting) return `${describeState(container)} ${lastExit?.reason}`;
  return PULL_FAILURES.has(waiting.reason) ? `pull ${image}` : `${waiting.reason} ${message}`;
}

/** Equal for two causes that are the same trouble, whichever objects have it. */
export function troubleKey(cause: Cause): string {
  const { type, reason, message = "", about } = cause;
  const name = about?.metadata.name ?? "";
  const key = (details: string): string => `${about?.kind} ${type} ${details}`;
  if (cause.type === "Container") {
    return key(`${cause.container.title} ${containerTrouble(cause.container, message.replaceAll(name, ""))}`);
  }
  const isFreeText = type === "Event" || type === "Unschedulable" || type === "PodStatus";
  return key(isFreeText ? `${reason} ${withoutPodDetails(message, name)}` : describeCause(cause));
}

/** One cause of each group is shown for all of them, so a restart count or an address is that one's. */
export function mergeCauses(causes: readonly Cause[]): MergedCause[] {
  return groupBy(causes, troubleKey).map((group) => {
    const example = group.find(({ logs }) => logs) ?? group.find(({ logsError }) => logsError) ?? group[0];
    const { type, reason = type, about, logs, logsError } = example;
    const objects = [...new Set(group.flatMap(({ about }) => (about ? `${about.kind}/${about.metadata.name}` : [])))];
    const who =
      about &&
      (objects.length === 1
        ? `${about.kind} ${about.metadata.name}`
        : counted(objects.length, about.kind.toLowerCase()));
    const unread = logsError ? ` (its logs could not be read: ${logsError})` : "";
    return {
      reason,
      message: `${who ? `${who}: ` : ""}${withoutSecrets(describeCause(example))}${unread}`,
      objects,
      logs,
    };
  });
}
