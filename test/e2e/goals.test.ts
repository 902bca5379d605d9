/** What `--for`, `--fail-on` and `--for-applied` do beyond `kubectl wait`. */
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import {
  configMap,
  deployment,
  freshNamespace,
  job,
  object,
  pod,
  podFailed,
  service,
  tazuna,
  tempFile,
} from "./support/index.ts";
import { JSON_OUTPUT, ONCE } from "./support/results.ts";

const said = ({ code, json }) => [code, ...json.results.map(({ message }) => message)];
const like = (text) => expect.stringContaining(text);

test.concurrent("a failed Job ends a wait for Complete at once, with its cause, and passes one for Failed", async () => {
  const ns = await freshNamespace();
  await ns.create(job("migrate"));
  const waits = ["complete", "failed"].map((name) =>
    ns.tazuna(["wait", "job", "migrate", `--for=condition=${name}`, "--timeout=-1s", ...JSON_OUTPUT]),
  );
  await ns.setPodStatus("app=migrate", podFailed(7));
  const [complete, failed] = await Promise.all(waits);
  expect(said(complete)).toEqual([1, like("the Job failed: BackoffLimitExceeded")]);
  expect(JSON.stringify(complete.json.results[0].causes)).toMatch(/\b7\b/);
  expect(failed.code).toBe(0);
});

test.concurrent("Available passes in mid-rollout with a warning, and a missing condition is told the others", async () => {
  const ns = await freshNamespace();
  await ns.create(deployment("web"));
  await ns.markReady("app=web");
  await ns.tazuna(["wait", "deploy/web"]);
  const available = (...more) =>
    ns.tazuna(["wait", "deploy/web", "--for=condition=Available", ...JSON_OUTPUT, ...more]);
  expect((await available()).json.warnings).toEqual([]);
  await ns.kubectl(["set", "image", "deploy/web", "app=example.com/app:2"]);
  await ns.pods("app=web", 2);
  const { code, json } = await available();
  expect([code, json.warnings]).toEqual([0, [like("its rollout is not over")]]);
  expect((await available("--for-ready", "--wait=0")).code).toBe(1);
  const typo = await ns.tazuna(["wait", "deploy/web", "--for=condition=Availble", ...ONCE]);
  expect(said(typo)).toEqual([1, expect.stringMatching(/it has only .*Available=True.*did you mean Available\?/)]);
});

test.concurrent("goals must hold together, and --fail-on ends the wait for any kind", async () => {
  const ns = await freshNamespace();
  const type = await ns.defineType();
  const widget = type.object("w");
  const set = (...types) =>
    ns.patchStatus(widget, { conditions: types.map((each) => ({ type: each, status: "True" })) });
  const goals = [
    "--for=create",
    "--for=condition=A",
    "--for=condition=B",
    "--fail-on=cel=false",
    "--fail-on",
    "condition=failed",
  ];
  using running = ns.start(["wait", `${type.resource}/w`, ...goals, ...JSON_OUTPUT]);
  await running.untilStderr("not found");
  await ns.create(widget);
  await set("A");
  await running.untilStderr("wanted B=True");
  await set("B");
  await running.untilStderr("it has only B=True");
  await set("A", "B", "Failed");
  expect(said(await running.exited)).toEqual([1, "Failed is True (--fail-on)"]);
});

const SAVED = tempFile("saved.yaml", [
  object("v1", "Secret", "s", { data: { key: "aHVudGVyMg==" } }),
  ...["a", "b"].map((name) => pod(name, { status: { phase: "Succeeded" } })),
]);
const offline = (line) => tazuna(["wait", "--offline", SAVED, ...line.split(" ")]);

test.concurrent.each([
  ["pods --all --max-count 2", 0, ""],
  ["pods --all --max-count 1", 1, "at most 1"],
  ["pods -l app=none --max-count 1", 1, "nothing matches"],
  ["pods -l app=none --max-count 0", 0, ""],
  ["pods --all --min-count 2 --max-count 1", 2, "less than --min-count"],
  ["pod/a --max-count 1", 2, "without a selection"],
  ["pod/a --for=cel=object.metadata.name==vars.N --var N=a", 0, ""],
  ["pod/b --for=cel=object.metadata.name==vars.N --var N=a", 1, 'object.metadata.name = "b"'],
  ["pod/a --for=cel=object.metadata.name==vars.N", 2, "--var N=VALUE"],
  ["pod/a --var N", 2, "NAME=VALUE"],
  ["pod/a --var N=1", 0, "--var has no effect"],
  ["pod/a --for=delete --for=create", 2, "--for=delete cannot be used with --for=create"],
  ["pod/a --for=jsonpath={.a[?(@.b==c)]}", 2, "single quotes"],
  ["pod/a --for=jsonpath={.metadata.*}", 4, "must give one"],
  ["pod/a --fail-on=jsonpath={.status.phase}=Succeeded", 1, "--fail-on"],
  ["pod/a --fail-on=delete", 0, ""],
  ["pod/gone --fail-on=delete", 1, "does not exist (--fail-on)"],
  ["pod/a --for-applied", 2, "-f or -k"],
  ["--for-applied", 2, "-f or -k"],
])("wait %s is exit %d", async (line, exit, text) => {
  const { code, stdout, stderr } = await offline(line);
  expect([code, stdout + stderr]).toEqual([exit, like(text)]);
});

test.concurrent.each([
  ["--for=jsonpath={.data.key}=b3RoZXI=", 2],
  ["--for=jsonpath={.data.key}=b3RoZXIx", 1],
  ["--for=jsonpath={..key}=aHVudGVyMg==", 0],
  ["--fail-on=jsonpath={.data.*}=aHVudGVyMg==", 1],
])("%s prints no value of a Secret", async (goal, exit) => {
  const { code, stdout, stderr } = await offline(`secret/s ${goal} -o json`);
  expect([code, stdout + stderr]).toEqual([exit, expect.not.stringMatching(/aHVudGVyMg|b3RoZXI/)]);
});

