/** Only `node:` APIs, since node.test.ts runs its users under Node as well. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import http from "node:http";
import http2 from "node:http2";
import https from "node:https";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { createAuthority } from "../../../scripts/control-plane/certificates.ts";
import type { ConnectionFlags, ConnectionHost } from "../../../src/source/connection/choice.ts";
import { connect } from "../../../src/source/connection/connect.ts";
import type { Transport } from "../../../src/source/connection/transport.ts";
import { type Listener, listen } from "./servers.ts";

export const authority = await createAuthority();
export const serving = await authority.issue("CN=server", ["127.0.0.1", "::1", "api.test"]);

const cleanups: (() => void)[] = [];

export function cleanUp(): void {
  for (const cleanup of cleanups.splice(0)) cleanup();
}

export function untilCleanUp<T extends { close(): void }>(resource: T): T {
  cleanups.push(() => resource.close());
  return resource;
}

/** A new directory with these files, objects as JSON. All are executable. */
export function directoryWith(files: Record<string, string | object> = {}): string {
  const directory = mkdtempSync(join(tmpdir(), "connection-"));
  cleanups.push(() => rmSync(directory, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    const path = join(directory, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content), { mode: 0o700 });
  }
  return directory;
}

export function kubeconfig(cluster: object, user: object = {}, name = "test", context: object = {}) {
  return {
    "current-context": name,
    contexts: [{ name, context: { cluster: name, user: name, ...context } }],
    clusters: [{ name, cluster }],
    users: [{ name, user }],
  };
}

export function hostWith(more: Partial<ConnectionHost> = {}): ConnectionHost {
  const env = { PATH: process.env.PATH, ...more.env };
  return { stderr: () => {}, stdinIsTerminal: false, userAgent: "tests/1", ...more, env };
}

export interface Setup {
  readonly cluster?: object;
  readonly user?: object;
  readonly files?: Record<string, string | object>;
  readonly flags?: ConnectionFlags;
  readonly host?: Partial<ConnectionHost>;
}

export async function open(server: string, { cluster, user, files, flags, host }: Setup = {}) {
  const config = kubeconfig({ server, "certificate-authority-data": btoa(authority.cert), ...cluster }, user);
  const directory = directoryWith({ config, ...files });
  const connection = await connect({ kubeconfig: join(directory, "config"), ...flags }, hostWith(host));
  untilCleanUp(connection.transport);
  return { ...connection, directory };
}

export type Protocol = "h2" | "https" | "http";
export type Handler = (request: http2.Http2ServerRequest, response: http2.Http2ServerResponse) => unknown;

export async function serve(
  protocol: Protocol,
  handler: Handler,
  { address = "127.0.0.1", ...options }: http2.SecureServerOptions & { address?: string } = {},
): Promise<Listener & { url: string }> {
  const create = {
    h2: () => http2.createSecureServer({ ...serving, ...options }),
    https: () => https.createServer({ ...serving, ...options }),
    http: () => http.createServer(),
  };
  const listener = untilCleanUp(await listen(create[protocol]().on("request", handler), address));
  const host = address.includes(":") ? `[${address}]` : address;
  return { ...listener, url: `${protocol === "http" ? "http" : "https"}://${host}:${listener.port}` };
}

export function get(transport: Transport, path = "/", signal = new AbortController().signal) {
  return transport.get({ path, signal });
}

export async function read(transport: Transport, path = "/"): Promise<string> {
  return (await buffer((await get(transport, path)).body)).toString();
}

/** Fails, and names the condition, after far more tries than a busy machine needs. */
export async function until(condition: () => unknown): Promise<void> {
  for (let tries = 0; !condition(); tries++) {
    if (tries === 2000) throw new Error(`Never came true: ${condition}`);
    await sleep(5);
  }
}
