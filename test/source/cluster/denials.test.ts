/** What the source makes of a 401 or 403, and what a narrow role costs, on a fake clock. */
import { describe, expect, test } from "bun:test";
import { sleep } from "../../../src/clock.ts";
import { KINDS } from "../../../src/kube/kinds.ts";
import { allOf } from "../../../src/kube/queries.ts";
import { Cluster } from "../../../src/source/cluster/cluster.ts";
import { ending, named, pod, Simulation } from "../../engine/support/simulation.ts";

const PODS = (session, changed) => session.objects(allOf(KINDS.Pod, "a"), changed);

/** Each thing that a check would be told in 20 s, with the time in milliseconds at which it was first told. */
async function told(simulation, subscribe = PODS) {
  const { clock, server } = simulation;
  const source = new Cluster(server, clock, { requestTimeoutMs: Infinity });
  const session = source.open({ follow: { pollMs: 1000 }, updated() {}, notice() {} });
  const firstAt = {};
  const feed = subscribe(session, () => {
    const { problem, value, state } = feed.snapshot;
    firstAt[problem?.reason ?? (value ? `${value.size ?? value.length} known` : state)] ??= clock.now();
  });
  await clock.until(sleep(clock, 20_000, new AbortController().signal));
  session.close();
  return firstAt;
}

/** A server whose answers to Pods, to /readyz and to /api have these statuses until a time, and are true after it. */
function answering({ pods, readyz, api }, until = Infinity) {
  const simulation = new Simulation(pod("a/x"));
  simulation.server.fault = ({ path, plural }) => {
    const status = plural ? pods : { "/readyz": readyz, "/api": api }[path];
    return simulation.during(0, until) && status && { status };
  };
  return simulation;
}

describe("a 403", () => {
  test.each([
    ["that is ready", {}, 40],
    ["whose gateway does not know /readyz", { readyz: 404 }, 40],
    ["whose gateway redirects /readyz", { readyz: 302 }, 40],
    ["whose gateway wants other credentials for /readyz", { readyz: 401 }, 80],
    ["whose gateway forbids /readyz", { readyz: 403 }, 80],
  ])("is a denial when a server %s repeats it", async (_, statuses, ms) => {
    expect(await told(answering({ pods: 403, ...statuses }))).toEqual({ denied: ms });
  });

  test("that is not repeated is never seen", async () => {
    expect(await told(answering({ pods: 403 }, 15))).toEqual({ "1 known": 40 });
  });

  test.each([
    ["has loaded no roles", { pods: 403, readyz: 403, api: 403 }, "unauthorized"],
    ["has loaded only the cluster's roles", { pods: 403, readyz: 500 }, "unavailable"],
    ["does not accept the token", { pods: 401 }, "unauthorized"],
  ])("or 401 is no denial, however long it lasts, while the server %s", async (_, statuses, reason) => {
    expect(Object.keys(await told(answering(statuses, 12_000)))).toEqual([reason, "1 known"]);
  });

  test("is no denial if the roles are loaded between its repeat and the question whether they are", async () => {
    const simulation = answering({ pods: 403, readyz: 403, api: 403 }, 35);
    expect(Object.keys(await told(simulation))).toEqual(["unavailable", "1 known"]);
  });

  test("is confirmed once, and then asked again with backoff until access comes", async () => {
    const simulation = answering({ pods: 403 }, 10_000);
    expect(Object.keys(await told(simulation))).toEqual(["denied", "1 known"]);
    expect(simulation.secondsOf("list")).toEqual([0, 0, 0, 0, 1, 3, 5, 9, 13]);
    expect(simulation.server.requests.filter(({ path }) => path === "/readyz")).toHaveLength(1);
  });
});

test.each([
  ["a wildcard", { group: "*", kind: "_" }, "2 known"],
  ["a category", "all", "2 known"],
  ["a custom kind", "flights", "1 known"],
])("%s is not resolved by a server that has yet to load its CRDs", async (_, type, known) => {
  const simulation = answering({ readyz: 500 }, 3000);
  simulation.server.servesFlights = false;
  simulation.clock.at(2000, () => Object.assign(simulation.server, { servesFlights: true }));
  const firstAt = await told(simulation, (session, changed) => session.kinds(type, changed));
  expect(Object.keys(firstAt)).toEqual(["unavailable", known]);
});

describe("a role that may not list 300 names together", () => {
  const withRole = (isDenied, place = (index) => `a/p${index}`) => {
    const pods = Array.from({ length: 300 }, (_, index) => pod(place(index)));
    const simulation = new Simulation(...pods);
    simulation.server.fault = (request) => request.plural && isDenied(request) && { status: 403 };
    const count = (verb) => simulation.secondsOf(verb).length;
    return { simulation, checks: named(pods), count };
  };
  const allButGet = ({ verb }) => verb !== "get";

  test.each([
    ["one namespace", (index) => `a/p${index}`],
    ["a namespace each", (index) => `n${index}/p`],
  ])("gets each once, a hundred at a time, in %s", async (_, place) => {
    const { simulation, checks, count } = withRole(allButGet, place);
    expect(ending(await simulation.wait(checks))).toBe("passed after 0s");
    expect([count("list"), count("get")]).toEqual([4, 300]);
    const sentTogether = Map.groupBy(simulation.server.requests, ({ at }) => at).values();
    expect(Math.max(...sentTogether.map(({ length }) => length))).toBe(100);
  });

  test("polls them at 200 a second, and does not read them all again at the deadline", async () => {
    const { simulation, checks, count } = withRole(allButGet);
    simulation.server.put(pod("a/p7", false));
    expect(ending(await simulation.wait(checks, { deadline: 4000 }))).toBe("timed-out after 4s");
    expect(count("get")).toBeWithin(900, 910);
  });

  test("waits as long as a 429 says, and then asks only for what it lacks", async () => {
    const { simulation, checks, count } = withRole(allButGet);
    const { server } = simulation;
    const role = server.fault;
    server.fault = (request) =>
      role(request) || (request.name === "p7" && simulation.during(0, 1000) && { status: 429, retryAfterMs: 3000 });
    expect((await simulation.wait(checks)).outcome).toBe("passed");
    const [refused, next] = server.requests.filter(({ name }) => name === "p7");
    expect([next.verb, Math.floor((next.at - refused.at) / 1000), count("list")]).toEqual(["get", 3, 4]);
  });

  test("still watches them, if it may by name", async () => {
    const { simulation, checks, count } = withRole(({ name }) => !name);
    simulation.server.put(pod("a/p7", false));
    await simulation.wait(checks, { deadline: 2000 });
    expect(count("get")).toBe(0);
    expect(count("watch")).toBeGreaterThanOrEqual(300);
  });
});
