/** cel-go's encoders extension. */

import { fail, type Overloads } from "./values.ts";

/** Buffer skips whatever is not base64. Go allows only line breaks, and padding that is whole or left out. */
function decode(text: string): Uint8Array {
  const joined = text.replace(/[\r\n]/g, "");
  const [, padding] = /^[A-Za-z0-9+/]*(={0,2})$/.exec(joined) ?? fail("not base64");
  const isWhole = padding ? joined.length % 4 === 0 : joined.length % 4 !== 1;
  return isWhole ? new Uint8Array(Buffer.from(joined, "base64")) : fail("not base64");
}

export const base64Functions: Overloads = {
  "Base64Namespace.decode(string): bytes": (_: unknown, text: string) => decode(text),
  "Base64Namespace.encode(bytes): string": (_: unknown, bytes: Uint8Array) => Buffer.from(bytes).toString("base64"),
};
