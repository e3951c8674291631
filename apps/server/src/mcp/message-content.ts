// The resources that a message mentions as `@server:uri`, and the prompt that it invokes as `/server__prompt`.
import {
  AppError,
  type Image,
  type McpContent,
  type McpResourceSummary,
  parseSkillArguments,
  parseSkillName,
  type SkillSummary,
} from "@glassbox/protocol";
import type { ContentBlock, Prompt } from "@modelcontextprotocol/client";
import type { McpConnection } from "./connection.ts";
import { buildPromptName } from "./names.ts";
import { formatPromptUsage, parsePromptArguments } from "./prompt-arguments.ts";
import type { McpChat, McpRegistry } from "./registry.ts";
import { convertContent } from "./tool-result.ts";

const READ_TIMEOUT_MS = 20_000;
const LIST_TIMEOUT_MS = 5000;
const MAX_LISTED_RESOURCE_COUNT = 2000;
const MAX_TOTAL_LENGTH = 100_000;
/** A server's name, and a URI with its scheme. */
const RESOURCE_MENTION = /^([^:]+):([a-z][\w+.-]*:.+)$/i;

export interface McpMessageContent {
  listPrompts(workspaceId: string, checkoutId: string): Promise<SkillSummary[]>;
  /** Omits the servers that fail to list theirs. */
  listResources(workspaceId: string, checkoutId: string): Promise<McpResourceSummary[]>;
  /** Throws if a resource or the prompt cannot be loaded, so that the message is not sent without it. */
  loadContent(
    chat: McpChat & { workspaceId: string },
    text: string,
  ): Promise<{ content: McpContent[]; images: Image[] }>;
}

interface LoadedBlocks extends Omit<McpContent, "text"> {
  connection: McpConnection;
  blocks: ContentBlock[];
}

function listNamedPrompts(
  connections: Map<string, McpConnection>,
): (Prompt & { command: string; connection: McpConnection })[] {
  return [...connections].flatMap(([server, connection]) =>
    connection
      .listPrompts()
      .map((prompt) => ({ ...prompt, command: buildPromptName(server, prompt.name), connection })),
  );
}

async function listServerResources(connection: McpConnection): Promise<McpResourceSummary[]> {
  const caller = { timeoutMs: LIST_TIMEOUT_MS };
  const [{ resources }, { resourceTemplates }] = await Promise.all([
    connection
      .sendRequest((client, options) => client.listResources(undefined, options), caller)
      .catch(() => ({ resources: [] })),
    connection
      .sendRequest((client, options) => client.listResourceTemplates(undefined, options), caller)
      .catch(() => ({ resourceTemplates: [] })),
  ]);
  const templates = resourceTemplates.map((template) => ({ ...template, uri: template.uriTemplate }));
  return [...resources.slice(0, MAX_LISTED_RESOURCE_COUNT), ...templates].map(({ uri, name, title }) => ({
    name: connection.maskSecrets(`${connection.definition.name}:${uri}`),
    title: connection.maskSecrets(title ?? name),
  }));
}

async function loadPrompt(connections: Map<string, McpConnection>, text: string): Promise<LoadedBlocks[]> {
  const name = parseSkillName(text);
  // Claude Code's spelling has the prefix.
  const prompt = listNamedPrompts(connections).find(({ command }) => name === command || name === `mcp__${command}`);
  if (!name || !prompt) return [];
  const { connection, command } = prompt;
  const params = {
    name: prompt.name,
    arguments: parsePromptArguments(command, prompt.arguments ?? [], parseSkillArguments(text)),
  };
  const { messages } = await connection.sendRequest((client, options) => client.getPrompt(params, options), {
    timeoutMs: READ_TIMEOUT_MS,
  });
  const hasRoles = messages.some(({ role }) => role !== "user");
  const blocks = messages.flatMap(({ role, content }): ContentBlock[] =>
    hasRoles ? [{ type: "text", text: `${role}:` }, content] : [content],
  );
  return [{ kind: "prompt", name, connection, blocks }];
}

/** `mention` can end in punctuation or Chinese text that is not part of the URI. */
async function loadResource(connections: Map<string, McpConnection>, mention: string): Promise<LoadedBlocks[]> {
  const [, server = "", uri = ""] = mention.match(RESOURCE_MENTION) ?? [];
  const connection = connections.get(server);
  if (!connection) return [];
  const readResource = async (candidate: string): Promise<LoadedBlocks[]> => {
    const { contents } = await connection.sendRequest(
      (client, options) => client.readResource({ uri: candidate }, options),
      { timeoutMs: READ_TIMEOUT_MS },
    );
    const blocks = contents.map((resource): ContentBlock => ({ type: "resource", resource }));
    return [{ kind: "resource", name: `${server}:${candidate}`, connection, blocks }];
  };
  const shortUri = uri.replace(/(?<=[\w/])\p{Script=Han}[^/]*$|[.,;:!?)]{1,5}$/u, "");
  if (shortUri === uri) return readResource(uri);
  const isListed = (await listServerResources(connection)).some(({ name }) => name === mention);
  // A template matches any text, so the shorter reading is tried first unless it is clearly wrong.
  const [first, second] = isListed || shortUri.endsWith("/") ? [uri, shortUri] : [shortUri, uri];
  return readResource(first).catch(() => readResource(second));
}

export function createMcpMessageContent(registry: Pick<McpRegistry, "getConnections">): McpMessageContent {
  const getCheckoutConnections = (workspaceId: string, checkoutId: string): Promise<Map<string, McpConnection>> =>
    registry.getConnections(workspaceId, checkoutId === workspaceId ? undefined : { id: checkoutId, isolated: true });
  return {
    listPrompts: async (workspaceId, checkoutId) =>
      listNamedPrompts(await getCheckoutConnections(workspaceId, checkoutId)).map((prompt) => ({
        name: prompt.command,
        description: `${formatPromptUsage(prompt.arguments ?? [])} ${prompt.description ?? prompt.title ?? ""}`.trim(),
      })),

    async listResources(workspaceId, checkoutId) {
      const connections = await getCheckoutConnections(workspaceId, checkoutId);
      return (await Promise.all(connections.values().map(listServerResources))).flat();
    },

    async loadContent(chat, text) {
      if (!parseSkillName(text)?.includes("__") && !/@[^:@\n]{1,200}:[\w+.-]{1,40}:/.test(text))
        return { content: [], images: [] };
      const [{ listMentions }, connections] = await Promise.all([
        import("@glassbox/agent"),
        registry.getConnections(chat.workspaceId, chat, true),
      ]);
      const groups = await Promise.all([
        loadPrompt(connections, text),
        ...listMentions([text]).map(([mention = ""]) => loadResource(connections, mention)),
      ]);
      const result: Awaited<ReturnType<McpMessageContent["loadContent"]>> = { content: [], images: [] };
      let totalLength = 0;
      for (const { kind, name, connection, blocks } of new Map(
        groups.flat().map((item) => [item.name, item]),
      ).values()) {
        const { text: loadedText, images } = convertContent(blocks);
        totalLength += loadedText.length;
        if (totalLength > MAX_TOTAL_LENGTH)
          throw new AppError("mcp_content_too_long", { name, maxLength: MAX_TOTAL_LENGTH });
        result.content.push({ kind, name, text: connection.maskSecrets(loadedText) });
        result.images.push(...images);
      }
      return result;
    },
  };
}
