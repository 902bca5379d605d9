/** Tests of a `url`, and with them all that is the same for a Pod: the request, the limits and the messages. */
import { expect, test } from "bun:test";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { text } from "node:stream/consumers";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { httpProxy, listen } from "../source/connection/servers.ts";
import { configMap, freshNamespace, service, tazuna, tempDirectory, tempFile } from "./support/index.ts";
import { exists } from "./support/suites.ts";

const ONCE = { type: "HTTP", minConsecutiveFailureCount: 1 };
const MIB = 2 ** 20;

async function run(tests, args = [], env = {}) {
  const ns = await freshNamespace();
  return ns.tazuna(["test", "-f", tempFile("tazuna.yaml", { tests }), "-n", ns.name, "-ojson", ...args], { env });
}

/** One try at a server. */
async function ask(server, block = {}, args = [], env = {}) {
  const listener = await listen(typeof server === "function" ? http.createServer(server) : server);
  const url = `${server instanceof https.Server ? "https" : "http"}://127.0.0.1:${listener.port}/path?key=hush`;
  const { code, json, stdout, stderr } = await run([{ ...ONCE, http: { url, ...block } }], args, env);
  listener.close();
  const [result] = json.results;
  return { code, result, message: result.message.replace(" (failed once)", ""), printed: stdout + stderr };
}

const answer = (status, body, headers) => (_, response) => response.writeHead(status, headers).end(body);
const raw = (bytes) => net.createServer((socket) => socket.once("data", () => socket.end(bytes)));

test.concurrent("the request is as written, and the result names the URL without its query", async () => {
  let seen = {};
  const block = { method: "DELETE", headers: { Host: "shop.example.com", "X-N": 7 }, body: "é", status: [201, 404] };
  const { code, result, printed } = await ask(async (request, response) => {
    seen = { method: request.method, url: request.url, headers: request.headers, body: await text(request) };
    response.writeHead(404).end();
  }, block);
  expect(seen).toMatchObject({ method: "DELETE", url: "/path?key=hush", body: "é" });
  expect(seen.headers).toMatchObject({ host: "shop.example.com", "x-n": "7" });
  expect([code, result]).toMatchObject([0, { kind: "URL", name: expect.stringMatching(/\d\/path$/), rule: "HTTP" }]);
  expect(printed).not.toContain("hush");
});

const JSON_BODY = '{"n":1,"list":[true]}';
const SEES_ALL = [
  "response.status == 200 && response.json.n == 1 && response.json.list[0] && response.body.contains('list')",
  "response.duration >= duration('0s') && response.duration < duration('10s') && response.headers['x-a'] == '1, 2'",
].join(" && ");
const headers = { "X-A": ["1", "2"] };

test.concurrent.each([
  ["plain", answer(200, JSON_BODY, headers)],
  ["with a byte order mark", answer(200, `\ufeff${JSON_BODY}`, headers)],
  ["gzip", answer(200, gzipSync(JSON_BODY), { ...headers, "content-encoding": "gzip" })],
  ["brotli", answer(200, brotliCompressSync(JSON_BODY), { ...headers, "content-encoding": "br" })],
  ["chunked", (_, response) => response.writeHead(200, headers).write('{"n":1,', () => response.end('"list":[true]}'))],
  ["ended by a close", raw(`HTTP/1.0 200 OK\r\nx-a: 1, 2\r\n\r\n${JSON_BODY}`)],
  ["written with bare line feeds", raw(`HTTP/1.1 200 OK\nx-a: 1, 2\n\n${JSON_BODY}`)],
])("a condition sees all of a response that is %s", async (_, server) => {
  expect(await ask(server, { condition: SEES_ALL })).toMatchObject({ code: 0, message: "GET passes" });
});

function endless(chunk, everyMs) {
  return (_, response) => {
    const timer = setInterval(() => response.write(chunk), everyMs);
    response.on("close", () => clearInterval(timer));
  };
}

const UNREAD = "GET: 200, but its body could not be read:";

