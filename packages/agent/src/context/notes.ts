// Notes tell the model about changes without altering the system prompt. They are appended to a user message.
import {
  type ContextItem,
  type EventOfType,
  type McpContent,
  MERGE_CONFLICT_DESCRIPTIONS,
  type MergeResult,
  type Mode,
  type RestoreResult,
  type Task,
} from "@glassbox/protocol";

const MAX_LISTED_PATHS = 50;
const MAX_QUOTED_MESSAGE_LENGTH = 80;

export const CONTINUE_NOTE = "Your last response was truncated. Continue from where it stopped.";

export const MODE_NOTES: Record<Mode, string> = {
  auto: "Auto mode is on: changes and commands run without approval.",
  ask: "Ask mode is on: the user approves each change and command. Call the tools as usual.",
  plan: "Plan mode is on: change nothing. Commands are read-only and offline. Investigate, put your plan in update_plan with every task pending, and end with a short answer. The user then edits and approves it.",
};

export const DEFAULT_SANDBOX_NOTE = "The sandbox now has only its default access.";

export const LOOP_WARNING =
  "You are repeating calls that return the same results. Try another approach, or tell the user what is blocking you. If you keep repeating them, the turn is stopped.";

/**
 * Describes an undo, a redo or a rewind. A rewind also removes the history of the changes, so only its skipped files
 * are reported. `turnMessage` is the first message of the turn that was undone, if a specific turn was.
 */
export function formatRestoreNotes(
  { target, to, restored, branch, left: skippedFiles }: RestoreResult,
  turnMessage?: string,
): string[] {
  const notes: string[] = [];
  if (restored.count && to === undefined) {
    const unlistedCount = restored.count - restored.paths.length;
    const paths = restored.paths.join(", ") + (unlistedCount > 0 ? ` and ${unlistedCount} more` : "");
    const quote = turnMessage && JSON.stringify(turnMessage.slice(0, MAX_QUOTED_MESSAGE_LENGTH).toWellFormed());
    const scope = quote ? ` Only those made for ${quote}.` : "";
    notes.push(
      target.kind === "redo"
        ? `The user reverted their undo, which changed: ${paths}.`
        : `The user undid your changes to: ${paths}.${scope} Do not make them again unless asked.`,
    );
  }
  if (branch?.isRestored) notes.push(`The user's restore also switched git back to ${branch.name}.`);
  if (skippedFiles.length) {
    const paths = skippedFiles.slice(0, MAX_LISTED_PATHS).map(({ path }) => path);
    notes.push(`The user restored an earlier state, but these files were left unchanged: ${paths.join(", ")}.`);
  }
  return notes;
}

/** Only an update changes the chat's files, so a merge into the workspace needs no note. */
export function formatMergeNotes({
  operation,
  isUndo,
  files,
  fileCount,
  conflicts,
  installCommand,
}: MergeResult): string[] {
  if (operation !== "update") return [];
  const paths = files.slice(0, MAX_LISTED_PATHS).map(({ path }) => path);
  const list = paths.join(", ") + (fileCount > paths.length ? " and more" : "");
  if (isUndo) return [`The user took the workspace's changes out of your checkout again, which changed: ${list}.`];
  const notes = fileCount
    ? [
        `Your checkout is a copy of the user's workspace, whose newer changes were just merged into: ${list}. Keep them.`,
      ]
    : [];
  if (conflicts.length)
    notes.push(
      [
        "Resolve these conflicts, keeping the intent of both sides, and do not commit:",
        ...conflicts.map(({ path, kind }) => `- ${path}: ${MERGE_CONFLICT_DESCRIPTIONS[kind]}`),
        "In a text file, replace each block from `<<<<<<< chat` (yours) to `>>>>>>> workspace`. Any other path has the workspace's version, and a displaced file is next to it as NAME~chat or NAME~workspace: move or delete it. Regenerate a lock file with its package manager.",
      ].join("\n"),
    );
  return installCommand ? [...notes, `Dependencies changed. Install them with: ${installCommand}`] : notes;
}

export function formatUserFilesNote({ how: action, paths }: EventOfType<"files.given">): string {
  if (action === "renamed") return `The user renamed ${paths.join(" to ")}.`;
  const list = paths.slice(0, MAX_LISTED_PATHS).join(", ") + (paths.length > MAX_LISTED_PATHS ? " and more" : "");
  const hint = action === "edited" ? " Read it again before you rely on it, and keep their changes." : "";
  return `The user ${action} ${list}.${hint}`;
}

/** An item with empty text has been removed from the workspace. */
export function formatContextItem({ kind, name, text, version }: ContextItem): string {
  if (!text) return `${name || "The list of skills"} was removed, and no longer applies.`;
  const directory = name.match(/^(?!\.\.\/)(.*)AGENTS\.md$/)?.[1];
  const scope = directory ? ` for ${directory}, which override those of its parent directories` : "";
  const headings = {
    environment: "Environment",
    file: version ? `The file ${name}, complete, so you need not read it` : `The text of the document ${name}`,
    map: "The workspace, when this chat began",
    rules: `The team's rules${scope} (${name})`,
    skills: "The team's skills. Before you do work that one describes, read its file and follow it",
    skill: `The user's /${name} invokes this skill. Follow it`,
  };
  return `${headings[kind]}:\n${text}`;
}

export function formatMcpContent({ kind, name, text }: McpContent): string {
  return kind === "prompt"
    ? `The user's /${name} stands for this prompt:\n${text}`
    : `The MCP resource @${name}:\n${text}`;
}

export function formatTaskList(tasks: Task[]): string {
  return tasks.map(({ title, status }, index) => `${index + 1}. (${status}) ${title}`).join("\n");
}

export type PlanNoteReason = "approved" | "compacted" | "interrupted";

export function formatPlanNote(reason: PlanNoteReason, tasks: Task[], nextTask: Task): string {
  const headings = {
    approved: "The user approved this version of the plan. Execute it, and keep update_plan up to date",
    compacted: "Your current plan",
    interrupted: `Your last turn was interrupted. Unless your plan is complete or the user asks for something else, resume at "${nextTask.title}", and do not repeat completed tasks`,
  };
  return `${headings[reason]}:\n${formatTaskList(tasks)}`;
}
