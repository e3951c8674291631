// Completions for an @ mention or a slash command at the caret.

import type { CheckoutRef, McpResourceSummary, Mode, SkillSummary } from "@glassbox/protocol";
import { t } from "i18next";
import { useCallback } from "react";
import { sendCommand } from "../connection/socket.ts";
import { useQuery } from "../connection/use-action.ts";
import { useFileSearch } from "../files/use-file-search.ts";
import { getSlashCommands } from "./slash-commands.ts";

const MAX_FILE_SUGGESTIONS = 8;
const MAX_RESOURCE_SUGGESTIONS = 6;

export interface Suggestion {
  /** The text that replaces the trigger. */
  text: string;
  name: string;
  description: string;
  /** Set for a slash command that runs in the page instead of being sent. */
  run?(): unknown;
}

export const formatMention = (path: string): string => (/\s/.test(path) ? `@"${path}"` : `@${path}`);

/**
 * Returns the @ mention or slash command that ends at the caret. An @ needs no preceding space, since Chinese has none,
 * but the @ in an email address is not a mention.
 */
export const findTrigger = (beforeCaret: string): string | undefined =>
  (beforeCaret.slice(-300).match(/(?<![\w.-])@[^\s@]*$/) ?? beforeCaret.match(/^\/[^\s/]*$/))?.[0];

function toFileSuggestion(path: string): Suggestion {
  const nameOffset = path.lastIndexOf("/") + 1;
  return { text: formatMention(path), name: path.slice(nameOffset), description: path.slice(0, nameOffset) };
}

function findResources(resources: McpResourceSummary[], query: string): Suggestion[] {
  return resources
    .filter(({ name, title }) => `${name} ${title}`.toLowerCase().includes(query.toLowerCase()))
    .slice(0, MAX_RESOURCE_SUGGESTIONS)
    .map(({ name, title }) => ({ text: formatMention(name), name: title, description: name }));
}

function describeSkill({ name, description, isBuiltIn }: SkillSummary): string {
  if (!isBuiltIn) return description;
  return t(`composer.builtInSkills.${name}`, { defaultValue: description });
}

export function useSuggestions(
  trigger: string | undefined,
  { workspaceId, chatId }: CheckoutRef,
  onModeChange: (mode: Mode) => unknown,
): { busy: boolean; suggestions: Suggestion[] } {
  const [prefix, query] = [trigger?.[0], trigger?.slice(1) ?? ""];
  const { result: loadedSkills = [], busy } = useQuery(
    useCallback(
      async () => (prefix === "/" ? sendCommand({ type: "skills.list", workspaceId, chatId }) : []),
      [prefix, workspaceId, chatId],
    ),
  );
  const fileSearch = useFileSearch(
    { workspaceId, chatId },
    prefix === "@" ? query : undefined,
    "model",
    MAX_FILE_SUGGESTIONS,
  );
  // A separate query, so that a slow MCP server does not delay the files.
  const { result: resources = [] } = useQuery(
    useCallback(
      async () => (prefix === "@" ? sendCommand({ type: "mcp.resources", workspaceId, chatId }) : []),
      [prefix, workspaceId, chatId],
    ),
  );
  if (prefix === "@")
    return {
      busy: fileSearch.busy,
      suggestions: [...fileSearch.paths.map(toFileSuggestion), ...findResources(resources, query)],
    };
  if (prefix !== "/") return { busy, suggestions: [] };

  const commands = getSlashCommands(onModeChange);
  const skills = loadedSkills
    .filter(({ name }) => !commands.some((entry) => entry.name === name))
    .map((skill) => ({ name: skill.name, description: describeSkill(skill) }));
  const suggestions = [...skills, ...commands]
    .filter(({ name }) => name.toLowerCase().includes(query.toLowerCase()))
    .sort((a, b) => Number(b.name === query) - Number(a.name === query))
    .map((entry): Suggestion => ({ ...entry, name: `/${entry.name}`, text: `/${entry.name}` }));
  return { busy, suggestions };
}
