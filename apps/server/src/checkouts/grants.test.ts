import { EventEmitter } from "node:events";
import { rmSync } from "node:fs";
import type { SandboxGrant, WorkspaceSummary } from "@glassbox/protocol";
import { openStore, type Store } from "@glassbox/store";
import { createTempDirectory, type TestDirectory } from "@glassbox/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { describeGrants } from "./grant-description.ts";
import { createGrantService, type GrantService } from "./grants.ts";

interface TestContext {
  /** Contains `data/` (the home), `project/` (the workspace) and `shared/`. */
  directory: TestDirectory;
  store: Store;
  workspace: WorkspaceSummary;
  grants: GrantService;
}

async function createTestContext(): Promise<TestContext> {
  const directory = createTempDirectory();
  directory.writeFiles({ "project/src/a": "", "shared/a": "" });
  const store = await openStore(directory.resolvePath("data/glassbox.db"));
  vi.stubEnv("PATH", `${directory.resolvePath("shared/bin")}:/usr/bin`);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await store[Symbol.asyncDispose]();
    directory.remove();
  });
  const workspace = await store.workspaces.add(directory.resolvePath("project"));
  return {
    directory,
    store,
    workspace,
    grants: createGrantService(store, directory.resolvePath("data"), new EventEmitter()),
  };
}

test("grants are normalized, stored once, and revoked by any spelling", async () => {
  const { directory, store, workspace, grants } = await createTestContext();
  const expected: SandboxGrant = { kind: "host", value: "api.example.com" };
  await grants.add(workspace, { kind: "host", value: "https://API.example.com:443/v1" });
  expect(await grants.add(workspace, expected)).toEqual([expected]);
  expect(await createGrantService(store, directory.resolvePath("data"), new EventEmitter()).list(workspace)).toEqual([
    expected,
  ]);
  expect(await grants.revoke(workspace, { kind: "host", value: "API.example.com" })).toEqual([]);
  await expect(grants.revoke(workspace, expected)).rejects.toMatchObject({ code: "grant_not_found" });
});

test("a writable directory is removed from PATH, notifies listeners, and can be revoked after it is deleted", async () => {
  const { directory, workspace, grants } = await createTestContext();
  const listener = vi.fn(async (_workspaceId: string) => {});
  grants.onDirectoryChange(listener);
  await grants.add(workspace, { kind: "port", value: "5432" });
  await grants.add(workspace, { kind: "writable-folder", value: "../shared" });
  expect([process.env.PATH, listener.mock.calls]).toEqual(["/usr/bin", [[workspace.id]]]);
  const path = directory.resolvePath("shared");
  rmSync(path, { recursive: true });
  expect(await grants.revoke(workspace, { kind: "writable-folder", value: path })).toEqual([
    { kind: "port", value: "5432" },
  ]);
  expect(listener).toHaveBeenCalledTimes(2);
});

test.each<[SandboxGrant["kind"], string, string]>([
  ["host", "two words", "grant_host_invalid"],
  ["host", "*.com", "grant_host_invalid"],
  ["host", "80", "grant_host_is_port"],
  ["port", "70000", "grant_port_invalid"],
  ["port", "80", "grant_port_privileged"],
  ["variable", "GLASSBOX_TOKEN", "grant_variable_reserved"],
  ["variable", "NAME=value", "grant_variable_invalid"],
  ["variable", "UNSET_IN_THIS_TEST", "grant_variable_unset"],
  ["command", "npm test; npm publish", "grant_command_invalid"],
  ["folder", "src", "grant_directory_in_workspace"],
  ["folder", "..", "directory_contains_glassbox_home"],
  ["folder", "../data/logs", "directory_inside_glassbox_home"],
  ["folder", "../missing", "workspace_directory_not_found"],
  ["folder", "../shared/a", "workspace_directory_is_file"],
])("the %s grant %j is rejected with %s", async (kind, value, code) => {
  const { workspace, grants } = await createTestContext();
  await expect(grants.add(workspace, { kind, value })).rejects.toMatchObject({ code });
  expect(await grants.list(workspace)).toEqual([]);
});

test("describeGrants lists what the sandbox can reach, and omits command rules", () => {
  const rule: SandboxGrant = { kind: "command", value: "npm test" };
  expect(describeGrants([rule])).toBeUndefined();
  expect(
    describeGrants([
      rule,
      { kind: "host", value: "a.example" },
      { kind: "port", value: "5432" },
      { kind: "port", value: "15432:db.lan:5432" },
    ]),
  ).toBe(
    "The sandbox also has: a.example (allowed host); the host's port 5432 as localhost:5432; db.lan:5432 as localhost:15432.",
  );
});

test("a port in the sandbox has one grant, whatever its spelling", async () => {
  const { workspace, grants } = await createTestContext();
  const addPort = (value: string): Promise<SandboxGrant[]> => grants.add(workspace, { kind: "port", value });
  for (const value of ["5432", "LocalHost:5432", "05432", "5432:localhost:5432", "6000:[::1]:6001"])
    await addPort(value);
  await expect(addPort("db.lan:5432")).rejects.toMatchObject({ code: "grant_port_in_use" });
  await expect(addPort("5312:5310")).rejects.toThrow("5312:localhost:5310");
  expect((await grants.list(workspace)).map(({ value }) => value)).toEqual(["5432", "6000:[::1]:6001"]);
});
