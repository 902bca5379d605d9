/** Random histories and faults, through the real runner and the real cluster source. */
import { describe, expect, test } from "bun:test";
import fc from "fast-check";
import { HEALTHY } from "../../src/rules/policies.ts";
import { targetChecks } from "../../src/targets/index.ts";
import { selects } from "./support/fake-server.ts";
import { flight, GONE, judgedBy, named, pod, READY, Simulation, selected } from "./support/simulation.ts";

const RUNS = Number(process.env.PROPERTY_RUNS ?? 300);
const HOLD_MS = 3000;
/** The longest that a healthy answer takes here: a paged list, and a lagging watch after it. */
const FRESH_MS = 4000;
/** The last read, and the search for causes. */
const REPORT_MS = 4000;
/** A last read that meets a fault is made once more. */
const SECOND_TRY_MS = 2000;

const SLOTS = [
  (...state) => pod("a/x", ...state),
  (...state) => pod("a/y", ...state),
  (...state) => pod("b/z", ...state),
  (...state) => flight("a/f", ...state),
];
/** Enough more Pods for names to share a wide list, and for the checks of a selection to be deferred. */
const CROWD = Array.from({ length: 33 }, (_, index) => `a/steady-${index}`);
/** Enough for the last read at the deadline to be a watch, and not a list. */
const LARGE_CROWD = Array.from({ length: 201 }, (_, index) => `a/steady-${index}`);
const sameSlot = (a, b) => a.kind === b.kind && a.metadata.name === b.metadata.name;
const isReady = (object) => object.status.conditions[0].status === "True";

const FAULTS = [
  "refuse",
  "hang",
  "cut short",
  "html",
  { status: 410 },
  { status: 404, body: "<html>No such upstream</html>" },
  { status: 429, retryAfterMs: 1000 },
  { status: 500 },
  { status: 503, retryAfterMs: 8000 },
];
const MISHAPS = {
  die: (server, part) => server.killWatches(part),
  cut: (server, part) => server.cutWatches(part),
  expire: (server, part) => server.expireWatches(part),
  lag: (server, part) => server.eachWatch((watch) => Object.assign(watch, { lagMs: 1500 }), part),
};
const FORBIDDEN = { all: [], "no watch": ["watch"], "get only": ["list", "watch"] };

/** Moments in bursts, so that things happen while a read is under way. */
const moment = fc.tuple(fc.nat(5), fc.integer({ min: 1, max: 60 })).map(([burst, tick]) => burst * 4000 + tick * 15);
const state = fc.constantFrom("ready", "ready", "unready", "unready", "absent", "relabelled");
const mishap = fc.constantFrom("die", "die", "die", "lag", "cut", "expire");
const part = fc.constantFrom("", "/a/pods", "/b/pods", "/flights");
const namespace = fc.constantFrom(undefined, "a", "b");
const scenarios = fc.record({
  latencyMs: fc.constantFrom(1, 40, 200),
  pageSize: fc.constantFrom(Infinity, 1),
  chunkBytes: fc.constantFrom(Infinity, 61),
  // `split`: the wide list's first page shows so many other objects that each name gets a list of its own.
  crowd: fc.oneof({ arbitrary: fc.constant("none"), weight: 4 }, fc.constantFrom("shared", "split")),
  role: fc.constantFrom("all", "all", "all", "no watch", "get only"),
  slots: fc.constantFrom([0], [3], [0, 1], [0, 2], [0, 3], [0, 2, 3], [0, 1, 2, 3]),
  types: fc.constantFrom(["pods"], ["pods", "flights"], ["pods", "flights"]),
  // Mostly unready, or few runs would get past their first lists.
  start: fc.tuple(fc.oneof({ arbitrary: fc.constant("unready"), weight: 4 }, state), state, state, state),
  history: fc.array(fc.tuple(moment, fc.nat(3), state), { maxLength: 30, size: "max" }),
  mishaps: fc.array(fc.tuple(moment, mishap, part), { maxLength: 6, size: "max" }),
  faults: fc.array(
    fc.record({
      from: moment,
      ms: fc.constantFrom(100, 1500, 12_000),
      fault: fc.constantFrom(...FAULTS),
      verb: fc.constantFrom(undefined, "list", "watch"),
      namespace,
    }),
    { maxLength: 3 },
  ),
  deniedAt: fc.option(moment, { freq: 2 }),
  endsWell: fc.boolean(),
  deadline: fc.oneof(
    fc.constant(400_000),
    moment.map((at) => at + HOLD_MS + 1),
  ),
});