test.concurrent.each([
  ["a redirect", answer(302, "", { location: "/login?s=1" }), {}, "GET: wanted 2xx; saw 302, a redirect to /login"],
  ["another status", answer(200, ""), { status: 401 }, "GET: wanted 401; saw 200"],
  ["a long body", answer(503, "x".repeat(999)), {}, `GET: wanted 2xx; saw 503: ${"x".repeat(199)}…`],
  ["bytes", answer(500, Buffer.of(0xff, 0xfe, 1)), {}, "GET: wanted 2xx; saw 500 with 3 bytes that are not text"],
  ["HEAD", answer(404, "", { "content-length": 9 }), { method: "HEAD" }, "HEAD: wanted 2xx; saw 404"],
  ["another protocol", raw("-ERR unknown command\r\n"), {}, "GET: the answer is not valid HTTP/1.1"],
  [
    "a body that is cut short",
    raw("HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\nok"),
    {},
    `${UNREAD} the connection was closed`,
  ],
  ["a flood", endless("x".repeat(65_536), 1), {}, `${UNREAD} it is over the limit of 1 MiB`],
  ["a drip", endless("x", 100), {}, `${UNREAD} timed out after 10s`],
  [
    "a body that inflates",
    answer(200, gzipSync(Buffer.alloc(2 * MIB)), { "content-encoding": "gzip" }),
    {},
    `${UNREAD} it is over the limit of 1 MiB`,
  ],
  [
    "a page for JSON",
    answer(200, "<html>"),
    { condition: "response.json.ok" },
    "GET: wanted response.json.ok; no such key: json (in response.json); saw response.json is absent",
  ],
])("%s does not pass, and the message says why", async (_, server, block, message) => {
  expect(await ask(server, block)).toMatchObject({ code: 1, message });
});

test.concurrent("control characters in a body stay text", async () => {
  const { printed } = await ask(answer(500, "\u001b]0;title\u0007\n::error::x"), {}, ["-o", "json"]);
  expect(printed).toContain("\\u001b]0;title\\u0007 ::error::x");
  expect(printed).not.toContain("\u001b");
});

test.concurrent.each([
  [500, undefined],
  [200, "response.json.seen == '' && response.headers['x-seen'] == '' && response.body == ''"],
  [200, "int(response.json.seen.substring(9)) == 1"],
])("a header's value is neither printed nor saved when the server echoes it (%d, %s)", async (status, condition) => {
  let received = "";
  const echo = ({ headers: { authorization, "x-key": key } }, response) => {
    received = authorization;
    const seen = `${"-".repeat(60)} ${authorization} ${encodeURIComponent(authorization)} ${key}`;
    response.writeHead(status, { "x-seen": authorization.toUpperCase() }).end(JSON.stringify({ seen }));
  };
  const block = { headers: { Authorization: "Bearer {{ .Vars.TOKEN }}", "X-Key": "written9out" }, condition };
  const saved = tempDirectory();
  const { code, printed } = await ask(echo, block, ['--var=TOKEN=swordfish/"trout+pike', "-v=6", "--save", saved]);
  const files = [...new Bun.Glob("**").scanSync({ cwd: saved, absolute: true })];
  const evidence = (await Promise.all(files.map((file) => Bun.file(file).text()))).join("\n");
  expect([code, received]).toEqual([1, 'Bearer swordfish/"trout+pike']);
  for (const output of [printed, evidence]) {
    expect(output).toContain("(hidden)");
    expect(output).not.toMatch(/sword|trout|pike|written9/i);
  }
});

test.concurrent("a certificate has to be trusted, or insecureSkipVerify set", async () => {
  const { cluster } = await freshNamespace();
  const keyPair = await cluster.authority.issue("CN=shop", ["127.0.0.1"]);
  const server = () => https.createServer(keyPair, answer(200, ""));
  expect((await ask(server())).message).toMatch(/is not trusted: .*; trust its authority, or set insecureSkipVerify$/);
  expect(await ask(server(), { insecureSkipVerify: true })).toMatchObject({ code: 0 });
  expect(await ask(server(), {}, [], { NODE_EXTRA_CA_CERTS: tempFile("ca", cluster.ca) })).toMatchObject({ code: 0 });
});

