import assert from "node:assert/strict";
import {
  chmodSync,
  existsSync,
  lstatSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterEach, describe, test } from "node:test";
import type { TLSSocket } from "node:tls";
import { connect } from "../../../src/source/connection/connect.ts";
import {
  authority,
  cleanUp,
  directoryWith,
  get,
  hostWith,
  open,
  type Protocol,
  read,
  type Setup,
  serve,
  until,
  untilCleanUp,
} from "./fixture.ts";

afterEach(cleanUp);

const V1 = "client.authentication.k8s.io/v1";

/** Answers with who is asking, and with 401 to the names in `refused`. */
async function whoAmI(setup: Setup, protocol: Protocol = "h2") {
  const refused = new Set<string>();
  const seen: string[] = [];
  const server = await serve(
    protocol,
    ({ headers, socket }, response) => {
      const name = headers.authorization ?? (socket as TLSSocket).getPeerCertificate?.().subject?.CN ?? "nobody";
      seen.push(`${name}`);
      response.writeHead(refused.has(`${name}`) ? 401 : 200).end(`${name}`);
    },
    { requestCert: true, rejectUnauthorized: false },
  );
  return { ...(await open(server.url, setup)), refused, seen, url: server.url };
}

/** A plugin whose script sees the number of this run in `$n`. */
function plugin(script: string, exec: object = {}, more: Setup = {}): Setup {
  return {
    ...more,
    user: { exec: { apiVersion: V1, command: "./plugin", interactiveMode: "Never", ...exec }, ...more.user },
    files: { plugin: `#!/bin/sh\ncd "\${0%/*}"\necho >>runs\nn=$(($(wc -l <runs)))\n${script}\n`, ...more.files },
  };
}

const credential = (status: object) => JSON.stringify({ kind: "ExecCredential", apiVersion: V1, status });
const print = (status: object) => `cat <<END\n${credential(status)}\nEND`;
const runs = (directory: string) => readFileSync(join(directory, "runs")).length;

describe("fixed credentials", () => {
  test("basic authentication", async () => {
    const { transport } = await whoAmI({ user: { username: "me", password: "p:é" } });
    assert.equal(await read(transport), "Basic bWU6cDrDqQ==");
  });

  test("a refused token is not sent again, and the 401 keeps its body", async () => {
    const { transport, refused, seen } = await whoAmI({ user: { token: "t" } });
    refused.add("Bearer t");
    const { status, body } = await get(transport);
    assert.deepEqual([status, await text(body), seen.length], [401, "Bearer t", 1]);
  });

  test("nothing is sent over plain HTTP", async () => {
    assert.equal(await read((await whoAmI({ user: { token: "t" } }, "http")).transport), "nobody");
  });
});

describe("files", () => {
  test("a token file is read again after a 401", async () => {
    const { transport, refused, directory } = await whoAmI({ user: { tokenFile: "t" }, files: { t: "old\r\n" } });
    assert.equal(await read(transport), "Bearer old");
    writeFileSync(join(directory, "t"), "new\n");
    refused.add("Bearer old");
    assert.equal(await read(transport), "Bearer new");
  });

  test("a token file that goes missing leaves the last token", async () => {
    const { transport, directory } = await whoAmI({ user: { tokenFile: "t" }, files: { t: "old" } });
    rmSync(join(directory, "t"));
    assert.equal(await read(transport), "Bearer old");
  });

  test("a token file outranks a token, and --token both", async () => {
    const setup = { user: { token: "inline", tokenFile: "t" }, files: { t: "file" } };
    assert.equal(await read((await whoAmI(setup)).transport), "Bearer file");
    assert.equal(await read((await whoAmI({ ...setup, files: {} })).transport), "Bearer inline");
    assert.equal(await read((await whoAmI({ ...setup, flags: { token: "flag" } })).transport), "Bearer flag");
  });

  test("a client certificate is read again after a 401", async () => {
    const user = { "client-certificate": "cert", "client-key": "key" };
    const { transport, refused, directory } = await whoAmI({ user, files: { ...(await authority.issue("CN=old")) } });
    assert.equal(await read(transport), "old");
    for (const [name, pem] of Object.entries(await authority.issue("CN=new")))
      writeFileSync(join(directory, name), pem);
    refused.add("old");
    assert.equal(await read(transport), "new");
  });
});

