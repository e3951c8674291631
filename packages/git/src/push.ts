// A push runs outside the sandbox, where no hook may run. So the pre-push hook runs first, inside the sandbox, and the
// push itself gets a hook of Glassbox's own that uploads Git LFS objects.
import { mkdtempDisposable, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { CommandResult, ExecutionOptions } from "@glassbox/runner-protocol";
import { GIT_TIMEOUT_MS, type GitSandbox, hasSucceeded, prependOutput } from "./git-sandbox.ts";
import { findPrePushHook, prepareHooks } from "./hooks.ts";
import { assertLfsConfigSafe, hasLfsObjects, writeLfsSettings } from "./lfs.ts";
import type { RemoteOperationPlan } from "./remote-operation.ts";

/** Saves the refs that git passes to a pre-push hook. */
const CAPTURE_HOOK = '#!/bin/sh\ncat >> "$(dirname "$0")/refs"\n';
const LFS_HOOK = '#!/bin/sh\nGIT_WORK_TREE="$(dirname "$0")" exec git lfs pre-push "$@"\n';

/** `args` are the flags, the remote and the refspecs. Resolves to the result of the first command that fails, if any. */
export async function runPush(
  sandbox: GitSandbox,
  plan: RemoteOperationPlan,
  args: string[],
  options: ExecutionOptions,
): Promise<CommandResult> {
  const { repository, config, remote, urls } = plan;
  const uploadsLfs = hasLfsObjects(repository, config);
  if (uploadsLfs) assertLfsConfigSafe(config);
  // Commands can read this directory, but cannot write to it.
  await using hookDirectory = await mkdtempDisposable(join(sandbox.configDirectory, "push-"));
  await writeLfsSettings(hookDirectory.path, plan.lfsSettings);

  async function pushWithHook(script: string | undefined, flags: string[]): Promise<CommandResult> {
    await writeFile(join(hookDirectory.path, "pre-push"), script ?? "#!/bin/sh\n", { mode: 0o755 });
    const pushArgs = ["push", "--receive-pack=git-receive-pack", ...flags, ...args];
    const command = plan.buildCommand(["-c", `core.hooksPath=${hookDirectory.path}`, ...pushArgs], "git push");
    return sandbox.runCommand(command, { kind: "none" }, options);
  }

  /** Without a sandbox the hook is skipped, because the owner has approved only the push. */
  async function runPrePushHook(): Promise<CommandResult | undefined> {
    const hookPath = findPrePushHook(repository, config);
    if (!hookPath || !(await sandbox.isSandboxed())) return undefined;
    const { policy } = prepareHooks(sandbox, { kind: "workspace", repository }, config);
    const refsPath = join(hookDirectory.path, "refs");
    await writeFile(refsPath, "");
    const dryRun = await pushWithHook(CAPTURE_HOOK, ["--dry-run", "--quiet"]);
    if (!hasSucceeded(dryRun)) return dryRun;
    const script = 'cd "$1" && exec "$2" "$3" "$4" < "$5"';
    const argv = ["bash", "-c", script, "bash", repository.worktreeRoot, hookPath, remote, urls[0] ?? "", refsPath];
    // A hook that also calls git-lfs must leave the upload to the push.
    const env = { ...(await sandbox.getTrustedEnvironment()), GIT_LFS_SKIP_PUSH: "1" };
    const result = await sandbox.runHooks({ argv, env, title: "pre-push", timeoutMs: GIT_TIMEOUT_MS }, policy, options);
    return hasSucceeded(result)
      ? result
      : { ...result, head: `[The pre-push hook failed, so nothing was pushed.]\n${result.head}` };
  }

  const hookResult = await runPrePushHook();
  if (hookResult && !hasSucceeded(hookResult)) return hookResult;
  return prependOutput(hookResult ? [hookResult] : [], await pushWithHook(uploadsLfs ? LFS_HOOK : undefined, []));
}
