/** A wait with no type, on a cluster that has had many operators installed. */
import { catalogEntries } from "../../src/rules/catalog/index.ts";
import { customType, eventually, privateCluster } from "../../test/e2e/support/index.ts";
import { race } from "./measure.ts";
import { forEachOf, kubectl, ours, type Scenario, Stage } from "./stage.ts";

const CRDS = 300;
const FROM_CATALOG = 60;

export const MANY_KINDS: Record<string, Scenario> = {
  async kinds() {
    // Its own cluster, since the CRDs would slow every other scenario's discovery.
    await using cluster = await privateCluster({ controllers: false });
    const ns = await new Stage(cluster).fleet(10);
    const known = [...catalogEntries().values()]
      .filter(({ form, key }) => form === "steps" && /^[A-Z]\w+\.[\w.-]+\.\w+$/.test(key) && !key.endsWith("k8s.io"))
      .slice(0, FROM_CATALOG);
    const types = Array.from({ length: CRDS }, (_, index) => {
      const [kind, ...group] = (known[index]?.key ?? `Kind${index}.group${index % 30}.example.com`).split(".");
      return customType(kind, { group: group.join(".") });
    });
    await forEachOf(CRDS, async (index) => types[index] && ns.create(types[index].crd));
    await eventually(async () => {
      const { stdout } = await ns.kubectl(["api-resources", "-o", "name"]);
      return types.every(({ resource }) => stdout.includes(resource));
    });
    const work = `\`wait\` with no type: 10 Deployments and ${CRDS} CRDs, ${FROM_CATALOG} of them in the catalog`;
    return [await race(work, ours(ns, "", "wait"), kubectl(ns, "`kubectl get all`", "get", "all"))];
  },
};
