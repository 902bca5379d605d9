/** What `--revision` may say, and which of a deployer's revisions that means. */

import { errorAt } from "../../model/index.ts";

const FORMS = {
  // Flux prints a branch or tag before either hash, as in `main@sha1:…`, and that may be pasted whole.
  commit: { pattern: /^((\S+@)?sha1:)?[0-9a-f]{7,64}$/i, words: "a commit (7 hex digits or more)" },
  digest: { pattern: /^(\S+@)?sha(256|384|512):[0-9a-f]{7,128}$/i, words: "an OCI digest (sha256:…)" },
  version: { pattern: /^v?\d+(\.\d+){1,2}(-[\w.-]+)?(\+[\w.-]+)?$/, words: "a chart version" },
  number: { pattern: /^[1-9]\d{0,5}$/, words: "a Helm revision number" },
} as const;

export type RevisionForm = keyof typeof FORMS;

export function hasForm(text: string, form: RevisionForm): boolean {
  return FORMS[form].pattern.test(text);
}

/** Throws unless the text is in one of the forms that the release named by `flag` can have. */
export function checkRevisionForm(text: string, forms: readonly RevisionForm[], flag: string): void {
  if (forms.some((form) => hasForm(text, form))) return;
  throw errorAt(
    "--revision",
    text.trim() === "" ? "is empty" : `"${text}" cannot be a revision for ${flag}`,
    `Give ${forms.map((form) => FORMS[form].words).join(", or ")}.`,
  );
}

/** The hash that ends `main@sha1:HEX`, `sha256:HEX`, the older `main/HEX`, or a bare commit. */
function hashIn(revision: string): string | undefined {
  return /(?:^|[:/])([0-9a-f]{7,})$/i.exec(revision)?.[1]?.toLowerCase();
}

/** Flux adds build metadata to a chart's version, so that is compared only when `wanted` has some. */
function isVersion(wanted: string, seen: string): boolean {
  const compared = wanted.includes("+") ? seen : seen.replace(/\+.*/, "");
  return compared.replace(/^v/, "") === wanted.replace(/^v/, "");
}

/** Whether `seen`, as a deployer wrote it, is the commit, digest or chart version that `wanted` names. */
export function isRevision(wanted: string, seen: string): boolean {
  const hash = hashIn(wanted);
  if (hash === undefined) return isVersion(wanted, seen);
  // A chart that Flux built from a commit has the commit's first 12 digits in its version.
  const shortened = /\+([0-9a-f]{12})(\.\d+)?$/.exec(seen)?.[1];
  if (shortened) return shortened.startsWith(hash.slice(0, shortened.length));
  return hashIn(seen)?.startsWith(hash) ?? false;
}
