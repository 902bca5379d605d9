import { conditionThatIs } from "../../kube/conditions.ts";
import { KINDS } from "../../kube/kinds.ts";
import { lookUp } from "../../kube/look-up.ts";
import type { HttpRequest, Judgement, KubeObject, Status, View } from "../../model/index.ts";
import { passed, pending, unread } from "../../model/index.ts";
import { isLivePod } from "../../rules/workloads.ts";
import { counted } from "../../text/counted.ts";
import type { Goal, GoalOptions } from "../goal.ts";
import { backendsOf } from "./backends.ts";
import { answerChecker, wantedStatus } from "./response.ts";
import type { HttpSpec } from "./spec.ts";

const MOST_PODS = 10;

/** The Pods of one revision are neighbours by name, so the two ends of the list have both the old and the new. */
function someOf<T>(all: readonly T[]): readonly T[] {
  return all.length > MOST_PODS ? [...all.slice(0, MOST_PODS / 2), ...all.slice(-MOST_PODS / 2)] : all;
}

/** A Pod that a request has killed is no longer asked. Unless it is being replaced, the others must not pass without it. */
function isDown(view: View, { metadata }: KubeObject, name: string): boolean {
  const found = lookUp(view, KINDS.Pod, metadata.namespace, name);
  const pod = found.state === "known" ? found.value : undefined;
  return pod !== undefined && isLivePod(pod) && !conditionThatIs(pod, "Ready", "True");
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
    const unmet = new Map<string, Status>();
    for (const { pod, port } of asked) {
      const request = { pod, url: `${scheme}://localhost:${port}${path}` };
      const status = ask(view, `${action} on Pod ${pod.name} port ${port}`, request);
      if (status) unmet.set(pod.name, status);
    }
    const down = (view.history.wrongAnswers ?? []).filter(({ name }) => !unmet.has(name) && isDown(view, target, name));
    const wrong = [...unmet].flatMap(([name, { state, reason, message }]) =>
      state === "pending" && !reason ? { name, message } : [],
    );
    const history = { ...view.history, wrongAnswers: [...down, ...wrong] };
    if (down[0]) return { ...pending(`${down[0].message}; it has not been ready since`), history };
    return { ...("state" in backends ? backends : summary([...unmet.values()], asked.length, all.length)), history };
  }

  function summary(unmet: readonly Status[], asked: number, all: number): Status {
    const worst = unmet.find(({ state }) => state === "error") ?? unmet.find(({ reason }) => !reason) ?? unmet[0];
    if (worst?.state === "pending" && asked > 1)
      return { ...worst, message: `${asked - unmet.length} of ${asked} Pods pass; ${worst.message}` };
    if (worst) return worst;
    if (asked === all) return passed(`${action} passes on ${counted(all, "Pod")}`);
    const message = `${action} passes on the ${asked} of ${all} Pods that were asked`;
    // What is `missing` is said even beside another goal's message.
    return { ...passed(message), missing: message };
  }

  return {
    description: `${action} should answer ${wantedStatus(spec)}${spec.condition ? `; ${spec.condition.trim()}` : ""}`,
    ruleFor: () => "http",
    judge: (view, { object }) => judgePods(view, object),
    judgeAlone: url ? (view) => ask(view, action, { url }) ?? passed(`${action} passes`) : undefined,
  };
}
