/** Plays each real controller's recording to the real run, with the default goal. docs/catalog.md says how to add one. */
import { describe, expect, test } from "bun:test";
import { lagMs } from "../../scripts/record/recording.ts";
import { HEALTHY } from "../../src/rules/policies.ts";
import { judgedBy, named, Simulation } from "../engine/support/simulation.ts";
import { RECORDINGS } from "./recordings.ts";

/** Discovery of the kinds that were recorded, in its older form of one document for each API version. */
function discovery(events, path) {
  const objects = [...new Map(events.map(({ object }) => [object.kind, object])).values()];
  if (path === "/api") return { kind: "APIVersions", versions: ["v1"] };
  if (path === "/apis") {
    const groups = objects.map(({ apiVersion }) => ({ versions: [{ groupVersion: apiVersion }] }));
    return { kind: "APIGroupList", groups };
  }
  const resources = objects
    .filter(({ apiVersion }) => path.replace(/^\/apis?\//, "") === apiVersion)
    .flatMap(({ kind, metadata }) => {
      // The fake server's plurals all end in a plain s.
      const resource = { kind, name: `${kind.toLowerCase()}s`, namespaced: "namespace" in metadata, verbs: ["list"] };
      const hasStatus = metadata.managedFields?.some(({ subresource }) => subresource === "status");
      return hasStatus ? [resource, { name: `${resource.name}/status` }] : resource;
    });
  return { kind: "APIResourceList", resources };
}

/** After the last of the events, nothing changes any more. */
async function waitFrom(startMs, deadlineMs, events, target, startedAt) {
  const simulation = new Simulation();
  const { clock, server } = simulation;
  clock.origin = Date.parse(startedAt) + startMs;
  // A state that lasted for a millisecond has to be seen too.
  server.latencyMs = 0;
  server.fault = ({ verb, path }) =>
    verb === "discover" && path.startsWith("/api") && { status: 200, body: JSON.stringify(discovery(events, path)) };
  for (const { atMs, type, object } of events) {
    const play = () => (type === "DELETED" ? server.delete(object) : server.put(object));
    if (atMs <= startMs) play();
    else clock.at(atMs - startMs, play);
  }
  const report = await simulation.wait(named([target], judgedBy(HEALTHY)), { deadline: deadlineMs - startMs });
  return { startMs, endMs: startMs + report.elapsedMs, outcome: report.outcome, message: report.results[0].message };
}

describe.each(RECORDINGS)("$name $version", ({ target, lagSeconds, startedAt, changes, events: allEvents }) => {
  test.each(changes.map((change, index) => ({ ...change, endMs: changes[index + 1]?.atMs ?? Infinity })))(
    "$change",
    async ({ atMs, doneAtMs, endMs }) => {
      const events = allEvents.filter((event) => event.atMs < endMs);
      const ofTarget = events.filter(
        ({ object }) => object.kind === target.kind && object.metadata.name === target.name,
      );
      const before = ofTarget.findLast((event) => event.atMs < atMs)?.object.spec;
      const applied = ofTarget.find((event) => event.atMs >= atMs && !Bun.deepEquals(event.object.spec, before));
      expect(applied, "each change has to edit the target's spec").toBeDefined();

      const starts = new Set(events.map((event) => event.atMs).filter((startMs) => startMs >= applied.atMs));
      const waits = [];
      for (const startMs of starts) {
        const deadlineMs = Math.max(startMs, doneAtMs ?? events.at(-1).atMs) + lagMs({ lagSeconds });
        waits.push(await waitFrom(startMs, deadlineMs, events, applied.object, startedAt));
      }
      const isBroken = doneAtMs === undefined;
      const falsePass = waits.find(({ outcome, endMs }) => outcome === "passed" && (isBroken || endMs < doneAtMs));
      const falseFailure = waits.find(({ outcome }) => outcome !== "passed" && !isBroken);
      expect({ falsePass, falseFailure }).toEqual({});
    },
  );
});
