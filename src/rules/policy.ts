/** What "ready" means, as a value. `policies.ts` has the ones that there are. */

import { isCustom } from "../kube/kinds.ts";
import type { Judgement, Kind, KubeObject, Rule, View } from "../model/index.ts";
import { pending } from "../model/index.ts";
import type { DefinitionSource } from "./definition-source.ts";
import type { Answer, Definition } from "./definitions.ts";
import { builtInKind } from "./kinds/index.ts";
import type { Found } from "./kinds/kind.ts";
import { type OwnerTree, ownerTree } from "./owner-tree.ts";

export interface Policy {
  /** The first that gives a rule decides. The last always gives one. */
  readonly providers: readonly RuleProvider[];
  /** Each in turn may change the rule's answer. */
  readonly requirements: readonly Requirement[];
  /** The kinds of workload that a custom resource is taken to own, when its rule does not say. */
  readonly owns: readonly Kind[];
  /** Whether the requirements on containers reach the Pods behind a Service. */
  readonly followsSelectors?: boolean;
  readonly targeting?: Targeting;
}

/** What a policy asks of the choice of targets, beyond judging each. */
export interface Targeting {
  /** A wait with no type also selects claims, Ingresses and the catalog's kinds, whose rules the policy has. */
  readonly selectsKnownKinds?: boolean;
  /** Such a wait judges what is running even if a custom resource owns it, and leaves out old runs and hooks. */
  readonly selectsPresentWork?: boolean;
  /** A selection ignores an old Pod that is draining. */
  readonly ignoresDrainingPods?: boolean;
  /** The Pod that the plugin runs in is skipped, with its owners. */
  readonly skipsOwnPod?: boolean;
  /** A file's Job that its TTL has removed is judged by its Events. */
  readonly findsExpiredJobs?: boolean;
  /** A release answers for its deployer's latest attempt too, such as an upgrade that Helm rolled back. */
  readonly judgesLatestAttempt?: boolean;
}

export interface RuleRequest extends Found {
  readonly view: View;
  readonly kind: Kind;
  readonly definitions: DefinitionSource;
  /** Those of the release that listed the object. They rank below all of the user's own. */
  readonly releaseDefinitions?: ReadonlyMap<string, Definition>;
  /** Absent when the rule is wanted only for its name or its description. */
  readonly object?: KubeObject;
}

export interface ReadinessRule {
  readonly rule: Rule;
  readonly ruleSource?: string;
  judge(object: KubeObject): Answer;
  /** For `kubectl tazuna rules`. Prose is in YAML comments, so that a rule which is printed can be loaded. */
  describe(): string;
}

/** Gives a rule for the request, or leaves it to the next provider. */
export type RuleProvider = (request: RuleRequest) => ReadinessRule | undefined;

/** An object that is being judged. */
export interface Judged extends RuleRequest {
  readonly object: KubeObject;
  /** The object as it is written in the file or the release that named it. */
  readonly manifest?: KubeObject;
}

/** `tree` reads the object's workloads and Pods, so a requirement calls it only if it needs them. */
export type Requirement = (
  status: Judgement,
  target: Judged & Pick<Answer, "settling"> & { tree(): OwnerTree },
) => Judgement;

export function chooseRule({ providers }: Pick<Policy, "providers">, request: RuleRequest): ReadinessRule {
  for (const provider of providers) {
    const rule = provider(request);
    if (rule) return rule;
  }
  throw new Error("the policy's last provider gave no rule");
}

/** A requirement that the policy has already keeps its place. */
export function requiring(policy: Policy, ...more: readonly Requirement[]): Policy {
  return { ...policy, requirements: [...new Set([...policy.requirements, ...more])] };
}

export function judgeReadiness(policy: Policy, target: Judged): Judgement {
  const { kind, object } = target;
  const { rule, ruleSource, judge } = chooseRule(policy, target);
  const since = object.metadata.deletionTimestamp;
  if (!since) return applyRequirements(policy, target, { rule, ruleSource, ...judge(object) });
  const ended = builtInKind(kind)?.outcome?.(object);
  return { rule, ruleSource, ...(ended ?? pending(`being deleted (deletionTimestamp ${since})`)) };
}

export function applyRequirements(policy: Policy, target: Judged, answer: Answer): Judgement {
  const { owns, settling, ...status } = answer;
  // Under a stale status the workloads still run the old spec, so their failures must not end the wait.
  const kinds = isCustom(target.kind) && status.reason !== "Stale" ? (owns ?? policy.owns) : [];
  let tree: OwnerTree | undefined;
  const readTree = (): OwnerTree => {
    tree ??= ownerTree(target.view, target.object, kinds, policy.followsSelectors);
    return tree;
  };
  const withTree = { ...target, settling, tree: readTree };
  return policy.requirements.reduce((judged, requirement) => requirement(judged, withTree), status);
}
