/** What takes minutes in real time, on a fake clock. */
import { describe, expect, test } from "bun:test";
import { KINDS } from "../../../src/kube/kinds.ts";
import { definitionSource, definitionsCheck } from "../../../src/rules/definition-source.ts";
import { TransportError } from "../../../src/source/connection/transport.ts";
import { ending, flight, GONE, named, pod, Simulation, selected } from "../../engine/support/simulation.ts";

const [X, UNREADY, F] = [pod("a/x"), pod("a/x", false), flight("a/f")];
const ONCE = { until: "judged", deadline: Infinity } as const;

describe("a watch", () => {
  test("that is idle makes one request a minute, each from the last bookmark", async () => {
    const simulation = new Simulation(UNREADY);
    simulation.putAt(1000, pod("b/elsewhere"));
    simulation.putAt(200_000, X);
    expect(ending(await simulation.wait(named([X])))).toBe("passed after 200s");
    const asked = simulation.server.requests.map(({ verb, query }) => `${verb} ${query.get("resourceVersion")}`);
    expect(asked).toEqual(["list null", "watch 1", "watch 2", "watch 2", "watch 2"]);
    expect(simulation.secondsOf("watch")).toEqual([0, 60, 120, 180]);
    expect(simulation.notices).toEqual([]);
  });

  test("that is dead is given up after 65 s, with its connection", async () => {
    const simulation = new Simulation(UNREADY);
    simulation.clock.at(1000, () => simulation.server.killWatches());
    simulation.putAt(2000, X);
    expect(ending(await simulation.wait(named([X])))).toBe("passed after 65s");
    expect(simulation.notices).toEqual([
      expect.stringMatching(/^cannot watch pods in namespace a: timed out after 65s/),
    ]);
    expect(simulation.server.reconnects).toBe(1);
  });

  test("that ends as soon as it begins is no busy loop", async () => {
    const simulation = new Simulation(UNREADY);
    simulation.server.fault = ({ verb }) => verb === "watch" && { status: 200, body: "" };
    simulation.putAt(13_000, X);
    expect((await simulation.wait(named([X]))).outcome).toBe("passed");
    expect(simulation.secondsOf("list")).toEqual([0, 0, 0, 1, 3, 7, 11, 16]);
  });

  test("that is told to stay away past the deadline leaves nothing known", async () => {
    const simulation = new Simulation(UNREADY);
    simulation.server.fault = ({ verb }) => verb === "watch" && { status: 429, retryAfterMs: 60_000 };
    expect((await simulation.wait(named([X]), { deadline: 10_000 })).outcome).toBe("error");
    expect(simulation.server.requests).toHaveLength(2);
  });

  test("that is late does not undo the list that replaces it", async () => {
    const simulation = new Simulation(X, pod("b/z", false));
    const { clock, server } = simulation;
    clock.at(500, () => server.eachWatch((watch) => Object.assign(watch, { lagMs: 1000 }), "/a/pods"));
    simulation.putAt(1030, X);
    simulation.putAt(1500, UNREADY);
    simulation.putAt(2000, pod("b/z"));
    expect((await simulation.wait(named([X, pod("b/z")]), { deadline: 9000 })).outcome).toBe("timed-out");
  });

  test("of live definitions is listed again every minute, and a snapshot of them never", async () => {
    for (const [freshness, lists] of [
      ["resync", [0, 60, 120, 150]],
      ["once", [0]],
    ]) {
      const simulation = new Simulation(X);
      const none = { byKey: new Map(), warnings: [] };
      const definitions = definitionSource(none, [{ kind: KINDS.ConfigMap, freshness }], () => none);
      await simulation.wait([definitionsCheck(definitions), ...named([X])], { until: "stopped", deadline: 150_000 });
      const asked = simulation.server.requests.filter(({ verb, plural }) => verb === "list" && plural === "configmaps");
      expect(asked.map(({ at }) => Math.floor(at / 1000))).toEqual(lists);
    }
  });
});

