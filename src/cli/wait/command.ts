import type { Command } from "../command.ts";
import { inEachContext } from "../contexts.ts";
import { reportOn } from "../reporting.ts";
import { WAIT_FLAG_GROUPS, type WAIT_FLAGS } from "./flags.ts";
import { goalWordOf } from "./goals.ts";
import { prepareWait } from "./prepare.ts";

export const waitCommand: Command<typeof WAIT_FLAGS> = {
  name: "wait",
  operands: "[TYPE/NAME… | TYPE NAME… | TYPE[,TYPE]]",
  summary: "Wait until objects are healthy, gone, or match a condition",
  examples: [
    ["wait -n shop", "Everything that runs in a namespace"],
    ["wait deploy/web job/migrate --wait 2m", "Two objects, for up to two minutes"],
    ["wait pods -l app=web --min-count 3", "At least three Pods, all ready"],
    ["wait -f rendered.yaml --fail-fast", "What was applied, with its new images"],
    ["wait --helm-release shop", "A release, custom resources included"],
    ["wait --argocd-app shop --revision $GIT_SHA", "Until Argo CD has this commit live"],
    ["wait job/migrate --for=condition=Complete", "Any line of kubectl wait"],
    ["wait svc/web --for=http=/healthz", "Until each Pod behind it answers with a 2xx"],
    ["wait ns/preview-42 --for-delete", "Until it is gone"],
    ["wait pvc/data --for-cel 'object.status.phase == \"Bound\"'", "Until a condition holds"],
  ],
  flagGroups: WAIT_FLAG_GROUPS,
  run(parsed, host) {
    const { flags } = parsed;
    const form = flags.watch ? "watch" : undefined;
    const style = { command: "wait", form, goalWord: () => goalWordOf(flags) } as const;
    return reportOn(inEachContext("wait", prepareWait, parsed, host), flags, style, host);
  },
};
