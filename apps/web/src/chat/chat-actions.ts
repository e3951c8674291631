import { GitFork, Pencil, Trash2 } from "lucide-react";

export const ACTION_ICONS = { rename: Pencil, fork: GitFork, delete: Trash2 };

export type ChatAction = keyof typeof ACTION_ICONS;
