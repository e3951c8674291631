import { createTempDirectory, createTestDirectory } from "@glassbox/testing";
import { expect, onTestFinished, test } from "vitest";
import { createIgnoreRules } from "../ignore-rules.ts";
import { createMirrorService } from "../mirror/mirror-service.ts";
import { createReplica } from "../mirror/replica.ts";
import { buildGitWorktreeSpec, buildWorktreeSpec, type RemoteCheckout } from "./tree-specs.ts";

async function createFixture(buildSpec: typeof buildWorktreeSpec) {
  const directory = createTempDirectory();
  const host = createTestDirectory(directory.resolvePath("host"));
  const remote = createTestDirectory(directory.resolvePath("remote"));
  host.writeFiles({ ".glassboxignore": "*.csv" });
  const ignoreRules = createIgnoreRules({ root: host.root, forbiddenRoots: [] });
  ignoreRules.resetFiles([]);
  const checkout = {
    source: { copyPath: host.root },
    checkoutsDirectory: directory.root,
    dependencies: { isPlaceholder: () => false },
    ignoreRules,
  } as unknown as RemoteCheckout;
  const options = { remoteRoot: remote.root, tempDirectory: directory.root, onEvent() {} };
  const replica = createReplica({ ...buildSpec(checkout), ...options });
  const mirror = createMirrorService(() => {});
  onTestFinished(async () => {
    replica[Symbol.dispose]();
    await mirror.removeTree(remote.root);
    directory.remove();
  });
  const syncChanges = () => replica.syncChanges(mirror, { canWrite: () => true, isFull: true });
  await syncChanges();
  return { host, remote, syncChanges };
}

const NEW_FILES = {
  ".glassboxignore": "*.csv\nprivate/",
  "a.csv": "",
  "private/b.txt": "",
  "nested/.glassboxignore": "c.txt",
  "nested/c.txt": "",
  "c.txt": "",
};

test("commands get no new path that a rule matches, even a new rule, until the rule is removed", async () => {
  const { host, remote, syncChanges } = await createFixture(buildWorktreeSpec);
  host.writeFiles(NEW_FILES);
  await syncChanges();
  expect(["a.csv", "private", "nested/c.txt", "c.txt"].filter((path) => remote.exists(path))).toEqual(["c.txt"]);
  host.writeFiles({ ".glassboxignore": "*.csv" });
  await syncChanges();
  expect(remote.exists("private/b.txt")).toBe(true);
});

test("git gets every new path", async () => {
  const { host, remote, syncChanges } = await createFixture(buildGitWorktreeSpec);
  host.writeFiles(NEW_FILES);
  await syncChanges();
  expect(Object.keys(NEW_FILES).filter((path) => !remote.exists(path))).toEqual([]);
});

test("a matching file that a command writes is stored and kept, but does not get the host's changes", async () => {
  const { host, remote, syncChanges } = await createFixture(buildWorktreeSpec);
  for (const content of ["first", "second"]) {
    remote.writeFiles({ "a.csv": content });
    expect(await syncChanges()).toMatchObject({ acceptedPaths: ["a.csv"], deniedPaths: [] });
  }
  host.writeFiles({ "a.csv": "host" });
  await syncChanges();
  expect([host.readText("a.csv"), remote.readText("a.csv")]).toEqual(["host", "second"]);
});
