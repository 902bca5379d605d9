import { KINDS } from "../../kube/kinds.ts";
import { lookUp } from "../../kube/look-up.ts";
import type { HttpRequest, Judgement, KubeObject, Status, View } from "../../model/index.ts";
import { andAlso, knownValue, passed, pending, unread } from "../../model/index.ts";
import { isLivePod, isReadyPod } from "../../rules/workloads.ts";
import { counted } from "../../text/phrases.ts";
import type { Goal, GoalOptions } from "../goal.ts";
import { backendsOf, pendingOnOldPod } from "./backends.ts";
import { answerChecker, wantedStatus } from "./response.ts";
import type { HttpSpec } from "./spec.ts";

const MOST_PODS = 10;

/** The Pods of one revision are neighbours by name, so the two ends of the list have both the old and the new. */
function someOf<T>(all: readonly T[]): readonly T[] {
  return all.length > MOST_PODS ? [...all.slice(0, MOST_PODS / 2), ...all.slice(-MOST_PODS / 2)] : all;
}

/** Undefined if it is gone, is being replaced, or cannot be read. */
function isReady(view: View, { metadata }: KubeObject, name: string): boolean | undefined {
  const pod = knownValue(lookUp(view, KINDS.Pod, metadata.namespace, name));
  return pod && isLivePod(pod) ? isReadyPod(pod) : undefined;
}

export async function httpGoal(spec: HttpSpec, options: GoalOptions): Promise<Goal> {
  const { url, scheme = "http", port, path = "/", method = "GET", headers = {}, body } = spec;
  const check = await answerChecker(spec, options);
  // A query may hold a token.
  const action = url ? method : `${method} ${path.replace(/\?.*/, "?…")}`;

  /** The status, unless the answer passes. */
  function ask(view: View, where: string, request: Pick<HttpRequest, "url" | "pod">): Status | undefined {
    // A forwarded port leads to the Pod and nowhere else, so by default its certificate is not checked, as in a probe.
    const answer = view.answer({ ...request, method, headers, body, insecure: spec.insecure ?? !url });
    if (!answer) return pending(`${where}: no answer yet`, "Unanswered");
    if (answer.state !== "known") return unread(answer);
    const status = check(view, answer.value);
    return status && { ...status, message: `${where}: ${status.message}` };
  }

  function judgePods(view: View, target: KubeObject): Judgement {
    const backends = backendsOf(view, target, port);
    const all = "state" in backends ? [] : backends;
    const asked = someOf(all);
    const unmet: Status[] = [];
    const wrong = new Map(view.history.wrongAnswers?.map(({ name, message }) => [name, message]));
    for (const { pod, port } of asked) {
      const request = { pod, url: `${scheme}://localhost:${port}${path}` };
      const status = ask(view, `${action} on Pod ${pod.name} port ${port}`, request);
      if (status) unmet.push(status);
      if (!status) wrong.delete(pod.name);
      else if (status.state === "pending" && !status.reason) wrong.set(pod.name, status.message);
    }
    // A Pod that a request has killed is no longer asked, and the others must not pass without it.
    let down: Status | undefined;
    for (const [name, message] of wrong) {
      const ready = asked.some(({ pod }) => pod.name === name) || isReady(view, target, name);
      if (ready === undefined) wrong.delete(name);
      else if (!ready) down ??= pending(`${message}; the Pod is not ready now`);
    }
    // Read along with the requests, so that it costs no round trip of its own.
    const rollout = pendingOnOldPod(view, target, all);
    const answers = down ?? ("state" in backends ? backends : summary(unmet, asked.length, all.length));
    const status = andAlso(answers, () => rollout);
    const wrongAnswers = [...wrong].map(([name, message]) => ({ name, message }));
    return { ...status, history: { ...view.history, wrongAnswers } };
  }

  function summary(unmet: readonly Status[], asked: number, all: number): Status {
    const worst = unmet.find(({ state }) => state === "error") ?? unmet.find(({ reason }) => !reason) ?? unmet[0];
    if (worst?.state === "pending" && asked > 1)
      return { ...worst, message: `${asked - unmet.length} of ${asked} Pods pass; ${worst.message}` };
    const pods = asked === all ? counted(all, "Pod") : `the ${asked} of ${all} Pods that were asked`;
    return worst ?? passed(`${action} passes on ${pods}`);
  }

  return {
    description: `${action} should answer ${wantedStatus(spec)}${spec.condition ? `; ${spec.condition.trim()}` : ""}`,
    addsToMessage: true,
    ruleFor: () => "http",
    judge: (view, { object }) => judgePods(view, object),
    judgeAlone: url ? (view) => ask(view, action, { url }) ?? passed(`${action} passes`) : undefined,
  };
}
