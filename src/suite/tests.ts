import type { TestType } from "../model/index.ts";
import type { Conditions } from "./conditions.ts";
import type { Field } from "./field.ts";
import type { Test } from "./suite.ts";

const TEST_KEYS = [
  "type",
  "waitUntil",
  "existNonExist",
  "minConsecutiveSuccessCount",
  "minConsecutiveFailureCount",
  "timeoutSeconds",
  "intervalSeconds",
] as const;
const TARGET_KEYS = ["resource", "namespace", "name"] as const;
const TYPES: readonly TestType[] = ["WaitUntil", "ExistNonExist"];
const TYPE_HINT = "Write `type: WaitUntil` or `type: ExistNonExist`.";

/** The valid tests of a list, each condition still as text. The others are in the findings. */
export function readTests(list: Field, conditions: Conditions): Test<string>[] {
  return list.list().flatMap((entry) => readTest(entry, conditions) ?? []);
}

function readTest(entry: Field, conditions: Conditions): Test<string> | undefined {
  if (entry.absent) return entry.refuse("a test is empty", TYPE_HINT);
  const fields = entry.mapping(TEST_KEYS, "unknown");
  if (fields === undefined) return undefined;
  const loop = {
    location: entry.location,
    successStreak: fields.minConsecutiveSuccessCount.count() || 1,
    failureStreak: fields.minConsecutiveFailureCount.count() ?? 0,
    timeoutMs: (fields.timeoutSeconds.count() || Number.POSITIVE_INFINITY) * 1000,
    intervalMs: (fields.intervalSeconds.count() ?? 0) * 1000,
  };

  const type = fields.type.required(TYPE_HINT)?.choice(TYPES);
  const { waitUntil, existNonExist } = fields;
  if (type !== undefined) {
    const [own, other] = type === "WaitUntil" ? [waitUntil, existNonExist] : [existNonExist, waitUntil];
    if (other.absent) own.required(`A test of type ${type} has its arguments under \`${own.name}:\`.`);
    else other.refuse(`${other.name} does not go with type ${type}`, `Keep only ${own.name}, or change the type.`);
  }

  // Both blocks are read whatever the type, so that their mistakes are told in the same run.
  const waited = readWaitUntil(waitUntil, conditions);
  const existing = readExistNonExist(existNonExist);
  if (type === "WaitUntil") return waited && { type, ...loop, ...waited };
  return type && existing && { type, ...loop, ...existing };
}

type Target = Pick<Test<string>, "resource" | "namespace" | "name">;

function readWaitUntil(block: Field, conditions: Conditions): (Target & { condition: string }) | undefined {
  const fields = block.mapping([...TARGET_KEYS, "condition"], "unknown");
  if (fields === undefined) return undefined;
  const target = readTarget(fields);
  const condition = fields.condition
    .required("Give a CEL expression, such as object.status.readyReplicas >= 1.")
    ?.text();
  if (condition === undefined) return undefined;
  conditions.push({ source: condition, location: fields.condition.location });
  return target && { ...target, condition };
}

function readExistNonExist(block: Field): (Target & { shouldExist: boolean }) | undefined {
  const fields = block.mapping([...TARGET_KEYS, "shouldExist"], "unknown");
  if (fields === undefined) return undefined;
  const target = readTarget(fields);
  const shouldExist = fields.shouldExist.required("Write `shouldExist: true` or `shouldExist: false`.")?.boolean();
  return target && shouldExist !== undefined ? { ...target, shouldExist } : undefined;
}

function readTarget(fields: Record<(typeof TARGET_KEYS)[number], Field>): Target | undefined {
  const resource = fields.resource
    .required("Give its apiVersion and kind.")
    ?.mapping(["apiVersion", "kind"], "unknown");
  const apiVersion = resource?.apiVersion.required("Write it like v1 or apps/v1.")?.text();
  const kind = resource?.kind.required("Write it like Deployment.")?.text();
  const namespace = readName(fields.namespace) || undefined;
  const name = readName(fields.name.required("Give the object's name."));
  return apiVersion && kind && name ? { resource: { apiVersion, kind }, namespace, name } : undefined;
}

/** No object can have such a name, so `shouldExist: false` would pass on the slip. */
function readName(field: Field | undefined): string | undefined {
  const name = field?.text();
  if (name === undefined || !/^\.\.?$|[/%]|^\s|\s$/.test(name)) return name;
  return field?.refuse(
    `${field.name} cannot be ${JSON.stringify(name)}`,
    "Give the bare name, with no /, % or space around it.",
  );
}
