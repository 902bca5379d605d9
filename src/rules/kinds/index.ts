import { isKind } from "../../kube/kinds.ts";
import type { GroupKind, TypeMeta } from "../../model/index.ts";
import { DAEMON_SET } from "./daemon-set.ts";
import { DEPLOYMENT } from "./deployment.ts";
import { INGRESS } from "./ingress.ts";
import { CRON_JOB, JOB } from "./job.ts";
import type { BuiltInKind } from "./kind.ts";
import { PERSISTENT_VOLUME_CLAIM } from "./persistent-volume-claim.ts";
import { POD } from "./pod.ts";
import { REPLICA_SET, REPLICATION_CONTROLLER } from "./replica-set.ts";
import { SERVICE } from "./service.ts";
import { API_SERVICE, CUSTOM_RESOURCE_DEFINITION, NAMESPACE, YOKE_KINDS } from "./simple-kinds.ts";
import { STATEFUL_SET } from "./stateful-set.ts";
import { WEBHOOK_CONFIGURATIONS } from "./webhook-configuration.ts";

/** A selection with no type reports its kinds in this order. */
export const BUILT_IN_KINDS: readonly BuiltInKind[] = [
  DEPLOYMENT,
  STATEFUL_SET,
  DAEMON_SET,
  REPLICA_SET,
  REPLICATION_CONTROLLER,
  JOB,
  CRON_JOB,
  POD,
  SERVICE,
  INGRESS,
  PERSISTENT_VOLUME_CLAIM,
  NAMESPACE,
  API_SERVICE,
  ...WEBHOOK_CONFIGURATIONS,
  CUSTOM_RESOURCE_DEFINITION,
  ...YOKE_KINDS,
];

/** The kinds that run Pods, and Pod itself. */
export const WORKLOAD_KINDS = BUILT_IN_KINDS.filter(({ pods }) => pods);

const BY_NAME = new Map(BUILT_IN_KINDS.map((builtIn) => [builtIn.kind.kind, builtIn]));

export function builtInKind(type: TypeMeta | GroupKind): BuiltInKind | undefined {
  const builtIn = BY_NAME.get(type.kind);
  return builtIn && isKind(type, builtIn.kind) ? builtIn : undefined;
}
