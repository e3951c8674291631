// The unsent message of each chat, with its attachments. The draft of a new chat also has that chat's settings.

import type { Image, Mode } from "@glassbox/protocol";
import { clearContents, deleteContents, saveContents } from "./attachment-storage.ts";
import { createUserStore } from "./user-store.ts";

export const NEW_CHAT_DRAFT_KEY = "new";

/** A file that was attached to a new chat as `name`, and that the draft mentions as `path`. */
export interface DraftFile {
  id: string;
  name: string;
  path: string;
  /** The workspace to which an attempt to send the draft has uploaded the file. */
  workspaceId?: string;
}

/** The field names are persisted. */
export interface Draft {
  text: string;
  imageIds: string[];
  files: DraftFile[];
  workspaceId?: string;
  mode?: Mode;
  modelId?: string | null;
  isPrivate?: boolean;
  /** Undefined until the user sets the isolation switch for this draft. */
  isIsolated?: boolean;
  /** Another chat was working in the workspace's own directory while this draft was written. */
  wasWorkspaceBusy?: boolean;
  baseBranch?: string;
  /** The model of each attempt after the first. */
  extraModelIds?: string[];
}

const EMPTY_DRAFT: Draft = { text: "", imageIds: [], files: [] };

// 0.1.0 stored only the text.
const useDrafts = createUserStore("glassbox.drafts", (stored) =>
  typeof stored === "string" ? { ...EMPTY_DRAFT, text: stored } : (stored as Draft),
);

export const readDraft = (draftKey: string): Draft => useDrafts.getState()[draftKey] ?? EMPTY_DRAFT;

/** `select` must return a field of the draft or a primitive, so that its result is stable between renders. */
export const useDraft = <Value>(draftKey: string, select: (draft: Draft) => Value): Value =>
  useDrafts((drafts) => select(drafts[draftKey] ?? EMPTY_DRAFT));

export const updateDraft = (draftKey: string, changes: Partial<Draft>): void =>
  useDrafts.setState({ [draftKey]: { ...readDraft(draftKey), ...changes } });

export const hasContent = ({ text, imageIds }: Draft): boolean => text.trim() !== "" || imageIds.length > 0;

export const getDraft = (draftKey: string): string => readDraft(draftKey).text;
export const setDraft = (draftKey: string, text: string): void => updateDraft(draftKey, { text });

export const prependToDraft = (draftKey: string, text: string): void =>
  setDraft(draftKey, [text, getDraft(draftKey)].filter(Boolean).join("\n\n"));

/** Moves the draft of a new chat to `workspaceId`, without the settings that belong to the previous workspace. */
export function setDraftWorkspace(workspaceId: string): void {
  const draft = readDraft(NEW_CHAT_DRAFT_KEY);
  if (draft.workspaceId === workspaceId) return;
  updateDraft(NEW_CHAT_DRAFT_KEY, {
    workspaceId,
    baseBranch: undefined,
    wasWorkspaceBusy: undefined,
    isIsolated: hasContent(draft) ? draft.isIsolated : undefined,
  });
}

export async function addDraftImages(draftKey: string, images: Image[]): Promise<void> {
  const ids = await saveContents(images);
  updateDraft(draftKey, { imageIds: [...readDraft(draftKey).imageIds, ...ids] });
}

export function removeAttachments(draftKey: string, ids: string[]): void {
  const { imageIds, files } = readDraft(draftKey);
  updateDraft(draftKey, {
    imageIds: imageIds.filter((id) => !ids.includes(id)),
    files: files.filter(({ id }) => !ids.includes(id)),
  });
  deleteContents(ids);
}

export async function clearDrafts(): Promise<void> {
  sessionStorage.clear();
  await clearContents();
}
