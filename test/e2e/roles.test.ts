/** Roles that allow less than `list` and `watch` on everything. */
import { expect, test } from "bun:test";
import { configMap, eventually, freshNamespace, uniqueName } from "./support/index.ts";
import { JSON_OUTPUT, ONCE, states } from "./support/results.ts";

const LONG = ["--wait", "2m", "--poll", "100ms", ...JSON_OUTPUT];
const may = (verbs, resourceNames) => ({ apiGroups: [""], resources: ["configmaps"], verbs, resourceNames });
const verbsOf = (user) =>
  user.requests().flatMap(({ verb, objectRef }) => (objectRef?.resource === "configmaps" ? verb : []));

test.concurrent.each([
  ["list and watch in one namespace", may(["list", "watch"])],
  ["get alone", may(["get"])],
  ["list alone", may(["list"])],
  ["get and watch", may(["get", "watch"])],
  ["get on the two names", may(["get"], ["a", "b"])],
  ["list and watch on the two names", may(["list", "watch"], ["a", "b"])],
])("%s serves a wait, a single check and a deletion", async (_, rule) => {
  const ns = await freshNamespace();
  const user = await ns.newUser([rule]);
  await ns.create(configMap("a"));
  expect(states(await user.tazuna(["wait", "cm/a", ...ONCE]))).toEqual([0, "ConfigMap/a passed"]);

  using coming = user.start(["wait", "cm/a", "cm/b", ...LONG]);
  await coming.untilStderr("not found");
  await ns.create(configMap("b"));
  expect(states(await coming.exited)).toEqual([0, "ConfigMap/a passed", "ConfigMap/b passed"]);

  using going = user.start(["wait", "cm/a", "--for-delete", ...LONG]);
  await going.untilStderr("still exists");
  await ns.delete(configMap("a"));
  expect(states(await going.exited)).toEqual([0, "ConfigMap/a passed"]);
});

test.concurrent("without watch it says so, and lists no more often than --poll", async () => {
  const ns = await freshNamespace();
  const user = await ns.newUser([may(["list"])]);
  using run = user.start(["wait", "cm", "--field-selector", "metadata.name=a", "--poll", "1500ms", ...JSON_OUTPUT]);
  await eventually(() => verbsOf(user).length >= 5);
  await ns.create(configMap("a"));
  const { code, stderr, json } = await run.exited;
  expect(code).toBe(0);
  expect(stderr).toMatch(/notice: cannot watch configmaps in namespace \S+: 403 Forbidden: .*; polling instead/);
  const verbs = verbsOf(user);
  const polls = verbs.slice(3);
  // The second watch confirms the denial.
  expect([...verbs.slice(0, 3), ...new Set(polls)]).toEqual(["list", "watch", "watch", "list"]);
  expect(polls.length).toBeLessThanOrEqual(json.elapsedMs / 1500);
});

test.concurrent("targets in many namespaces need no list across the cluster", async () => {
  const ns = await freshNamespace();
  const user = await ns.newUser();
  const others = await Promise.all(Array.from({ length: 11 }, () => freshNamespace()));
  await Promise.all(others.map((other) => other.grant(user.name, [may(["list", "watch"])])));
  const stdin = others.map(({ name }) => configMap("a", { metadata: { namespace: name } }));
  await ns.createAll(stdin.slice(1));
  using run = user.start(["wait", "-f", "-", ...LONG], { stdin });
  await run.untilStderr("not found");
  await ns.create(stdin[0]);
  const result = await run.exited;
  expect(states(result)).toEqual([0, ...others.map(() => "ConfigMap/a passed")]);
  expect(result.stderr).not.toContain("Forbidden");
});

test.concurrent("a grant that arrives after a denial has been repeated is in time", async () => {
  // On a busy machine the grant may take longer than the 5 s that a denial is given, and that try shows nothing.
  const result = await eventually(async () => {
    const ns = await freshNamespace();
    const user = await ns.newUser();
    await ns.create(configMap("a"));
    const started = performance.now();
    using run = user.start(["wait", "cm/a", ...LONG]);
    await run.untilStderr("403 Forbidden");
    const asked = verbsOf(user).length;
    await eventually(() => verbsOf(user).length > asked);
    await ns.grant(user.name, [may(["get"])]);
    return performance.now() - started < 5000 && (await run.exited);
  });
  expect(states(result)).toEqual([0, "ConfigMap/a passed"]);
});

test.concurrent("with get alone, many names take one get each, and the lists are not denied one by one", async () => {
  const ns = await freshNamespace();
  const user = await ns.newUser([may(["get"])]);
  const stdin = Array.from({ length: 150 }, (_, index) => configMap(`c${index}`));
  await ns.createAll(stdin);
  // A run whose first reads took over 5 s reads everything again, and that try shows nothing.
  const verbs = await eventually(async () => {
    const asked = verbsOf(user).length;
    const { code, json } = await user.tazuna(["wait", "-f", "-", "--poll", "1m", ...JSON_OUTPUT], { stdin });
    return json.elapsedMs < 5000 && [code, ...verbsOf(user).slice(asked)];
  });
  // The list of all and the list of the first name are each denied, and asked again to confirm that.
  expect(verbs).toEqual([0, "list", "list", "list", "list", ...stdin.map(() => "get")]);
});

test.concurrent.each([
  [
    "no rule",
    [],
    ["cm/a"],
    /cannot get or list configmaps in namespace \S+: 403 Forbidden: User "system:serviceaccount/,
  ],
  ["another name", [may(["get", "list", "watch"], ["b"])], ["cm/a", "--for-delete"], /cannot get or list configmaps/],
  ["get, for a selection", [may(["get"])], ["cm", "--all"], /cannot list configmaps in namespace/],
  [
    "one namespace, for -A",
    [may(["list"])],
    ["cm", "-l", uniqueName("l"), "-A"],
    /cannot list configmaps in all namespaces/,
  ],
  ["another group", [may(["list"])], ["deploy", "--all"], /cannot list deployments.apps in namespace/],
])("with %s, a denial names what is missing and ends the wait", async (_, rules, args, words) => {
  const user = await (await freshNamespace()).newUser(rules);
  const { code, stderr, json } = await user.tazuna(["wait", ...args, "--wait", "24h", ...JSON_OUTPUT]);
  expect([code, json.results[0].message]).toEqual([4, expect.stringMatching(words)]);
  expect(stderr).toMatch(words);
});
