/** The same command lines go through the real `kubectl wait` and through us, on the same objects. */
import { expect, test } from "bun:test";
import { configMap, deployment, freshNamespace, job, object, pod, tempFile } from "./support/index.ts";

const conditions = (...list) => ({ conditions: list.map(([type, status, more]) => ({ type, status, ...more })) });

const SPEC = {
  size: 3,
  ratio: 0.5,
  tiny: 0.00001,
  on: true,
  text: " two words ",
  padded: "dGVzdA==",
  blank: "",
  none: [],
  nulls: [null],
  "a.b/c": "dotted",
  nested: { deep: { only: "here" } },
  ports: [
    { name: "http", port: 80, open: true, tags: ["a"] },
    { name: "it's", port: 443, open: false, weight: 1.5 },
    { name: "a b", port: 8080 },
  ],
};

async function stage() {
  const ns = await freshNamespace();
  const type = await ns.defineType("Widget", { statusSubresource: false });
  const widget = (name, status, app = name) => type.object(name, { metadata: { labels: { app } }, spec: SPEC, status });
  await ns.createAll([
    widget("good", conditions(["Ready", "True"], ["Synced", "False"], ["État", "Unknown"]), "pair"),
    widget("bad", conditions(["Ready", "False"]), "pair"),
    widget("bare", {}),
    widget("stale", conditions(["Ready", "True", { observedGeneration: 0 }])),
    widget("ahead", conditions(["Ready", "True", { observedGeneration: 9 }])),
    widget("behind", { observedGeneration: 0, ...conditions(["Ready", "True"]) }),
    widget("own", { observedGeneration: 0, ...conditions(["Ready", "True", { observedGeneration: 1 }]) }),
    widget("textual", conditions(["Ready", "True", { observedGeneration: "0" }])),
    widget("twice", conditions(["Ready", true], ["ready", "False"], ["Ready", "True"])),
    ...[pod("db"), pod("slow"), deployment("web"), job("migrate"), configMap("c", { data: { k: "v" } })],
    object("v1", "ServiceAccount", "backend"),
  ]);
  await Promise.all([ns.markReady(pod("db")), ns.markReady("app=web")]);
  await ns.kubectl(["wait", "deploy/web", "--for=condition=Available"]);
  return { ns, widgets: type.resource, file: tempFile("pod.yaml", pod("db")) };
}
let staged: ReturnType<typeof stage> | undefined;

const path = (text) => ["W/good", `--for=jsonpath=${text}`];

/** `W` stands for the custom type, and `FILE` for a manifest of the ready Pod. */
const PASSING = [
  "--for=condition=AVAILABLE apiservice/v1.apps",
  "pods -l app=db --for condition=ready",
  "pods -A --field-selector metadata.namespace=NS,metadata.name=db --for=condition=Ready",
  "deployment web --for=condition=available --timeout=-1s",
  "deployments.apps --all --for=condition=Available -o name",
  "-f FILE --for=condition=Ready",
  "W/good --for=condition=rEADY=tRUE",
  "W/good --for=condition=Synced=false",
  "W/good --for=condition=éTAT=unknown",
  "W/ahead W/own W/textual --for=condition=Ready",
  "W/twice --for=condition=Ready=False",
  "--for=jsonpath={.metadata.name} serviceaccount/backend",
  '--for=jsonpath={.status.conditions[?(@.type=="Ready")].status}=True pod/db',
  "W/stale --for=jsonpath={.status.conditions[0].status}=True",
  "cm/c --for=create --timeout=30s",
  "cm/c --for CREATE --timeout=30s",
  "cm/gone --for=delete",
  "--for=Delete pod -l app.kubernetes.io/name=shop",
  ...[
    ...["{.spec.size}=3", ".spec.size=3", "spec.size=3", "{spec.size}=3", "{.spec.size}='3'", '{.spec.size}="3"'],
    ...["{.spec.ratio}=0.5", "{.spec.tiny}=1e-05", "{.spec.on}=true", "{.spec.text}=two words"],
    ...["{.spec.padded}=dGVzdA==", "{.spec.blank}", "{.spec.none}", "{.spec.nested}", "{.spec.nulls[0]}"],
    ...["{.spec.a\\.b/c}=dotted", "{.spec['size']}=3", "{.spec['nested.deep'].only}=here", "{..only}=here"],
    ...["{.spec.nested.*.only}=here", "{.spec.ports[-1].port}=8080", "{.spec.ports[1:2].port}=443"],
    ...["{.spec.ports[1::2].port}=443", "{.spec.ports[*].weight}=1.5", "{.spec.ports[0,2].open}=true"],
    ...["{.spec.ports[?(@.port>443)].name}=a b", "{.spec.ports[?(@.port < 443)].name}=http"],
    ...["{.spec.ports[?(@.name=='a b')].port}=8080", `{.spec.ports[?(@.name=="it's")].port}=443`],
    ...["{.spec.ports[?(@.open==false)].port}=443", "{.spec.ports[?(@.weight)].port}=443"],
    ...["{.spec.ports[?(@.weight==1.5)].port}=443", "{.spec.ports[?(@.tags[0]=='a')].port}=80"],
  ].map(path),
];

