import { AppError } from "@glassbox/protocol";
import pLimit from "p-limit";
import { z } from "zod";
import type { AgentDefinition } from "../sub-agents/definition.ts";
import { defineReadTool, type Tool, type ToolResult } from "./tool.ts";

/** Each sub-agent that edits has a checkout and a sandbox. */
const MAX_CONCURRENT_AGENTS = 4;
const MAX_CATALOG_LENGTH = 16_000;

export interface RunAgentDependencies {
  agents: AgentDefinition[];
  /** Runs `agent` inside the call `callId`. */
  runDefinedAgent(agent: AgentDefinition, callId: string, task: string): Promise<ToolResult>;
}

const inputSchema = z.object({ agent: z.string(), task: z.string().trim().min(1).max(20_000) });

/** Offered only if the project defines agents. The call needs no permission, since each step of the sub-agent does. */
export function createRunAgentTool({ agents, runDefinedAgent }: RunAgentDependencies): Tool {
  const limitConcurrency = pLimit(MAX_CONCURRENT_AGENTS);
  const maxDescriptionLength = Math.floor(MAX_CATALOG_LENGTH / agents.length);
  const catalog = agents.map(({ name, description }) => `- ${name}: ${description.slice(0, maxDescriptionLength)}`);
  const tool = defineReadTool({
    name: "run_agent",
    description: `Give a task to one of these sub-agents, which sees only that task. Calls in one response run side by side. One that edits works in its own copy of the files, which is then merged into yours, so give each different files.\n${catalog.join("\n").toWellFormed()}`,
    inputSchema,
    async execute({ agent: name, task }, { callId, signal }) {
      const agent = agents.find((candidate) => candidate.name === name);
      if (!agent) throw new AppError("agent_not_found", { name, available: agents.map((candidate) => candidate.name) });
      return limitConcurrency(() => {
        signal.throwIfAborted();
        return runDefinedAgent(agent, callId, task);
      });
    },
  });
  return { ...tool, concurrency: "isolated" };
}
