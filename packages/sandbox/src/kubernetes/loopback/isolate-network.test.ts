import { execFile } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer, type Server } from "node:net";
import { promisify } from "node:util";
import { createTempDirectory } from "@glassbox/testing";
import { describe, expect, onTestFinished, test } from "vitest";

const PRELUDE = `
const startServer = (reply, ...address) => new Promise((resolve) => {
  const server = net.createServer((socket) => socket.end(reply)).unref();
  server.on("error", ({ code }) => resolve(code)).listen(...address, () => resolve(server));
});
const readReply = (...address) => net.connect(...address).toArray().then(String, ({ code }) => code);`;

/** Runs the function body `source` in a grandchild of the program, and returns its result. */
async function runIsolated(mode: string, source: string, cwd?: string): Promise<unknown> {
  const script = `${PRELUDE} (async () => { ${source} })().then((result) => console.log(JSON.stringify(result)))`;
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [
      ...["--experimental-ffi", `${import.meta.dirname}/isolate-network.ts`, mode],
      ...["/bin/sh", "-c", '"$0" -e "$1"; exit $?', process.execPath, script],
    ],
    { cwd },
  );
  return JSON.parse(stdout);
}

async function startOuterServer(address: { host: string; port: 0 } | { path: string }): Promise<Server> {
  const server = createServer((socket) => socket.end("outer")).listen(address);
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return server;
}

const startOuterTcpServer = async (): Promise<number> =>
  ((await startOuterServer({ host: "127.0.0.1", port: 0 })).address() as AddressInfo).port;

describe.runIf(process.platform === "linux")("isolate-network", () => {
  test.each([
    ["deny", "ENETUNREACH"],
    ["loopback", "ECONNREFUSED"],
  ])("in the mode %s, a descendant reaches a Unix socket, but no outer TCP server", async (mode, expectedCode) => {
    using directory = createTempDirectory();
    await startOuterServer({ path: directory.resolvePath("socket") });
    const port = await startOuterTcpServer();
    const source = `return [await readReply(${port}, "127.0.0.1"), await readReply("socket")]`;
    expect(await runIsolated(mode, source, directory.root)).toEqual([expectedCode, "outer"]);
  });

  test("a server can use the port of an outer one, and the port is free again after it closes", async () => {
    const port = await startOuterTcpServer();
    const source = `
      const server = await startServer("first", ${port});
      const results = [server.address().port, await readReply(${port}, "localhost"), await startServer("", ${port}, "127.0.0.1")];
      server.close();
      results.push(await readReply(${port}, "127.0.0.1"));
      await startServer("second", ${port}, "127.0.0.1");
      return [...results, await readReply(${port}, "0.0.0.0"), await readReply(${port}, "127.0.0.2")];`;
    const expected = [port, "first", "EADDRINUSE", "ECONNREFUSED", "second", "ECONNREFUSED"];
    expect(await runIsolated("loopback", source)).toEqual(expected);
  });

  test("both ends of a connection see the port that the server requested", async () => {
    const source = `
      const results = [];
      for (const address of [[3000, "127.0.0.1"], [3001]]) {
        const server = net.createServer().listen(...address).unref();
        await events.once(server, "listening");
        const client = net.connect(address[0], "127.0.0.1");
        const [[accepted]] = await Promise.all([events.once(server, "connection"), events.once(client, "connect")]);
        results.push([accepted.localPort, accepted.localAddress.replace("::ffff:", ""), client.remotePort, client.remoteAddress]);
        client.destroy();
      }
      return results;`;
    const expected = [3000, 3001].map((port) => [port, "127.0.0.1", port, "127.0.0.1"]);
    expect(await runIsolated("loopback", source)).toEqual(expected);
  });

  test("a blocking client in another process reaches an ephemeral port, and UDP is denied", async () => {
    const source = `
      const { port } = (await startServer("inner", 0, "127.0.0.1")).address();
      const { stdout } = await util.promisify(child_process.execFile)("bash", ["-c", "cat </dev/tcp/127.0.0.1/" + port]);
      const [error] = await events.once(dgram.createSocket("udp4").bind(0, "127.0.0.1"), "error");
      return [stdout, error.code];`;
    expect(await runIsolated("loopback", source)).toEqual(["inner", "ENETUNREACH"]);
  });

  test("a descendant reaches its own abstract socket", async () => {
    const source = String.raw`const name = "\0" + crypto.randomUUID(); await startServer("inner", name); return readReply(name)`;
    expect(await runIsolated("loopback", source)).toBe("inner");
  });

  test("the supervisor exits with the program's exit code", () =>
    expect(runIsolated("loopback", "process.exit(7)")).rejects.toMatchObject({ code: 7 }));
});