function stage(scenario, wantsAbsence) {
  const simulation = new Simulation();
  const { clock, server } = simulation;
  const { latencyMs, pageSize, chunkBytes, role, deniedAt } = scenario;
  Object.assign(server, { latencyMs, pageSize, chunkBytes });
  if (scenario.crowd === "large") {
    Object.assign(server, { pageSize: Infinity, chunkBytes: Infinity });
    for (const place of LARGE_CROWD) server.put(pod(place));
  } else if (scenario.crowd !== "none") {
    Object.assign(server, {
      pageSize: 20,
      chunkBytes: Infinity,
      othersRemaining: scenario.crowd === "split" ? 1e6 : 0,
    });
    for (const place of CROWD) server.put(wantsAbsence ? pod(`${place}-other`, true, "other") : pod(place));
  }
  const set = (slot, to) => {
    // A wait for absence needs as many chances to pass as one for readiness.
    if (wantsAbsence ? to === "ready" : to === "absent") server.delete(SLOTS[slot]());
    else server.put(SLOTS[slot](to !== "unready", to === "relabelled" ? "other" : "web"));
  };
  for (const [slot, to] of scenario.start.entries()) set(slot, to);
  for (const [at, slot, to] of scenario.history) clock.at(at, () => set(slot, to));
  if (scenario.endsWell) for (const slot of SLOTS.keys()) clock.at(30_000, () => set(slot, "ready"));
  for (const [at, mishap, where] of scenario.mishaps) clock.at(at, () => MISHAPS[mishap](server, where));
  server.fault = (request) => {
    const isDenied =
      FORBIDDEN[role].includes(request.verb) || (deniedAt && simulation.during(deniedAt, deniedAt + 2000));
    const hits = ({ from, ms, verb = request.verb, namespace = request.namespace }) =>
      simulation.during(from, from + ms) && verb === request.verb && namespace === request.namespace;
    return scenario.faults.find(hits)?.fault ?? (isDenied ? { status: 403 } : undefined);
  };
  return simulation;
}

/** Every state that the cluster was in at some time between `from` and `until`. */
function statesBetween(server, from, until) {
  const versionAt = (isPast) => server.changes.filter(({ at }) => isPast(at)).length;
  const first = versionAt((at) => at < from || at === 0);
  return Array.from({ length: versionAt((at) => at <= until) - first + 1 }, (_, step) =>
    server.objectsAt(first + step),
  );
}

const FORMS = ["names", "a selection"].flatMap((form) =>
  ["ready", "deleted"].flatMap((goal) => [0, HOLD_MS].map((holdMs) => [form, goal, holdMs])),
);

const LARGE_FORMS = [0, HOLD_MS].map((holdMs) => ["a large selection", "ready", holdMs]);
/** The deadline always comes, at the latest just after things have ended well. */
const largeScenarios = scenarios.map((each) => ({
  ...each,
  crowd: "large",
  deadline: Math.min(each.deadline, 30_500),
}));

test.each([...FORMS, ...LARGE_FORMS])(
  "a pass is true, and comes: %s, %s, held for %d ms",
  async (form, goal, holdMs) => {
    const [byName, wantsAbsence] = [form === "names", goal === "deleted"];
    const options = wantsAbsence ? GONE : READY;
    const isLarge = form === "a large selection";
    const outcomes = new Set();
    const property = fc.asyncProperty(isLarge ? largeScenarios : scenarios, async (scenario) => {
      const crowd = scenario.crowd === "none" ? [] : CROWD.map((place) => pod(place));
      fc.pre((byName && crowd.length === 0) || scenario.role !== "get only");
      const simulation = stage(scenario, wantsAbsence);
      const { server } = simulation;
      const { deadline, types } = scenario;
      const targets = byName
        ? scenario.slots.map((slot) => SLOTS[slot]())
        : SLOTS.map((make) => make()).filter(
            ({ kind, metadata }) => metadata.namespace === "a" && types.includes(`${kind.toLowerCase()}s`),
          );
      const find = (objects, target) =>
        objects.find((object) => sameSlot(object, target) && (byName || object.metadata.labels.app === "web"));
      const isFine = (object) => (object ? !wantsAbsence && isReady(object) : wantsAbsence || !byName);
      const meetsGoal = (found) => found.every(isFine) && (wantsAbsence || crowd.length > 0 || found.some(Boolean));
      const isMet = (objects) => meetsGoal(targets.map((target) => find(objects, target)));

      const checks = byName ? named([...targets, ...crowd], options) : selected(types, options);
      const { outcome, elapsedMs } = await simulation.wait(checks, { deadline, holdMs });
      outcomes.add(outcome);

      expect(elapsedMs).toBeLessThanOrEqual(deadline + REPORT_MS + (scenario.faults.length > 0 ? SECOND_TRY_MS : 0));
      if (deadline === 400_000 && isMet(server.objectsAt(Infinity))) expect(outcome).toBe("passed");
      if (outcome !== "passed") return;

      const reads = targets.map((target) => server.reads.findLast(({ request }) => selects(request, target)));
      const found = targets.map((target, index) => find(server.objectsAt(reads[index].version), target));
      const firstRead = Math.min(...reads.map(({ at }) => at));
      const readsAgree = meetsGoal(found) && firstRead >= elapsedMs - FRESH_MS;
      if (holdMs === 0) {
        expect(readsAgree || statesBetween(server, elapsedMs - FRESH_MS, elapsedMs).some(isMet)).toBe(true);
        return;
      }
      expect(readsAgree).toBe(true);
      expect(firstRead).toBeGreaterThanOrEqual(holdMs);
      const held = statesBetween(server, firstRead - holdMs, firstRead - 1);
      // Only an unbroken watch can show an object that came and went between two looks.
      const sawAll =
        scenario.role === "all" && !scenario.deniedAt && scenario.faults.length + scenario.mishaps.length === 0;
      const survivors = found.filter(Boolean);
      const wasFine = (objects, survivor) => {
        const then = find(objects, survivor);
        return (!byName && then?.metadata.uid !== survivor.metadata.uid) || isFine(then);
      };
      expect(held.every((objects) => survivors.every((survivor) => wasFine(objects, survivor)))).toBe(true);
      if (sawAll && new Set(reads).size === 1) expect(held.every(isMet)).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: isLarge ? RUNS / 5 : RUNS });
    expect([...outcomes].sort()).toEqual(["error", "passed", "timed-out"]);
  },
);

