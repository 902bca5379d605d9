/** The whole difference between the modes. */

import {
  followsPods,
  hasLeftCrashLoop,
  outlivesItsStart,
  staysUp,
  warnsOfCrash,
  warnsOfRestarts,
} from "./containers.ts";
import { failsFast } from "./fail-fast.ts";
import { runsWrittenImages, warnsOfOtherImage } from "./images.ts";
import { OWNABLE_KINDS } from "./owner-tree.ts";
import { type Policy, requiring } from "./policy.ts";
import {
  airwayRule,
  assumedRule,
  builtInHealthRule,
  builtInRule,
  catalogRule,
  conventionRule,
  definedRule,
  duplicateDefinitionRule,
  statuslessRule,
} from "./providers.ts";
import { lacksNoEvidence, notesOldPods, ownedWorkloadsAreReady } from "./requirements.ts";
import { settles } from "./settling.ts";

/** `--for-ready`: Yoke's precedence. */
export const YOKE: Policy = {
  providers: [builtInRule, airwayRule, definedRule, assumedRule],
  requirements: [ownedWorkloadsAreReady, warnsOfOtherImage, warnsOfCrash],
  owns: [],
};

/** The default. */
export const HEALTHY: Policy = {
  providers: [builtInHealthRule, builtInRule, airwayRule, definedRule, statuslessRule, catalogRule, conventionRule],
  requirements: [
    settles,
    ownedWorkloadsAreReady,
    runsWrittenImages,
    followsPods,
    staysUp,
    hasLeftCrashLoop,
    outlivesItsStart,
    notesOldPods,
  ],
  owns: OWNABLE_KINDS,
  targeting: {
    selectsKnownKinds: true,
    selectsPresentWork: true,
    ignoresDrainingPods: true,
    skipsOwnPod: true,
    findsExpiredJobs: true,
    judgesLatestAttempt: true,
  },
};

/** `--strict`. */
export const STRICT: Policy = {
  ...requiring(HEALTHY, lacksNoEvidence),
  providers: [duplicateDefinitionRule, ...HEALTHY.providers],
  targeting: { ...HEALTHY.targeting, ignoresDrainingPods: false },
};

/** `--hold`, which any restart of a container sets back. */
export function holding(policy: Policy): Policy {
  return { ...requiring(policy, followsPods, warnsOfRestarts), followsSelectors: true };
}

/** `--fail-fast`. */
export function failingFast(policy: Policy, graceMs: number): Policy {
  return requiring(holding(policy), staysUp, failsFast(graceMs));
}
