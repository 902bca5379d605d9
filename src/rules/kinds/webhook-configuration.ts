import { KINDS } from "../../kube/kinds.ts";
import { isKnownAbsent, lookUp } from "../../kube/look-up.ts";
import { keyOf } from "../../kube/queries.ts";
import { listAt, stringAt } from "../../model/fields.ts";
import type { KubeObject, Status, View } from "../../model/index.ts";
import { knownValue, passed, pending } from "../../model/index.ts";
import { readyEndpointsIn, slicesOf } from "./endpoints.ts";
import type { BuiltInKind } from "./kind.ts";
import { isExternalName } from "./service.ts";

function faultOf(webhook: unknown, view: View): string | undefined {
  const [namespace, name] = ["namespace", "name"].map((field) => stringAt(webhook, "clientConfig", "service", field));
  if (!name || stringAt(webhook, "failurePolicy") === "Ignore") return undefined;
  const slices = slicesOf(view, { namespace, name });
  if (slices.state !== "known" || slices.caveat || slices.value.flatMap(readyEndpointsIn).length > 0) return undefined;
  const service = lookUp(view, KINDS.Service, namespace, name);
  if (isExternalName(knownValue(service))) return undefined;
  const fault = isKnownAbsent(service) ? "does not exist" : "has no ready endpoint";
  return `webhook ${stringAt(webhook, "name")} fails closed, and its Service ${keyOf({ namespace, name })} ${fault}`;
}

/** While such a webhook is down, the API server refuses every request that it matches. */
function judge(configuration: KubeObject, view: View): Status {
  const [fault] = listAt(configuration, "webhooks").flatMap((webhook) => faultOf(webhook, view) ?? []);
  return fault ? pending(fault) : passed("no webhook that fails closed is known to be down");
}

export const WEBHOOK_CONFIGURATIONS: readonly BuiltInKind[] = [
  KINDS.MutatingWebhookConfiguration,
  KINDS.ValidatingWebhookConfiguration,
].map((kind) => ({
  kind,
  health: { when: "the Service of each webhook that fails closed has a ready endpoint", judge },
  selectedAsKnown: true,
}));
