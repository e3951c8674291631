import { once } from "node:events";
import type { RemoteDependencies, SandboxClient } from "@glassbox/runner-protocol";
import type { SandboxTerminal } from "@glassbox/sandbox";
import { expect, test, vi } from "vitest";
import { withStartupInstall } from "./startup-install.ts";

test("input waits for the install, and Ctrl+C stops the install and discards the earlier input", async () => {
  const [started, written] = [Promise.withResolvers<void>(), Promise.withResolvers<string>()];
  const installMissing: RemoteDependencies["installMissing"] = async (_install, signal) => {
    started.resolve();
    if (signal) await once(signal, "abort");
  };
  const shell = { print: vi.fn(), write: written.resolve, exited: new Promise(() => {}) };
  const client = { remoteDependencies: { installMissing } } as SandboxClient;
  const terminal = withStartupInstall(shell as unknown as SandboxTerminal, client, vi.fn());
  await terminal.write("npm test\r");
  await started.promise;
  await terminal.write("\x03ls\r");
  expect(await written.promise).toBe("\rls\r");
  expect(shell.print.mock.calls).toEqual([[expect.stringContaining("Ctrl+C skips this")]]);
});
