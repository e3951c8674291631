import { createTempDirectory } from "@glassbox/testing";
import { expect, test, vi } from "vitest";
import type { SandboxLanguageServers } from "../language-servers.ts";
import { withServerRestore } from "./language-server-restore.ts";

const QUERY = { path: "a.py", content: "" };

/** Returns the servers of a new machine. */
function createMachine(recordDirectory: string) {
  const install = vi.fn(async () => {});
  const client = {
    findLanguageServer: async () => ({ name: "pyright", isInstalled: install.mock.calls.length > 0 }),
    getDocumentDiagnostics: async () => [],
    getDiagnostics: async () => ({ problems: [], pending: false, missingServer: "pyright" }),
  };
  const servers = withServerRestore({ client, install } as unknown as SandboxLanguageServers, recordDirectory);
  return { ...servers, installCalls: install.mock.calls };
}

test("a server is installed again, once, only if a user has installed it before", async () => {
  using directory = createTempDirectory();
  const [first, second, third] = [
    createMachine(directory.root),
    createMachine(directory.root),
    createMachine(directory.root),
  ];
  await first.client.getDocumentDiagnostics(QUERY);
  expect(first.installCalls).toEqual([]);
  await first.install("pyright");

  expect(await second.client.findLanguageServer(QUERY)).toMatchObject({ isInstalled: true });
  await second.client.getDocumentDiagnostics(QUERY);
  await second.client.getDocumentDiagnostics(QUERY);
  expect(second.installCalls).toEqual([["pyright"]]);

  const params = { authorId: "turn", includeTypes: true, waitMs: 0 };
  await third.client.getDiagnostics(params);
  expect((await third.client.getDiagnostics(params)).missingServer).toBeUndefined();
  expect(third.installCalls).toEqual([["pyright"]]);
});
