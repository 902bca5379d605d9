/** One request to an application. It shares nothing with the cluster's transport, so no credential can reach it. */

import type { Socket } from "node:net";
import { type Clock, withTimeout } from "../../clock.ts";
import { type HttpAnswer, type HttpRequest, LIMITS, messageOf } from "../../model/index.ts";
import type { ConnectionHost } from "./choice.ts";
import type { Endpoint } from "./endpoint.ts";
import { hostOf, printable } from "./endpoint.ts";
import { sendAlone } from "./http1-channel.ts";
import { proxyFromEnvironment } from "./proxy.ts";

export interface Sender extends Pick<ConnectionHost, "env" | "userAgent"> {
  readonly clock: Clock;
}

const TOO_LONG = `it is over the limit of ${LIMITS.responseBytes / 2 ** 20} MiB`;
/** For the errors whose own words are obscure, or differ between runtimes. */
const FAILURES: readonly (readonly [code: RegExp, words: string])[] = [
  [/^ECONNREFUSED$/, "connection refused"],
  [/^(ECONNRESET|EPIPE)$/, "the connection was closed"],
  [/^HPE_/, "the answer is not valid HTTP/1.1"],
  [/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/, "the port does not speak TLS"],
  [/^ERR_BUFFER_TOO_LARGE$/, TOO_LONG],
];

function describeError(error: unknown): string {
  const { code = "" } = error as NodeJS.ErrnoException;
  return FAILURES.find(([pattern]) => pattern.test(code))?.[1] ?? (messageOf(error).trim() || code);
}

async function wholeBody(body: AsyncIterable<Uint8Array>, encoding: string | undefined): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > LIMITS.responseBytes) throw new Error(TOO_LONG);
    chunks.push(chunk);
  }
  if (bytes === 0 || !/^(gzip|deflate|br)$/.test(encoding ?? "")) return Buffer.concat(chunks);
  const { brotliDecompressSync, unzipSync } = await import("node:zlib");
  const decompress = encoding === "br" ? brotliDecompressSync : unzipSync;
  return decompress(Buffer.concat(chunks), { maxOutputLength: LIMITS.responseBytes });
}

function endpointFor({ url: address, headers, insecure, pod }: HttpRequest, env: NodeJS.ProcessEnv): Endpoint {
  const url = new URL(address);
  const serverName = headers.host && hostOf(new URL(`http://${headers.host}`));
  const proxy = pod ? undefined : proxyFromEnvironment(url, env);
  return { url, proxy, serverName, insecure, trustHint: "trust its authority, or set insecureSkipVerify" };
}

/** Dials the request's URL, unless it is given a `tunnel` that leads there. */
export function exchange(
  request: HttpRequest,
  sender: Sender,
  stop: AbortSignal,
  tunnel?: Socket,
): Promise<HttpAnswer> {
  const { clock, env, userAgent } = sender;
  const endpoint = endpointFor(request, env);
  const { url, proxy } = endpoint;
  const started = clock.now();
  return withTimeout(clock, LIMITS.responseMs, stop, async (signal) => {
    let lead = proxy ? `through the proxy ${printable(proxy)}: ` : "";
    try {
      const own = { "user-agent": userAgent, accept: "*/*", connection: "close", ...request.headers };
      const sent = { path: url.pathname + url.search, headers: own, signal };
      const { status, headers, body } = await sendAlone(endpoint, sent, { ...request, isLenient: true }, tunnel);
      lead = `${status}, but its body could not be read: `;
      return {
        status,
        headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, [value].flat().join(", ")])),
        body: await wholeBody(body, headers["content-encoding"]).finally(() => signal.throwIfAborted()),
        durationMs: clock.now() - started,
      };
    } catch (error) {
      const cause = signal.aborted ? `timed out after ${LIMITS.responseMs / 1000}s` : describeError(error);
      return { failure: lead + cause };
    }
  });
}
