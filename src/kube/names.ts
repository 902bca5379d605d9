/** The names that the API server accepts. A wait for any other name to be absent would always pass. */

import { errorAt, type Kind, type TypeRef } from "../model/index.ts";
import { isCustom, KINDS, WELL_KNOWN_KINDS } from "./kinds.ts";
import { resolveType } from "./type-names.ts";

interface NameRule {
  readonly pattern: RegExp;
  /** Completes "Its name …". */
  readonly words: string;
}

const DNS_LABEL: NameRule = {
  pattern: /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/,
  words: "has up to 63 lower-case letters, digits and dashes, with a letter or digit at each end",
};

const DNS_SUBDOMAIN: NameRule = {
  pattern: /^(?=.{1,253}$)[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/,
  words: "has up to 253 lower-case letters, digits, dashes and dots, with a letter or digit at each end",
};

const CRD_NAME: NameRule = {
  pattern: new RegExp(`(?=.*\\..*\\.)${DNS_SUBDOMAIN.pattern.source}`),
  words: "is its plural and its group, as in widgets.example.com",
};
const PATH_SEGMENT: NameRule = { pattern: /^(?!\.{0,2}$)[^/%]+$/, words: "has no / or %" };

/**
 * A custom resource's name is a DNS subdomain, but other kinds take more: `app:V1` for an ImageStreamTag, `::1` for an
 * IPAddress. They cannot be told apart by name, so only the signs of a pattern or a variable are refused.
 */
const UNKNOWN_KIND: NameRule = {
  pattern: /^(?!\.{0,2}$)[^/%*?$<>{}[\]"'`]+$/,
  words: "has no /, %, quote, bracket, *, ? or $",
};

/** The well-known kinds whose names are not DNS subdomains. */
const RULES: Readonly<Record<string, NameRule>> = {
  Namespace: DNS_LABEL,
  Service: DNS_LABEL,
  APIService: UNKNOWN_KIND,
  CustomResourceDefinition: CRD_NAME,
  Role: PATH_SEGMENT,
  RoleBinding: PATH_SEGMENT,
  ClusterRole: PATH_SEGMENT,
  ClusterRoleBinding: PATH_SEGMENT,
  Event: PATH_SEGMENT,
  PodDisruptionBudget: PATH_SEGMENT,
};

export function isLabelValue(text: string): boolean {
  return /^[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?$/.test(text);
}

export function isLabelKey(text: string): boolean {
  const slash = text.indexOf("/");
  return (slash === -1 || DNS_SUBDOMAIN.pattern.test(text.slice(0, slash))) && isLabelValue(text.slice(slash + 1));
}

/** Gives the name back, or throws an `InputError`. */
export function namespaceName(text: string, place: string): string {
  const hint = whyNotAName(KINDS.Namespace, text);
  if (hint) throw errorAt(place, `"${text}" cannot be a namespace`, hint);
  return text;
}

/** The least that every kind asks of a name. */
export function isObjectName(text: string): boolean {
  return PATH_SEGMENT.pattern.test(text);
}

/**
 * Why a name that the server may accept is probably a mistake. A Role can be named `${X}`, and discovery does not tell
 * a CRD's kind from an aggregated API's, which may take more names.
 */
export function doubtAboutName(kind: Kind, name: string): string | undefined {
  if (/[*?$]/.test(name)) return "its name looks like a pattern, or a variable that was not filled in";
  return isCustom(kind) && !DNS_SUBDOMAIN.pattern.test(name) ? "no custom resource can have that name" : undefined;
}

/** If no object of the type can have this name, a hint that says which names it can have. */
export function whyNotAName(type: TypeRef, name: string): string | undefined {
  const [kind] = resolveType(type, WELL_KNOWN_KINDS);
  const { pattern, words } = kind ? (RULES[kind.kind] ?? DNS_SUBDOMAIN) : UNKNOWN_KIND;
  if (pattern.test(name)) return undefined;
  if (/[${}]/.test(name)) return "Is it a variable that was not filled in?";
  if (/[*?]/.test(name)) return "A name cannot be a pattern. Select by label instead.";
  return `${kind ? `The name of any ${kind.kind}` : "A name"} ${words}.`;
}
