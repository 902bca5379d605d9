import assert from "node:assert/strict";
import { once } from "node:events";
import http2 from "node:http2";
import net from "node:net";
import { buffer } from "node:stream/consumers";
import { afterEach, describe, test } from "node:test";
import type { TLSSocket } from "node:tls";
import { createGzip, gzipSync } from "node:zlib";
import { createAuthority } from "../../../scripts/control-plane/certificates.ts";
import { dial } from "../../../src/source/connection/dial.ts";
import { Http2Channel } from "../../../src/source/connection/http2-channel.ts";
import { authority, cleanUp, get, type Handler, open, read, serve, serving, until, untilCleanUp } from "./fixture.ts";
import { httpProxy, listen, relay, socksProxy } from "./servers.ts";

afterEach(cleanUp);

const ok: Handler = (_, response) => response.end("ok");
const unavailable = { reason: "unavailable" };

/** `/watch` sends a line and stays open, and `/silent` never answers. */
function holding() {
  const held: http2.Http2ServerResponse[] = [];
  const handler: Handler = (request, response) => {
    if (request.url === "/") return response.end("ok");
    held.push(response);
    return request.url === "/watch" && response.write("event\n");
  };
  return { held, handler };
}

for (const protocol of ["h2", "https", "http"] as const) {
  describe(protocol, () => {
    test("sends the path under the server's prefix, and keeps the connection", async () => {
      const server = await serve(protocol, ({ url, headers }, response) =>
        response.end(`${url} ${headers.accept} ${headers["user-agent"]} ${headers["accept-encoding"]}`),
      );
      const { transport } = await open(`${server.url}/k8s/c-1/`);
      assert.equal(transport.server, `${server.url}/k8s/c-1`);
      assert.equal(await read(transport, "/api?a=%2F"), "/k8s/c-1/api?a=%2F application/json tests/1 gzip");
      await read(transport);
      assert.equal(server.sockets.length, 1);
    });

    test("sends impersonation as UTF-8, a header for each value", async () => {
      const server = await serve(protocol, ({ rawHeaders }, response) => {
        const lines = rawHeaders.flatMap((name, at) => (/^imp/i.test(name) ? `${name}=${rawHeaders[at + 1]}` : []));
        response.end(Buffer.from(lines.join(" "), "latin1"));
      });
      const user = { as: "zoë", "as-groups": ["a, b", "開発"], "as-user-extra": { "x.io/é": ["1"] } };
      assert.equal(
        await read((await open(server.url, { user })).transport),
        "impersonate-user=zoë impersonate-group=a, b impersonate-group=開発 impersonate-extra-x.io%2f%c3%a9=1",
      );
    });

    test("hands back a redirect and Retry-After, and acts on neither", async () => {
      const paths: string[] = [];
      const server = await serve(protocol, ({ url }, response) => {
        paths.push(url);
        response.writeHead(302, { location: "/elsewhere", "retry-after": decodeURI(url.slice(1)) }).end();
      });
      const { transport } = await open(server.url);
      const answers = [];
      for (const value of ["3", "Mon, 01 Jan 2001 00:00:00 GMT", "1.5"]) {
        const { status, retryAfterMs } = await get(transport, encodeURI(`/${value}`));
        answers.push([status, retryAfterMs]);
      }
      assert.deepEqual(answers, [
        [302, 3000],
        [302, 0],
        [302, undefined],
      ]);
      assert.equal(paths.length, 3);
    });

    test("reads a body larger than the flow-control window", async () => {
      const server = await serve(protocol, (_, response) => response.end(Buffer.alloc(20e6)), { maxSessionMemory: 99 });
      assert.equal((await read((await open(server.url)).transport)).length, 20e6);
    });

    for (const size of [10, 1e6]) {
      test(`a body of ${size} bytes can be read long after it came`, async () => {
        const server = await serve(protocol, ({ url }, response) => response.end(Buffer.alloc(url === "/" ? 1 : size)));
        const { transport } = await open(server.url);
        const { body } = await get(transport, "/list");
        for (let count = 0; count < 3; count++) await read(transport);
        assert.equal((await buffer(body)).length, size);
      });
    }

    test("decompresses as the bytes arrive", async () => {
      const gzip = createGzip();
      const server = await serve(protocol, (_, response) => {
        gzip.pipe(response.writeHead(200, { "content-encoding": "gzip" })).on("error", () => {});
        gzip.write("first");
        gzip.flush();
      });
      const chunks = [];
      for await (const chunk of (await get((await open(server.url)).transport)).body) {
        if (chunks.push(chunk.toString()) === 1) gzip.end("second");
      }
      assert.deepEqual(chunks, ["first", "second"]);
    });

    test("asks for no gzip under disable-compression", async () => {
      const server = await serve(protocol, ({ headers }, response) => response.end(`${headers["accept-encoding"]}`));
      const { transport } = await open(server.url, { cluster: { "disable-compression": true } });
      assert.equal(await read(transport), "undefined");
    });

    test("throws on gzip that is cut short", async () => {
      const server = await serve(protocol, (_, response) =>
        response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync("x".repeat(999)).subarray(0, -6)),
      );
      await assert.rejects(read((await open(server.url)).transport), unavailable);
    });

    for (const how of ["end", "destroy", "resetAndDestroy"] as const) {
      test(`throws on a body cut by the socket's ${how}, then connects again`, async () => {
        const server = await serve(protocol, holding().handler);
        const between = untilCleanUp(await relay(server.port));
        const { transport } = await open(server.url.replace(`:${server.port}`, `:${between.port}`));
        const { body } = await get(transport, "/watch");
        between.sockets[0]?.[how]();
        await assert.rejects(buffer(body), unavailable);
        assert.equal(await read(transport), "ok");
      });
    }

    test("an abort ends the request or the body, on the server too", async () => {
      const { held, handler } = holding();
      const { transport } = await open((await serve(protocol, handler)).url);
      const abort = new AbortController();
      const body = buffer((await get(transport, "/watch", abort.signal)).body);
      const silent = get(transport, "/silent", abort.signal);
      await until(() => held.length === 2);
      const closed = held.map((response) => new Promise((resolve) => response.once("close", resolve)));
      abort.abort();
      await Promise.all([assert.rejects(body, unavailable), assert.rejects(silent, unavailable), ...closed]);
      await assert.rejects(get(transport, "/", abort.signal), unavailable);
      assert.equal(await read(transport), "ok");
    });

    test("leaving a body early ends the request", async () => {
      const { held, handler } = holding();
      const { transport } = await open((await serve(protocol, handler)).url);
      const { body } = await get(transport, "/watch");
      let isClosed = false;
      held[0]?.once("close", () => {
        isClosed = true;
      });
      for await (const chunk of body) {
        assert.deepEqual([chunk.toString(), isClosed], ["event\n", false]);
        break;
      }
      await until(() => isClosed);
      assert.equal(await read(transport), "ok");
    });

    test("reconnect leaves open streams alone, and closes their connection after them", async () => {
      const { held, handler } = holding();
      const server = await serve(protocol, handler);
      const { transport } = await open(server.url);
      const { body } = await get(transport, "/watch");
      transport.reconnect();
      assert.equal(await read(transport), "ok");
      assert.equal(server.sockets.length, 2);
      held[0]?.end("last");
      assert.equal((await buffer(body)).toString(), "event\nlast");
      await until(() => server.sockets[0]?.destroyed);
    });

    test("close ends everything", async () => {
      const { held, handler } = holding();
      const server = await serve(protocol, handler);
      const { transport } = await open(server.url);
      const [{ body }, silent] = [await get(transport, "/watch"), get(transport, "/silent")];
      await until(() => held.length === 2);
      transport.close();
      await Promise.all([buffer(body), silent, get(transport)].map((each) => assert.rejects(each, unavailable)));
      await until(() => server.sockets.every((socket) => socket.destroyed));
    });

    test("reaches an IPv6 address", async () => {
      const server = await serve(protocol, ok, { address: "::1" });
      assert.equal(await read((await open(server.url)).transport), "ok");
    });

    for (const scheme of ["http", "https", "socks5"]) {
      test(`goes through a ${scheme} proxy`, async () => {
        const server = await serve(protocol, ok);
        const keyPair = scheme === "https" ? serving : undefined;
        const proxy = untilCleanUp(await (scheme === "socks5" ? socksProxy : httpProxy)(server.port, { keyPair }));
        const cluster = { "proxy-url": `${scheme}://me:p%40ss%@127.0.0.1:${proxy.port}` };
        const { transport } = await open(`${protocol === "http" ? "http" : "https"}://api.test:81`, { cluster });
        assert.equal(await read(transport, "/api"), "ok");
        const overHttp = protocol === "http" ? "GET http://api.test:81/api" : "CONNECT api.test:81";
        assert.deepEqual(proxy.asked, [`${scheme === "socks5" ? "SOCKS api.test:81" : overHttp} me:p@ss%`]);
      });
    }
  });
}