const FORMATS = ["text", "json", "github"];

test.concurrent.each([
  ['--for=cel=object.data.key=="aHVudGVyMg=="', 0],
  ['--for=cel=object.data.key=="b3RoZXI="', 1],
  ['--fail-on=cel=string(base64.decode(object.data.key))=="hunter2"', 1],
  ['--for=cel=object.data.key.matches("hunter2[")', 1],
  ['--for=cel=object.data.key="hunter2"', 2],
  ["--for=cel=object.data.key==hunter2", 2],
  ["--for=jsonpath=.data.key==hunter2", 1],
  ['--for=jsonpath={.data[?(@.key=="hunter2")]}', 4],
  ["--for=jsonpath={.data[?(@.key==hunter2)]}", 2],
])("%s prints its literal in no format", async (goal, exit) => {
  for (const format of FORMATS) {
    const { code, stdout, stderr } = await offline(`secret/s ${goal} -o ${format}`);
    expect([code, stdout + stderr]).toEqual([exit, expect.not.stringMatching(/aHVudGVyMg|b3RoZXI|hunter2/)]);
  }
});

test.concurrent("a test of a Secret hides its literal in every format, and in a dry run", async () => {
  const ns = await freshNamespace();
  await ns.create(object("v1", "Secret", "s", { stringData: { key: "hunter2" } }));
  const tests = ["hunter2", "hunter3"].map((text) => ({
    type: "WaitUntil",
    timeoutSeconds: 1,
    waitUntil: {
      resource: { apiVersion: "v1", kind: "Secret" },
      name: "s",
      namespace: ns.name,
      condition: `base64.decode(object.data.key) == b"${text}"`,
    },
  }));
  const file = tempFile("tazuna.yaml", { apiVersion: "tazuna.pepabo.com/v1", kind: "Tazuna", spec: { tests } });
  const runs = [["--dry-run"], ...FORMATS.map((format) => ["-o", format])].map(async (flags) => {
    const junit = tempFile("junit.xml", "");
    const { code, stdout, stderr } = await ns.tazuna(["test", "-f", file, "--junit", junit, ...flags]);
    expect([code === 0, stdout + stderr]).toEqual([flags[0] === "--dry-run", like("(object.data.key) == (hidden)")]);
    expect(stdout + stderr + readFileSync(junit, "utf8")).not.toContain("hunter");
  });
  await Promise.all(runs);
});

function web({ value = "1", memory = "1024Mi", replicas = 1 } = {}) {
  const env = [
    { name: "A", value },
    { name: "EMPTY", value: "" },
  ];
  const containers = [
    { name: "app", image: "nginx", imagePullPolicy: "", env, args: [], resources: { limits: { cpu: 0.5, memory } } },
  ];
  return deployment("web", {
    spec: { replicas, paused: false, template: { spec: { hostNetwork: false, containers } } },
  });
}

test.concurrent("--for-applied takes what the server rewrites, and names what was never applied", async () => {
  const ns = await freshNamespace();
  const secret = (key) => object("v1", "Secret", "s", { stringData: { key } });
  const others = [
    service("web", { spec: { clusterIP: "", ports: [{ port: 80, targetPort: 0 }] } }),
    pod("lone", { spec: { tolerations: [{ key: "a", operator: "Exists" }], volumes: [] } }),
  ];
  const first = [web(), configMap("c", { data: { a: "1" } }), secret("old"), ...others];
  await ns.kubectl(["apply", "-f", "-"], { stdin: first });
  const applied = (stdin, flags) => ns.start(["wait", "-f", "-", "--for-applied", ...flags], { stdin });
  expect(said(await applied(first, ONCE).exited)).toEqual([0, ...first.map(() => "as written")]);

  const second = [web({ value: "2", memory: "2Gi" }), configMap("c", { data: { a: "2" } }), secret("new")];
  const container = "spec.template.spec.containers[name=app]";
  expect(said(await applied(second, ["--for-ready", ...ONCE]).exited)).toEqual([
    1,
    `not applied: ${container}.env[name=A].value: wanted "2", saw "1"; ${container}.resources.limits.memory: wanted "2Gi", saw "1Gi"`,
    'not applied: data.a: wanted "2", saw "1"',
    "not applied: data.key: wanted (hidden), saw (hidden)",
  ]);
  using running = applied(second, []);
  await running.untilStderr("not applied");
  await ns.kubectl(["apply", "-f", "-"], { stdin: second });
  expect((await running.exited).code).toBe(0);
});

test.concurrent("--for-applied leaves spec.replicas to an autoscaler, and to nothing else", async () => {
  const ns = await freshNamespace();
  const reader = await ns.newUser([{ apiGroups: ["apps"], resources: ["deployments"], verbs: ["list"] }]);
  const codes = () =>
    Promise.all(
      [ns.admin, reader].map(
        async (user) => (await user.tazuna(["wait", "-f", "-", "--for-applied", ...ONCE], { stdin: web() })).code,
      ),
    );
  await ns.create(web());
  await ns.kubectl(["scale", "deploy/web", "--replicas=2"]);
  expect(await codes()).toEqual([1, 1]);
  const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name: "web" };
  await ns.create(
    object("autoscaling/v2", "HorizontalPodAutoscaler", "h", {
      spec: { scaleTargetRef, minReplicas: 3, maxReplicas: 4 },
    }),
  );
  await ns.pods("app=web", 3);
  expect(await codes()).toEqual([0, 0]);
});
