import { AppError } from "@glassbox/protocol";
import type { ExecutionOptions, InstallScope, SandboxClient } from "@glassbox/runner-protocol";

/**
 * Installs, outside a turn, the dependencies that a chat's pod lacks. A command that fails does not reject: the program
 * that needs a missing package reports that itself.
 */
export async function installPodDependencies(
  client: SandboxClient,
  options: Partial<ExecutionOptions> = {},
  scope?: InstallScope,
): Promise<void> {
  if (!client.remoteDependencies) return;
  const { runMissingInstalls } = await import("@glassbox/agent");
  const executionOptions = { skipOutputFile: true, requestHostAccess: async () => false, ...options };
  await runMissingInstalls(
    client,
    (command) => {
      options.onOutput?.(`$ ${command.title}\n`);
      return client.executeCommand({ ...command, policy: "workspace" }, executionOptions);
    },
    options.signal,
    scope,
  );
}

/**
 * Installs what `sourcePath` can import. Viewing a file must not run a project's install scripts, so this rejects if the
 * packages cannot be installed without them: a language server would report every import as an error.
 */
export async function installImportedDependencies(client: SandboxClient, sourcePath: string): Promise<void> {
  await installPodDependencies(client, { isFromTerminal: true }, { sourcePath, isScriptless: true });
  const cwd = (await client.remoteDependencies?.listUninstalled({ sourcePath }))?.at(-1);
  if (cwd === undefined) return;
  const dependencies = (await client.inspectPackages({ cwd })).flatMap((project) => project.dependencies);
  if (dependencies.length && !dependencies.some(({ installed }) => installed))
    throw new AppError("remote_dependencies_missing");
}
