/** A real API server takes requests before it has loaded its roles and CRDs. The source must not believe it then. */
import { expect, test } from "bun:test";
import { systemClock } from "../../src/clock.ts";
import { KINDS } from "../../src/kube/kinds.ts";
import { allOf } from "../../src/kube/queries.ts";
import { Cluster } from "../../src/source/cluster/cluster.ts";
import { connect } from "../../src/source/connection/connect.ts";
import { eventually, object, privateCluster } from "./support/index.ts";

const RESTARTS = 2;
const EVERY_KIND = { group: "*", kind: "_" };

/** The first answer of a new session. */
function firstAnswer(source, subscribe) {
  return new Promise((resolve) => {
    const session = source.open({ follow: { pollMs: 1000 }, updated() {}, notice() {} });
    const feed = subscribe(session, () => {
      resolve(feed.snapshot);
      session.close();
    });
  });
}

test("a restart is never taken for a denial or for a missing kind, and a true denial still is one", async () => {
  await using cluster = await privateCluster({ controllers: false });
  const ns = await cluster.freshNamespace();
  await ns.defineType();
  const user = await ns.newUser([{ apiGroups: [""], resources: ["pods"], verbs: ["list"] }]);
  // Large roles take a while to load, which makes the moment of wrong answers long enough to meet.
  const resourceNames = Array.from({ length: 50_000 }, (_, index) => `name-${index}`);
  const rules = [{ apiGroups: [""], resources: ["pods"], verbs: ["get"], resourceNames }];
  await ns.createAll(
    Array.from({ length: 40 }, (_, index) => object("rbac.authorization.k8s.io/v1", "Role", `r${index}`, { rules })),
  );

  const host = { env: {}, stderr() {}, stdinIsTerminal: false, userAgent: "tests" };
  const { transport } = await connect({ kubeconfig: user.kubeconfig }, host);
  using _ = { [Symbol.dispose]: () => transport.close() };
  let wrongDenials = 0;
  const trace = (line) => (wrongDenials += Number(/\/pods\?\S+ 403 /.test(line)));
  const source = new Cluster(transport, systemClock, { requestTimeoutMs: Infinity, trace });
  const read = (kind) => firstAnswer(source, (session, changed) => session.objects(allOf(kind, ns.name), changed));

  const [podProblems, hasWidgets] = [new Set(), new Set()];
  const askForPods = async () => podProblems.add((await read(KINDS.Pod)).problem?.reason);
  const askForKinds = async () => {
    const { value } = await firstAnswer(source, (session, changed) => session.kinds(EVERY_KIND, changed));
    if (value) hasWidgets.add(value.some(({ kind }) => kind === "Widget"));
  };
  for (let restarts = 0; restarts < RESTARTS || wrongDenials === 0; restarts++) {
    expect(restarts, "the server never showed its wrong 403").toBeLessThan(10);
    await cluster.apiServer.stop();
    let isUp = false;
    const starting = cluster.apiServer.start().finally(() => (isUp = true));
    const asking = [askForPods, askForKinds].map((ask) => eventually(() => ask().then(() => isUp)));
    await Promise.all([starting, ...asking]);
  }
  await askForKinds();

  expect(podProblems).not.toContain("denied");
  expect([...hasWidgets]).toEqual([true]);
  expect((await read(KINDS.Pod)).state).toBe("known");
  expect((await read(KINDS.Secret)).problem.reason).toBe("denied");
});
