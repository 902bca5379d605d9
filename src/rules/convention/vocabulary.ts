/** The words that controllers commonly use for their states, in condition types, reasons, phases and the like. */

export type Meaning = "ready" | "pending" | "degraded";

function words(text: string): ReadonlySet<string> {
  return new Set(text.trim().split(/\s+/));
}

const TROUBLE = words(`
  fail failed failure failures failing error errors errored erroring err fatal fault faulted panic exception crash crashed
  abnormal degraded unhealthy invalid broken bad critical red unavailable unreachable unschedulable unresolved unsatisfiable unsupported
  unauthorized forbidden rejected denied refused abort aborted canceled cancelled lost missing orphaned conflict conflicted
  conflicting timeout timedout exceeded expired backoff stalled stuck blocked offline disconnected unsuccessful misconfigured
  corrupted incompatible insufficient pressure unable cannot duplicate dead killed evicted revoked exhausted impaired
  mismatch malformed illegal inaccessible unrecoverable violated notfound crashloopbackoff`);

/** Any other word that ends in -ing counts too, unless it is in `ONGOING`. */
const UNFINISHED = words(`
  progress inprogress new init queued scheduled requested submitted unknown notready incomplete
  paused suspended stopped hibernated halted inactive terminated deleted outdated outofsync stale drifted yellow
  warning`);

/** Unfinished only when they stand alone, since `AbleToScale` and `ReadyForUpgrade` are not. */
const OPERATIONS = words("upgrade update scale restart");

/** These outweigh a healthy word that follows them, as in `WaitingForReady`. Otherwise the last word decides. */
const WAITING = words("wait waiting awaiting awaited pending partial partially rollback");

/** Words that end in -ing and are a healthy steady state, or are nouns. */
const ONGOING = words(`
  running serving working streaming listening watching passing accepting managing polling archiving replicating enforcing
  leading following forwarding receiving protecting operating functioning responding reporting collecting ingesting`);
const NOUNS = words(`
  binding routing networking monitoring logging tracing mapping setting string peering ping ring thing sharding alerting
  billing auditing profiling autoscaling messaging clustering licensing caching existing matching`);

const HEALTHY = words(`
  ready healthy available active succeeded success successful successfully complete completed done finished deployed installed
  bound established ok okay good green online up live alive synced synchronized sync insync uptodate created provisioned accepted
  admitted programmed applied initialized reconciled configured valid validated verified enabled connected stable operational
  normal latest updated published registered issued attached passed approved resolved satisfied compliant exists
  provided succeed realized balanced activated allocated assigned enforced processed generated imported restored upgraded
  promoted signed joined protected mounted loaded steady unchanged inuse pass idle standby present`);

/** It is no trouble when these are not found: `NoWarningsFound`, as opposed to `NoEndpointsFound`. */
const UNWANTED = words("warning warnings issue issues problem problems violation violations drift changes");

const NEGATIONS = words("not no non without never zero");

const NOT_IN_USE =
  /\b(disabled|skipped|unused|optional|(not|no) (\w+ )?(applicable|required|needed|enabled|configured|requested|specified|defined|used))\b/;

/** `InProgress`, `in_progress` and `In progress` all give `in`, `progress`. */
export function wordsIn(text: string): string[] {
  return text
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, "$1$3 $2$4")
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
}

/** Words that mean something else together than apart. The `up` of `SettingUp` is no sign of health. */
const IDIOMS: readonly [RegExp, string][] = [
  [/\b(up to date|timed out|in use|shut down)\b/g, ""],
  [/\b(\w+ing) up\b/g, "progress"],
  [/\balready (exists|inuse)\b/g, "duplicate"],
  [/\bout of (sync|date)\b/g, "outdated"],
  [/\brestart (required|needed)\b/g, "pending"],
];

