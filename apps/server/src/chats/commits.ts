import { type ChangeRecord, readRevertedVersions, readReviewedChanges, selectTurnRecords } from "@glassbox/checkpoints";
import {
  AppError,
  type CommandOf,
  type CommandResults,
  type CommitStatus,
  type FileCommitStatus,
  getCheckoutId,
  isExcludedFromCommit,
  type RestoreTarget,
  type StoredEvent,
  type User,
} from "@glassbox/protocol";
import { decodePath, type FileHistory, type ReviewedChange } from "@glassbox/runner-protocol";
import { canRunUnsandboxed } from "../auth/authorization.ts";
import type { Checkout } from "../checkouts/checkout.ts";
import type { CheckoutService } from "../checkouts/checkout-service.ts";
import { installPodDependencies } from "../checkouts/dependencies/pod-install.ts";
import { buildCommitMessagePrompt } from "./commit-message.ts";
import { type DraftWriter, describeChatWork } from "./drafts.ts";
import { maskGitActivity } from "./git-activity.ts";
import { listIndexChanges } from "./index-changes.ts";
import type { ChatLoader, OpenChat } from "./loader.ts";
import type { TurnScheduler } from "./turn-scheduler.ts";
import type { Initiator } from "./turns.ts";

const RECENT_COMMIT_COUNT = 10;

/** Relates a chat's file changes to the workspace's git repository. */
export interface ChatCommits {
  listStatuses(command: CommandOf<"changes.status">, user: User): Promise<FileCommitStatus[]>;
  draftMessage(command: CommandOf<"changes.draftMessage">, user: User): Promise<{ message: string }>;
  commit(command: CommandOf<"changes.commit">, initiator: Initiator): Promise<CommandResults["changes.commit"]>;
  /** Removes from git's index what `restore` took back, so that a later commit does not contain it. */
  unstageRestored(opened: OpenChat, restore: ChangeRecord, target: RestoreTarget, user: User): Promise<void>;
}

interface ChatCommitsDependencies {
  loader: Pick<ChatLoader, "open" | "openForWrite" | "appendEvent">;
  scheduler: Pick<TurnScheduler, "runExclusive">;
  checkouts: Pick<CheckoutService, "open">;
  drafts: DraftWriter;
}

type CommitScope = Omit<CommandOf<"changes.draftMessage">, "type">;

/** What a commit is asked to contain. */
interface Selection {
  /** Paths are encoded. */
  files: (Omit<FileCommitStatus, "status"> & { ambiguous?: boolean })[];
  /** The content of the `files` that are not ambiguous, in the same order. It is read on demand. */
  changes: AsyncIterable<ReviewedChange[]>;
  records: ChangeRecord[];
}

const getCreationTime = ({ log }: OpenChat): number => log.events[0]?.at ?? 0;

const selectTurnEvents = (events: readonly StoredEvent[], turnId: string | undefined): readonly StoredEvent[] =>
  turnId ? events.filter((event) => event.turnId === turnId) : events;

const maskPaths = ({ sandbox }: Checkout, paths: string[]): Promise<string[]> =>
  sandbox.client.maskTexts({ texts: paths.map(decodePath) });

async function* appendBatch<Item>(batches: AsyncIterable<Item[]> | [], batch: Item[]): AsyncGenerator<Item[]> {
  yield* batches;
  if (batch.length) yield batch;
}

async function selectChatChanges(
  checkout: Checkout,
  { log }: OpenChat,
  scope: CommitScope,
  user: User,
): Promise<Selection> {
  const { checkpoints, sandbox } = checkout;
  const { chatId, turnId, includeAmbiguous } = scope;
  const snapshot = await checkpoints.sync();
  const records = selectTurnRecords(await checkpoints.listRecords(chatId), log.events, turnId);
  const turnEvents = selectTurnEvents(log.events, turnId);
  const indexChanges = await listIndexChanges(checkout, turnEvents, canRunUnsandboxed(user));
  const [removedPaths, modePaths] = [new Set(indexChanges.removedPaths), new Set(indexChanges.modePaths)];
  const histories = (await checkpoints.listHistories(records, turnId ? undefined : sandbox.refs))
    .filter(({ path }) => !removedPaths.has(path))
    .map((history) => ({ ...history, ambiguous: history.ambiguous && !includeAmbiguous }));
  const modeOnlyPaths = modePaths.difference(new Set(histories.map(({ path }) => path)));
  const indexOnlyChanges: ReviewedChange[] = [
    ...[...removedPaths].map((path) => ({ path, versions: [{ kind: "file" } as const, null], isOutdated: false })),
    ...[...modeOnlyPaths].map((path) => ({ path, versions: [], isOutdated: false })),
  ];

  async function* readChanges(): AsyncGenerator<ReviewedChange[]> {
    const certainHistories = histories.filter(({ ambiguous }) => !ambiguous);
    for await (const batch of appendBatch(readReviewedChanges(snapshot, certainHistories), indexOnlyChanges))
      yield batch.map((change) => ({ ...change, usesIndexMode: modePaths.has(change.path) }));
  }

  return {
    records,
    files: [...histories, ...indexOnlyChanges].map((file) => ({
      ...file,
      isIndexRemoval: removedPaths.has(file.path) || undefined,
      isIndexModeChange: modePaths.has(file.path) || undefined,
    })),
    changes: readChanges(),
  };
}

async function selectChanges(checkout: Checkout, opened: OpenChat, scope: CommitScope, user: User): Promise<Selection> {
  if (!scope.reviewedDigest) return selectChatChanges(checkout, opened, scope, user);
  const { commits } = checkout.sandbox;
  const { changes, digest } = await commits.listWorktreeChanges({ maxContentCount: 0 }, canRunUnsandboxed(user));
  if (digest !== scope.reviewedDigest) throw new AppError("changes_not_reviewed");
  return { records: [], files: changes, changes: appendBatch([], changes) };
}

