import { afterEach, describe, expect, test } from "bun:test";
import { existsSync, readFileSync, statSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { InputError } from "../../../src/model/index.ts";
import type { ConnectionFlags } from "../../../src/source/connection/choice.ts";
import { connect } from "../../../src/source/connection/connect.ts";
import { authority, cleanUp, directoryWith, hostWith, kubeconfig, open, serving } from "./fixture.ts";

afterEach(cleanUp);

const stranger = await authority.issue("CN=stranger");

type Files = Parameters<typeof directoryWith>[0];

const named = (name: string, context?: object) =>
  kubeconfig({ server: `https://${name}.test` }, { token: name }, name, context);

/** What was chosen, as a child process would be told it. Nothing is dialled. */
async function chosen(files: Files, list: string[], flags: ConnectionFlags = {}, env: object = {}) {
  const directory = directoryWith(files);
  const KUBECONFIG = list.map((name) => name && join(directory, name)).join(delimiter);
  const host = hostWith({
    env: { HOME: directory, KUBECONFIG, ...env },
    serviceAccountDirectory: join(directory, "sa"),
  });
  const { contextName, namespace, transport, withKubeconfig } = await connect(flags, host);
  const { clusters, users, contexts } = await withKubeconfig(async (path) => JSON.parse(readFileSync(path, "utf8")));
  expect([clusters[0].cluster.server, contexts[0].context.namespace]).toEqual([transport.server, namespace]);
  return { directory, contextName, namespace, cluster: clusters[0].cluster, user: users[0].user };
}

async function refusal(attempt: Promise<unknown>): Promise<string> {
  const error = await attempt.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return JSON.stringify((error as InputError).mistakes).replaceAll('\\"', '"');
}

describe("which files", () => {
  test("the first current-context wins; missing, empty and repeated files are passed over", async () => {
    const files = { empty: "# nothing\n", blank: { "current-context": "", users: null }, a: named("a"), b: named("b") };
    const { contextName, cluster } = await chosen(files, ["missing", "", "empty", "blank", "a", "b", "a"]);
    expect([contextName, cluster]).toEqual(["a", { server: "https://a.test" }]);
  });

  test("the first entry of a name wins whole", async () => {
    const files = { a: { users: [{ name: "b", user: { as: "first" } }] }, b: named("b") };
    expect((await chosen(files, ["a", "b"])).user).toEqual({ as: "first" });
  });

  test("--kubeconfig outranks KUBECONFIG, which outranks ~/.kube/config", async () => {
    const files = { ".kube/config": named("home"), a: named("a") };
    const flag = join(directoryWith({ config: named("flag") }), "config");
    expect((await chosen(files, [])).contextName).toBe("home");
    expect((await chosen(files, ["a"])).contextName).toBe("a");
    expect((await chosen(files, ["a"], { kubeconfig: flag })).contextName).toBe("flag");
    expect(await refusal(chosen(files, ["missing"]))).toContain("no cluster is configured");
    expect(await refusal(chosen(files, ["a"], { kubeconfig: `${flag}.missing` }))).toContain("no such file");
  });

  test("a path is relative to the file that holds it", async () => {
    const exec = { apiVersion: "client.authentication.k8s.io/v1beta1", command: "../bin/login" };
    const files = {
      "one/config": { users: [{ name: "test", user: { tokenFile: "token", exec } }] },
      "one/token": "t",
      "two/config": kubeconfig({ server: "https://a.test", "certificate-authority": "pki/ca" }),
      "two/pki/ca": authority.cert,
    };
    const { directory, cluster, user } = await chosen(files, ["one/config", "two/config"]);
    expect([user.tokenFile, user.exec.command]).toEqual([join(directory, "one/token"), join(directory, "bin/login")]);
    expect(cluster).toEqual({ server: "https://a.test", "certificate-authority-data": btoa(authority.cert) });
  });

  test("a mistake in an entry that is not used does no harm", async () => {
    const broken = kubeconfig({ server: 5 }, { tokenFile: "missing", "token-file": "missing" });
    expect((await chosen({ a: named("a"), broken }, ["a", "broken"])).contextName).toBe("a");
  });

  test("UTF-16 with a BOM and CRLF reads the same", async () => {
    const path = join(directoryWith(), "config");
    const text = JSON.stringify(named("a"), null, 1).replaceAll("\n", "\r\n");
    await Bun.write(path, Buffer.from(`\uFEFF${text}`, "utf16le"));
    expect((await chosen({}, [], { kubeconfig: path })).user).toEqual({ token: "a" });
  });
});

describe("flags", () => {
  const files = { a: named("a", { namespace: "in-a" }), b: named("b") };

  test.each([
    [{}, "a in-a https://a.test a"],
    [{ context: "", namespace: "", server: "", token: "" }, "a in-a https://a.test a"],
    [{ context: "b" }, "b default https://b.test b"],
    [{ cluster: "b" }, "a in-a https://b.test a"],
    [{ user: "b", namespace: "n" }, "a n https://a.test b"],
    [{ cluster: "b", server: "https://s.test/", user: "b", token: "t" }, "a in-a https://s.test t"],
  ])("%j chooses %s", async (flags, expected) => {
    const { contextName, namespace, cluster, user } = await chosen(files, ["a", "b"], flags);
    expect(`${contextName} ${namespace} ${cluster.server} ${user.token}`).toBe(expected);
  });

  test("need no kubeconfig, and stand in for entries that a context lacks", async () => {
    const flags = { server: "https://s.test", token: "t" };
    const expected = { cluster: { server: "https://s.test" }, user: { token: "t" } };
    expect(await chosen({}, [], flags)).toMatchObject({ ...expected, contextName: undefined });
    expect(await chosen({ a: named("a", { cluster: "x", user: "x" }) }, ["a"], flags)).toMatchObject(expected);
  });

  test("clear what they contradict", async () => {
    const cluster = { server: "https://a.test", "tls-server-name": "n", "insecure-skip-tls-verify": true };
    const user = { username: "u", password: "p", "client-certificate-data": "x", "as-groups": ["old"], "as-uid": "1" };
    const directory = directoryWith({ ca: authority.cert, ...serving });
    const result = await chosen({ a: kubeconfig(cluster, user) }, ["a"], {
      server: "https://s.test",
      "certificate-authority": join(directory, "ca"),
      "client-certificate": join(directory, "cert"),
      "client-key": join(directory, "key"),
      token: "t",
      as: "me",
      "as-group": ["new"],
    });
    expect(result.cluster).toEqual({ server: "https://s.test", "certificate-authority-data": btoa(authority.cert) });
    expect(result.user).toEqual({
      token: "t",
      "client-certificate-data": btoa(serving.cert),
      "client-key-data": btoa(serving.key),
      as: "me",
      "as-uid": "1",
      "as-groups": ["new"],
    });
  });

  test("a server with no scheme is HTTPS if anything says how to trust it", async () => {
    expect((await chosen({}, [], { server: "localhost:8001" })).cluster.server).toBe("http://localhost:8001");
    expect((await open("a.test:6443")).transport.server).toBe("https://a.test:6443");
  });
});

describe("in a Pod", () => {
  const pod = { "sa/token": "t", "sa/ca.crt": authority.cert, "sa/namespace": "own\n" };
  const env = { KUBERNETES_SERVICE_HOST: "fd00::1", KUBERNETES_SERVICE_PORT: "6443" };

  test("the service account is used when nothing else names a cluster, with flags on top", async () => {
    const { directory, ...result } = await chosen(pod, [], { as: "me" }, env);
    expect(result).toEqual({
      contextName: undefined,
      namespace: "own",
      cluster: { server: "https://[fd00::1]:6443", "certificate-authority-data": btoa(authority.cert) },
      user: { tokenFile: join(directory, "sa/token"), as: "me" },
    });
    expect((await chosen(pod, [], { token: "flag" }, env)).user).toEqual({ token: "flag" });
  });

  test("its token goes to no other server", async () => {
    expect((await chosen(pod, [], { server: "https://s.test" }, env)).user).toEqual({});
    const anonymous = named("a", { user: "" });
    expect((await chosen({ ...pod, anonymous }, ["anonymous"], {}, env)).user).toEqual({});
  });

  test("its namespace is the last resort, as in kubectl", async () => {
    const files = { ...pod, a: named("a"), b: named("b", { namespace: "default" }) };
    expect((await chosen(files, ["a"], {}, env)).namespace).toBe("own");
    expect((await chosen(files, ["a"], {}, { ...env, POD_NAMESPACE: "told" })).namespace).toBe("told");
    expect((await chosen(files, ["b"], {}, env)).namespace).toBe("default");
  });

  test("a broken context does not fall back to it, and it needs its token", async () => {
    const a = named("a", { cluster: "gone" });
    expect(await refusal(chosen({ ...pod, a }, ["a"], {}, env))).toContain('no cluster "gone"');
    expect(await refusal(chosen({}, [], {}, env))).toContain("no cluster is configured");
  });
});

describe("is refused, quoting no secret", () => {
  const prod = named("prod");
  const withCluster = (fields: object) => kubeconfig({ server: "https://a.test", ...fields });
  const withUser = (fields: object) => kubeconfig({ server: "https://a.test" }, fields);
  const cert = btoa(serving.cert);
  const v1 = "client.authentication.k8s.io/v1";

  test.each<[string, string | object, ConnectionFlags?]>([
    ["not valid YAML", "users:\n- user: {token: s3cret\n"],
    ["not a kubeconfig", { kind: "Secret" }],
    ["not a kubeconfig", "s3cret"],
    ["clusters must be a list", { clusters: {} }],
    ["users[0] must have", { users: ["s3cret"] }],
    ["defined twice", { ...prod, users: [...prod.users, ...prod.users] }],
    ["no current context", { ...prod, "current-context": "" }],
    ['no context "gone"', { ...prod, "current-context": "gone" }],
    ["Did you mean prod?", prod, { context: "prdo" }],
    ['no cluster "x"', prod, { cluster: "x", server: "https://s.test" }],
    ['no user "x"', prod, { user: "x" }],
    ['no user "x"', named("a", { user: "x" })],
    ["namespace must be a string", named("a", { namespace: 7 })],
    ["has no server", kubeconfig({})],
    ["not an http(s) URL", prod, { server: "ftp://me:s3cret@a.test" }],
    ["must be true or false", withCluster({ "insecure-skip-tls-verify": "false" })],
    ["cannot be used together", prod, { "certificate-authority": "ca", "insecure-skip-tls-verify": true }],
    ["cannot read certificate-authority", withCluster({ "certificate-authority": "missing" })],
    ["is not PEM", withCluster({ "certificate-authority": "a" })],
    ["is not base64 of PEM", withCluster({ "certificate-authority-data": "s3cret" })],
    ["the proxy must be", withCluster({ "proxy-url": "ftp://me:s3cret@p.test" })],
    ["needs a client-key", withUser({ "client-certificate-data": cert })],
    ["not a pair", withUser({ "client-certificate-data": btoa(stranger.cert), "client-key-data": btoa(serving.key) })],
    ["cannot read tokenFile", withUser({ tokenFile: "missing" })],
    ["token must be a string", withUser({ token: ["s3cret"] })],
    ["token and username", withUser({ token: "s3cret", username: "me" })],
    ["line break", prod, { token: "s3cret\r\nx-evil: 1" }],
    ["line break", prod, { as: "me", "as-group": ["a\nb"] }],
    ["needs a user to act as", prod, { "as-group": ["g"] }],
    ["has no command", withUser({ exec: { apiVersion: v1 } })],
    ["apiVersion must be", withUser({ exec: { apiVersion: `${v1}alpha1`, command: "x" } })],
    ["interactiveMode must be", withUser({ exec: { apiVersion: v1, command: "x" } })],
    ["args must be a list of strings", withUser({ exec: { apiVersion: v1, command: "x", args: ["s3cret", 1] } })],
    ["gke-gcloud-auth-plugin", withUser({ "auth-provider": { name: "gcp" } })],
    ["needs idp-issuer-url", withUser({ "auth-provider": { name: "oidc" } })],
  ])("%s", async (expected, ...[a, flags]) => {
    const text = await refusal(chosen({ a }, ["a"], flags));
    expect(text).toContain(expected);
    expect(text).not.toContain("s3cret");
  });
});

test("a child's kubeconfig is private, and is removed even if the child fails", async () => {
  const { withKubeconfig } = await open("https://a.test");
  let file = "";
  const used = withKubeconfig(async (path) => {
    file = path;
    throw new Error([path, dirname(path)].map((each) => (statSync(each).mode & 0o777).toString(8)).join(" "));
  });
  await expect(used).rejects.toThrow("600 700");
  expect(existsSync(dirname(file))).toBe(false);
});
