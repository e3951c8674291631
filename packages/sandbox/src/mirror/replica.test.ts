import fs from "node:fs";
import { dirname, join } from "node:path";
import { hashChunk } from "@glassbox/runner-protocol";
import { tryOrDefault } from "@glassbox/system";
import { createTempDirectory, createTestDirectory } from "@glassbox/testing";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { createMirrorService } from "./mirror-service.ts";
import { CHUNK_BYTES, type MirrorRpc, type TreeChange } from "./protocol.ts";
import { createReplica, type ReplicaOptions, type WriteCheck } from "./replica.ts";

const allowAll: WriteCheck = () => true;

function createFixture(files: Record<string, string> = {}, options: Partial<ReplicaOptions> = {}) {
  const resources = new DisposableStack();
  const directory = resources.use(createTempDirectory());
  const host = createTestDirectory(directory.resolvePath("host"));
  const remote = createTestDirectory(directory.resolvePath("remote"));
  host.writeFiles(files);
  const replica = resources.use(
    createReplica({
      root: host.root,
      remoteRoot: remote.root,
      tempDirectory: directory.root,
      onEvent() {},
      ...options,
    }),
  );
  const mirror = createMirrorService(() => {});
  resources.defer(() => void mirror.removeTree(remote.root));
  return {
    directory,
    host,
    remote,
    replica,
    mirror,
    /** The first sync waits for the host's events. */
    syncChanges: (canWrite = allowAll, target: MirrorRpc = mirror) =>
      replica.syncChanges(target, {}).then(() => replica.syncChanges(target, { canWrite })),
    [Symbol.dispose]: () => resources.dispose(),
  };
}

function readTree(root: string): Record<string, unknown> {
  return Object.fromEntries(
    fs.readdirSync(root, { withFileTypes: true }).map((entry) => {
      const path = join(root, entry.name);
      if (entry.isSymbolicLink()) return [entry.name, `link ${fs.readlinkSync(path)}`];
      return [entry.name, entry.isFile() ? `${fs.statSync(path).mode} ${fs.readFileSync(path)}` : readTree(path)];
    }),
  );
}

/** Returns a mirror that reports `changes` once, whatever is on its disk. */
function reportChanges(mirror: MirrorRpc, changes: TreeChange[], content = ""): MirrorRpc {
  const chunks: [string, string][] = [[hashChunk(Buffer.from(content)), btoa(content)]];
  return {
    ...mirror,
    listChanges: async (...args) => ({ ...(await mirror.listChanges(...args)), changes: changes.splice(0), chunks }),
  };
}

const createFileEntry = (content: string): TreeChange[1] => ({
  kind: "file",
  mode: 0o644,
  size: content.length,
  mtimeMs: 0,
  hashes: [hashChunk(Buffer.from(content))],
});

test("both sides are equal after any changes, and a change on one side alone is kept", async () => {
  const pathArbitrary = fc.constantFrom("a", "b", "a/a", "a/b", "a/a/中", "b/a");
  const operationArbitrary = fc.record({
    kind: fc.constantFrom("write", "remove", "mkdir", "link", "chmod", "rename"),
    path: pathArbitrary,
    target: pathArbitrary,
    content: fc.string({ maxLength: 3 }),
  });
  const operationsArbitrary = fc.array(operationArbitrary, { maxLength: 3 });
  const roundsArbitrary = fc.array(fc.tuple(operationsArbitrary, operationsArbitrary), { maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(roundsArbitrary, async (rounds) => {
      using fixture = createFixture({ "a/b": "1", b: "2" });
      const roots = [fixture.host.root, fixture.remote.root] as const;
      await fixture.syncChanges();
      for (const round of rounds) {
        for (const side of [0, 1] as const)
          for (const { kind, path, target, content } of round[side]) {
            const absolute = join(roots[side], path);
            if (kind !== "chmod" && kind !== "rename") tryOrDefault(() => fs.rmSync(absolute, { recursive: true }));
            tryOrDefault(() => {
              fs.mkdirSync(dirname(absolute), { recursive: true });
              if (kind === "write") fs.writeFileSync(absolute, content);
              if (kind === "mkdir") fs.mkdirSync(absolute);
              if (kind === "link") fs.symlinkSync("missing/target", absolute);
              if (kind === "chmod") fs.chmodSync(absolute, 0o755);
              if (kind === "rename") fs.renameSync(absolute, join(roots[side], target));
            });
          }
        const changedRoot = round[0].length ? (round[1].length ? undefined : roots[0]) : roots[1];
        const expected = changedRoot && readTree(changedRoot);
        expect((await fixture.syncChanges()).error).toBeUndefined();
        expect(readTree(roots[1])).toEqual(readTree(roots[0]));
        if (expected) expect(readTree(roots[0])).toEqual(expected);
      }
    }),
    { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 60) },
  );
}, 600_000);

