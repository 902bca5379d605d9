/** The plugin and the real kubectl are given the same files, flags and environment, and must act as the same user. */
import { afterAll, describe, expect, test } from "bun:test";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import { createAuthority } from "../../scripts/control-plane/certificates.ts";
import { type Connection, connect } from "../../src/source/connection/connect.ts";
import { authority, cleanUp, hostWith, kubeconfig, read, serve, untilCleanUp } from "../source/connection/fixture.ts";
import { httpProxy, socksProxy } from "../source/connection/servers.ts";
import {
  type Content,
  configMap,
  eventually,
  type Json,
  privateCluster,
  Run,
  run,
  start,
  succeed,
  tazuna,
  tempDirectory,
  tempFile,
  uniqueName,
} from "./support/index.ts";

// The shared cluster logs a request on arrival, which is before impersonation.
const policy = tempFile("audit.json", {
  apiVersion: "audit.k8s.io/v1",
  kind: "Policy",
  omitStages: ["RequestReceived"],
  rules: [{ level: "Metadata", verbs: ["get", "list"], resources: [{ group: "", resources: ["configmaps"] }] }],
});
const cluster = await privateCluster({ controllers: false, apiServerFlags: { "audit-policy-file": policy } });
const ns = await cluster.freshNamespace();
const READ = [{ apiGroups: [""], resources: ["configmaps"], verbs: ["get", "list", "watch"] }];
const [alice, bob, admin] = [await ns.newUser(READ), await ns.newUser(READ), await cluster.newAdmin()];
const port = Number(new URL(cluster.url).port);
const V1 = "client.authentication.k8s.io/v1";

const trusted = { server: cluster.url, "certificate-authority-data": btoa(cluster.ca) };
const asAdmin = {
  "client-certificate-data": btoa(admin.credentials.cert),
  "client-key-data": btoa(admin.credentials.key),
};
const config = (user: object, clusterFields: object = {}, name = "test") =>
  kubeconfig({ ...trusted, ...clusterFields }, user, name, { namespace: ns.name });
const execUser = (more: object = {}) => ({
  exec: { apiVersion: V1, command: "./plugin", interactiveMode: "Never", ...more },
});
const printCredential = (status: object) =>
  `cat <<'END'\n${JSON.stringify({ kind: "ExecCredential", apiVersion: V1, status })}\nEND\n`;

afterAll(async () => {
  cleanUp();
  await cluster[Symbol.asyncDispose]();
});

interface Case {
  /** In KUBECONFIG's directory, which is not the working directory. */
  readonly files: Record<string, Content>;
  /** The files in KUBECONFIG. */
  readonly list?: string[];
  readonly workingFiles?: Record<string, Content>;
  readonly flags?: string[];
  readonly env?: Record<string, string>;
}

function prepare({ files, list = ["config"], workingFiles, env }: Case) {
  const directory = tempDirectory(files);
  const KUBECONFIG = list.map((name) => join(directory, name)).join(delimiter);
  return { directory, cwd: tempDirectory(workingFiles), env: { KUBECONFIG, ...env } };
}

/** Who read the ConfigMap, and in which namespace, by the audit log. */
function readerOf(name: string): Promise<Json> {
  return eventually(() => {
    const lines = readFileSync(cluster.auditLog, "utf8").split("\n");
    const line = lines.find((each) => each.includes(name) && each.includes('"code":200'));
    const { user, impersonatedUser, objectRef } = JSON.parse(line ?? "");
    return { user: user.username, as: impersonatedUser, namespace: objectRef.namespace };
  });
}

/** Each reads a ConfigMap of its own. */
async function both(setup: Case) {
  const options = prepare(setup);
  const [theirs, ours] = [uniqueName("theirs"), uniqueName("ours")];
  await ns.createAll([configMap(theirs), configMap(ours)]);
  const { flags = [] } = setup;
  const kubectl = await run(["kubectl", "get", `configmap/${theirs}`, ...flags], options);
  const plugin = await tazuna(["wait", `configmap/${ours}`, "--wait", "0", ...flags], options);
  return { kubectl, plugin, theirs, ours, directory: options.directory };
}

