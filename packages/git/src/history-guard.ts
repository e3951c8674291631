// Undoes, or else names, the damage that a hook does to a repository's history.
import { existsSync } from "node:fs";
import { AppError } from "@glassbox/protocol";
import type { RepositoryPaths } from "./discovery.ts";
import { skipGlobalOptions, splitWords } from "./flags.ts";
import { createHistoryBackup, restoreHistoryFiles } from "./history-backup.ts";
import { prepareLfsStaging, storeStagedLfsObjects } from "./lfs-staging.ts";
import { queryGit } from "./query.ts";
import {
  consumeStaleRecoveryLogs,
  createRecoveryDirectory,
  type RecoveryLog,
  writeRecoveryLog,
} from "./recovery-log.ts";

/** These delete no branch, tag or object by themselves. Any other command that runs hooks needs approval. */
const GUARDED_COMMANDS = splitWords(
  "commit merge pull switch checkout restore cherry-pick revert rebase am reset stash",
);
const REWRITING_ARGUMENT = /^(?:rebase|reset|pull|-[BC]|--(?:amend|abort|skip|force-create))$/;
/** Git must not try to write a pack. */
export const READ_ONLY_PACK_OPTIONS = splitWords(
  "-c gc.auto=0 -c maintenance.auto=false -c core.bigFileThreshold=1024g",
);

/** Resolves to whether it succeeded. */
type RefCreator = (repository: RepositoryPaths, ref: string, id: string) => Promise<boolean>;

export interface HistoryGuard extends Disposable {
  /** What the backup omits, besides the pack files. */
  readOnlyPaths: string[];
  gitOptions: string[];
  env: Record<string, string>;
  /** Call it when the hooks' processes have ended. */
  repairHistory(createRef: RefCreator): Promise<AppError[]>;
}

export const isGuardedCommand = (args: string[]): boolean =>
  GUARDED_COMMANDS.includes(skipGlobalOptions(args)[0] ?? "");

/** Returns the object id of each ref, except symbolic ones. */
async function readRefs({ gitDir }: RepositoryPaths, includesStash: boolean): Promise<Map<string, string>> {
  const patterns = ["heads", "tags", "remotes", "notes", ...(includesStash ? ["stash"] : [])].map(
    (name) => `refs/${name}`,
  );
  const output = await queryGit(["for-each-ref", "--format=%(objectname) %(refname) %(symref)", ...patterns], gitDir);
  return new Map(output.matchAll(/^(\w+) (\S+) $/gm).map(([, id = "", ref = ""]) => [ref, id]));
}

/** Restores the files and the refs that are missing. Returns their names, and the resulting refs. */
async function restoreHistory(
  { repository, refs: previousRefs, files }: RecoveryLog,
  directory: string,
  createRef: RefCreator,
): Promise<{ names: string[]; refs: Map<string, string> }> {
  const names = restoreHistoryFiles(repository.commonDir, files);
  storeStagedLfsObjects(repository, directory);
  const refs = await readRefs(repository, true);
  for (const [ref, id] of previousRefs)
    if (!refs.has(ref) && (await createRef(repository, ref, id))) {
      names.push(ref);
      refs.set(ref, id);
    }
  return { names, refs };
}

/** Repairs what hooks deleted during calls that a crash interrupted. */
export const recoverHistory = (recoveryDirectory: string, createRef: RefCreator): Promise<void> =>
  consumeStaleRecoveryLogs(recoveryDirectory, async (log, directory) => {
    // A hook cannot delete this directory, so if it is missing, a user has deleted it.
    if (existsSync(log.repository.gitDir)) await restoreHistory(log, directory, createRef);
  });

export async function createHistoryGuard(
  repository: RepositoryPaths,
  args: string[],
  recoveryDirectory: string,
): Promise<HistoryGuard> {
  using resources = new DisposableStack();
  const previousRefs = await readRefs(repository, skipGlobalOptions(args)[0] !== "stash");
  const { path } = resources.use(createRecoveryDirectory(recoveryDirectory));
  const { files, readOnlyPaths } = await createHistoryBackup(repository, path);
  const lfsStaging = prepareLfsStaging(repository, path);
  writeRecoveryLog(path, { repository, refs: previousRefs, files });
  const mayRewind = (ref: string): boolean =>
    !/^refs\/(heads|tags)\//.test(ref) || args.some((argument) => REWRITING_ARGUMENT.test(argument));
  const hasLostCommits = async (previousId: string, id: string): Promise<boolean> =>
    Boolean(await queryGit(["rev-list", "-1", previousId, `^${id}`], repository.gitDir));

  const ownedResources = resources.move();
  return {
    readOnlyPaths: readOnlyPaths.concat(lfsStaging?.objectDirectory ?? []),
    gitOptions: lfsStaging?.gitOptions ?? [],
    env: lfsStaging?.env ?? {},
    async repairHistory(createRef) {
      const { names, refs } = await restoreHistory({ repository, refs: previousRefs, files }, path, createRef);
      const notices: AppError[] = names.length ? [new AppError("sandbox_git_history_restored", { names })] : [];
      for (const [ref, previousId] of previousRefs) {
        const id = refs.get(ref);
        if (!id || (id !== previousId && !mayRewind(ref) && (await hasLostCommits(previousId, id))))
          notices.push(new AppError("sandbox_git_ref_rewound", { ref, commit: previousId }));
      }
      return notices;
    },
    [Symbol.dispose]: () => ownedResources.dispose(),
  };
}
