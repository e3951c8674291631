import {
  type CheckResult,
  isResolvableConflict,
  MERGE_CONFLICT_DESCRIPTIONS,
  type MergeReport,
  type MergeResult,
  type SkippedMergeFile,
  stripTerminalCodes,
} from "@glassbox/protocol";
import { getGroupId } from "./attempts.ts";
import { type Client, openClient } from "./client.ts";
import { reportTurn } from "./report.ts";
import { appendOmittedCount } from "./truncated-list.ts";

const CONFLICT_EXIT_CODE = 3;
const CHECK_EXIT_CODE = 4;
const RESOLVE_PROMPT = "Resolve the conflicts with the workspace's changes.";

const FILE_LABELS = { created: "Created", changed: "Changed", deleted: "Deleted", moved: "Renamed" };
const SKIP_REASONS: Record<SkippedMergeFile["reason"], string> = {
  ignored: "git ignores it, and a command wrote it",
  excluded: "it is in a dependency or build directory",
  large: MERGE_CONFLICT_DESCRIPTIONS.large,
  open: MERGE_CONFLICT_DESCRIPTIONS.open,
};

interface MergeFlags {
  chat: string;
  dryRun?: boolean;
  check?: boolean;
  resolve?: boolean;
  undo?: boolean;
  discardOthers?: boolean;
}

const printLines = (lines: string[]): void => console.log(stripTerminalCodes(lines.join("\n")));

/** `count` is the total, of which `lines` may have only the first. */
const formatFiles = ({ files, fileCount, skipped, skippedCount }: MergeReport): string[] => [
  ...appendOmittedCount(
    files.map(({ kind, from, path }) => `${FILE_LABELS[kind]} ${from ? `${from} to ` : ""}${path}`),
    fileCount,
  ),
  ...appendOmittedCount(
    skipped.map(({ path, reason }) => `Skipped ${path}: ${SKIP_REASONS[reason]}.`),
    skippedCount,
  ),
];

const formatConflicts = ({ conflicts, conflictCount }: MergeReport): string[] =>
  appendOmittedCount(
    conflicts.map(({ path, kind }) => `Conflict in ${path}: ${MERGE_CONFLICT_DESCRIPTIONS[kind]}.`),
    conflictCount,
  );

const formatCheck = ({ kind, outcome, command, folder: directory, output }: CheckResult): string =>
  `${kind} ${outcome}: ${command}${directory ? ` (in ${directory})` : ""}${output ? `\n${output}` : ""}`;

/** Prints `result`, and returns the exit code. */
function reportResult(chatId: string, result: MergeReport & Partial<MergeResult>): number {
  const { conflictCount, fileCount, operation, isUndo, installCommand } = result;
  if (conflictCount) {
    const canResolve = !isUndo && result.conflicts.some(isResolvableConflict);
    const hint = canResolve ? [`To have the agent resolve them: glassbox merge --chat ${chatId} --resolve`] : [];
    printLines([...formatConflicts(result), "No file was changed.", ...hint]);
    return CONFLICT_EXIT_CODE;
  }
  const lines = formatFiles(result);
  if (isUndo) lines.push(operation === "merge" ? "Undid the merge." : "Undid the chat's update.");
  else if (!fileCount) lines.push("There is nothing to merge.");
  else if (operation) lines.push(`Merged. To undo: glassbox merge --chat ${chatId} --undo`);
  else lines.push("This was a dry run, so no file was changed.");
  if (installCommand && operation === "merge")
    lines.push(`Dependencies changed. In the workspace, run: ${installCommand}`);
  printLines(lines);
  return 0;
}

/** Brings the workspace's changes into the chat, and runs a turn if they conflict. Returns the exit code. */
async function resolveConflicts(client: Client, chatId: string): Promise<number> {
  const result = await client.send({ type: "merge.update", chatId });
  if (!result.conflictCount) return 0;
  printLines(formatConflicts(result));
  const { seq } = await client.send({ type: "chat.send", chatId, text: RESOLVE_PROMPT, options: { unattended: true } });
  return reportTurn(client, chatId, seq - 1);
}

async function undoMerge(client: Client, chatId: string): Promise<number> {
  return reportResult(chatId, await client.send({ type: "merge.undo", chatId }));
}

async function applyMerge(client: Client, chatId: string, fingerprint?: string): Promise<number> {
  return reportResult(chatId, await client.send({ type: "merge.apply", chatId, fingerprint }));
}

async function runMerge(client: Client, { chat: chatId, dryRun, check, resolve, undo }: MergeFlags): Promise<number> {
  if (undo) return await undoMerge(client, chatId);
  if (!dryRun && !check && !resolve) return await applyMerge(client, chatId);
  let preview = await client.send({ type: "merge.preview", chatId });
  if (resolve && preview.conflicts.some(isResolvableConflict)) {
    const exitCode = await resolveConflicts(client, chatId);
    if (exitCode) return exitCode;
    preview = await client.send({ type: "merge.preview", chatId });
  }
  let { fingerprint } = preview;
  if (check && preview.fileCount && !preview.conflictCount) {
    const result = await client.send({ type: "merge.check", chatId });
    ({ fingerprint } = result);
    printLines(result.checks.length ? result.checks.map(formatCheck) : ["The project has no checks."]);
    if (result.checks.some(({ outcome }) => outcome === "failed" || outcome === "timeout")) {
      printLines(["The merged result fails its checks. No file was changed."]);
      return CHECK_EXIT_CODE;
    }
  }
  return dryRun ? reportResult(chatId, preview) : await applyMerge(client, chatId, fingerprint);
}

/**
 * Lets `glassbox undo` and `redo` act on a merge if the chat has had no turn and no restore since. Returns the exit code,
 * or undefined if they must act on a turn.
 */
export async function reverseLastMerge(
  client: Client,
  chatId: string,
  command: "undo" | "redo",
): Promise<number | undefined> {
  if (!(await client.send({ type: "chat.list" })).some(({ id, isolated }) => id === chatId && isolated))
    return undefined;
  const { events } = await client.send({ type: "chat.export", chatId });
  const start = events.findLastIndex(({ type }) => type === "run.started" || type === "files.restored");
  const merges = events.slice(start + 1).filter((event) => event.type === "files.merged");
  const undoCount = merges.filter(({ isUndo }) => isUndo).length;
  if (command === "undo") return merges.length > 2 * undoCount ? undoMerge(client, chatId) : undefined;
  const last = merges.at(-1);
  return last?.isUndo && last.operation === "merge" ? applyMerge(client, chatId) : undefined;
}

/** Returns the exit code: 3 if there is a conflict, and 4 if a check failed. */
export async function mergeChat(flags: MergeFlags): Promise<number> {
  await using client = await openClient();
  const groupId = flags.discardOthers && (await getGroupId(client, flags.chat));
  const exitCode = await runMerge(client, flags);
  if (exitCode || !groupId) return exitCode;
  const deletedIds = await client.send({ type: "attempts.keep", chatId: flags.chat });
  printLines([`Attempts deleted: ${deletedIds.length}`]);
  return 0;
}
