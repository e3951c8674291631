import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { GitSandbox } from "@glassbox/git";
import { AppError, prependNotices } from "@glassbox/protocol";
import type { RpcParams } from "@glassbox/runner-protocol";
import { isWithin, resolveRealPath, tryOrDefault } from "@glassbox/system";
import type { SandboxBackend } from "./backends/backend.ts";
import type { CommandService } from "./commands/command-service.ts";
import { buildSandboxVariables } from "./commands/environment.ts";
import type { SandboxPaths } from "./paths.ts";
import { findMount, isSystemPath } from "./policies/mounts.ts";
import { resolveMounts } from "./policies/policy.ts";
import type { RunnerPool } from "./runners/pool.ts";

/** Adapts a workspace's sandbox to the interface that the git package uses. */
export function createGitSandbox(
  backend: SandboxBackend,
  paths: SandboxPaths,
  pool: RunnerPool,
  commands: CommandService,
): GitSandbox {
  const { root } = paths;

  /** Returns the real path of `path` if it is a directory in the workspace. */
  const findDirectory = (path: string): string | undefined =>
    tryOrDefault(() => {
      const directory = resolveRealPath(resolve(root, path));
      return isWithin(root, directory) && statSync(directory).isDirectory() ? directory : undefined;
    });

  const gitSandbox: GitSandbox = {
    root,
    forbiddenRoots: paths.forbiddenRoots,
    configDirectory: paths.gitConfigDirectory,
    recoveryDirectory: paths.gitRecoveryDirectory,
    isWritableByCommands: paths.isWritableByCommands,
    runCommand: commands.runCommand,
    isSandboxed: pool.isSandboxed,

    async runHooks(command, policy, options) {
      if (options.isFromTerminal || !pool.exposesHiddenPathsToGit())
        return commands.runCommand(command, policy, options);
      const result = await commands.runCommand(command, policy, {
        ...options,
        onOutput: undefined,
        skipOutputFile: true,
      });
      return prependNotices([new AppError("git_hook_output_withheld")], { ...result, head: "", omitted: 0, tail: "" });
    },

    findHiddenPath(candidates, policy) {
      const mounts = resolveMounts(paths, backend, policy, { worktreeRoots: [], readOnlyFiles: [] });
      const getDefaultAccess = (path: string): string =>
        backend.usesHostPrograms && isSystemPath(path) ? "read" : "hidden";
      return candidates.find((path) => (findMount(mounts, path)?.access ?? getDefaultAccess(path)) === "hidden");
    },

    async resolveDirectory(cwd) {
      // For an inexact `cwd`, the runner finds the intended directory or explains the error. Its result is untrusted.
      const directory =
        findDirectory(cwd) ??
        findDirectory(await pool.withMainRunner(({ invoke }) => invoke("resolveDirectory", { cwd })));
      if (!directory) throw new Error(`The runner resolved ${cwd} to a path that is not a workspace directory.`);
      return directory;
    },

    getTrustedEnvironment: () =>
      pool.withMainRunner(async ({ backend }): Promise<Record<string, string>> => {
        if (!backend.isSandboxed) return {};
        // Commands can write to the sandbox's home, and to any workspace directory that is on their PATH.
        const { PATH = "/usr/bin:/bin" } = process.env;
        return {
          GIT_CONFIG_GLOBAL: "/dev/null",
          XDG_CONFIG_HOME: paths.gitConfigDirectory,
          ...(backend.usesHostPrograms && { PATH }),
        };
      }),

    async invokeIndexOperation(operation, params, { repository, options, allowUnsandboxed }) {
      const trustedEnv = await gitSandbox.getTrustedEnvironment();
      return pool.withRunner({ kind: "git", repository, writeScope: "index" }, ({ backend, invoke }) => {
        if (!backend.isSandboxed && !allowUnsandboxed) throw new AppError("sandbox_unavailable");
        const env = backend.isSandboxed
          ? { ...buildSandboxVariables(paths, backend), ...trustedEnv }
          : { GIT_OPTIONAL_LOCKS: "0" };
        return invoke(operation, { ...params, git: { options, env } } as RpcParams[typeof operation]);
      });
    },

    async isMountedWritable(path) {
      await pool.refreshMounts();
      return pool.withMainRunner(async ({ mounts }) => findMount(mounts, path)?.access === "write");
    },
  };
  return gitSandbox;
}
