import { type RestoreResult, type SkippedFile, stripTerminalCodes } from "@glassbox/protocol";
import { openClient } from "./client.ts";
import { reverseLastMerge } from "./merge.ts";
import { appendOmittedCount } from "./truncated-list.ts";

const SKIP_REASONS: Record<SkippedFile["why"], string> = {
  changed: "a user or another turn has modified it since",
  unsure: "it changed while a command ran, and may be your own work",
  unkept: "a required version is not stored in the checkpoints",
  repository: "it contains a git repository, which a restore never moves or deletes",
  background: "a process that the turn left running may have changed it",
  open: "a running process has it open for writing; stop that process first",
  branch: "git's HEAD has moved, and restoring the file would make it differ from HEAD",
  excluded: "it was deleted or overwritten, and checkpoints do not store dependencies or ignored build output",
  partial: "it is too large to check completely; a command may have deleted files in it that are not listed here",
  failed: "the file system rejected the change",
};

const formatBranch = ({ name, isRestored }: NonNullable<RestoreResult["branch"]>): string =>
  isRestored
    ? `Switched back to ${name}.`
    : `Did not switch back to ${name}, because the branches or their files have changed since. Use git to switch.`;

/** Returns the exit code: 3 if a file was skipped, or the branch or the index could not be restored. */
export async function restoreChat(
  command: "undo" | "redo",
  { chat: chatId, overwrite }: { chat: string; overwrite?: boolean },
): Promise<number> {
  await using client = await openClient();
  const mergeExitCode = overwrite ? undefined : await reverseLastMerge(client, chatId, command);
  if (mergeExitCode !== undefined) return mergeExitCode;
  const kind = overwrite ? "overwrite" : command === "undo" ? "turn" : "redo";
  const {
    restored,
    inferred,
    branch,
    unstageError,
    left: skipped,
    leftCount: skippedCount,
  } = await client.send({ type: "chat.restore", chatId, target: { kind } });
  const lines = [
    ...(branch ? [formatBranch(branch)] : []),
    ...appendOmittedCount(
      restored.paths.map((path) => `Restored ${path}`),
      restored.count,
    ),
    ...appendOmittedCount(
      skipped.map(({ path, why }) => `Skipped ${path}: ${SKIP_REASONS[why]}.`),
      skippedCount,
    ),
    ...(unstageError ? [`Git's index may still hold the reverted changes: ${unstageError.message}`] : []),
  ];
  if (skipped.some(({ canOverwrite }) => canOverwrite))
    lines.push(`To overwrite them: glassbox ${command} --chat ${chatId} --overwrite`);
  if (inferred)
    lines.push(
      `Attributed to a command by timing alone: ${appendOmittedCount(inferred.paths, inferred.count).join(", ")}`,
      `If you saved one of them yourself: glassbox redo --chat ${chatId}`,
    );
  console.log(stripTerminalCodes(lines.join("\n")) || "There were no file changes to restore.");
  return skippedCount || unstageError || branch?.isRestored === false ? 3 : 0;
}
