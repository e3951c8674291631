// Runs git for a workspace. Each command gets the narrowest sandbox policy that its write scope allows.
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { AppError, prependNotices } from "@glassbox/protocol";
import type {
  CommandResult,
  ExecutionOptions,
  GitCommandSpec,
  RemoteOperation,
  SandboxClient,
} from "@glassbox/runner-protocol";
import { isWithin } from "@glassbox/system";
import { type GitConfig, readGitConfig, writeSandboxGitConfig } from "./config.ts";
import { assertDestinationWritable } from "./destinations.ts";
import { findEnclosingRepository, type RepositoryPaths } from "./discovery.ts";
import { describeMissingObjects, isPartialClone, runFetch } from "./fetch.ts";
import {
  GIT_TIMEOUT_MS,
  type GitPolicy,
  type GitProcessSpec,
  type GitSandbox,
  hasSucceeded,
  prependOutput,
  type RepositoryPolicy,
} from "./git-sandbox.ts";
import { createHistoryGuard, isGuardedCommand, READ_ONLY_PACK_OPTIONS, recoverHistory } from "./history-guard.ts";
import { hasExecutableHooks, listHooks, prepareHooks } from "./hooks.ts";
import { assertLfsObjectsPresent } from "./lfs-preflight.ts";
import { runPush } from "./push.ts";
import { planRemoteOperation, type RemoteOperationPlan } from "./remote-operation.ts";
import { assertSigningKept, createSigner, type Signer } from "./signing.ts";

export type GitClient = Pick<
  SandboxClient,
  "findRepository" | "runGit" | "describeRemoteOperation" | "runRemoteOperation"
>;

const CONFIG_TTL_MS = 500;
const DISABLE_HOOKS = ["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"];

function selectPolicy(writeScope: GitCommandSpec["writeScope"], repository: RepositoryPaths | undefined): GitPolicy {
  if (writeScope === "nothing") return { kind: "readOnly", repository };
  return !repository || writeScope === "files" ? { kind: "workspace" } : { kind: "git", repository, writeScope };
}

function buildGlobalOptions({ args, writeScope }: GitCommandSpec, policy: GitPolicy, directory: string): string[] {
  if (writeScope === "nothing") return args.includes("config") ? [] : ["-c", "color.ui=always"];
  if (policy.kind !== "git") return [];
  const { gitDir, worktreeRoot } = policy.repository;
  return [
    // From a subdirectory, git could discover a repository other than the validated one. At the worktree root it
    // cannot, and the options are omitted there because hooks would inherit them.
    ...(directory === worktreeRoot ? [] : [`--git-dir=${gitDir}`, `--work-tree=${worktreeRoot}`]),
    ...(writeScope === "repository" ? [] : DISABLE_HOOKS),
  ];
}

