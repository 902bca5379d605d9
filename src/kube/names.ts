/** The names that the API server accepts. A wait for any other name to be absent would always pass. */

export function isLabelValue(text: string): boolean {
  return /^[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?$/.test(text);
}

export function isNamespaceName(text: string): boolean {
  return /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(text);
}

/** The least that every kind asks of a name. */
export function isObjectName(text: string): boolean {
  return !/^\.{0,2}$|[/%]/.test(text);
}
