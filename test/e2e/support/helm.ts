/** Charts for the real helm, and waits on the release `shop`. */
import { tempDirectory } from "./files.ts";
import type { Namespace } from "./namespace.ts";
import { type Result, Run } from "./process.ts";

export function hook(when: string): object {
  return { metadata: { annotations: { "helm.sh/hook": when } } };
}

export function chartAt(version: string, ...objects: object[]): string {
  return tempDirectory({ "Chart.yaml": { apiVersion: "v2", name: "shop", version }, "templates/all.yaml": objects });
}

export function chart(...objects: object[]): string {
  return chartAt("1.0.0", ...objects);
}

export function start(ns: Namespace, ...flags: string[]): Run {
  return ns.start(["wait", "--helm-release", "shop", "-o", "json", ...flags]);
}

export function look(ns: Namespace, ...flags: string[]): Promise<Result> {
  return start(ns, "--wait", "0", ...flags).exited;
}

/** For a helm that waits on a hook, or is meant to fail. */
export function startHelm(ns: Namespace, ...args: string[]): Run {
  return new Run(["helm", ...args], { env: { KUBECONFIG: ns.admin.kubeconfig } });
}
