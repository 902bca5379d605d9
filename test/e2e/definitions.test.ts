/** Custom readiness definitions, read from a real cluster. */
import { describe, expect, test } from "bun:test";
import { conditions, definitions } from "../rules/support.ts";
import { deployment, freshNamespace, object, pod, tempFile } from "./support/index.ts";
import { JSON_OUTPUT, ONCE, states } from "./support/results.ts";

const LOAD = "--load-custom-readiness";
const script = (body) => `return function(resource)\n  ${body}\nend\n`;

/** A namespace with one Widget `w`, of a group of its own. */
async function stage() {
  const ns = await freshNamespace();
  const type = await ns.defineType();
  const widget = await ns.create(type.object("w"));
  const define = (language, data, name = language) =>
    ns.apply(definitions(language, data, { name, namespace: ns.name }));
  const ownOnly = [LOAD, "--readiness-namespace", ns.name];
  return {
    ns,
    type,
    widget,
    define,
    ownOnly,
    key: `Widget.${type.group}`,
    wait: ["wait", `${type.resource}/w`, "--for-ready"],
  };
}

const configMapReads = (user) => user.requests().filter(({ objectRef }) => objectRef?.resource === "configmaps");

describe.concurrent("custom definitions", () => {
  test("conditions from any namespace must all be True, and not stale", async () => {
    const [{ ns, widget, key, wait }, platform] = await Promise.all([stage(), freshNamespace()]);
    await platform.create(definitions("conditions", { [key]: "Accepted Programmed" }, { namespace: platform.name }));
    await ns.patchStatus(widget, conditions("Accepted"));
    using run = ns.start([...wait, LOAD, ...JSON_OUTPUT]);
    await run.untilStderr("wanted Programmed to be True");
    await ns.patch(widget, { spec: { size: 2 } });
    await ns.patchStatus(widget, conditions("Accepted", "Programmed@1"));
    await run.untilStderr("Programmed is stale");
    await ns.patchStatus(widget, conditions("Accepted", "Programmed@2"));
    expect(await run.exited).toMatchObject({ code: 0 });
    expect((await run.exited).json.results).toMatchObject([
      { rule: "definition", ruleSource: `ConfigMap ${platform.name}/readiness` },
    ]);
  });

  test("a script gets the whole resource, and gives the message", async () => {
    const { ns, widget, key, define, wait } = await stage();
    await define("lua", {
      [key]: script(
        'return resource.status.up == resource.spec.size, resource.metadata.name .. " has " .. resource.status.up',
      ),
    });
    await ns.patch(widget, { spec: { size: 3 } });
    await ns.patchStatus(widget, { up: 1 });
    using run = ns.start([...wait, LOAD]);
    await run.untilStderr("w has 1");
    await ns.patchStatus(widget, { up: 3 });
    expect(await run.exited).toMatchObject({ code: 0, stdout: expect.stringContaining("w has 3") });
  });

  test("a script's error ends the wait, unless it is to be retried", async () => {
    const { ns, widget, key, define, wait } = await stage();
    await define("lua", { [key]: script("return resource.status.ready") });
    const failed = await ns.tazuna([...wait, "deploy/absent", LOAD, ...JSON_OUTPUT]);
    expect(states(failed)).toEqual([4, "Widget/w error", "Deployment/absent pending"]);
    expect(failed.json.results[0].message).toMatch(
      new RegExp(`ConfigMap ${ns.name}/lua, key ${key}, line 2: .*--retry-script-errors`),
    );

    using run = ns.start([...wait, LOAD, "--retry-script-errors"]);
    await run.untilStderr("script error");
    await ns.patchStatus(widget, { ready: true });
    expect((await run.exited).code).toBe(0);
  });

  test("built-in rules come first, then the exact key, then the wildcard; a broken one that is not used does no harm", async () => {
    const { ns, type, key, define, ownOnly, wait } = await stage();
    const [gadgets, things] = await Promise.all([
      ns.defineType("Gadget", { group: type.group }),
      ns.defineType("Thing"),
    ]);
    await ns.createAll([gadgets.object("g"), things.object("t"), pod("p")]);
    await define("lua", { [key]: script("return true"), Pod: script("return true"), "Unused.example.com": "(" });
    await define("conditions", { [`_.${type.group}`]: "Synced", [things.resource]: "Ready" });
    const { code, json } = await ns.tazuna([
      ...wait,
      "po/p",
      `${gadgets.resource}/g`,
      `${things.resource}/t`,
      ...ownOnly,
      ...ONCE,
    ]);
    expect([code, ...json.results.map(({ rule, state }) => `${rule} ${state}`)]).toEqual([
      1,
      "definition passed",
      "builtin pending",
      "wildcard pending",
      "assumed passed",
    ]);
    expect(json.warnings).toEqual([
      expect.stringContaining("looks like a plural"),
      expect.stringContaining("the key Pod has no effect"),
    ]);
  });

  test("they are listed once, and later edits change nothing", async () => {
    const { ns, widget, key, define, wait } = await stage();
    await define("conditions", { [key]: "First" });
    using run = ns.start([...wait, "deploy/web", LOAD]);
    await run.untilStderr("wanted First");
    await define("conditions", { [key]: "Second" });
    await ns.patchStatus(widget, conditions("First"));
    await ns.create(deployment("web", { spec: { replicas: 0 } }));
    expect((await run.exited).code).toBe(0);
    expect(configMapReads(ns.admin).map(({ verb, requestURI }) => [verb, decodeURIComponent(requestURI)])).toEqual([
      ["list", expect.stringMatching(/^\/api\/v1\/configmaps\?.*labelSelector=resource.yoke.cd\/readiness/)],
    ]);
  });

  test("without the flag none is read, and a file needs no flag and wins over the cluster", async () => {
    const { ns, widget, key, define, ownOnly, wait } = await stage();
    await define("conditions", { [key]: "Never" });
    await ns.patchStatus(widget, conditions("Filed"));
    const file = tempFile("rules.yaml", definitions("conditions", { [key]: "Filed" }));
    const outcome = async (...flags) => (await ns.tazuna([...wait, ...flags, ...ONCE])).json.results[0];

    expect(await outcome()).toMatchObject({ state: "passed", rule: "assumed" });
    expect(await outcome("--readiness-file", file)).toMatchObject({ state: "passed", rule: "definition" });
    expect(configMapReads(ns.admin)).toEqual([]);
    expect(await outcome(...ownOnly)).toMatchObject({ state: "pending" });
    expect(await outcome(...ownOnly, "--readiness-file", file)).toMatchObject({
      state: "passed",
      ruleSource: expect.stringContaining(file),
    });
  });

  test("of duplicates the first wins with a warning, and --strict refuses them", async () => {
    const { ns, widget, key, define, ownOnly, wait } = await stage();
    await define("conditions", { [key]: "Never" }, "b");
    await define("conditions", { [key]: "Ready" }, "a");
    await ns.patchStatus(widget, conditions("Ready"));
    const clash = expect.stringContaining(`both ConfigMap ${ns.name}/a and ConfigMap ${ns.name}/b`);
    expect(await ns.tazuna([...wait, ...ownOnly])).toMatchObject({ code: 0, stderr: clash });
    expect(await ns.tazuna([...wait, ...ownOnly, "--strict"])).toMatchObject({ code: 4, stdout: clash });
  });

  test("a denied list is exit 4 and names --readiness-namespace, which mends it", async () => {
    const { ns, type, key, define, ownOnly, wait } = await stage();
    await define("lua", { [key]: script("return true") });
    const user = await ns.newUser([
      { apiGroups: ["", type.group], resources: ["configmaps", "widgets"], verbs: ["list", "watch"] },
    ]);
    expect(await user.tazuna([...wait, LOAD])).toMatchObject({
      code: 4,
      stdout: expect.stringContaining("--readiness-namespace"),
    });
    expect((await user.tazuna([...wait, ...ownOnly, ...JSON_OUTPUT])).json).toMatchObject({
      outcome: "passed",
      results: [{ rule: "definition" }],
    });
  });

  test("with no targets, the namespaced kinds that have one are waited for in place of what they own", async () => {
    const { ns, type, widget, define, ownOnly } = await stage();
    const regions = await ns.defineType("Region", { group: type.group, scope: "Cluster" });
    const owner = { apiVersion: type.apiVersion, kind: "Widget", name: "w", uid: widget.metadata.uid };
    await ns.createAll([regions.object("r"), pod("worker", { metadata: { ownerReferences: [owner] } })]);
    await define("conditions", { [`_.${type.group}`]: "Ready", "NotInstalled.example.com": "Ready" });
    await ns.patchStatus(widget, conditions("Ready"));
    const wait = async (...flags) => states(await ns.tazuna(["wait", ...flags, ...ONCE]));
    expect(await wait("--for-ready", ...ownOnly)).toEqual([0, "Widget/w passed"]);
    expect(await wait("--for-ready")).toEqual([1, "Pod/worker pending"]);
    expect(await wait(...ownOnly)).toEqual([1, "Pod/worker pending", "Widget/w passed"]);
  });

  test("a Secret's data stays out of a script's error and a condition's message", async () => {
    const { ns, define, ownOnly } = await stage();
    const secret = object("v1", "Secret", "s", { stringData: { key: "hunter2" } });
    await ns.kubectl(["apply", "-f", "-"], { stdin: secret });
    await define("lua", { Secret: script("error(resource.data.key)") });
    const lastApplied = "object.metadata.annotations.all(k, int(object.metadata.annotations[k]) > 0)";
    for (const [code, ...flags] of [
      [4, ...ownOnly],
      [1, "--for-cel", 'object.data.key == ""'],
      [1, "--for-cel", lastApplied],
    ]) {
      const run = await ns.tazuna(["wait", "secret/s", ...flags, "-v", "9", ...ONCE]);
      expect(run.code).toBe(code);
      expect(run.stdout + run.stderr).not.toMatch(/hunter2|aHVudGVyMg/);
    }
  });
});
