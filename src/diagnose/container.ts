import type { KubeObject } from "../model/index.ts";
import { type ContainerState, containersOf, type Exit } from "../rules/pods.ts";
import { counted } from "../text/counted.ts";
import type { Clue } from "./clue.ts";
import { stripErrorPrefixes } from "./error-prefixes.ts";

/** Whether it is merely waiting for its first turn. */
export function isQueued({ waiting }: ContainerState): boolean {
  return waiting?.reason === "PodInitializing" || waiting?.reason === "ContainerCreating";
}

function describeExit({ code, reason }: Exit): string {
  return `${code}${reason ? ` (${reason})` : ""}`;
}

interface Symptom {
  readonly state: string;
  /** The kubelet goes back and forth between two states for one trouble, and each Pod is caught in either. */
  readonly gist?: string;
  /** The kubelet's or the container's own words. */
  readonly words?: string;
}

/** A termination message may be the whole tail of a log. */
function lastWords(exit: Exit | undefined): string | undefined {
  return exit?.message?.trim().split("\n").at(-1);
}

function symptomOf(container: ContainerState): Symptom | undefined {
  const { waiting, exit, lastExit, running, started, ready, isStep, restarts, image } = container;
  if (exit) {
    const isDone = exit.code === 0 && (isStep || restarts === 0);
    return isDone
      ? undefined
      : { state: `exited with ${describeExit(exit)}`, gist: describeExit(exit), words: lastWords(exit) };
  }
  if (running && !ready) {
    const probe = started ? "readiness" : "startup";
    return { state: isStep ? "is still running" : `is running, but its ${probe} probe has not passed` };
  }
  if (!waiting || isQueued(container)) return undefined;
  const { reason, message = "" } = waiting;
  if (reason === "CrashLoopBackOff") {
    // The kubelet's own message only repeats the Pod's name and the delay.
    return { state: `is in ${reason}`, gist: lastExit && describeExit(lastExit), words: lastWords(lastExit) };
  }
  const words = stripErrorPrefixes(message);
  if (reason === "ErrImagePull" || reason === "ImagePullBackOff") {
    return { state: `cannot pull image "${image}" (${reason})`, gist: `pull ${image}`, words };
  }
  return { state: `is in ${reason}`, gist: `${reason} ${words}`, words };
}

export function containerClues(pod: KubeObject): Clue[] {
  const { namespace = "", name } = pod.metadata;
  return containersOf(pod).flatMap((container) => {
    const symptom = symptomOf(container);
    if (!symptom) return [];
    const { title, exit, lastExit, running, restarts } = container;
    const history = [
      ...(lastExit && !exit ? [`last exit ${describeExit(lastExit)}`] : []),
      ...(restarts > 0 ? [counted(restarts, "restart")] : []),
    ];
    const hasRun = Boolean(exit ?? lastExit) || running;
    return {
      text: [`${title} ${symptom.state}`, ...history].join(", ") + (symptom.words ? `: ${symptom.words}` : ""),
      gist: `${title} ${symptom.gist ?? `${symptom.state} ${lastExit?.reason}`}`.replaceAll(name, ""),
      container: hasRun ? { namespace, pod: name, name: container.name, previous: !exit && !running } : undefined,
    };
  });
}
