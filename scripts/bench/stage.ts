import {
  type Cluster,
  deployment,
  type Manifest,
  type Namespace,
  pod,
  podWithContainers,
  TAZUNA,
  tempFile,
} from "../../test/e2e/support/index.ts";
import { realisticDeployment } from "../../test/e2e/support/realistic.ts";
import { tool } from "../tools.ts";
import type { Contender, Row } from "./measure.ts";

/** Enough to keep the API server busy, and few enough for it not to turn any away. */
const WRITERS = 16;

/** Past the moment at which a wait begins to look for causes, as any real wait is. */
export const SETTLE_MS = 1500;

export type Scenario = (stage: Stage) => Promise<Row[]>;

export async function forEachOf(count: number, write: (index: number) => Promise<unknown>): Promise<void> {
  let next = 0;
  const writer = async (): Promise<void> => {
    while (next < count) await write(next++);
  };
  await Promise.all(Array.from({ length: WRITERS }, writer));
}

export function nameOf(index: number): string {
  return index === 0 ? "web" : `web-${index}`;
}

export function deploymentAt(index: number): Manifest {
  return deployment(nameOf(index), { spec: { replicas: 1 } });
}

/** Writes a Deployment's status as its controller would. */
export function setReplicas(ns: Namespace, target: Manifest, ready: number, replicas: number): Promise<unknown> {
  return ns.patchStatus(target, {
    observedGeneration: 1,
    replicas,
    updatedReplicas: replicas,
    readyReplicas: ready,
    availableReplicas: ready,
    conditions: [{ type: "Available", status: ready === replicas ? "True" : "False" }],
  });
}

export function setReady(ns: Namespace, index: number, ready: boolean): Promise<unknown> {
  return setReplicas(ns, deploymentAt(index), Number(ready), 1);
}

/** A Deployment's one Pod, which has been up for long. */
async function createPod(ns: Namespace, app: string): Promise<void> {
  const owner = { apiVersion: "apps/v1", kind: "ReplicaSet", name: `${app}-1`, uid: app };
  const metadata = { labels: { app, "pod-template-hash": "1" }, ownerReferences: [owner] };
  const created = await ns.create(pod(`${app}-1-x`, { metadata }));
  const running = { ready: true, state: { running: { startedAt: "2020-01-01T00:00:00Z" } } };
  await ns.patchStatus(created, podWithContainers(running)(created));
}

/** A namespace of Deployments of 8 KB, which have no status yet. */
export async function realisticFleet(cluster: Cluster, size: number): Promise<Namespace> {
  const ns = await cluster.freshNamespace();
  await forEachOf(size, (index) => ns.create(realisticDeployment(nameOf(index))));
  return ns;
}

export function ours(ns: Namespace, label: string, ...args: string[]): Contender {
  return { label, command: [TAZUNA, ...args], user: ns.admin };
}

export function kubectl(ns: Namespace, label: string, ...args: string[]): Contender {
  return { label, command: [tool("kubectl"), ...args], user: ns.admin };
}

export function kubectlWait(ns: Namespace): Contender {
  return kubectl(ns, "`kubectl wait`", "wait", "--for=condition=Available", "deploy/web");
}

/** The objects that scenarios share, each set made when it is first asked for. */
export class Stage {
  private readonly fleets = new Map<number, Promise<Namespace>>();

  constructor(readonly cluster: Cluster) {}

  /** A namespace of ready Deployments with a Pod each, the first of which is named `web`. A scenario leaves them ready. */
  fleet(size: number): Promise<Namespace> {
    const fleet = this.fleets.get(size) ?? this.launch(size);
    this.fleets.set(size, fleet);
    return fleet;
  }

  /** curl lists the Deployments, and with `andPods` their Pods after them, on one connection. */
  bareList(ns: Namespace, { andPods = false } = {}): Contender {
    const { cert, key } = ns.admin.credentials;
    const files = Object.entries({ cacert: this.cluster.ca, cert, key }).flatMap(([flag, pem]) => [
      `--${flag}`,
      tempFile(flag, pem),
    ]);
    const paths = [
      `apis/apps/v1/namespaces/${ns.name}/deployments`,
      ...(andPods ? [`api/v1/namespaces/${ns.name}/pods`] : []),
    ];
    const command = ["curl", "--silent", "--fail", ...files, ...paths.map((path) => `${this.cluster.url}/${path}`)];
    return { label: andPods ? "two LISTs by curl" : "one LIST by curl", command, user: ns.admin };
  }

  private async launch(size: number): Promise<Namespace> {
    const ns = await this.cluster.freshNamespace();
    await forEachOf(size, async (index) => {
      await ns.create(deploymentAt(index));
      await createPod(ns, nameOf(index));
      await setReady(ns, index, true);
    });
    return ns;
  }
}