async function expectBothActAs(user: string, setup: Case) {
  const result = await both(setup);
  expect(result.kubectl).toMatchObject({ code: 0 });
  expect(result.plugin).toMatchObject({ code: 0 });
  const reader = await readerOf(result.ours);
  expect(reader).toEqual(await readerOf(result.theirs));
  expect(reader).toMatchObject({ user, namespace: ns.name });
  return { ...result, reader };
}

async function expectBothFail(code: number, message: RegExp, setup: Case) {
  const { kubectl, plugin } = await both(setup);
  expect(kubectl.code).toBe(1);
  expect(plugin).toMatchObject({ code });
  expect(plugin.stdout + plugin.stderr).toMatch(message);
  expect(plugin.stdout + plugin.stderr).not.toMatch(/s3cret|^\s+at /m);
}

describe("kubeconfig files and flags", () => {
  const two = { a: config(alice.credentials, {}, "a"), b: config(bob.credentials, {}, "b") };
  const { cert, key } = admin.credentials;

  test.each<[string, string, Case]>([
    ["the first current-context of a list", bob.name, { files: two, list: ["missing", "b", "a"] }],
    [
      "the first user of a name",
      bob.name,
      { files: { ...two, z: { users: [{ name: "a", user: bob.credentials }] } }, list: ["z", "a"] },
    ],
    ["--context", bob.name, { files: two, list: ["a", "b"], flags: ["--context", "b"] }],
    ["--user and --cluster", bob.name, { files: two, list: ["a", "b"], flags: ["--user", "b", "--cluster", "b"] }],
    ["--kubeconfig", bob.name, { files: two, list: ["a"], workingFiles: two, flags: ["--kubeconfig", "b"] }],
    ["--token", bob.name, { files: two, list: ["a"], flags: ["--token", bob.credentials.token] }],
    ["a certificate beside --token", admin.name, { files: { config: config(asAdmin) }, flags: ["--token", "other"] }],
    [
      "a token file beside a token",
      bob.name,
      { files: { config: config({ ...alice.credentials, tokenFile: "t" }), t: `${bob.credentials.token}\n` } },
    ],
    [
      "paths relative to the kubeconfig",
      admin.name,
      {
        files: {
          "sub/config": config(
            { "client-certificate": "cert", "client-key": "../key" },
            { "certificate-authority-data": undefined, "certificate-authority": "pki/ca" },
          ),
          "sub/cert": cert,
          "sub/pki/ca": cluster.ca,
          key,
        },
        list: ["sub/config"],
      },
    ],
    [
      "flags alone, with paths relative to the working directory",
      admin.name,
      {
        files: {},
        workingFiles: { ca: cluster.ca, cert, key },
        flags:
          `-s ${cluster.url} -n ${ns.name} --certificate-authority ca --client-certificate cert --client-key key`.split(
            " ",
          ),
      },
    ],
  ])("%s", async (_, user, setup) => {
    await expectBothActAs(user, setup);
  });

  test.each<[string, RegExp, Case]>([
    ["an unknown context", /no context "c"/, { files: two, list: ["a"], flags: ["--context", "c"] }],
    ["an unknown user", /no user "c"/, { files: two, list: ["a"], flags: ["--user", "c"] }],
    ["a missing --kubeconfig", /gone/, { files: two, list: ["a"], flags: ["--kubeconfig", "gone"] }],
    ["a file that is not YAML", /config:\d/, { files: { config: "users:\n- user: {token: s3cret\n" } }],
    ["a name twice in a file", /twice/, { files: { config: { ...two.a, users: [...two.a.users, ...two.a.users] } } }],
    ["a missing key file", /client-key/, { files: { config: config({ ...asAdmin, "client-key": "gone" }) } }],
    ["a group with no user", /--as/, { files: two, list: ["a"], flags: ["--as-group", "g"] }],
  ])("%s is refused", (_, message, setup) => expectBothFail(2, message, setup));

  test("with no configuration it says so, and tries no default address", async () => {
    expect(await tazuna(["wait", "namespace/default"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("no cluster is configured"),
    });
  });

  test("a token that the server refuses is not printed", () =>
    expectBothFail(4, /401|Unauthorized/i, { files: { config: config({ token: "s3cret" }) }, flags: ["-v", "9"] }));
});

describe("impersonation", () => {
  test("from the kubeconfig, with extras and any script's letters", async () => {
    const as = { as: "zoë", "as-uid": "7", "as-groups": ["system:masters", "開発, QA"] };
    const extra = { "example.com/scopes": ["a", "b"] };
    const files = { config: config({ ...asAdmin, ...as, "as-user-extra": extra }) };
    const { reader } = await expectBothActAs(admin.name, { files });
    expect(reader.as).toMatchObject({ username: "zoë", uid: "7", extra });
  });

  test("from flags, which replace the kubeconfig's", async () => {
    const files = { config: config({ ...asAdmin, as: "old", "as-groups": ["old"] }) };
    const flags = ["--as", "new", "--as-uid", "8", "--as-group", "system:masters", "--as-group", "two"];
    const { reader } = await expectBothActAs(admin.name, { files, flags });
    expect(reader.as.groups).toEqual(["system:masters", "two", "system:authenticated"]);
  });
});

describe("credential plugins", () => {
  test("are told the same, and their stderr is shown", async () => {
    const plugin = `#!/bin/sh\necho "$KUBERNETES_EXEC_INFO" >>"$0.told"\necho "$1 $WHO" >&2\n${printCredential(alice.credentials)}`;
    const user = execUser({ args: ["hello"], env: [{ name: "WHO", value: "alice" }], provideClusterInfo: true });
    const extensions = [{ name: "client.authentication.k8s.io/exec", extension: { audience: "x" } }];
    const files = { plugin, config: config(user, { extensions, "tls-server-name": "kubernetes" }) };
    const result = await expectBothActAs(alice.name, { files });
    const told = readFileSync(join(result.directory, "plugin.told"), "utf8").trim().split("\n");
    expect(told.length).toBeGreaterThan(1);
    expect(JSON.parse(told.at(-1) ?? "")).toEqual(JSON.parse(told[0] ?? ""));
    expect(result.plugin.stderr).toContain("hello alice");
  });

  test("may give a client certificate", async () => {
    const { cert: clientCertificateData, key: clientKeyData } = admin.credentials;
    const plugin = `#!/bin/sh\n${printCredential({ clientCertificateData, clientKeyData })}`;
    await expectBothActAs(admin.name, { files: { plugin, config: config(execUser()) } });
  });

  test("a missing one gives its install hint", () => {
    const user = execUser({ command: "no-such-plugin", installHint: "Ask the platform team." });
    return expectBothFail(4, /no-such-plugin.*Ask the platform team/, { files: { config: config(user) } });
  });

  test("a failing one is named", () =>
    expectBothFail(4, /session expired[\s\S]*exit code 3|exit code 3[\s\S]*session expired/, {
      files: { config: config(execUser()), plugin: "#!/bin/sh\necho session expired >&2\nexit 3\n" },
    }));

  test("a refused token is renewed within a single check", async () => {
    const first = printCredential({ token: "revoked" });
    const plugin = `#!/bin/sh\nif mkdir "$0.ran"; then\n${first}else\n${printCredential(bob.credentials)}fi\n`;
    const { metadata } = await ns.create(configMap(uniqueName("renewed")));
    const options = prepare({ files: { plugin, config: config(execUser()) } });
    expect(await tazuna(["wait", `configmap/${metadata.name}`, "--wait", "0"], options)).toMatchObject({ code: 0 });
    expect((await readerOf(metadata.name)).user).toBe(bob.name);
  });

  test("one that hangs is named, and ends with the deadline", async () => {
    const options = prepare({ files: { config: config(execUser()), plugin: "#!/bin/sh\nexec sleep 600\n" } });
    const stderr = expect.stringContaining("waiting for the credential plugin");
    const stdout = expect.stringContaining("no answer from the credential plugin");
    expect(await tazuna(["wait", "configmap/any", "--wait", "6s"], options)).toMatchObject({ code: 4, stdout, stderr });
  });
});

test("an oidc token is renewed and saved, so that kubectl can go on with it", async () => {
  const refreshTokens: (string | null)[] = [];
  const issuer = await serve("https", async (request, response) => {
    if (request.method === "GET") return response.end(JSON.stringify({ token_endpoint: `${issuer.url}/token` }));
    refreshTokens.push(new URLSearchParams(await text(request)).get("refresh_token"));
    return response.end(JSON.stringify({ id_token: alice.credentials.token, refresh_token: "second" }));
  });
  const settings = {
    "idp-issuer-url": issuer.url,
    "idp-certificate-authority-data": btoa(authority.cert),
    "client-id": "id",
    "id-token": `e30.${btoa('{"exp":1}')}.x`,
    "refresh-token": "first",
  };
  const options = prepare({ files: { config: config({ "auth-provider": { name: "oidc", config: settings } }) } });
  const { name } = (await ns.create(configMap(uniqueName("oidc")))).metadata;
  expect(await tazuna(["wait", `configmap/${name}`, "--wait", "0"], options)).toMatchObject({ code: 0 });
  expect((await readerOf(name)).user).toBe(alice.name);
  await succeed(["kubectl", "get", "configmap", name], options);
  expect(refreshTokens).toEqual(["first"]);
});

test("a token file that is replaced during a wait is picked up", async () => {
  const { metadata } = await ns.create(configMap(uniqueName("rotated")));
  const options = prepare({ files: { config: config({ tokenFile: "token" }), token: "expired" } });
  using waiting = start(["wait", `configmap/${metadata.name}`], options);
  await waiting.untilStderr(/401|Unauthorized/i);
  writeFileSync(join(options.directory, "next"), alice.credentials.token);
  renameSync(join(options.directory, "next"), join(options.directory, "token"));
  expect(await waiting.exited).toMatchObject({ code: 0 });
});

describe("the way to the server", () => {
  const files = (clusterFields: object) => ({ config: config(alice.credentials, clusterFields) });
  // Unlike 127.0.0.1, Go sends this address through a proxy; without one it is this machine too.
  const proxied = { server: `https://0.0.0.0:${port}`, "tls-server-name": "kubernetes" };

  test("a name that the certificate lacks needs tls-server-name, which --server clears", async () => {
    await expectBothActAs(alice.name, { files: files(proxied) });
    const flags = ["--server", proxied.server];
    await expectBothFail(4, /not trusted.*tls-server-name/, { files: files(proxied), flags });
    await expectBothActAs(alice.name, { files: files({}), flags: [...flags, "--tls-server-name", "kubernetes"] });
  });

  test("another authority is refused, unless --insecure-skip-tls-verify", async () => {
    const wrong = files({ "certificate-authority-data": btoa((await createAuthority()).cert) });
    await expectBothFail(4, /not trusted/, { files: wrong, env: { NODE_TLS_REJECT_UNAUTHORIZED: "0" } });
    await expectBothActAs(alice.name, { files: wrong, flags: ["--insecure-skip-tls-verify"] });
  });

  test("with no authority in the kubeconfig, the runtime's own are used", async () => {
    const { name } = (await ns.create(configMap(uniqueName("roots")))).metadata;
    const check = (env?: Case["env"]) =>
      tazuna(
        ["wait", `configmap/${name}`, "--wait", "0"],
        prepare({ files: files({ "certificate-authority-data": undefined }), env }),
      );
    expect(await check()).toMatchObject({ code: 4 });
    expect(await check({ NODE_EXTRA_CA_CERTS: tempFile("ca", cluster.ca) })).toMatchObject({ code: 0 });
  });

  test.each(["http", "https", "socks5"])("proxy-url with %s", async (scheme) => {
    const keyPair = scheme === "https" ? await cluster.authority.issue("CN=p", ["127.0.0.1", "kubernetes"]) : undefined;
    const proxy = await (scheme === "socks5" ? socksProxy(port) : httpProxy(port, { keyPair }));
    untilCleanUp(proxy);
    const fields = { server: "https://kubernetes:6443", "proxy-url": `${scheme}://me:pw@127.0.0.1:${proxy.port}` };
    await expectBothActAs(alice.name, { files: files(fields) });
    expect(proxy.asked.length).toBeGreaterThanOrEqual(2);
    expect([...new Set(proxy.asked)]).toEqual([`${scheme === "socks5" ? "SOCKS" : "CONNECT"} kubernetes:6443 me:pw`]);
  });

  test("HTTPS_PROXY is used, but not for loopback or under NO_PROXY", async () => {
    const proxy = await httpProxy(port, { refuse: 403 });
    untilCleanUp(proxy);
    const env = { HTTPS_PROXY: `127.0.0.1:${proxy.port}` };
    await expectBothActAs(alice.name, { files: files({}), env });
    await expectBothActAs(alice.name, { files: files(proxied), env: { ...env, no_proxy: "a.test, 0.0.0.0/8" } });
    expect(proxy.asked).toEqual([]);
    await expectBothFail(4, /the proxy answered 403/, { files: files(proxied), env });
  });

  test("kubectl proxy, under a path prefix and with no scheme", async () => {
    const startProxy = async (...flags: string[]) => {
      const proxy = new Run(["kubectl", "proxy", "--port=0", ...flags], { env: { KUBECONFIG: bob.kubeconfig } });
      untilCleanUp({ close: () => proxy.process.kill() });
      return eventually(() => /127\.0\.0\.1:\d+(?=\n)/.exec(proxy.stdout)?.[0]);
    };
    for (const server of [`http://${await startProxy("--api-prefix=/k8s/c-1/")}/k8s/c-1`, await startProxy()]) {
      await expectBothActAs(bob.name, { files: {}, flags: ["--server", server, "-n", ns.name] });
    }
  });
});

/** Who the user's kubectl is, given the kubeconfig that `test --apply` would give it. */
async function childOf({ withKubeconfig }: Connection): Promise<Json> {
  const { name } = (await ns.create(configMap(uniqueName("child")))).metadata;
  await withKubeconfig((KUBECONFIG) => succeed(["kubectl", "get", "configmap", name], { env: { KUBECONFIG } }));
  return readerOf(name);
}

test("a child's kubectl has our flags' identity and namespace", async () => {
  const flags = { kubeconfig: admin.kubeconfig, namespace: ns.name, as: "me", "as-group": ["system:masters"] };
  const reader = await childOf(await connect(flags, hostWith()));
  expect(reader).toMatchObject({ user: admin.name, as: { username: "me" }, namespace: ns.name });
});

// The binary looks only at the real mount point, so this calls `connect`.
test("a Pod's service account reaches the server, and so does a child's kubectl", async () => {
  const files = { token: alice.credentials.token, "ca.crt": cluster.ca, namespace: ns.name };
  const env = { KUBERNETES_SERVICE_HOST: "127.0.0.1", KUBERNETES_SERVICE_PORT: `${port}` };
  const connection = await connect({}, hostWith({ env, serviceAccountDirectory: tempDirectory(files) }));
  untilCleanUp(connection.transport);
  const { name } = (await ns.create(configMap(uniqueName("in-pod")))).metadata;
  await read(connection.transport, `/api/v1/namespaces/${connection.namespace}/configmaps/${name}`);
  const expected = { user: alice.name, namespace: ns.name };
  expect([await readerOf(name), await childOf(connection)]).toEqual([expected, expected]);
});
