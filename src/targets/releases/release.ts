import type { Check, Judgement, KubeObject, Leads, Neighbours, Query, Status, View } from "../../model/index.ts";
import { InputError, pending, unread } from "../../model/index.ts";
import { failAfterGrace } from "../../rules/fail-fast.ts";
import { type ObjectSpec, objectCheck, type TargetOptions } from "../target.ts";

/** Everything that a deployer's record lists. */
export interface ReleaseSpec {
  readonly form: "release";
  readonly deployer: string;
  readonly name: string;
  /** Where the record is looked for, and where its objects are unless they say otherwise. */
  readonly namespace: string;
  /** The text of `--revision`. */
  readonly revision?: string;
  /** For the variables that the deployer's own command goes by. */
  readonly env?: NodeJS.ProcessEnv;
}

export type ReleaseStatus = Judgement & Leads;

/** What a release's records say at the moment. */
export interface ReleaseContents {
  /** `revision 3`. */
  readonly revision?: string;
  /** The same for JSON: `3`. */
  readonly judgedRevision?: string;
  readonly targets: readonly ObjectSpec[];
  /** The status of the release itself, when that keeps the wait from passing. */
  readonly status?: ReleaseStatus;
  readonly warnings?: readonly string[];
}

/** Where a deployer keeps the list of what it deployed, and how to read it. */
export interface Release {
  /** `Helm release`. */
  readonly title: string;
  readonly namespace: string;
  readonly name: string;
  readonly records: Query;
  /** The records of all releases, if they have their names in the clear. */
  readonly neighbours?: Neighbours;
  /** Throws an `UnreadableRelease`. */
  read(records: readonly [KubeObject, ...KubeObject[]], view: View): ReleaseContents;
}

/** Ends the reading of a release whose record or status has not been read, or makes no sense. `status` is then the release's. */
export class UnreadableRelease extends Error {
  constructor(readonly status: Status) {
    super(status.message);
  }
}

export function unlessUnreadable<T>(read: () => T, otherwise: (status: Status) => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof UnreadableRelease) return otherwise(error.status);
    throw error;
  }
}

/** Its message never quotes the record, which may hold Secrets. */
export function corruptRecord({ kind, metadata }: KubeObject, flaw: string): UnreadableRelease {
  const message = `its record, ${kind} ${metadata.namespace}/${metadata.name}, is corrupt: ${flaw}`;
  return new UnreadableRelease({ state: "error", message });
}

/** `lister` is the deployer's command that lists its releases. */
export function badReleaseName(name: string, lister: string): InputError {
  return new InputError({ message: `"${name}" cannot be a release's name`, hint: `\`${lister}\` gives the names.` });
}

function contentsOf(view: View, release: Release, [first, ...others]: Iterable<KubeObject>): ReleaseContents {
  if (!first) return { targets: [], status: { ...pending("not found"), neighbours: release.neighbours } };
  const contents = unlessUnreadable(
    () => release.read([first, ...others], view),
    (status) => ({ targets: [], status }),
  );
  if (contents.status || contents.targets.length > 0) return contents;
  return { ...contents, status: { state: "skipped", message: "it lists no resources" } };
}

/** Applies `--fail-fast` to a release's own status. `attempt` changes when the deployer tries something new. */
export function failingFastOn(
  status: ReleaseStatus,
  view: View,
  { graceMs }: TargetOptions,
  attempt = "",
): ReleaseStatus {
  return graceMs === undefined ? status : failAfterGrace(status, view, graceMs, attempt);
}

/** Makes the children of a release that is part of another. */
export type ChecksFor = (spec: ObjectSpec) => readonly Check[];

/** Has a child for each object that the release's record lists, and follows changes to the record. */
export function releaseCheck(id: string, release: Release, options: TargetOptions, checksFor?: ChecksFor): Check {
  const { title, namespace, name } = release;
  const about = { subject: { apiVersion: "", kind: title, namespace, name }, rule: "builtin" };
  return {
    id,
    evaluate(view) {
      const records = view.objects({ needs: "everything", ...release.records });
      if (records.state !== "known") return { value: { ...about, ...unread(records) } };
      const { revision, judgedRevision, targets, status, warnings } = contentsOf(view, release, records.value.values());
      // The children stay through a failed read, and so does what the runner remembers of them.
      if (status?.problem && targets.length === 0) return { value: { ...about, ...status } };
      const listedBy = revision && `${title} ${namespace}/${name}, ${revision}`;
      const listing = { release: listedBy, revision: judgedRevision };
      const checkOf = (spec: ObjectSpec): Check =>
        objectCheck(JSON.stringify([spec.type, spec.namespace, spec.name]), { ...spec, ...listing }, options);
      return {
        value: status && { ...about, ...failingFastOn(status, view, options, revision), ...listing },
        children: targets.flatMap((spec) => checksFor?.(spec) ?? checkOf(spec)),
        revision: listedBy,
        warnings,
      };
    },
  };
}
