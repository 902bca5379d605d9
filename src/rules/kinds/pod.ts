import { conditionThatIs, describeCondition } from "../../kube/conditions.ts";
import { KINDS } from "../../kube/kinds.ts";
import { stringAt } from "../../model/fields.ts";
import type { KubeObject, Status } from "../../model/index.ts";
import { andAlso, degraded, failed, passed, pending } from "../../model/index.ts";
import { allTrue } from "../status.ts";
import type { BuiltInKind } from "./kind.ts";

/** What the status says of the Pod as a whole, such as `Evicted: The node was low on memory`. */
export function podStatusMessage(pod: KubeObject): string {
  return ["reason", "message"].flatMap((field) => stringAt(pod, "status", field) || []).join(": ");
}

function outcome(pod: KubeObject): Status | undefined {
  // Deleting a Pod stops its containers, and the phase then tells only how they took the signal.
  const phase = pod.metadata.deletionTimestamp ? undefined : stringAt(pod, "status", "phase");
  if (phase === "Succeeded") return passed("succeeded", "Finished");
  return phase === "Failed" ? failed(["the Pod failed", podStatusMessage(pod)].filter(Boolean).join(": ")) : undefined;
}

function readiness(pod: KubeObject): Status {
  const { state, message } = allTrue(pod, ["Initialized", "ContainersReady", "Ready"]);
  return state === "passed" ? passed("ready") : pending(`${stringAt(pod, "status", "phase") ?? "Pending"}; ${message}`);
}

function status(pod: KubeObject): Status {
  return outcome(pod) ?? readiness(pod);
}

/** A Pod that is being resized in place stays Ready at its old size. */
function unfinishedResize(pod: KubeObject): Status | undefined {
  const resize =
    conditionThatIs(pod, "PodResizePending", "True") ?? conditionThatIs(pod, "PodResizeInProgress", "True");
  if (!resize || outcome(pod)) return undefined;
  // `Deferred` means that it may fit on its node later.
  return (/^(Infeasible|Error)$/.test(resize.reason ?? "") ? degraded : pending)(describeCondition(resize));
}

/** Its causes are in `diagnose/pod.ts`, where the search from every other kind ends too. */
export const POD: BuiltInKind = {
  kind: KINDS.Pod,
  readyWhen: "Initialized, ContainersReady and Ready are True, or it has succeeded",
  status,
  health: {
    when: "Initialized, ContainersReady and Ready are True and no resize is unfinished, or it has succeeded",
    judge: (pod) => andAlso(status(pod), () => unfinishedResize(pod)),
  },
  outcome,
  podSpecPath: ["spec"],
  pods: (pod) => ({ pods: [pod] }),
  selectedByDefault: true,
  leftToOwner: true,
  followOwners: true,
};