describe("a failing read", () => {
  test.each([
    ["refused", "refuse", Infinity, [0, 0, 0, 1, 3, 7, 11, 15]],
    ["answered with a 500", { status: 500 }, Infinity, [0, 0, 0, 1, 3, 7, 11, 15]],
    ["told when to come back", { status: 503, retryAfterMs: 7000 }, Infinity, [0, 7, 14]],
    ["not answered, with --request-timeout 3s", "hang", 3000, [0, 3, 6, 10, 15]],
  ])("is repeated with backoff when it is %s", async (_, fault, requestTimeoutMs, seconds) => {
    const simulation = Object.assign(new Simulation(X), { requestTimeoutMs });
    simulation.server.fault = () => simulation.during(0, 13_000) && fault;
    expect((await simulation.wait(named([X]))).outcome).toBe("passed");
    expect(simulation.secondsOf("list")).toEqual(seconds);
  });

  test("gets 10 s to answer, then twice as long each time, up to a minute", async () => {
    const simulation = new Simulation(X);
    simulation.server.fault = () => simulation.during(0, 150_000) && "hang";
    expect((await simulation.wait(named([X]))).outcome).toBe("passed");
    expect(simulation.notices.map((notice) => /after (\d+)s/.exec(notice)[1])).toEqual(["10", "20", "40", "60"]);
    expect(simulation.secondsOf("list")).toEqual([0, 10, 30, 71, 133, 197]);
  });

  test("ends the wait at once if the server's certificate is not trusted", async () => {
    const simulation = new Simulation(X);
    simulation.server.get = () => Promise.reject(new TransportError("untrusted", "the certificate is not trusted"));
    expect(ending(await simulation.wait(named([X])))).toBe("error after 0s");
  });

  test.each([
    ["objects", X, "hang"],
    ["discovery", F, "hang"],
    ["a body that has begun", X, { dripBytes: 0 }],
    ["a body that never falls silent", X, { dripBytes: 10 }],
  ])("of %s is given up soon after the deadline, and not after its own 10 s", async (_, target, fault) => {
    const simulation = new Simulation(target);
    simulation.server.fault = () => fault;
    const { outcome, elapsedMs } = await simulation.wait(named([target]), { deadline: 1000 });
    expect(outcome).toBe("error");
    expect(elapsedMs).toBeWithin(1000, 5001);
  });

  test.each([401, 403])("ends the wait once a %d has lasted 5 s, and not before", async (status) => {
    for (const [until, expected] of [
      [4900, "passed after 5s"],
      [Infinity, "error after 5s"],
    ]) {
      const simulation = new Simulation(X);
      simulation.server.fault = () => simulation.during(0, until) && { status };
      expect(ending(await simulation.wait(named([X])))).toBe(expected);
    }
  });

  test.each([
    [1000, 1500, "passed after 2s"],
    [5000, Infinity, "error after 50s"],
    [32_000, 1500, "passed after 32s"],
  ])(
    "in a single check obeys a Retry-After of %d ms ten times, with a fault until %d ms",
    async (retryAfterMs, until, expected) => {
      for (const target of [X, F]) {
        const simulation = new Simulation(target);
        simulation.server.fault = () => simulation.during(0, until) && { status: 429, retryAfterMs };
        expect(ending(await simulation.wait(named([target]), ONCE))).toBe(expected);
        expect(simulation.notices[0]).toContain("HTTP 429");
      }
    },
  );

  test.each([
    [1, "error after 10s"],
    [20_000, "error after 60s"],
  ])("in a single check ends although the server drips %d bytes a second", async (dripBytes, expected) => {
    const simulation = new Simulation(X);
    simulation.server.fault = () => ({ dripBytes });
    expect(ending(await simulation.wait(named([X]), ONCE))).toBe(expected);
  });

  test("in a single check ends although the server never sends a last page", async () => {
    const simulation = new Simulation(X);
    const body = JSON.stringify({ kind: "PodList", metadata: { continue: "more" }, items: [] });
    Object.assign(simulation.server, { latencyMs: 0, fault: () => ({ status: 200, body }) });
    const { results } = await simulation.wait(selected(["pods"]), ONCE);
    expect(results[0].message).toBe("cannot list pods in namespace a: the list has over 10000 pages");
  });

  test("in a single check is repeated although another took longer than its Retry-After", async () => {
    const simulation = new Simulation(F);
    simulation.server.fault = ({ path }) =>
      path.includes("slow") ? "hang" : simulation.during(0, 500) && { status: 429, retryAfterMs: 1000 };
    const { results } = await simulation.wait(named([F, { ...F, apiVersion: "slow.example.com/v1" }]), ONCE);
    expect(results.map(({ state }) => state)).toEqual(["passed", "error"]);
  });
});

describe("a kind", () => {
  test("that is not served is asked for promptly at first, and seldom later", async () => {
    const simulation = new Simulation(F);
    simulation.server.servesFlights = false;
    expect((await simulation.wait(named([F]), { deadline: 600_000 })).outcome).toBe("timed-out");
    const seconds = simulation.secondsOf("discover");
    expect(seconds.filter((second) => second < 2)).toHaveLength(4);
    expect(seconds.filter((second) => second >= 480 && second < 600)).toHaveLength(4);
  });

  describe.each([["all"], [{ group: "*", kind: "_" }]])("that joins %j during the wait", (type) => {
    const joiningAt = (time) => {
      const simulation = new Simulation(UNREADY, flight("a/f", false));
      simulation.server.servesFlights = false;
      simulation.clock.at(time, () => Object.assign(simulation.server, { servesFlights: true }));
      simulation.putAt(100_000, X);
      simulation.putAt(150_000, F);
      return simulation;
    };

    test.each([1000, 99_999])("at %d ms is waited for", async (time) => {
      expect(ending(await joiningAt(time).wait(selected([type])))).toBe("passed after 150s");
    });

    test("is not missed because discovery fails", async () => {
      const simulation = joiningAt(95_000);
      simulation.server.fault = ({ verb }) =>
        verb === "discover" && simulation.during(90_000, 120_000) && { status: 500 };
      expect(ending(await simulation.wait(selected([type])))).toBe("passed after 150s");
    });
  });

  test("that is built in is never taken for removed, whatever hides it", async () => {
    const simulation = new Simulation(X);
    simulation.clock.at(1000, () => simulation.server.cutWatches());
    const nothing = { status: 200, body: '{"kind":"APIGroupDiscoveryList","items":[]}' };
    simulation.server.fault = ({ verb }) =>
      simulation.during(1000, Infinity) && (verb === "discover" ? nothing : { status: 404 });
    expect((await simulation.wait(named([X], GONE), { deadline: 9000 })).outcome).toBe("timed-out");
  });
});