test("after a conflict both sides have the host's version", async () => {
  using fixture = createFixture({ "a.txt": "base" });
  await fixture.syncChanges();
  fixture.host.writeFiles({ "a.txt": "host" });
  fixture.remote.writeFiles({ "a.txt": "remote", "b.txt": "new" });
  expect(await fixture.syncChanges()).toMatchObject({ conflictingPaths: ["a.txt"], acceptedPaths: ["b.txt"] });
  expect([fixture.host.readText("a.txt"), fixture.remote.readText("a.txt")]).toEqual(["host", "host"]);
});

test("a conflict in an atomic tree rejects every remote change", async () => {
  using fixture = createFixture({ "packed-refs": "base", "refs/main": "1" }, { isAtomic: true });
  await fixture.syncChanges();
  fixture.host.writeFiles({ "packed-refs": "host" });
  fixture.remote.writeFiles({ "packed-refs": "remote" });
  fs.rmSync(fixture.remote.resolvePath("refs/main"));
  await fixture.syncChanges();
  expect([fixture.host.readText("refs/main"), fixture.remote.readText("refs/main")]).toEqual(["1", "1"]);
});

test("an omitted path is not sent, and a denied change is reverted", async () => {
  using fixture = createFixture({ secret: "hidden", config: "base" }, { isOmitted: (path) => path === "secret" });
  await fixture.syncChanges();
  expect(fixture.remote.exists("secret")).toBe(false);
  fixture.remote.writeFiles({ config: "changed" });
  expect((await fixture.syncChanges(() => false)).deniedPaths).toEqual(["config"]);
  expect([fixture.host.readText("config"), fixture.remote.readText("config")]).toEqual(["base", "base"]);
});

test("installed dependencies stay remote, and leave a placeholder", async () => {
  using fixture = createFixture({}, { exclusion: "installed", isDependencyDirectory: () => true });
  await fixture.syncChanges();
  fixture.remote.writeFiles({ "node_modules/one/index.js": "" });
  await fixture.syncChanges();
  expect(readTree(fixture.host.root)).toEqual({ node_modules: {} });
  expect(fixture.replica.listDependencies()).toEqual([{ path: "node_modules", isInstalled: true }]);
});

test("a new connection and a changed large file send only the missing chunks", async () => {
  using fixture = createFixture({ "a.txt": "small", large: "x".repeat(CHUNK_BYTES) + "y".repeat(CHUNK_BYTES) });
  await fixture.syncChanges();
  fs.appendFileSync(fixture.host.resolvePath("large"), "end");
  const mirror = { ...fixture.mirror, commitChanges: vi.fn(fixture.mirror.commitChanges) };
  await fixture.syncChanges(allowAll, mirror);
  const contents = mirror.commitChanges.mock.calls.flatMap(([, parts]) => parts.map(({ content }) => content));
  expect(contents.filter((content) => typeof content === "string")).toEqual([btoa("end")]);
  expect(fixture.remote.readText("large")).toBe(fixture.host.readText("large"));
});

test.each(["../outside", "/outside", "a//b", "a\0"])("the path %j is rejected", async (path) => {
  using fixture = createFixture();
  const mirror = reportChanges(fixture.mirror, [[path, createFileEntry("x")]], "x");
  await expect(fixture.replica.syncChanges(mirror, { canWrite: allowAll })).rejects.toThrow();
  expect([fixture.directory.exists("outside"), readTree(fixture.host.root)]).toEqual([false, {}]);
});

test("nothing is written through a link, or with content that differs from its hash", async () => {
  using fixture = createFixture();
  const changes: TreeChange[] = [
    ["link", { kind: "link", target: fixture.directory.root }],
    ["link/outside", createFileEntry("x")],
    ["forged", createFileEntry("y")],
  ];
  const mirror = { ...reportChanges(fixture.mirror, changes, "x"), readChunks: async () => [btoa("z")] };
  expect(await fixture.replica.syncChanges(mirror, { canWrite: allowAll })).toMatchObject({ acceptedPaths: ["link"] });
  expect([fixture.directory.exists("outside"), fixture.host.exists("forged")]).toEqual([false, false]);
});

test("a listing that is too large, or never ends, is refused", async () => {
  using fixture = createFixture();
  const hashes = Array.from({ length: 11 * 1024 }, () => hashChunk(Buffer.of()));
  const entry = { kind: "file", mode: 0o644, size: hashes.length * CHUNK_BYTES, mtimeMs: 0, hashes } as const;
  const endless = { ...fixture.mirror, listChanges: async () => ({ changes: [], chunks: [], hasMore: true }) };
  for (const mirror of [reportChanges(fixture.mirror, [["large", entry]]), endless])
    await expect(fixture.replica.syncChanges(mirror, { canWrite: allowAll })).rejects.toMatchObject({
      code: "remote_tree_too_large",
    });
});

test("a deferred change stays on the remote side until a later sync decides it", async () => {
  using fixture = createFixture();
  const { host, remote, replica, mirror } = fixture;
  await fixture.syncChanges();
  remote.writeFiles({ deferred: "", other: "" });
  await replica.syncChanges(mirror, { canWrite: allowAll, isDeferred: (path) => path === "deferred" });
  expect([host.exists("other"), host.exists("deferred"), remote.exists("deferred")]).toEqual([true, false, true]);
  await fixture.syncChanges(() => false);
  expect(remote.exists("deferred")).toBe(false);
});
