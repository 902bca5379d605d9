/** `make bench`: the binary beside the real kubectl and curl, on one control plane. Arguments choose scenarios by name. */
import { cpus, totalmem } from "node:os";
import { privateCluster } from "../../test/e2e/support/index.ts";
import { BUSY } from "./busy.ts";
import { FAILING } from "./failing.ts";
import { FOLLOWING } from "./following.ts";
import { LARGE_INPUT } from "./large-input.ts";
import { MANY_KINDS } from "./many-kinds.ts";
import { ONE_LOOK } from "./one-look.ts";
import { Stage } from "./stage.ts";

const scenarios = { ...ONE_LOOK, ...FOLLOWING, ...FAILING, ...BUSY, ...MANY_KINDS, ...LARGE_INPUT };
const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !Object.hasOwn(scenarios, name));
if (unknown) {
  console.error(`There is no scenario ${unknown}. There are: ${Object.keys(scenarios).join(", ")}.`);
  process.exit(2);
}

// No controller runs, so that the only load is the one being measured. The stage writes each status itself.
await using cluster = await privateCluster({ controllers: false });
const stage = new Stage(cluster);
const { gitVersion } = JSON.parse(await cluster.send("GET", "/version"));
console.log(
  `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Kubernetes ${gitVersion}\n`,
);
console.log(
  "| Work | Ours | Peer | Ratio | Requests | Fetched | Peak memory |\n| --- | --- | --- | --- | --- | --- | --- |",
);
for (const [name, scenario] of Object.entries(scenarios)) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  for (const { work, ours, peer = "", ratio, requests = "", fetched = "", megabytes } of await scenario(stage)) {
    const cells = [
      work,
      ours,
      peer,
      ratio ? `${ratio.toFixed(2)}×` : "",
      requests,
      fetched,
      megabytes ? `${Math.round(megabytes)} MB` : "",
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
}
