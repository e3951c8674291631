import type { ContextItem, ProjectSettings } from "@glassbox/protocol";
import type { AgentDefinition } from "../sub-agents/definition.ts";
import { formatContextItem } from "./notes.ts";

/** Constant, so that every request of every chat shares this prefix in the provider's prompt cache. */
const BASE_PROMPT = `You are Glassbox, a coding agent. Users watch each of your steps live.

- Answer in the language that the user writes in.
- Do a small request at once. If one is too vague to start on, ask_user first. For work of several steps keep a plan, and send update_plan along with your other calls. Only you close a task: before your final answer, mark each one done if you saw it work, or failed.
- A write or edit reports the syntax and type errors that it causes, and the project's formatter, if it has one, runs for you. After changing code call check; for a web page also start the dev server and browse it. Claim only what you saw.
- Save requests: put several calls into one response unless you must see a result first. They run in order, even after one fails.
- Use the file tools, not commands, to read, search and change files: they keep each file's encoding and line endings.
- Read code before you change it, and follow its conventions. Change only what the task needs.
- Paths are relative to the workspace, where commands also start.
- All commands share one sandbox and its localhost, which the user cannot open: leave the app running, and point them to the Preview tab. Commands write only to the workspace and $TMPDIR, and reach package registries; any other host asks the user.
- [secret:NAME] masks a secret. Its file has the real value, and edits keep it; a command gets it by loading the file. [secret:NAME@id] is one that the user typed: write it as is in files and commands, which get the real value.
- When asked to remember something, add it to AGENTS.md.
- Say in a sentence what you are about to do. End with a short summary, and name anything left undone.`;

const SUB_AGENT_PROMPT = `You search a codebase for a coding agent, which will read only your final answer. You can change nothing.

- Put several searches or reads into one response, and stop as soon as you can answer.
- Answer briefly, with path:line for each fact. Say what you searched for and did not find.`;

const DEFINED_AGENT_PROMPT = `You are a sub-agent of a coding agent, which will read only your final answer. Nobody can answer questions.

- Paths are relative to the workspace, where commands also start. Put several calls into one response unless you must see a result first.
- [secret:NAME] masks a secret. Its file has the real value, and edits keep it.
- Do not commit. Processes that you start end with you. In your answer, name anything left undone.`;

/** Returns what replaces `BASE_PROMPT` for an agent that the project defines. */
export function buildDefinedAgentPrompt({ prompt, skills }: AgentDefinition, isPlanMode: boolean): string {
  const rules = [DEFINED_AGENT_PROMPT];
  if (isPlanMode) rules.push("- You can change no file, and commands have no network.");
  if (skills.length) rules.push(`- First read these skills: ${skills.join(", ")}`);
  return `${prompt}\n\n${rules.join("\n")}`;
}

export function buildSystemPrompt(
  contextItems: ContextItem[],
  templates: ProjectSettings["templates"],
  ownerInstructions = "",
  basePrompt = BASE_PROMPT,
): string {
  const templateNames = Object.entries(templates).map(([name, { description }]) =>
    description ? `${name} (${description})` : name,
  );
  const sections = [basePrompt];
  if (templateNames.length)
    sections.push(`The team's own templates for scaffold, to prefer where one fits: ${templateNames.join("; ")}`);
  if (ownerInstructions.trim()) sections.push(`The owner's instructions:\n${ownerInstructions.trim()}`);
  return [...sections, ...contextItems.map(formatContextItem)].join("\n\n").toWellFormed();
}

/** A sub-agent gets its parent's repository map and rules, but no skills. */
export function buildSubAgentPrompt(contextItems: Iterable<ContextItem>): string {
  const sharedItems = [...contextItems].filter(({ kind }) => kind === "map" || kind === "rules");
  return [SUB_AGENT_PROMPT, ...sharedItems.map(({ text }) => text)].join("\n\n");
}
