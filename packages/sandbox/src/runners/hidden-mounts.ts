// Gives running runners the ignore rules, and the mounts that hide their matches.
import { lstatSync } from "node:fs";
import { AppError } from "@glassbox/protocol";
import { isWithin, tryOrDefault } from "@glassbox/system";
import type { IgnoreRules } from "../ignore-rules.ts";
import type { SandboxPaths } from "../paths.ts";
import { computeMountSignature, createMounts } from "../policies/mounts.ts";
import { resolveIgnoreMounts } from "../policies/policy.ts";
import type { RemoteRunners } from "../remote/remote-runners.ts";
import type { RunnerClient } from "./client.ts";
import { createHiddenPathMonitor, type HiddenPathMonitor } from "./hidden-path-monitor.ts";
import { createIgnoreSync } from "./ignore-sync.ts";
import { MAIN_KEY, type RunnerCache } from "./runner-cache.ts";
import { MAX_HIDDEN_PATH_COUNT, type WorkspacePaths } from "./workspace-paths.ts";

interface HiddenMounts {
  syncIgnoreRules(runner: RunnerClient): Promise<unknown>;
  hiddenPathMonitor: HiddenPathMonitor<RunnerClient>;
  /** Lists the paths of the workspace that `runner` hides, apart from the host's sockets. */
  listHiddenPaths(runner: RunnerClient): string[];
  /** Hides what the ignore files match now. Stops `mainRunner` if its backend cannot add mounts. */
  hideIgnoredPaths(mainRunner: RunnerClient): Promise<void>;
}

interface HiddenMountDependencies {
  paths: SandboxPaths;
  ignoreRules: IgnoreRules;
  workspacePaths: WorkspacePaths;
  cache: RunnerCache;
  remote?: RemoteRunners;
}

export function createHiddenMounts({
  paths,
  ignoreRules,
  workspacePaths,
  cache,
  remote,
}: HiddenMountDependencies): HiddenMounts {
  const { root } = paths;
  const { state, updateHiddenPaths } = workspacePaths;
  const syncIgnoreRules = createIgnoreSync(root, ignoreRules.listFiles);
  const hiddenPathMonitor = createHiddenPathMonitor(paths, ignoreRules, {
    applyRules: applyIgnoreRules,
    selectCommandPaths: async (newPaths) =>
      (await cache.findRunner(MAIN_KEY))?.invoke("selectCommandPaths", { paths: newPaths }) ?? [],
  });
  /** The signature of the paths that were last hidden in each main runner. */
  const hiddenSignatures = new WeakMap<RunnerClient, string>();

  const listHiddenPaths = ({ mounts }: RunnerClient): string[] =>
    mounts.flatMap(({ path, access }) =>
      access === "hidden" && isWithin(root, path) && !tryOrDefault(() => lstatSync(path).isSocket()) ? path : [],
    );

  async function hideIgnoredPaths(runner: RunnerClient): Promise<void> {
    if (!runner.backend.isSandboxed) return;
    if (!(await updateHiddenPaths())) throw new AppError("ignored_paths_too_many", { maxCount: MAX_HIDDEN_PATH_COUNT });
    const signature = computeMountSignature(createMounts("hidden", Object.values(state.hidden ?? {}).flat()));
    if (hiddenSignatures.get(runner) === signature) return;
    if (await runner.ensureMounts(resolveIgnoreMounts(paths, runner.backend, state)))
      hiddenSignatures.set(runner, signature);
    else await cache.stopRunner(MAIN_KEY, new AppError("sandbox_restarted_for_protection"));
  }

  /** Like `hideIgnoredPaths`, but leaves `state` to the commands, and never restarts `runner`. */
  async function applyIgnoreRules(runner: RunnerClient): Promise<void> {
    // Without the rules, a checkpoint would record a hidden file as deleted.
    const [hidden] = await Promise.all([ignoreRules.findHiddenPaths(state.worktreeRoots), syncIgnoreRules(runner)]);
    if (hidden.paths.length > MAX_HIDDEN_PATH_COUNT) return;
    // A new ignore file stays writable until the next command, so that its creator can delete it or undo it.
    const mounts = resolveIgnoreMounts(paths, runner.backend, { ...state, hidden: { ...hidden, ignoreFiles: [] } });
    const addMounts = (): Promise<boolean> => runner.ensureMounts(mounts);
    await (remote?.runBetweenGitCalls(addMounts) ?? addMounts());
  }

  return { syncIgnoreRules, hiddenPathMonitor, listHiddenPaths, hideIgnoredPaths };
}
