// Errors of creating, opening and removing the checkout of an isolated chat.
import { defineError } from "./definition.ts";

interface PathList {
  paths: string[];
  omittedCount: number;
}

const formatPaths = ({ paths, omittedCount }: PathList): string =>
  paths.join(", ") + (omittedCount ? ` and ${omittedCount} more` : "");

/** Errors of a checkout whose runners are in a pod. */
const REMOTE_ERRORS = {
  remote_changes_denied: defineError(
    "forbidden",
    (list: PathList) =>
      `These paths are read-only or hidden, so the changes to them were reverted: ${formatPaths(list)}.`,
  ),
  remote_changes_conflict: defineError(
    "conflict",
    (list: PathList) =>
      `These paths also changed on the server, so the pod's changes to them were reverted: ${formatPaths(list)}. Check them, and try again.`,
  ),
  remote_transfer_failed: defineError(
    "failed",
    ({ path, code }: { path: string; code: string }) => `Cannot copy ${path} between the server and the pod (${code}).`,
  ),
  remote_tree_too_large: defineError(
    "failed",
    ({ path, maxGibibytes, maxCount }: { path: string; maxGibibytes: number; maxCount: number }) =>
      `${path} has more than ${maxGibibytes} GiB or ${maxCount} entries, so it cannot be copied between the server and the pod. Delete files from it, or move them to $TMPDIR.`,
  ),
  remote_machine_too_large: defineError(
    "failed",
    ({ path, maxGibibytes, maxCount }: { path: string; maxGibibytes: number; maxCount: number }) =>
      `${path} exceeded ${maxGibibytes} GiB or ${maxCount} entries, so the pod was deleted with the changes that had not reached the server. The next step gets a new pod. Write large files to $TMPDIR.`,
  ),
  remote_mirror_exited: defineError(
    "failed",
    ({ exitStatus, stderr }: { exitStatus: number | string; stderr: string }) =>
      `The process that copies the pod's files exited (exit status ${exitStatus}). ${stderr}`.trim(),
  ),
  remote_dependencies_differ: defineError(
    "conflict",
    () =>
      "This command ran on the server, which has a copy of the workspace's dependencies. If it needs a package that was added or upgraded in the pod, install that outside the sandbox too.",
  ),
  remote_dependencies_missing: defineError(
    "conflict",
    () =>
      "This chat's pod could not install the project's dependencies without running their scripts. Opening a terminal installs them, and so does a command outside Plan mode.",
  ),
  remote_dependencies_installing: defineError(
    "conflict",
    () => "Installing the project's dependencies in this chat's pod. Ctrl+C skips this.",
  ),
  remote_outside_unavailable: defineError(
    "forbidden",
    () => "This server has no sandbox of its own, so no command can run outside the chat's pod.",
  ),
};

export const CHECKOUT_ERRORS = {
  ...REMOTE_ERRORS,
  checkout_failed: defineError(
    "failed",
    ({ reason }: { reason: string }) => `Cannot create the isolated checkout. The workspace is unchanged. ${reason}`,
  ),
  checkout_disk_full: defineError(
    "failed",
    ({ path }: { path: string }) =>
      `Cannot create the isolated checkout, because the disk is full at ${path}. The workspace is unchanged. Free some space, or delete isolated chats that you no longer need.`,
  ),
  checkout_not_found: defineError(
    "not_found",
    ({ path }: { path: string }) =>
      `This chat's isolated checkout, ${path}, no longer exists. Start a new chat. Its commits are still on its branch.`,
  ),
  checkout_branch_not_found: defineError(
    "invalid",
    ({ branch }: { branch: string }) => `The workspace's repository has no branch named ${branch}.`,
  ),
  checkout_branch_requires_isolation: defineError(
    "invalid",
    () => "A base branch can be chosen only when an isolated chat is started.",
  ),
  checkout_dependencies_reinstalled: defineError(
    "conflict",
    ({ paths }: { paths: string }) =>
      `${paths} was reinstalled in the workspace, so this chat's sandbox was restarted, which ends its background processes. Unless this chat has changed its own dependencies, it now has the workspace's new ones. Install again if they do not match the lockfile here.`,
  ),
  checkout_dependencies_changing: defineError(
    "conflict",
    () =>
      "The workspace's dependencies, which this isolated chat shares, are being changed. Try again once the install has finished.",
  ),
  checkout_limit_reached: defineError(
    "conflict",
    ({ limit }: { limit: number }) =>
      `You already have ${limit} isolated chats, which is the limit. Delete one that you no longer need.`,
  ),
  chat_isolation_fixed: defineError(
    "invalid",
    () => "Whether a chat is isolated cannot change after its first message. Start a new chat.",
  ),
};