describe("HTTP/2", () => {
  // What follows an answer runs inside the socket's read callback, which Node 20 does not guard against a collection.
  test("survives a garbage collection straight after it is closed", async () => {
    const { transport } = await open((await serve("h2", ok)).url);
    assert.equal(await read(transport), "ok");
    transport.close();
    await new Promise(process.nextTick);
    globalThis.gc?.();
    await assert.rejects(read(transport), unavailable);
  });
  for (const [limit, watches, connections] of [
    [100, 100, 1],
    [100, 250, 3],
    [2, 7, 4],
  ] as const) {
    test(`${watches} watches at ${limit} for each connection take ${connections}`, async () => {
      const server = await serve("h2", holding().handler, { settings: { maxConcurrentStreams: limit } });
      const { transport } = await open(server.url);
      await read(transport);
      await Promise.all(Array.from({ length: watches }, () => get(transport, "/watch")));
      assert.equal(server.sockets.length, connections);
    });
  }

  test("a finished request gives its room back, read or not", async () => {
    const server = await serve("h2", (_, response) => response.end("ok"), { settings: { maxConcurrentStreams: 5 } });
    const { transport } = await open(server.url);
    for (let count = 0; count < 20; count++) await (count % 2 ? get : read)(transport);
    assert.equal(server.sockets.length, 1);
  });

  test("after GOAWAY a stream runs to its end, and new requests take a new connection", async () => {
    const { held, handler } = holding();
    const server = await serve("h2", handler);
    const { transport } = await open(server.url);
    const { body } = await get(transport, "/watch");
    held[0]?.stream.session?.close();
    for (let count = 0; count < 3; count++) assert.equal(await read(transport), "ok");
    assert.equal(server.sockets.length, 2);
    held[0]?.end("last");
    assert.equal((await buffer(body)).toString(), "event\nlast");
  });

  test("a refused stream is sent again, once", async () => {
    let seen = 0;
    const server = await serve("h2", ({ stream }, response) =>
      ++seen === 2 ? response.end("ok") : stream.close(http2.constants.NGHTTP2_REFUSED_STREAM),
    );
    const { transport } = await open(server.url);
    assert.equal(await read(transport), "ok");
    await assert.rejects(get(transport), unavailable);
    assert.equal(seen, 4);
  });

  test("a stream that the server resets is not taken for whole", async () => {
    const { held, handler } = holding();
    const { transport } = await open((await serve("h2", handler)).url);
    const { body } = await get(transport, "/watch");
    held[0]?.stream.destroy(new Error("reset"));
    await assert.rejects(buffer(body), unavailable);
  });

  test("a quiet connection lives while PINGs are answered, and fails its streams when they are not", async (t) => {
    const { held, handler } = holding();
    const between = untilCleanUp(await relay((await serve("h2", handler)).port));
    const url = new URL(`https://127.0.0.1:${between.port}`);
    const { signal } = new AbortController();
    const socket = await dial({ url, authority: authority.cert }, { protocols: ["h2"], closed: signal });
    // The test ends each interval itself, since on a busy machine a real one could end before the answer is read.
    const intervals = t.mock.method(globalThis, "setInterval", () => ({ unref() {} }));
    const channel = new Http2Channel(socket, url.origin, 100);
    intervals.mock.restore();
    const [endInterval, intervalMs] = intervals.mock.calls[0].arguments;
    assert.equal(intervalMs, 15_000);
    const send = (path: string) => channel.send({ path, headers: {}, signal }, () => {});
    const { body } = await send("/watch");
    for (let pings = 0; pings < 3; pings++) {
      const pinged = once(held[0]?.stream.session as http2.Http2Session, "ping");
      endInterval();
      assert.equal(channel.usable, true);
      await pinged;
      // This answer comes after the PING's.
      await buffer((await send("/")).body);
    }
    between.freeze();
    endInterval();
    assert.equal(channel.usable, true);
    endInterval();
    await assert.rejects(buffer(body), /stopped answering/);
    assert.equal(channel.usable, false);
  });
});