export function createGitClient(sandbox: GitSandbox): GitClient {
  const { root, forbiddenRoots } = sandbox;

  const locateRepository = async (cwd: string): Promise<RepositoryPaths | undefined> =>
    findEnclosingRepository(root, await sandbox.resolveDirectory(cwd), forbiddenRoots);

  /** The config that `findRepository` has just read, for the command that it prepares. */
  let preparedConfig: { gitDir: string; config: GitConfig; readAt: number } | undefined;

  async function takeConfig(repository: RepositoryPaths): Promise<GitConfig> {
    const prepared = preparedConfig;
    preparedConfig = undefined;
    const isCurrent = prepared?.gitDir === repository.gitDir && performance.now() - prepared.readAt < CONFIG_TTL_MS;
    return isCurrent ? prepared.config : readGitConfig(repository);
  }

  /** Applies the user's hooks and signing, which git finds by itself only outside the sandbox. */
  async function applyUserConfig(
    policy: GitPolicy,
    args: string[],
  ): Promise<{ policy: GitPolicy; gitOptions: string[]; signer?: Signer }> {
    if (policy.kind !== "git") return { policy, gitOptions: [] };
    const config = await takeConfig(policy.repository);
    assertSigningKept(args, config);
    if (!(await sandbox.isSandboxed())) return { policy, gitOptions: [] };
    await assertLfsObjectsPresent(args, policy.repository, config);
    const signer = createSigner(config, sandbox.configDirectory);
    const hooks =
      policy.writeScope === "repository" ? prepareHooks(sandbox, policy, config) : { policy, gitOptions: [] };
    const protectsPacks =
      policy.writeScope === "repository" && isGuardedCommand(args) && hasExecutableHooks(policy.repository, config);
    return {
      policy: { ...hooks.policy, ...(protectsPacks && { protectsPacks }) },
      gitOptions: [
        ...hooks.gitOptions,
        ...(protectsPacks ? READ_ONLY_PACK_OPTIONS : []),
        ...(signer?.gitOptions ?? []),
      ],
      signer,
    };
  }

  /** A repair also follows a call that was stopped, so it takes no signal. */
  async function createRef(repository: RepositoryPaths, ref: string, id: string): Promise<boolean> {
    const argv = ["git", `--git-dir=${repository.gitDir}`, ...DISABLE_HOOKS, "update-ref", ref, id, ""];
    const env = await sandbox.getTrustedEnvironment();
    const command = {
      argv,
      title: "git update-ref",
      cwd: root,
      env,
      allowUnsandboxed: false,
      timeoutMs: GIT_TIMEOUT_MS,
    };
    const policy: GitPolicy = { kind: "git", repository, writeScope: "index" };
    return hasSucceeded(await sandbox.runCommand(command, policy, { requestHostAccess: async () => false }));
  }

  // If this fails, the log remains, and the next start tries again.
  const historyRecovery = Promise.allSettled([recoverHistory(sandbox.recoveryDirectory, createRef)]);

  /** Runs `command` under a policy that lets hooks write to .git, and then repairs what they damaged. */
  async function runWithHooks(
    command: GitProcessSpec,
    policy: RepositoryPolicy,
    { args, indexFile }: GitCommandSpec,
    options: ExecutionOptions,
  ): Promise<CommandResult> {
    const { repository } = policy;
    using guard = policy.protectsPacks
      ? await createHistoryGuard(repository, args, sandbox.recoveryDirectory)
      : undefined;
    // The commit of the Changes tab, which has its own index, reports to a user.
    const runProcess = indexFile ? sandbox.runCommand : sandbox.runHooks;
    const argv = command.argv.toSpliced(1, 0, ...(guard?.gitOptions ?? []));
    const [outcome] = await Promise.allSettled([
      runProcess(
        { ...command, argv, env: { ...command.env, ...guard?.env } },
        { ...policy, readOnlyPaths: guard?.readOnlyPaths },
        options,
      ),
    ]);
    // With a `commondir` file, a hook could make the user's git load config and hooks from another directory.
    if (repository.gitDir === repository.commonDir) rmSync(join(repository.gitDir, "commondir"), { force: true });
    const notices = (await guard?.repairHistory(createRef)) ?? [];
    if (outcome.status === "rejected") throw outcome.reason;
    return prependNotices(notices, outcome.value);
  }

  async function runGit(spec: GitCommandSpec, options: ExecutionOptions): Promise<CommandResult> {
    const { args, cwd, writeScope, allowUnsandboxed } = spec;
    await historyRecovery;
    const directory = await sandbox.resolveDirectory(cwd);
    const repository = findEnclosingRepository(root, directory, forbiddenRoots);
    const basePolicy = selectPolicy(writeScope, repository);
    if (basePolicy.kind !== "readOnly" && (await sandbox.isSandboxed()))
      assertDestinationWritable(args, directory, sandbox.isWritableByCommands);
    const { policy, gitOptions, signer } = await applyUserConfig(basePolicy, args);
    const env = {
      ...(await sandbox.getTrustedEnvironment()),
      ...(spec.indexFile && { GIT_INDEX_FILE: spec.indexFile }),
    };
    // Only an existing directory can be mounted read-only.
    if (policy.kind === "git") mkdirSync(join(policy.repository.commonDir, "hooks"), { recursive: true });
    const argv = ["git", ...buildGlobalOptions(spec, policy, directory), ...gitOptions, ...args];
    const title = ["git", ...args].join(" ");
    const onHostConnection = signer?.onHostConnection;
    const command = { argv, title, cwd: directory, env, allowUnsandboxed, timeoutMs: GIT_TIMEOUT_MS, onHostConnection };
    const result = await (policy.kind === "git" && writeScope === "repository"
      ? runWithHooks(command, policy, spec, options)
      : sandbox.runCommand(command, policy, options));
    if (!result.exitCode || writeScope === "nothing") return result;
    const signingFailure = signer?.getFailure();
    // A merge or a rebase stops halfway, so its own output is needed too.
    if (signingFailure && (args.includes("commit") || args.includes("tag"))) throw signingFailure;
    const explanation = signingFailure?.message ?? describeMissingObjects(result.head + result.tail);
    return explanation ? { ...result, head: `[${explanation}]\n${result.head}` } : result;
  }

  async function prepareRemoteOperation(operation: RemoteOperation): Promise<RemoteOperationPlan> {
    const repository = await locateRepository(operation.cwd);
    if (!repository) throw new AppError("git_repository_not_found", { directory: operation.cwd });
    if (await sandbox.isMountedWritable(repository.commonDir)) throw new AppError("git_repository_unprotected");
    return planRemoteOperation(operation, repository, sandbox.isWritableByCommands);
  }

  /** Returns the local ref that holds what a pull has fetched. */
  async function resolveFetchedRef(
    { cwd, allowUnsandboxed, refspecs: [branch] }: RemoteOperation & { allowUnsandboxed: boolean },
    remote: string,
    options: ExecutionOptions,
  ): Promise<string> {
    async function parseRevision(...args: string[]): Promise<string> {
      const { exitCode, head } = await runGit(
        { cwd, allowUnsandboxed, writeScope: "nothing", args: ["rev-parse", "--verify", "-q", ...args] },
        { ...options, onOutput: undefined },
      );
      return exitCode === 0 ? head.trim() : "";
    }
    const prefix = `refs/remotes/${remote}/`;
    const trackingRef = await parseRevision("--symbolic-full-name", branch ? prefix + branch : "@{upstream}");
    const ref = trackingRef.startsWith(prefix) ? trackingRef : branch && (await parseRevision("FETCH_HEAD"));
    if (!ref) throw new AppError("git_upstream_not_found", { remote });
    return ref;
  }

  return {
    runGit,

    async findRepository({ cwd }) {
      const repository = await locateRepository(cwd);
      if (!repository) return undefined;
      const config = await readGitConfig(repository);
      preparedConfig = { gitDir: repository.gitDir, config, readAt: performance.now() };
      writeSandboxGitConfig(sandbox.configDirectory, config);
      return {
        extendsBeyondWorkspace: !isWithin(root, repository.worktreeRoot),
        hooks: listHooks(root, repository, config),
      };
    },

    describeRemoteOperation: async (operation) => (await prepareRemoteOperation(operation)).description,

    async runRemoteOperation(operation, options) {
      const { action, cwd, flags, mergeFlags, refspecs, allowUnsandboxed } = operation;
      const plan = await prepareRemoteOperation(operation);
      if (operation.approvedDescription && !isDeepStrictEqual(operation.approvedDescription, plan.description))
        throw new AppError("git_remote_changed");
      const remoteArgs = [...flags, "--no-recurse-submodules", "--", plan.remote, ...refspecs];
      if (action === "push") return runPush(sandbox, plan, remoteArgs, options);
      const result = await runFetch(sandbox, plan, remoteArgs, options);
      if (action === "fetch" || !hasSucceeded(result) || flags.includes("--dry-run")) return result;

      // Only the fetch of a pull runs outside the sandbox. The merge is a pull from the repository itself. In a sparse
      // partial clone, its summary would need old versions of files that were never downloaded.
      const statFlags = isPartialClone(plan) ? ["--no-stat"] : [];
      const args = ["pull", ...statFlags, ...mergeFlags, ".", await resolveFetchedRef(operation, plan.remote, options)];
      const workspaceScope = operation.runsHooks ? "repository" : "index";
      const writeScope = isWithin(root, plan.repository.worktreeRoot) ? workspaceScope : "tree";
      return prependOutput([result], await runGit({ cwd, allowUnsandboxed, writeScope, args }, options));
    },
  };
}
