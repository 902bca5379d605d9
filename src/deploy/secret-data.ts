/** The ways in which kubectl, Kustomize and Helm begin to quote their input. The first group is what may be shown. */
const QUOTATIONS = [
  // An object or a patch, as JSON or as Go prints it.
  /(map\[|[{,\s])\\*"?(?:data|stringData)\\*"?:(?:\{|map\[).*/s,
  // A value of the wrong type, in a server-side apply.
  /(\.(?:data|stringData)\b\S*: expected .*?, got ).*/s,
  // A generator's literals, and a patch or plugin that does not load.
  /(literal sources |with config: ).*/s,
  // Cuts a tool's error message where it may begin to quote a Secret.
  /(unknown anchor |cannot (?:decode|unmarshal) !!\w+ |invalid map key: |unsupported map key of type).*/s,
];

/** A message, up to where it may quote a Secret. */
export function redactSecretData(message: string): string {
  return QUOTATIONS.reduce((text, quotation) => text.replace(quotation, "$1(data not shown)"), message);
}