describe("dialling", () => {
  test("names a server that is down, without the password in its URL", async () => {
    const server = await serve("h2", ok);
    server.close();
    const { transport } = await open(server.url.replace("//", "//me:hunter2@"));
    await assert.rejects(get(transport), { ...unavailable, message: RegExp(`^cannot reach ${server.url}: .*REFUSED`) });
  });

  test("a handshake that hangs does not hold up requests after reconnect, and close ends it", async () => {
    const server = untilCleanUp(await listen(net.createServer((socket) => socket.resume())));
    const { transport } = await open(`https://127.0.0.1:${server.port}`);
    const first = get(transport);
    await until(() => server.sockets.length === 1);
    transport.reconnect();
    const second = get(transport);
    await until(() => server.sockets.length === 2);
    transport.close();
    await Promise.all([first, second].map((each) => assert.rejects(each, unavailable)));
    await until(() => server.sockets.every((socket) => socket.destroyed));
  });

  test("a server that hangs up, or speaks no TLS, is unavailable and not untrusted", async () => {
    const rude = untilCleanUp(await listen(net.createServer((socket) => socket.destroy())));
    for (const { port } of [rude, await serve("http", ok)]) {
      await assert.rejects(get((await open(`https://127.0.0.1:${port}`)).transport), unavailable);
    }
  });

  test("names a proxy that refuses, without its password", async () => {
    const proxy = untilCleanUp(await httpProxy(0, { refuse: 407 }));
    const cluster = { "proxy-url": `http://me:hunter2@127.0.0.1:${proxy.port}` };
    await assert.rejects(get((await open("https://api.test", { cluster })).transport), {
      ...unavailable,
      message: `cannot reach https://api.test through the proxy http://127.0.0.1:${proxy.port}: the proxy answered 407`,
    });
  });
});

