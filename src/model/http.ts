/** Requests to an application, as opposed to the API server. */

import type { ObjectMeta } from "./objects.ts";

export interface HttpRequest {
  readonly url: string;
  /** The Pod that it is forwarded to, in which the URL's host is `localhost`. */
  readonly pod?: Pick<ObjectMeta, "namespace" | "name" | "uid">;
  readonly method: string;
  /** Their names are in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string;
  readonly insecure: boolean;
}

export interface HttpResponse {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  /** Decompressed. */
  readonly body: Uint8Array;
  readonly durationMs: number;
}

/** A response, or why the application gave none. */
export type HttpAnswer = HttpResponse | { readonly failure: string };
