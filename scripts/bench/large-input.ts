/** Files that are within the size limit, and costly to hold. Each may be read, or refused by another limit. */
import { dump } from "js-yaml";
import { configMap, type Namespace, tempFile } from "../../test/e2e/support/index.ts";
import { milliseconds, type Row, Trial } from "./measure.ts";
import { ours, type Scenario } from "./stage.ts";

const EXIT_REFUSED = 2;
const MANY = 3_900_000;

async function reading(work: string, ns: Namespace, args: string[], text: string): Promise<Row> {
  const trial = new Trial(ours(ns, "", ...args, tempFile("input.yaml", text)));
  const megabytes = await trial.peakMegabytes();
  const { at, code } = await trial.ended(0, EXIT_REFUSED);
  return { work, ours: `${milliseconds(at - trial.startedAt)}, ${code === 0 ? "read" : "refused"}`, megabytes };
}

export const LARGE_INPUT: Record<string, Scenario> = {
  async input({ cluster }) {
    const ns = await cluster.freshNamespace();
    const tests = Array.from({ length: 200 }, (_, index) => ({
      type: "WaitUntil",
      waitUntil: {
        resource: { apiVersion: "v1", kind: "ConfigMap" },
        namespace: ns.name,
        name: "app",
        condition: `size([${index}${",1".repeat(30_000)}]) > 0`,
      },
    }));
    const head = dump(configMap("app"));
    const keys = Array.from({ length: MANY }, (_, index) => `  k${index}: 1\n`).join("");
    return [
      await reading("200 conditions of 60 KB", ns, ["test", "--dry-run", "-f"], dump({ spec: { tests } })),
      await reading("3.9 million empty maps", ns, ["wait", "--offline"], `${head}list:\n${"- {}\n".repeat(MANY)}`),
      await reading("3.9 million keys", ns, ["wait", "--offline"], `${head}map:\n${keys}`),
    ];
  },
};