test.concurrent("a URL goes through the proxy of the environment, unless it is on loopback", async () => {
  const app = await listen(http.createServer(answer(200, "")));
  const proxy = await httpProxy(app.port);
  const env = { HTTP_PROXY: `http://me:hush@127.0.0.1:${proxy.port}` };
  const at = (host) => [{ ...ONCE, http: { url: `http://${host}:${app.port}/` } }];
  expect(await run(at("127.0.0.1"), [], env)).toMatchObject({ code: 0 });
  expect(proxy.asked).toEqual([]);
  expect(await run(at("shop.invalid"), [], env)).toMatchObject({ code: 0 });
  const { code, json } = await run(at("shop.invalid"), [], { HTTP_PROXY: `ftp://127.0.0.1:${proxy.port}` });
  expect([code, json.results[0].message]).toEqual([4, expect.stringMatching(/^HTTP_PROXY: the proxy must be/)]);
  expect(proxy.asked).toEqual([`GET http://shop.invalid:${app.port}/ me:hush`]);
  app.close();
  proxy.close();
  expect((await run(at("shop.invalid"), [], env)).json.results[0].message).toStartWith(
    `GET: through the proxy http://127.0.0.1:${proxy.port}: connection refused`,
  );
});

test.concurrent("each attempt of a streak is one request, and none is sent ahead of its turn", async () => {
  const statuses = [200, 500, 200, 200, 200, 200];
  const app = await listen(http.createServer((_, response) => response.writeHead(statuses.shift()).end()));
  const asking = { type: "HTTP", http: { url: `http://127.0.0.1:${app.port}/`, method: "POST" } };
  expect(await run([exists(configMap("absent"), { timeoutSeconds: 1 }), asking])).toMatchObject({ code: 3 });
  expect(statuses).toHaveLength(6);
  expect(await run([{ ...asking, minConsecutiveSuccessCount: 3 }])).toMatchObject({ code: 0 });
  expect(statuses).toHaveLength(1);
  app.close();
});

const { port } = await listen(http.createServer(answer(200, "")));
const URL = { url: `http://127.0.0.1:${port}/` };

test.concurrent.each([
  [{}, "service is missing"],
  [{ ...URL, path: "/x" }, "path does not go with url"],
  [{ url: "shop.example.com/hush" }, "url is not an http(s) URL"],
  [{ url: `http://me:hush@127.0.0.1:${port}/` }, "url holds a user name or a password"],
  [{ service: "web", port: 70_000 }, '"70000" is not a port'],
  [{ service: "web", path: "healthz" }, "the path must start with /"],
  [{ ...URL, conditon: "true" }, 'unknown key "conditon"'],
  [{ ...URL, method: "FETCH" }, 'method cannot be "FETCH"'],
  [{ ...URL, status: [200, 2000] }, "status cannot be 2000"],
  [{ ...URL, headers: { "X Y": "hush" } }, `"X Y" is not a header's name`],
  [{ ...URL, headers: { X: "hush\r\nY: 1" } }, "the value of X has a line break"],
  [{ ...URL, headers: { X: "" } }, "X is missing"],
  [{ ...URL, condition: "response.stauts == 200" }, 'response has no field "stauts"'],
  [{ ...URL, condition: "object.ok" }, "the condition is not valid CEL"],
  [{ ...URL, condition: "response.body == vars.SHA" }, "vars.SHA is not given"],
])("%j is refused, with its place", async (block, message) => {
  const file = tempFile("tazuna.yaml", { tests: [{ type: "HTTP", http: block }] });
  const { code, stderr } = await tazuna(["test", "-f", file, "-n", "shop", "--dry-run"]);
  expect([code, stderr.replace(/.*tazuna\.yaml:\d+: /, "PLACE ")]).toEqual([
    2,
    expect.stringContaining(`PLACE ${message}`),
  ]);
  expect(stderr).not.toContain("hush");
});

test.concurrent.each(["", "healthz", "https://localhost/", ":0/", ":8080", "/a b"])(
  "--for=http=%s is refused",
  async (value) => {
    const { code, stderr } = await (await freshNamespace()).tazuna(["wait", "svc/web", `--for=http=${value}`]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("--for=http: ")]);
  },
);

test.concurrent("--offline refuses both the goal and the test", async () => {
  const offline = ["--offline", tempFile("saved.yaml", service("web"))];
  const suite = tempFile("tazuna.yaml", { tests: [{ type: "HTTP", http: URL }] });
  for (const args of [
    ["wait", "--for=http=/"],
    ["wait", "--fail-on=http=/"],
    ["test", "-f", suite],
  ])
    expect(await tazuna([...args, ...offline])).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/http.* --offline/i),
    });
});