/** `statuses` has one element for each of `files` that is not ambiguous. Paths are masked like those of `changes.list`. */
async function toFileStatuses(
  checkout: Checkout,
  { files }: Selection,
  statuses: CommitStatus[],
): Promise<FileCommitStatus[]> {
  const paths = await maskPaths(
    checkout,
    files.map(({ path }) => path),
  );
  const remaining = statuses.values();
  return files.map(({ ambiguous, isIndexRemoval, isIndexModeChange }, index) => ({
    path: paths[index] ?? "",
    status: (!ambiguous && remaining.next().value) || "ambiguous",
    isIndexRemoval,
    isIndexModeChange,
  }));
}

/** Returns the events whose steps `target` takes back as a whole. */
function selectRevertedEvents(events: readonly StoredEvent[], target: RestoreTarget): readonly StoredEvent[] {
  if (target.kind === "rewind") return events.slice(target.to);
  return target.kind === "turn" ? selectTurnEvents(events, target.turnId) : [];
}

export function createChatCommits({ loader, scheduler, checkouts, drafts }: ChatCommitsDependencies): ChatCommits {
  async function listStatuses(scope: CommitScope, user: User): Promise<FileCommitStatus[]> {
    const opened = await loader.open(scope.chatId);
    const checkout = await checkouts.open(getCheckoutId(opened.chat));
    const selection = await selectChanges(checkout, opened, scope, user);
    const statuses = await checkout.sandbox.commits.getStatuses({
      changes: selection.changes,
      startedAt: getCreationTime(opened),
      allowUnsandboxed: canRunUnsandboxed(user),
    });
    return toFileStatuses(checkout, selection, statuses);
  }

  return {
    listStatuses,

    async draftMessage(scope, user) {
      const { log, chat } = await loader.openForWrite(scope.chatId);
      const { sandbox, checkpoints } = await checkouts.open(getCheckoutId(chat));
      const paths = (await listStatuses(scope, user)).flatMap(({ path, status }) => (status === "pending" ? path : []));
      if (!paths.length) throw new AppError("git_commit_empty");
      const records = selectTurnRecords(await checkpoints.listRecords(chat.id), log.events, scope.turnId);
      // Only the diffs of file tools are sent, since a command can change a file that the model must not read.
      const { files } = await checkpoints.computeDiffs(records, false, scope.turnId ? undefined : sandbox.refs);
      const recentCommits = await sandbox.refs.listCommits(["--no-merges", "HEAD"], RECENT_COMMIT_COUNT);
      const conversation = describeChatWork(log.events);
      const [prompt = ""] = await sandbox.client.maskTexts({
        texts: [buildCommitMessagePrompt({ recentCommits, conversation, paths, files })],
      });
      return { message: await drafts.write(log, "commitMessage", prompt) };
    },

    async commit(command, { user, actor }) {
      const { chatId, message, reviewedSeq = Infinity } = command;
      const opened = await loader.openForWrite(chatId);
      return scheduler.runExclusive(chatId, async () => {
        const checkout = await checkouts.open(getCheckoutId(opened.chat));
        const { refs, commits } = checkout.sandbox;
        const selection = await selectChanges(checkout, opened, command, user);
        if (selection.records.some((record) => record.seq > reviewedSeq && record.changes.size))
          throw new AppError("changes_not_reviewed");
        const branch = await refs.getBranch();
        if (command.branch && command.branch !== branch)
          throw new AppError("git_branch_changed", { expected: command.branch });
        const { output, statuses, hookPaths, rejectedHookPaths } = await commits.commit(
          {
            changes: selection.changes,
            startedAt: getCreationTime(opened),
            allowUnsandboxed: canRunUnsandboxed(user),
            installHookDependencies: () => installPodDependencies(checkout.sandbox.client),
          },
          message,
        );
        const activity = { branch, commits: await refs.listCommits(["HEAD"], 1), commitCount: 1, pushes: [] };
        await loader.appendEvent(
          chatId,
          { type: "git.finished", ...(await maskGitActivity(checkout, activity)) },
          actor,
        );
        const files = await toFileStatuses(checkout, selection, statuses);
        return {
          output,
          excluded: files.filter(({ status }) => isExcludedFromCommit(status)),
          changedByHooks: await maskPaths(checkout, hookPaths),
          rejectedFromHooks: await maskPaths(checkout, rejectedHookPaths),
        };
      });
    },

    async unstageRestored({ log, chat }, restore, target, user) {
      const checkout = await checkouts.open(getCheckoutId(chat));
      const { sandbox, checkpoints } = checkout;
      const revertedEvents = selectRevertedEvents(log.events, target);
      const { removedPaths, modePaths } = await listIndexChanges(checkout, revertedEvents, canRunUnsandboxed(user));
      const indexVersions: FileHistory[] = [
        ...removedPaths.map((path) => ({ path, versions: [null] })),
        ...modePaths.map((path) => ({ path, versions: [{ kind: "file" } as const] })),
      ];
      if (!restore.changes.size && !indexVersions.length) return;
      const [snapshot, records] = await Promise.all([checkpoints.getSnapshot(), checkpoints.listRecords(chat.id)]);
      await sandbox.commits.unstage({
        stagedAfter: getCreationTime({ log, chat }),
        selectFiles: (stagedPaths) =>
          appendBatch(readRevertedVersions(snapshot, records, restore, stagedPaths), indexVersions),
        allowUnsandboxed: canRunUnsandboxed(user),
      });
    },
  };
}
