/** Runs that pass at their first look. */
import { dump } from "js-yaml";
import { configMap, tempFile } from "../../test/e2e/support/index.ts";
import { kubeconfigFor } from "../control-plane/client.ts";
import { delayingProxy } from "./delaying-proxy.ts";
import { helmRecord } from "./helm-record.ts";
import { type Contender, race } from "./measure.ts";
import { deploymentAt, forEachOf, kubectl, kubectlWait, nameOf, ours, type Scenario } from "./stage.ts";

const THOUSAND = Array.from({ length: 1000 }, (_, index) => index);
const ALL = ["wait", "deploy", "--all"];
const FAR_MS = 50;

const READY_IN_LUA = `return function(resource)
  for _, condition in ipairs(resource.status.conditions) do
    if condition.type == "Ready" then return condition.status == "True" end
  end
end`;

function definitionFile(language: string, data: object): string {
  return tempFile(
    "readiness.json",
    configMap("readiness", { metadata: { labels: { "resource.yoke.cd/readiness": language } }, data }),
  );
}

export const ONE_LOOK: Record<string, Scenario> = {
  async one(stage) {
    const ns = await stage.fleet(1);
    return [
      await race("`wait deploy/web`, ready", ours(ns, "", "wait", "deploy/web"), kubectlWait(ns)),
      await race("The same with `--for-ready`", ours(ns, "", "wait", "deploy/web", "--for-ready"), kubectlWait(ns)),
    ];
  },

  async condition(stage) {
    const ns = await stage.fleet(1);
    const byCondition = ours(ns, "", "wait", "--for=condition=Available", "deploy/web");
    const byRule = ours(ns, "`--for-ready`", "wait", "--for-ready", "deploy/web");
    return [await race("`wait --for=condition=Available deploy/web`", byCondition, byRule)];
  },

  async url(stage) {
    const ns = await stage.fleet(1);
    await using app = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response("ok") });
    const file = tempFile(
      "tazuna.yaml",
      dump({ tests: [{ type: "HTTP", timeoutSeconds: 60, http: { url: app.url.href } }] }),
    );
    const oneObject = ours(ns, "`wait deploy/web`", "wait", "deploy/web");
    return [await race("An HTTP test of a `url`", ours(ns, "", "test", "-f", file), oneObject)];
  },

  async thousand(stage) {
    const ns = await stage.fleet(1000);
    const manifest = THOUSAND.map((index) => dump(deploymentAt(index))).join("---\n");
    const fromFile = ours(ns, "from `-f`", "wait", "-f", tempFile("all.yaml", manifest));
    const bothLists = stage.bareList(ns, { andPods: true });
    await ns.create(helmRecord("shop", 1, { manifest }));
    return [
      await race("`wait deploy --all`, 1,000 ready", ours(ns, "", ...ALL), bothLists),
      await race("The same from `-f`, in YAML", fromFile, bothLists),
      await race("The same as a Helm release", ours(ns, "", "wait", "--helm-release", "shop"), fromFile),
      await race("The same with `--all --for-ready`", ours(ns, "", ...ALL, "--for-ready"), stage.bareList(ns)),
    ];
  },

  async tests(stage) {
    const ns = await stage.fleet(1000);
    const tests = THOUSAND.map((index) => ({
      type: "WaitUntil",
      timeoutSeconds: 60,
      waitUntil: {
        resource: { apiVersion: "apps/v1", kind: "Deployment" },
        namespace: ns.name,
        name: nameOf(index),
        condition: "object.status.readyReplicas == object.spec.replicas",
      },
    }));
    const suite = ours(ns, "", "test", "-f", tempFile("tazuna.yaml", dump({ spec: { tests } })));
    return [
      await race(
        "1,000 passing WaitUntil tests",
        suite,
        kubectl(ns, "`kubectl get -o json`", "get", "deploy", "-o", "json"),
      ),
    ];
  },

  async lua({ cluster }) {
    const ns = await cluster.freshNamespace();
    const type = await ns.defineType("Widget", { statusSubresource: false });
    const conditions = ["Synced", "Ready"].map((name) => ({ type: name, status: "True" }));
    await forEachOf(1000, (index) =>
      ns.create(type.object(nameOf(index), { spec: { size: 1 }, status: { conditions } })),
    );
    const by = (language: string, text: string): Contender =>
      ours(
        ns,
        `by ${language}`,
        "wait",
        type.resource,
        "--all",
        "--for-ready",
        "--readiness-file",
        definitionFile(language, { [`Widget.${type.group}`]: text }),
      );
    return [await race("1,000 custom resources by Lua", by("lua", READY_IN_LUA), by("conditions", "Ready"))];
  },

  async catalog({ cluster }) {
    const ns = await cluster.freshNamespace();
    const type = await ns.defineType("Certificate", { group: "cert-manager.io", statusSubresource: false });
    const status = { conditions: [{ type: "Ready", status: "True", observedGeneration: 1 }] };
    await forEachOf(1000, (index) => ns.create(type.object(nameOf(index), { spec: { secretName: "tls" }, status })));
    const all = ["wait", type.resource, "--all"];
    const file = definitionFile("conditions", { "Certificate.cert-manager.io": "Ready" });
    const byConditions = ours(ns, "by conditions", ...all, "--readiness-file", file);
    return [await race("1,000 custom resources by the catalog", ours(ns, "", ...all), byConditions)];
  },

  async far(stage) {
    const { url, ca } = stage.cluster;
    using proxy = await delayingProxy(Number(new URL(url).port), FAR_MS);
    const [one, thousand] = [await stage.fleet(1), await stage.fleet(1000)];
    const afar = (contender: Contender, ns: typeof one): Contender => {
      const kubeconfig = kubeconfigFor({ url: `https://127.0.0.1:${proxy.port}`, ca }, ns.admin.credentials, ns.name);
      const command = contender.command.map((word) => word.replace(url, `https://127.0.0.1:${proxy.port}`));
      return { ...contender, command, kubeconfig: tempFile("kubeconfig", kubeconfig) };
    };
    return [
      await race(
        `One Deployment, ${FAR_MS} ms away`,
        afar(ours(one, "", "wait", "deploy/web"), one),
        afar(kubectlWait(one), one),
      ),
      await race(
        `1,000 Deployments, ${FAR_MS} ms away`,
        afar(ours(thousand, "", ...ALL), thousand),
        afar(stage.bareList(thousand, { andPods: true }), thousand),
      ),
    ];
  },

  async crowd(stage) {
    const [one, thousand, crowd] = [await stage.fleet(1), await stage.fleet(1000), await stage.fleet(10_000)];
    return [
      await race("`wait deploy --all`, 10,000 ready", ours(crowd, "", ...ALL), ours(thousand, "1,000", ...ALL)),
      await race(
        "One target among 10,000",
        ours(crowd, "", "wait", "deploy/web"),
        ours(one, "alone", "wait", "deploy/web"),
      ),
    ];
  },
};