describe("the server's certificate", () => {
  test("is untrusted from another authority or with none given, and nothing is sent", async () => {
    let requests = 0;
    const server = await serve("h2", () => requests++);
    for (const data of [btoa((await createAuthority()).cert), undefined]) {
      const { transport } = await open(server.url, { cluster: { "certificate-authority-data": data } });
      await assert.rejects(get(transport), { reason: "untrusted", message: /certificate-authority/ });
    }
    assert.equal(requests, 0);
  });

  test("must hold the server's address, or tls-server-name", async () => {
    const named = await authority.issue("CN=server", ["api.test", "10.0.0.1"]);
    const server = await serve(
      "h2",
      ({ socket }, response) => response.end(`${(socket as TLSSocket).servername}`),
      named,
    );
    const readAs = async (tlsServerName?: string) =>
      read((await open(server.url, { flags: { "tls-server-name": tlsServerName } })).transport);
    for (const name of [undefined, "other.test", "10.0.0.2"]) {
      await assert.rejects(readAs(name), { reason: "untrusted", message: /tls-server-name/ });
    }
    assert.equal(await readAs("api.test"), "api.test");
    assert.doesNotMatch(await readAs("10.0.0.1"), /\d/);
  });

  test("may be the authority itself, as in Go", async () => {
    const cluster = { "certificate-authority-data": btoa(serving.cert) };
    assert.equal(await read((await open((await serve("h2", ok)).url, { cluster })).transport), "ok");
  });

  test("is not checked with --insecure-skip-tls-verify", async () => {
    const server = await serve("h2", ok, await (await createAuthority()).issue("CN=stranger"));
    assert.equal(await read((await open(server.url, { flags: { "insecure-skip-tls-verify": true } })).transport), "ok");
  });

  test("of a proxy is checked too", async () => {
    const keyPair = await (await createAuthority()).issue("CN=proxy", ["127.0.0.1"]);
    const proxy = untilCleanUp(await httpProxy(0, { keyPair }));
    const { transport } = await open("https://api.test", {
      cluster: { "proxy-url": `https://127.0.0.1:${proxy.port}` },
    });
    await assert.rejects(get(transport), { reason: "untrusted", message: RegExp(`:${proxy.port}`) });
  });
});

for (const protocol of ["h2", "https"] as const) {
  for (const maxVersion of ["TLSv1.2", "TLSv1.3"] as const) {
    test(`a handshake that wants a client certificate is unauthorized (${protocol}, ${maxVersion})`, async () => {
      const options = { ca: authority.cert, requestCert: true, rejectUnauthorized: true, maxVersion };
      const { transport } = await open((await serve(protocol, ok, options)).url);
      await assert.rejects(get(transport), { reason: "unauthorized", message: /client certificate/ });
    });
  }
}