const NOT_PASSING = [
  "pods --all --for=condition=Ready",
  "pod db slow --for=condition=Ready",
  "pod/missing --for=condition=Ready",
  "pods -l app=nothing --for=condition=Ready",
  "job/migrate --for=condition=complete",
  "W -l app=pair --for=condition=Ready",
  "W/bare --for=condition=Ready=False",
  "W/stale --for=condition=Ready",
  "W/behind --for=condition=Ready",
  "W/twice --for=condition=Ready",
  "W/good --for=condition=Read.",
  "W/good --for=condition=",
  "W/good --for=Condition=Ready",
  "W/good --for=ready",
  "cm/gone --for=create --timeout=1s",
  "cm/c --for=delete",
  ...[
    ...["{.spec.size}=4", "{.spec.size}=3.0", "{.spec.on}=True", "{.spec.missing}", "{.spec.size}=", "{.spec.size}==3"],
    ...["{.spec.size}=3=3", "", "{.spec.size", "{.spec.size}{.spec.on}", "{$.spec.size}=3", "'{.spec.size}'=3"],
    ...["{.spec.nested}=x", "{.spec.ports[*].port}", "{.spec.ports[*].port}=80", "{.spec.ports[3]}", "{.spec.none[*]}"],
    ...["{.spec.ports[2:9].port}=8080", "{.spec.ports[0:1:0]}", "{.spec.nested[*]}", "{.spec['a.b/c']}=dotted"],
    ...['{.spec["size"]}=3', "{.spec.ports.[0].port}=80", "{.spec.ports[?(@.port=='80')]}"],
    ...["{.spec.ports[?(@.port==80.0)]}", "{.spec.ports[?(@.name==http)]}", "{.spec.ports[?(@.open!=true)].port}"],
    ...["{.spec.ports[?(@.port>=8080)]}", "{.spec.nested[?(@.only)]}", "{.spec.constructor}"],
  ].map(path),
];

test.concurrent.each([...PASSING.map((line) => [line, true]), ...NOT_PASSING.map((line) => [line, false])])(
  "wait %j passes: %p",
  async (line, passes) => {
    staged ??= stage();
    const { ns, widgets, file } = await staged;
    const words = (Array.isArray(line) ? line : line.split(" ")).map((word) =>
      word
        .replace(/^W\b/, widgets)
        .replace(/^FILE$/, file)
        .replace("=NS", `=${ns.name}`),
    );
    const args = ["wait", ...(words.some((word) => word.startsWith("--timeout")) ? [] : ["--timeout=0"]), ...words];
    const [theirs, ours] = await Promise.all([
      ns.kubectl(args).then(
        () => true,
        () => false,
      ),
      ns.tazuna(args),
    ]);
    expect({ kubectl: theirs, tazuna: ours.code === 0 }).toEqual({ kubectl: passes, tazuna: passes });
    expect(ours.stderr).not.toContain("This is a bug");
  },
);
