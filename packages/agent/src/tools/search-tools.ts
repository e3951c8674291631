// Providers accept at most 128 tools, and every definition costs tokens in each request. So the external tools beyond a
// budget are deferred: a request describes one only after the model has found it with `search_tools`.
import type { StoredEvent } from "@glassbox/protocol";
import { z } from "zod";
import type { ExternalTool } from "./external.ts";
import { defineReadTool, type Tool } from "./tool.ts";

/** Each limit applies once to the tools that are always offered, and once to those that searches have loaded. */
const MAX_TOOL_COUNT = 48;
const MAX_DEFINITIONS_LENGTH = 40_000;
const MAX_RESULT_COUNT = 5;
const MAX_SUMMARY_LENGTH = 200;
const MAX_CATALOG_LENGTH = 900;

const inputSchema = z.object({ query: z.string().trim().min(1).max(500) });
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

function isWithinBudget(tools: Pick<Tool, "name" | "description">[]): boolean {
  return tools.length <= MAX_TOOL_COUNT && JSON.stringify(tools).length <= MAX_DEFINITIONS_LENGTH;
}

/** Returns the tools of the largest servers, without which the other tools fit the budget. */
export function selectDeferredTools(tools: ExternalTool[]): ExternalTool[] {
  const offeredTools: ExternalTool[] = [];
  const servers = [...Map.groupBy(tools, ({ server }) => server).values()].sort((a, b) => a.length - b.length);
  return servers.flatMap((serverTools) => {
    if (!isWithinBudget([...offeredTools, ...serverTools])) return serverTools;
    offeredTools.push(...serverTools);
    return [];
  });
}

/** Splits identifiers and Chinese text too. */
function splitWords(text: string): string[] {
  const segments = segmenter.segment(text.replace(/[_.]|(?<=[a-z])(?=[A-Z])/g, " "));
  return [...segments].flatMap(({ segment, isWordLike }) => (isWordLike ? segment : []));
}

/** Returns the names of the tools that match `query`, the best match first. */
async function createSearch(tools: ExternalTool[]): Promise<(query: string) => string[]> {
  const { default: MiniSearch } = await import("minisearch");
  const index = new MiniSearch({ idField: "name", fields: ["name", "server", "description"], tokenize: splitWords });
  index.addAll(tools);
  return (query) => {
    const words: string[] = query.match(/[\w-]+/g) ?? [];
    const namedTools = tools.filter(({ name }) => words.includes(name)).map(({ name }) => name);
    const matches = index.search(query, { boost: { name: 3 }, prefix: true, fuzzy: 0.2 });
    return [...new Set([...namedTools, ...matches.map(({ id }) => id)])];
  };
}

/** Lists each server with as many of its tools' names as fit. */
function formatCatalog(tools: ExternalTool[]): string {
  const servers = [...Map.groupBy(tools, ({ server }) => server)];
  const lines = servers.map(([server, serverTools]) => {
    const names = serverTools.map(({ name }) => name.replace(/^.*?__/, "")).join(", ");
    const maxLength = MAX_CATALOG_LENGTH / servers.length;
    const examples = names.length > maxLength ? names.slice(0, maxLength).replace(/[\w-]*$/, "…") : names;
    return `${server} (${serverTools.length} tools): ${examples}`;
  });
  return lines.join("\n");
}

/** `events` is the chat's log, from which the tools that earlier searches loaded are restored. */
export function createSearchToolsTool(
  externalTools: ExternalTool[],
  createTool: (externalTool: ExternalTool) => Tool,
  events: readonly StoredEvent[],
): Tool {
  const toolsByName = new Map(externalTools.map((externalTool) => [externalTool.name, createTool(externalTool)]));
  const getTools = (names: string[]): Tool[] => names.flatMap((name) => toolsByName.get(name) ?? []);
  let search: ReturnType<typeof createSearch> | undefined;
  let loadedNames: string[] = [];
  let loadedTools: Tool[] = [];

  /** Unloads the tools of the oldest searches while the budget is exceeded. */
  function loadTools(names: string[]): void {
    if (names.every((name) => loadedNames.includes(name))) return;
    loadedNames = [...loadedNames.filter((name) => !names.includes(name)), ...names];
    const selectLoaded = (): ExternalTool[] => externalTools.filter(({ name }) => loadedNames.includes(name));
    while (loadedNames.length > names.length && !isWithinBudget(selectLoaded())) loadedNames.shift();
    loadedTools = getTools(loadedNames);
  }

  for (const event of events)
    if (event.type === "tool.finished" && event.details?.kind === "outside") loadTools(event.details.toolNames ?? []);

  return {
    ...defineReadTool({
      name: "search_tools",
      description: `Find tools of these MCP servers by keywords or name. The matches become callable.\n${formatCatalog(externalTools)}`,
      inputSchema,
      async execute({ query }) {
        search ??= createSearch(externalTools);
        const toolNames = (await search)(query).slice(0, MAX_RESULT_COUNT);
        if (!toolNames.length) return { text: "No tool matches. Try other keywords." };
        loadTools(toolNames);
        const lines = getTools(toolNames).map(
          ({ name, description }) => `- \`${name}\`: ${description.replace(/\s+/g, " ").slice(0, MAX_SUMMARY_LENGTH)}`,
        );
        return { text: `You can now call:\n${lines.join("\n")}`, details: { kind: "outside", toolNames } };
      },
    }),
    deferredTools: { find: (name) => toolsByName.get(name), getLoaded: () => loadedTools },
  };
}