/** The words of a name or a state, with a space between them. */
export function phraseIn(text: string): string {
  const phrase = wordsIn(text).join(" ");
  return IDIOMS.reduce(
    (result, [idiom, word]) => result.replace(idiom, (all) => word || all.replace(/ /g, "")),
    phrase,
  );
}

/** `NoErrors`, `NoDiskPressure` and `ErrorFree` deny the trouble. `ErrorNotFound` and `NoQuotaError` do not. */
function isTrouble(word: string, index: number, all: readonly string[]): boolean {
  const isDenied = NEGATIONS.has(all[index - 1] ?? "") || (all[0] === "no" && !/^(error|failed)$/.test(word));
  return TROUBLE.has(word) && !isDenied && all[index + 1] !== "free";
}

function isUnfinished(word: string): boolean {
  const isOpposite = word.startsWith("un") && HEALTHY.has(word.slice(2));
  return UNFINISHED.has(word) || isOpposite || (word.endsWith("ing") && !ONGOING.has(word) && !NOUNS.has(word));
}

/** What a state word or a short phrase says. Any word of trouble outweighs the others. */
export function meaningOf(text: string): Meaning | undefined {
  const all = phraseIn(text).split(" ");
  if (OPERATIONS.has(all.join(" "))) return "pending";
  if (all.some((word) => TROUBLE.has(word))) return all.some(isTrouble) ? "degraded" : "ready";
  const isNegated = all.some((word) => NEGATIONS.has(word));
  const isHealthy = (word: string): boolean => HEALTHY.has(word) || ONGOING.has(word);
  const decisive =
    all.find((word) => WAITING.has(word)) ?? all.findLast((word) => isHealthy(word) || isUnfinished(word));
  if (decisive && isHealthy(decisive)) return isNegated ? "pending" : "ready";
  if (decisive) return isNegated ? undefined : "pending";
  return isNegated && all.includes("found") && !all.some((word) => UNWANTED.has(word)) ? "degraded" : undefined;
}

/** Unlike `meaningOf`, this takes only words that cannot name a feature or a steady state, as `Sharding` and `Waiting` can. */
export function saysUnderWay(text: string): boolean {
  const all = wordsIn(text);
  const isUnderWay = /\b(in progress|pending|updating|upgrading|rolling|restarting)\b/.test(all.join(" "));
  return isUnderWay && !all.some((word) => NEGATIONS.has(word) || HEALTHY.has(word));
}

/** Whether a reason or a state says that a feature is turned off, so that it is no fault that it is not ready. */
export function saysNotInUse(text: string): boolean {
  return NOT_IN_USE.test(phraseIn(text));
}

/** Healthy words that a controller may well say before it has done its work. */
const STEPS = words(`
  created accepted admitted approved registered valid validated resolved configured initialized
  allocated assigned generated loaded mounted idle standby`);

export function isStep(text: string): boolean {
  return STEPS.has(wordsIn(text).at(-1) ?? "");
}

const ONE_OFF = words(
  "job task run backup restore migration workflow build execution scan test import export action experiment",
);

/** For such a kind, `Running` means that it has not finished. A `JobSet` or a `BackupSession` is like a Job or a Backup. */
export function runsToCompletion(kind: string): boolean {
  const all = wordsIn(kind.replace(/(Set|Session|Request|Result)$/, ""));
  return ONE_OFF.has(all.at(-1) ?? "") && !all.some((word) => /^(cron|scheduled?)$/.test(word));
}

/** Whether a healthy word, said of a one-off task, means only that the task is under way. */
export function isMidTask(text: string, kind: string): boolean {
  return (isStep(text) || /^(running|active)$/.test(wordsIn(text).at(-1) ?? "")) && runsToCompletion(kind);
}

/** `Ready` and, on a Widget, `WidgetReady` are about the whole object. `DatabaseReady` is about a part. */
export function isAboutWhole(type: string, kind: string): boolean {
  const own = wordsIn(kind);
  return wordsIn(type).filter((word) => !own.includes(word)).length <= 1;
}