describe("a credential plugin", () => {
  test("runs once for concurrent requests, and once more for their 401s", async () => {
    const { transport, refused, directory } = await whoAmI(plugin(print({ token: "t$n" })));
    const all = async () => new Set(await Promise.all(Array.from({ length: 20 }, () => read(transport))));
    assert.deepEqual(await all(), new Set(["Bearer t1"]));
    refused.add("Bearer t1");
    assert.deepEqual(await all(), new Set(["Bearer t2"]));
    assert.equal(runs(directory), 2);
  });

  test("is renewed only once for a request", async () => {
    const { transport, refused, seen } = await whoAmI(plugin(print({ token: "t$n" })));
    refused.add("Bearer t1").add("Bearer t2");
    assert.equal((await get(transport)).status, 401);
    assert.deepEqual(seen, ["Bearer t1", "Bearer t2"]);
  });

  test("runs again when its token has expired, and not before", async () => {
    const expirationTimestamp = "$((999 + n * 1000))-01-01T00:00:00Z";
    const { transport } = await whoAmI(plugin(print({ token: "t$n", expirationTimestamp })));
    const answers = [await read(transport), await read(transport), await read(transport)];
    assert.deepEqual(answers, ["Bearer t1", "Bearer t2", "Bearer t2"]);
  });

  test("may give certificates, and a new one takes a new connection", async () => {
    const files: Record<string, string> = {};
    for (const run of [1, 2]) {
      const { cert, key } = await authority.issue(`CN=user${run}`);
      files[run] = credential({ clientCertificateData: cert, clientKeyData: key });
    }
    const { transport, refused } = await whoAmI(plugin("cat $n", {}, { files }));
    assert.equal(await read(transport), "user1");
    refused.add("user1");
    assert.equal(await read(transport), "user2");
  });

  test("gets its arguments, environment and cluster", async () => {
    const script = `printf '%s|%s|%s|%s' "$1" "$A" "$B" "$KUBERNETES_EXEC_INFO" >told\n${print({ token: "t" })}`;
    const exec = { args: ["a $b"], env: [{ name: "A", value: "own" }], provideClusterInfo: true };
    const cluster = { extensions: [{ name: "client.authentication.k8s.io/exec", extension: { audience: "x" } }] };
    const host = { env: { A: "inherited", B: "inherited" } };
    const { transport, directory, url } = await whoAmI(plugin(script, exec, { cluster, host }));
    await read(transport);
    const [argument, a, b, info = ""] = readFileSync(join(directory, "told"), "utf8").split("|");
    assert.deepEqual([argument, a, b], ["a $b", "own", "inherited"]);
    assert.deepEqual(JSON.parse(info).spec, {
      interactive: false,
      cluster: { server: url, "certificate-authority-data": btoa(authority.cert), config: { audience: "x" } },
    });
  });

  for (const [interactiveMode, stdinIsTerminal, interactive] of [
    ["Never", true, false],
    ["IfAvailable", false, false],
    ["IfAvailable", true, true],
    ["Always", true, true],
  ] as const) {
    test(`${interactiveMode}, with a terminal ${stdinIsTerminal}, is interactive: ${interactive}`, async () => {
      const script = `echo "$KUBERNETES_EXEC_INFO" >told\n${print({ token: "t" })}`;
      const { transport, directory } = await whoAmI(plugin(script, { interactiveMode }, { host: { stdinIsTerminal } }));
      await read(transport);
      assert.deepEqual(JSON.parse(readFileSync(join(directory, "told"), "utf8")).spec, { interactive });
    });
  }

  test("does not run when --token is given", async () => {
    const { transport, directory } = await whoAmI(plugin("exit 1", {}, { flags: { token: "flag" } }));
    assert.equal(await read(transport), "Bearer flag");
    assert.equal(existsSync(join(directory, "runs")), false);
  });

  test("that fails has its stderr shown, and the server is not asked", async () => {
    let stderr = "";
    const host = { stderr: (more: string) => (stderr += more) };
    const { transport, seen } = await whoAmI(plugin("echo 'log in first' >&2; exit 7", {}, { host }));
    await assert.rejects(get(transport), { reason: "unauthorized", message: /plugin" failed with exit code 7/ });
    assert.deepEqual([stderr, seen], ["log in first\n", []]);
  });

  for (const [what, setup, message] of [
    ["is missing", plugin("", { command: "no-such-plugin", installHint: "brew it" }), /not found.*: brew it$/],
    ["needs a terminal", plugin("", { interactiveMode: "Always" }), /needs a terminal/],
    ["prints a bare token", plugin("echo s3cret"), /did not print an ExecCredential/],
    ["prints broken JSON", plugin(`echo '{"token": s3cret'`), /did not print an ExecCredential/],
    ["answers in another version", plugin(print({ token: "s3cret" }), { apiVersion: `${V1}beta1` }), /v1beta1/],
    ["gives nothing", plugin(print({})), /neither a token nor/],
    ["gives half a pair", plugin(print({ clientKeyData: "s3cret" })), /neither a token nor/],
    ["gives a broken pair", plugin(print({ clientCertificateData: "x", clientKeyData: "s3cret" })), /not a pair/],
    ["gives two lines", plugin(print({ token: "s3cret\\nx" })), /line break/],
    ["gives a bad expiry", plugin(print({ token: "s3cret", expirationTimestamp: "soon" })), /not a time/],
    ["never stops printing", plugin("exec yes s3cret"), /more than 1 MiB/],
    ["has no interpreter", plugin("", {}, { files: { plugin: "#!/no/such/shell\n" } }), /could not be started/],
  ] as const) {
    test(`that ${what} is a denial that quotes no secret`, async () => {
      const { transport } = await whoAmI(setup);
      await assert.rejects(get(transport), { reason: "unauthorized", message });
      await assert.rejects(get(transport), (error: Error) => !error.message.includes("s3cret"));
    });
  }

  test("that hangs outlives an aborted request, and is ended by close", async () => {
    let pid = 0;
    const host = { stderr: (line: string) => (pid ||= Number(line)) };
    const { transport } = await whoAmI(plugin("trap '' TERM; echo $$ >&2; exec sleep 600", {}, { host }));
    const alive = () => {
      try {
        return process.kill(pid, 0);
      } catch {
        return false;
      }
    };
    const abort = new AbortController();
    const [aborted, waiting] = [get(transport, "/", abort.signal), get(transport)];
    await until(() => pid);
    abort.abort();
    await assert.rejects(aborted, { reason: "unavailable" });
    assert.ok(alive());
    transport.close();
    await assert.rejects(waiting);
    await until(() => !alive());
  });

  test("may leave a process behind that holds its stderr", async () => {
    const script = `(while [ -e "$PWD/plugin" ]; do sleep 0.1; done) >/dev/null &\n${print({ token: "t" })}`;
    assert.equal(await read((await whoAmI(plugin(script))).transport), "Bearer t");
  });

  test("obeys the policy in kuberc", async () => {
    const under = async (preferences: object, env: object = {}) => {
      const kuberc = { apiVersion: "kubectl.config.k8s.io/v1beta1", kind: "Preference", ...preferences };
      const host = { env: { HOME: directoryWith({ ".kube/kuberc": kuberc }), ...env } };
      const exec = { command: "echo", args: [credential({ token: "t" })] };
      return read((await whoAmI(plugin("", exec, { host }))).transport);
    };
    const allow = (command: string) => ({
      credentialPluginPolicy: "Allowlist",
      credentialPluginAllowlist: [{ command }],
    });
    await assert.rejects(under({ credentialPluginPolicy: "DenyAll" }), { reason: "unauthorized", message: /DenyAll/ });
    await assert.rejects(under(allow("cat")), { reason: "unauthorized", message: /allowlist/ });
    await assert.rejects(under({ credentialPluginPolicy: "Some" }), { message: /kuberc: unknown plugin policy/ });
    assert.equal(await under(allow("echo")), "Bearer t");
    assert.equal(await under({ credentialPluginPolicy: "DenyAll" }, { KUBERC: "off" }), "Bearer t");
    assert.equal(await under({ apiVersion: "kubectl.config.k8s.io/v1alpha1", aliases: [] }), "Bearer t");
  });
});

describe("the oidc auth-provider", () => {
  const jwt = (exp: number) => `e30.${Buffer.from(JSON.stringify({ exp })).toString("base64url")}.signature`;
  const [expired, good] = [jwt(1), jwt(9e9)];

  async function logIn(idToken: string, refreshToken: string, wantsSecretInForm = false) {
    const forms: string[] = [];
    const issuer = await serve("https", async (request, response) => {
      if (request.method === "GET") return response.end(JSON.stringify({ token_endpoint: `${issuer.url}/token` }));
      const form = await text(request);
      forms.push(`${request.headers.authorization} ${form}`);
      if (wantsSecretInForm && !form.includes("client_secret=secret")) return response.writeHead(401).end();
      if (!form.includes("=first")) return response.writeHead(400).end('{"error": "invalid_grant"}');
      return response.end(JSON.stringify({ id_token: good, refresh_token: "second" }));
    });
    const api = await serve("h2", ({ headers }, response) => response.end(`${headers.authorization}`));
    const config = `# my comment
current-context: c
contexts: [{name: c, context: {cluster: c, user: u}}]
clusters: [{name: c, cluster: {server: "${api.url}", certificate-authority: ca}}]
users:
  - name: u
    user:
      auth-provider:
        name: oidc
        config:
          idp-issuer-url: ${issuer.url}
          idp-certificate-authority-data: ${btoa(authority.cert)}
          client-id: id
          client-secret: secret
          id-token: ${idToken}
          refresh-token: '${refreshToken}'
`;
    const path = join(directoryWith({ config, ca: authority.cert }), "config");
    const connection = await connect({ kubeconfig: path }, hostWith());
    untilCleanUp(connection.transport);
    return { ...connection, forms, config, path, saved: () => readFileSync(path, "utf8") };
  }

  test("uses a token that is still good", async () => {
    const { transport, forms, config, saved } = await logIn(good, "first");
    assert.deepEqual([await read(transport), forms, saved()], [`Bearer ${good}`, [], config]);
  });

  test("renews one that has expired, and saves only the two tokens", async () => {
    const { transport, forms, config, saved } = await logIn(expired, "first");
    assert.equal(await read(transport), `Bearer ${good}`);
    assert.deepEqual(forms, [`Basic ${btoa("id:secret")} grant_type=refresh_token&refresh_token=first&client_id=id`]);
    assert.equal(saved(), config.replace(expired, `"${good}"`).replace("'first'", '"second"'));
  });

  test("sends the client secret in the form to an issuer that refuses Basic authentication", async () => {
    const { transport, forms } = await logIn(expired, "first", true);
    assert.equal(await read(transport), `Bearer ${good}`);
    assert.deepEqual(forms.slice(1), [
      "undefined grant_type=refresh_token&refresh_token=first&client_id=id&client_secret=secret",
    ]);
  });

  test("replaces the kubeconfig atomically, through a symbolic link and with its mode", async () => {
    const { transport, path, saved } = await logIn(expired, "first");
    renameSync(path, `${path}.real`);
    symlinkSync(`${path}.real`, path);
    chmodSync(path, 0o640);
    const before = statSync(path);
    await read(transport);
    assert.match(saved(), /"second"/);
    assert.ok(lstatSync(path).isSymbolicLink());
    assert.equal(statSync(path).mode, before.mode);
    assert.notEqual(statSync(path).ino, before.ino);
  });

  test("gives a child process the renewed token, and no refresh token to use up", async () => {
    const { withKubeconfig } = await logIn(expired, "first");
    const { users } = await withKubeconfig(async (path) => JSON.parse(readFileSync(path, "utf8")));
    assert.deepEqual(users[0].user, { token: good });
  });

  test("says why the issuer refused", async () => {
    const { transport } = await logIn(expired, "revoked");
    await assert.rejects(get(transport), { reason: "unauthorized", message: /cannot renew.*400 invalid_grant$/ });
  });
});
