// A server that manages a cluster holds its credentials, so it runs no command of a chat or a user without a sandbox.
import { AppError } from "@glassbox/protocol";
import type { Sandbox } from "@glassbox/sandbox";

/** Returns `sandbox` with an `isSandboxed` that throws instead of resolving to false. Every command calls it first. */
export function withRequiredSandbox(sandbox: Sandbox): Sandbox {
  async function assertSandboxed(): Promise<true> {
    if (await sandbox.client.isSandboxed()) return true;
    throw new AppError("kubernetes_local_sandbox_unavailable");
  }
  return {
    ...sandbox,
    client: { ...sandbox.client, isSandboxed: assertSandboxed },
    openTerminal: (options) => assertSandboxed().then(() => sandbox.openTerminal(options)),
  };
}
