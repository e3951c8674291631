import { z } from "zod";

/** Where an isolated chat's checkout started. Every field is absent if the workspace has no repository. */
export const CheckoutOrigin = z.object({
  /** The branch that was created for the chat, which may switch to another later. */
  branch: z.string().optional(),
  /** Absent if the workspace's HEAD was detached. */
  baseBranch: z.string().optional(),
  /** Absent if the repository had no commit. */
  baseCommit: z.string().optional(),
});
export type CheckoutOrigin = z.infer<typeof CheckoutOrigin>;

/** Names the checkout of `chatId` if that chat is isolated, and otherwise the workspace's own directory. */
export interface CheckoutRef {
  workspaceId: string;
  chatId?: string;
}

/** An isolated chat's checkout has the chat's id. The one in a workspace's own directory has the workspace's id. */
export const getCheckoutId = (chat: { id: string; workspaceId: string; isolated?: boolean }): string =>
  chat.isolated ? chat.id : chat.workspaceId;

/** The disk space that one isolated checkout takes. */
export interface CheckoutUsage {
  chatId: string;
  workspaceId: string;
  /** Null for an orphan, and for another user's private chat. */
  title: string | null;
  bytes: number;
  /** Its chat no longer exists. */
  orphaned: boolean;
}

/** For each user but the owner. */
export const MAX_ISOLATED_CHATS = 50;

/** The files that the model may read, those of the file tree, or those and the ones that git ignores. */
export const FileScope = z.enum(["model", "tree", "all"]);
export type FileScope = z.infer<typeof FileScope>;
