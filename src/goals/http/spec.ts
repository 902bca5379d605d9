import { type HttpRequest, InputError } from "../../model/index.ts";

/** What to ask, and what to expect. */
export interface HttpSpec extends Partial<Pick<HttpRequest, "method" | "headers" | "body" | "insecure">> {
  /** Asked from where the plugin runs. Without it, the target's Pods are asked at the next three. */
  readonly url?: string;
  readonly scheme?: string;
  /** A name or a number. */
  readonly port?: string;
  readonly path?: string;
  /** Any 2xx passes if there are none. */
  readonly statuses?: readonly number[];
  readonly condition?: string;
  /** Text that no message may show, although the application may echo it. */
  readonly secrets?: readonly string[];
}

export function checkedPort(text: string): string {
  const isValid = /^\d+$/.test(text) ? Number(text) >= 1 && Number(text) <= 65_535 : /^[a-z\d][a-z\d-]*$/.test(text);
  if (isValid) return text;
  throw new InputError({ message: `"${text}" is not a port`, hint: "Give a port's name, or a number up to 65535." });
}

/** The text is not quoted, since a query may hold a token. */
export function checkedPath(text: string): string {
  if (/^\/[^\s\p{Cc}#]*$/u.test(text)) return text;
  throw new InputError({
    message: "the path must start with /, and have no space or #",
    hint: "Write, say, /healthz.",
  });
}

/** The value of `--for=http=`. */
export function parseHttpSpec(text: string): HttpSpec {
  const [, scheme, port, path] = /^(?:(https?):\/\/)?(?::([^/]*))?(\/.*)$/s.exec(text) ?? [];
  if (path) return { scheme, port: port === undefined ? undefined : checkedPort(port), path: checkedPath(path) };
  const hint = "Write, say, http=/healthz or http=:8080/healthz. To ask a host, use a test of type HTTP with a url.";
  throw new InputError({ message: "is not of the form [https://][:PORT]/PATH", hint });
}