describe("a deploy, through denials, restarts, deletions and the states of a release", () => {
  const DEADLINE = 30_000;
  const CERTIFICATE = { apiVersion: "cert-manager.io/v1", kind: "Certificate" };
  const APPLICATION = { apiVersion: "argoproj.io/v1alpha1", kind: "Application" };
  const metadata = (name) => ({ namespace: "a", name, generation: 1, creationTimestamp: "2030-01-01T00:00:00Z" });

  function deployment(name, ready) {
    const counts = { replicas: 1, updatedReplicas: 1, readyReplicas: Number(ready), availableReplicas: Number(ready) };
    const conditions = [{ type: "Available", status: ready ? "True" : "False" }];
    const status = { observedGeneration: 1, ...counts, conditions };
    return { apiVersion: "apps/v1", kind: "Deployment", metadata: metadata(name), spec: { replicas: 1 }, status };
  }

  function certificate(ready) {
    const conditions = [{ type: "Ready", status: ready ? "True" : "False", observedGeneration: 1 }];
    return { ...CERTIFICATE, metadata: metadata("tls"), status: { conditions } };
  }

  /** While it cannot be compared, or is being deleted, it lists nothing. */
  function application(state) {
    const source = { repoURL: "https://git.example.com/shop" };
    const isCompared = state !== "uncompared";
    const status = {
      health: { status: "Healthy" },
      sync: { status: isCompared ? "Synced" : "Unknown", revision: "a1".repeat(20), comparedTo: { source } },
      conditions: isCompared ? [] : [{ type: "ComparisonError", message: "no such path" }],
      resources: isCompared ? [{ group: "apps", version: "v1", kind: "Deployment", namespace: "a", name: "new" }] : [],
    };
    const deletionTimestamp = state === "deleting" ? "2030-01-01T00:00:01Z" : undefined;
    return { ...APPLICATION, metadata: { ...metadata("shop"), deletionTimestamp }, spec: { source }, status };
  }

  const OBJECTS = {
    old: (state) => deployment("old", state === "ready"),
    new: (state) => deployment("new", state === "ready"),
    tls: (state) => certificate(state === "ready"),
    shop: application,
  };
  const health = fc.constantFrom("ready", "unready", "absent");
  const releaseState = fc.constantFrom("synced", "synced", "uncompared", "deleting", "absent");
  const change = fc.oneof(
    fc.tuple(fc.constantFrom("old", "new", "new", "tls"), health),
    fc.tuple(fc.constant("shop"), releaseState),
  );
  const deploys = fc.record({
    latencyMs: fc.constantFrom(1, 40, 200),
    start: fc.record({ old: health, new: health, tls: health, shop: releaseState }),
    history: fc.array(fc.tuple(moment, change), { maxLength: 8 }),
    /** What the role may never list. */
    denied: fc.subarray(["certificates", "pods", "replicasets", "ingresses", "jobs", "services"], { maxLength: 3 }),
    /** Each is one request that gets a 403 or a 401 for no reason. */
    blips: fc.array(
      fc.tuple(
        fc.oneof(fc.constant(0), moment),
        fc.constantFrom("certificates", "deployments"),
        fc.constantFrom(401, 403),
      ),
      { maxLength: 1 },
    ),
    /** The server is down, then answers 403 to everything, and then lacks its CRDs. */
    restarts: fc.array(fc.tuple(fc.oneof(fc.constant(-1000), moment), fc.constantFrom(300, 1000, 3000)), {
      maxLength: 2,
    }),
    latch: fc.boolean(),
  });

  function stageDeploy({ latencyMs, start, history, denied, blips, restarts }) {
    const simulation = new Simulation();
    const { clock, server } = simulation;
    Object.assign(server, { latencyMs, servesFlights: false });
    const set = ([name, to]) => server[to === "absent" ? "delete" : "put"](OBJECTS[name](to));
    for (const each of Object.entries(start)) set(each);
    for (const [at, each] of history) clock.at(at, () => set(each));
    for (const [at] of restarts) clock.at(at, () => server.cutWatches());
    const isInPhase = (phase) => restarts.some(([at, ms]) => simulation.during(at + phase * ms, at + (phase + 1) * ms));
    const blipsLeft = [...blips];
    server.fault = ({ path, plural }) => {
      server.customTypes = isInPhase(2) ? [] : [CERTIFICATE, APPLICATION];
      if (isInPhase(0)) return "refuse";
      if (isInPhase(1)) return { status: 403 };
      // A server is ready a second or more after it has loaded everything.
      if (path.startsWith("/readyz") && restarts.some(([at, ms]) => simulation.during(at, at + 3 * ms + 1000)))
        return { status: 500 };
      const blip = blipsLeft.findIndex(([at, hit]) => hit === plural && clock.now() >= at);
      if (blip >= 0) return { status: blipsLeft.splice(blip, 1)[0][2] };
      return denied.includes(plural) && { status: 403 };
    };
    return simulation;
  }

  /** Runs the wait in random deploys. `judge` gets each pass, and what the cluster held in the moments before it. */
  async function checkPasses(spec, mayLatch, judge) {
    const outcomes = new Set();
    const property = fc.asyncProperty(deploys, async (deploy) => {
      const simulation = stageDeploy(deploy);
      const latch = mayLatch && deploy.latch;
      const checks = await targetChecks([spec], { ...judgedBy(HEALTHY), latch });
      const report = await simulation.wait(checks, { deadline: DEADLINE });
      outcomes.add(report.outcome);
      if (report.outcome !== "passed") return;
      const states = statesBetween(simulation.server, latch ? 0 : report.elapsedMs - FRESH_MS, report.elapsedMs);
      const versionsOf = (name) => states.map((objects) => objects.find((each) => each.metadata.name === name));
      judge({ deploy, report, server: simulation.server, versionsOf });
    });
    await fc.assert(property, { seed: 1, numRuns: RUNS });
    expect([...outcomes]).toEqual(expect.arrayContaining(["passed", "timed-out"]));
  }

  const NO_TYPE = { form: "selection", types: [], namespace: "a", leavesToOwners: true, allKinds: true };
  const isFine = (object) => !object || isReady(object);

  test("with no type, there was a workload, all that may be listed was ready, and nothing was deleted unready", () =>
    checkPasses(NO_TYPE, false, ({ deploy, report, server, versionsOf }) => {
      const isDenied = deploy.denied.includes("certificates");
      for (const name of isDenied ? ["old", "new"] : ["old", "new", "tls"])
        expect(versionsOf(name).some(isFine)).toBe(true);
      if (isDenied) expect(report.unchecked).toContain("certificates.cert-manager.io");
      expect([...versionsOf("old"), ...versionsOf("new")].some(Boolean)).toBe(true);

      const past = server.changes.filter(({ at }) => at <= report.elapsedMs);
      for (const name of ["old", "new"]) {
        const changes = past.filter(({ before, after }) => (after ?? before).metadata.name === name);
        const [last, deletion] = changes.slice(-2);
        if (!deletion || deletion.after || isReady(deletion.before)) continue;
        const wasRead = server.reads.some(
          ({ request, at }) => request.plural === "deployments" && at >= last.at && at < deletion.at,
        );
        expect(wasRead).toBe(false);
      }
    }));

  test("a release was in sync, and its workload was ready", () =>
    checkPasses({ form: "release", deployer: "argoCd", namespace: "a", name: "shop" }, true, ({ versionsOf }) => {
      const isSynced = (app) => app?.status.sync.status === "Synced" && !app.metadata.deletionTimestamp;
      expect(versionsOf("shop").some(isSynced)).toBe(true);
      expect(versionsOf("new").some((each) => each && isReady(each))).toBe(true);
    }));
});
