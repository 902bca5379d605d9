/** A few targets among much else. */
import { randomBytes } from "node:crypto";
import { dump } from "js-yaml";
import { type Cluster, configMap, type Namespace, object, tempFile } from "../../test/e2e/support/index.ts";
import { helmRecord } from "./helm-record.ts";
import { fetchedBy, type Row, race } from "./measure.ts";
import { forEachOf, kubectl, ours, type Scenario } from "./stage.ts";

const PAIR = [configMap("a"), configMap("b")];
const MANIFEST = PAIR.map((each) => dump(each)).join("---\n");
const RELEASE = ["wait", "--helm-release", "shop"];

/** Text that gzip cannot shrink much. */
function noise(bytes: number): string {
  return randomBytes(bytes * 0.75).toString("base64");
}

/** Two ConfigMaps, and a Helm release of them. */
async function withPair(cluster: Cluster): Promise<Namespace> {
  const ns = await cluster.freshNamespace();
  await ns.createAll([...PAIR, helmRecord("shop", 1000, { manifest: MANIFEST })]);
  return ns;
}

/** The same command in a busy namespace, and in one that holds only its targets. */
export async function besideAlone(work: string, busy: Namespace, alone: Namespace, args: string[]): Promise<Row> {
  const [own, other] = [ours(busy, "", ...args), ours(alone, "alone", ...args)];
  const fetched = `${await fetchedBy(busy, own)} (${await fetchedBy(alone, other)})`;
  return { ...(await race(work, own, other)), fetched };
}

async function besideConfigMaps(cluster: Cluster, count: number, bytes: number, words: string): Promise<Row[]> {
  const [busy, alone] = [await withPair(cluster), await withPair(cluster)];
  const data = { text: noise(bytes) };
  await forEachOf(count, (index) => busy.create(configMap(`other-${index}`, { data })));
  return [
    await besideAlone(`\`wait cm/a cm/b\` beside ${words}`, busy, alone, ["wait", "cm/a", "cm/b"]),
    await besideAlone("A Helm release of the same two", busy, alone, RELEASE),
  ];
}

export const BUSY: Record<string, Scenario> = {
  async secrets({ cluster }) {
    const namespaces = await Promise.all(Array.from({ length: 11 }, () => cluster.freshNamespace()));
    const data = { key: noise(20_000) };
    for (const each of namespaces)
      await forEachOf(20, (index) => each.create(object("v1", "Secret", `s-${index}`, { data })));
    const targets = namespaces.map(({ name }) => object("v1", "Secret", "s-0", { metadata: { namespace: name } }));
    const file = tempFile("secrets.yaml", targets);
    const ns = await cluster.freshNamespace();
    const own = ours(ns, "", "wait", "-f", file);
    const row = await race(
      "One Secret of 20 KB in each of 11 namespaces",
      own,
      kubectl(ns, "`kubectl get -f`", "get", "-f", file),
    );
    return [{ ...row, fetched: await fetchedBy(ns, own) }];
  },

  "config-maps": ({ cluster }) => besideConfigMaps(cluster, 200, 200_000, "200 ConfigMaps of 200 KB"),

  async revisions({ cluster }) {
    const [busy, alone] = [await cluster.freshNamespace(), await cluster.freshNamespace()];
    const contents = { manifest: MANIFEST, chart: noise(660_000) };
    for (const ns of [busy, alone]) await ns.createAll([...PAIR, helmRecord("shop", 256, contents)]);
    await forEachOf(255, (index) => busy.create(helmRecord("shop", index + 1, contents, "superseded")));
    return [await besideAlone("A Helm release with 256 revisions of 0.9 MB", busy, alone, RELEASE)];
  },

  "large-config-maps": ({ cluster }) => besideConfigMaps(cluster, 600, 1_000_000, "600 ConfigMaps of 1 MB"),
};
