// The host's side of the language servers: their environment, the runner that a query goes to, and their installation.
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import {
  AppError,
  InstallableServerName,
  type InstallProgress,
  LANGUAGE_SERVER_DIRECTORY,
  LANGUAGE_SERVER_INSTALLERS,
} from "@glassbox/protocol";
import type {
  LanguageServerClient,
  LanguageServerOptions,
  RpcOperation,
  RpcParams,
  RpcResult,
} from "@glassbox/runner-protocol";
import { lstatIfExists } from "@glassbox/system";
import type { CommandService } from "./commands/command-service.ts";
import { buildProxyVariables, NON_INTERACTIVE_VARIABLES } from "./commands/environment.ts";
import type { ProxySession, SandboxNetwork } from "./network/network.ts";
import type { SandboxPaths } from "./paths.ts";
import type { SandboxPolicy } from "./policies/policy.ts";
import type { RunnerClient } from "./runners/client.ts";
import type { RunnerPool } from "./runners/pool.ts";

const INSTALL_TIMEOUT_MS = 20 * 60_000;
const MAX_OUTPUT_LENGTH = 2000;
const PROGRESS_LINE_COUNT = 6;

interface Installation {
  startedAt: number;
  output: string;
  completion?: Promise<void>;
}

/** Removes escape sequences, and the text that a progress bar has overwritten after a carriage return. */
const toPlainText = (output: string): string =>
  stripVTControlCharacters(output)
    .trim()
    .split("\n")
    .map((line) => line.trimEnd().split("\r").at(-1))
    .join("\n");

export interface SandboxLanguageServers {
  client: LanguageServerClient;
  /** Concurrent calls for one server share an installation. */
  install(name: InstallableServerName): Promise<void>;
  getInstallProgress(name: InstallableServerName): InstallProgress | null;
  listInstalled(): InstallableServerName[];
  /** Makes the next query send the environment again, since grants may have changed it. */
  beginTurn(): void;
}

export function createSandboxLanguageServers(
  paths: SandboxPaths,
  pool: RunnerPool,
  network: SandboxNetwork,
  commands: Pick<CommandService, "prepareRunner" | "runCommand">,
): SandboxLanguageServers {
  const sessions = new WeakMap<RunnerClient, ProxySession>();
  const installations = new Map<InstallableServerName, Installation>();
  let configuredRunners = new WeakSet<RunnerClient>();

  /** No step is waiting for a server, so it reaches only the hosts that need no approval. */
  function openProxySession(runner: RunnerClient): ProxySession {
    const session = network.openSession(async () => false);
    void runner.exited.then(session.close);
    return session;
  }

  async function sendEnvironment(runner: RunnerClient, policy: SandboxPolicy): Promise<void> {
    const { env, proxyPort } = await commands.prepareRunner(runner, policy);
    const proxyEnv =
      proxyPort !== undefined &&
      buildProxyVariables(sessions.getOrInsertComputed(runner, openProxySession).getProxyUrl(proxyPort), env);
    await runner.invoke("setLanguageServerEnvironment", { env: { ...NON_INTERACTIVE_VARIABLES, ...env, ...proxyEnv } });
  }

  function forwardOperation<Name extends RpcOperation>(operation: Name) {
    return (params: RpcParams[Name], options: LanguageServerOptions = {}): Promise<RpcResult<Name>> => {
      const readOnlyKind = options.hasNetwork ? "readOnlyWithNetwork" : "readOnly";
      const policy: SandboxPolicy = { kind: options.isReadOnly ? readOnlyKind : "workspace" };
      function invokeOperation(runner: RunnerClient): Promise<RpcResult<Name>> {
        // The runner waits for the environment only if it needs a server. After a failure, the next query tries again.
        if (runner.backend.isSandboxed && !configuredRunners.has(runner))
          sendEnvironment(runner, policy).catch(() => configuredRunners.delete(runner));
        configuredRunners.add(runner);
        return runner.invoke(operation, params, options);
      }
      return options.isReadOnly ? pool.withRunner(policy, invokeOperation) : pool.withMainRunner(invokeOperation);
    };
  }

  async function runInstaller(name: InstallableServerName, installation: Installation): Promise<void> {
    const { script, hosts } = LANGUAGE_SERVER_INSTALLERS[name];
    const prelude = `mkdir -p ~/${LANGUAGE_SERVER_DIRECTORY}/bin; cd -P ~/${LANGUAGE_SERVER_DIRECTORY}`;
    const argv = ["bash", "-e", "-o", "pipefail", "-c", `${prelude}\n${script}`];
    const { exitCode, head, tail } = await commands.runCommand(
      { argv, title: `Install ${name}`, timeoutMs: INSTALL_TIMEOUT_MS },
      { kind: "workspace" },
      {
        requestHostAccess: async (host) => hosts.includes(host.name),
        isFromTerminal: true,
        onOutput(text) {
          installation.output = (installation.output + text).slice(-MAX_OUTPUT_LENGTH);
        },
      },
    );
    if (exitCode !== 0)
      throw new AppError("language_server_install_failed", {
        name,
        output: toPlainText(head + tail).slice(-MAX_OUTPUT_LENGTH),
      });
  }

  return {
    client: {
      getDiagnostics: forwardOperation("getDiagnostics"),
      findLanguageServer: forwardOperation("findLanguageServer"),
      warmTypeServer: forwardOperation("warmTypeServer"),
      getDocumentDiagnostics: forwardOperation("getDocumentDiagnostics"),
      findDefinitions: forwardOperation("findDefinitions"),
      findReferences: forwardOperation("findReferences"),
      renameSymbol: forwardOperation("renameSymbol"),
    },
    install(name) {
      const installation = installations.getOrInsert(name, { startedAt: performance.now(), output: "" });
      installation.completion ??= runInstaller(name, installation).finally(() => installations.delete(name));
      return installation.completion;
    },
    getInstallProgress(name) {
      const installation = installations.get(name);
      if (!installation) return null;
      return {
        elapsedSeconds: Math.floor((performance.now() - installation.startedAt) / 1000),
        output: toPlainText(installation.output).split("\n").slice(-PROGRESS_LINE_COUNT).join("\n"),
      };
    },
    listInstalled: () =>
      InstallableServerName.options.filter((name) =>
        lstatIfExists(join(paths.sharedCacheDirectory ?? paths.homeDirectory, LANGUAGE_SERVER_DIRECTORY, "bin", name)),
      ),
    beginTurn() {
      configuredRunners = new WeakSet();
    },
  };
}
