// A mount hides only a path that exists. While a runner for commands is running, this adds a mount for each new match
// of the ignore rules, so that the runner's processes lose access before the next command.
import { existsSync, watch } from "node:fs";
import { basename, dirname, join } from "node:path";
import { decodePath, listChildPaths, readStats } from "@glassbox/runner-protocol";
import {
  appliesToCommands,
  type ChangeWatcher,
  containsDependencies,
  createTimeSlicer,
  createWatcher,
  type IgnoreFile,
  isTempName,
  tryOrDefault,
} from "@glassbox/system";
import pLimit from "p-limit";
import type { IgnoreRules } from "../ignore-rules.ts";
import type { SandboxPaths } from "../paths.ts";
import { createMounts } from "../policies/mounts.ts";
import type { RunnerClient } from "./client.ts";
import { MAX_HIDDEN_PATH_COUNT } from "./workspace-paths.ts";

const RECHECK_DELAY_MS = 50;

type MonitoredRunner = Pick<RunnerClient, "ensureMounts" | "exited">;

export interface HiddenPathMonitor<Runner> {
  /** Monitors `runner` until it exits. Without `watchesTree`, it gets new mounts only when the rules change. */
  addRunner(runner: Runner, watchesTree: boolean): void;
  /** Resolves once the changes so far are hidden. It never rejects, because the next command reports a failure. */
  updateMounts(): Promise<void>;
}

interface RunnerCallbacks<Runner> {
  /** Gives `runner` changed ignore rules, and the mounts that hide their matches. */
  applyRules(runner: Runner): Promise<unknown>;
  /** Returns those of `paths` that the command of a running step may have created. */
  selectCommandPaths(paths: string[]): Promise<string[]>;
}

export function createHiddenPathMonitor<Runner extends MonitoredRunner>(
  { root, tempDirectory }: Pick<SandboxPaths, "root" | "tempDirectory">,
  ignoreRules: Pick<IgnoreRules, "listFiles" | "listLocations" | "addFiles" | "createMatcher">,
  { applyRules, selectCommandPaths }: RunnerCallbacks<Runner>,
): HiddenPathMonitor<Runner> {
  const mutex = pLimit(1);
  const runners = new Set<Runner>();
  const hiddenPaths = new Set<string>();
  /** The matches that are not hidden yet, so that a command can finish with what it has created. */
  let deferredPaths: string[] = [];
  let watchers = new DisposableStack();
  let treeWatcher: ChangeWatcher | undefined;
  let appliedFiles: IgnoreFile[] = [];
  let needsFullScan = true;
  let queuedUpdate: Promise<void> | undefined;
  let recheckTimer: NodeJS.Timeout | undefined;

  /** Watches the directories among the changed paths, and returns the outermost matches. */
  async function scanChanges(watcher: ChangeWatcher): Promise<string[]> {
    const isFull = needsFullScan;
    needsFullScan = false;
    // A directory that has become hidden needs no watch.
    if (isFull) watcher.close();
    const { eventTimes, isComplete } = await watcher.takeChanges();
    const pendingPaths = new Set(isFull || !isComplete ? [""] : eventTimes.keys());
    const isHidden = ignoreRules.createMatcher();
    const yieldIfDue = createTimeSlicer();
    const matches: string[] = [];
    for (const path of pendingPaths) {
      await yieldIfDue();
      if (watcher !== treeWatcher) break;
      const absolutePath = join(root, decodePath(path));
      const stats = readStats(root, path);
      if (!stats?.isDirectory()) watcher.unwatch(path);
      if (!stats || !(stats.isFile() || stats.isDirectory()) || basename(path) === ".git") continue;
      // A mount would fail the write, merge or undo that uses this staging directory.
      if (isTempName(basename(path))) continue;
      if (ignoreRules.addFiles([absolutePath])) void updateMounts();
      if (isHidden(absolutePath, stats.isDirectory())) matches.push(absolutePath);
      // A package manager must be able to replace what it has just written.
      else if (stats.isDirectory() && !(path && containsDependencies(absolutePath))) {
        watcher.watch(path);
        for (const childPath of listChildPaths(root, path) ?? []) pendingPaths.add(childPath);
      }
    }
    return matches;
  }

  async function hidePaths(runner: Runner, paths: string[]): Promise<void> {
    if (hiddenPaths.size > MAX_HIDDEN_PATH_COUNT) return;
    const mounts = createMounts("hidden", paths);
    if (await runner.ensureMounts(mounts)) return;
    // A path that has been deleted meanwhile fails the mounts after it too.
    for (const mount of mounts) if (existsSync(mount.path)) await runner.ensureMounts([mount]);
  }

  async function hideChanges(): Promise<void> {
    queuedUpdate = undefined;
    const files = ignoreRules.listFiles();
    if (files !== appliedFiles) {
      [appliedFiles, needsFullScan] = [files, true];
      await Promise.allSettled(runners.values().map(applyRules));
    }
    if (!treeWatcher || !files.some(appliesToCommands)) return;
    const candidates = new Set([...deferredPaths, ...(await scanChanges(treeWatcher))]);
    // A command cannot replace a hidden path, which is a mount point.
    const newPaths = [...candidates.difference(hiddenPaths)];
    deferredPaths = newPaths.length ? await selectCommandPaths(newPaths).catch(() => []) : [];
    clearTimeout(recheckTimer);
    if (deferredPaths.length) recheckTimer = setTimeout(updateMounts, RECHECK_DELAY_MS).unref();
    const matches = [...candidates.difference(new Set(deferredPaths))].filter((path) => existsSync(path));
    if (!matches.length) return;
    for (const path of matches) hiddenPaths.add(path);
    for (const path of hiddenPaths) if (!existsSync(path)) hiddenPaths.delete(path);
    await Promise.all(runners.values().map((runner) => hidePaths(runner, matches)));
  }

  function updateMounts(): Promise<void> {
    queuedUpdate ??= mutex(hideChanges).catch(() => {});
    return queuedUpdate;
  }

  function startWatchers(watchesTree: boolean): void {
    watchers = new DisposableStack();
    [appliedFiles, needsFullScan] = [tryOrDefault(ignoreRules.listFiles, []), true];
    treeWatcher = watchesTree
      ? watchers.adopt(createWatcher(root, tempDirectory, updateMounts), ({ close }) => close())
      : undefined;
    for (const directory of new Set(ignoreRules.listLocations().map(dirname))) {
      const watcher = tryOrDefault(() => watch(directory, { persistent: false }));
      watcher
        ?.on("error", () => {})
        .on("change", (_type, name) => appliesToCommands({ path: String(name) }) && updateMounts());
      watchers.defer(() => watcher?.close());
    }
    void updateMounts();
  }

  return {
    updateMounts,
    addRunner(runner, watchesTree) {
      if (!runners.size) startWatchers(watchesTree);
      runners.add(runner);
      // These may have appeared while the runner was starting.
      mutex(hidePaths, runner, [...hiddenPaths]).catch(() => {});
      void runner.exited.then(() => {
        runners.delete(runner);
        if (runners.size) return;
        watchers.dispose();
        treeWatcher = undefined;
        hiddenPaths.clear();
        deferredPaths = [];
      });
    },
  };
}
