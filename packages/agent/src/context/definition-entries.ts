// The entries that Settings lists for hooks, and for agents whose definition has a problem.
import { AppError, type ContextSourceEntry, type ErrorInfo, toErrorInfo } from "@glassbox/protocol";
import type { SandboxClient } from "@glassbox/runner-protocol";
import { loadHookFiles } from "../hooks/load-hooks.ts";
import { parseAgentDefinition } from "../sub-agents/definition.ts";

const MAX_LISTED_PROBLEMS = 20;

function describeStatus(isUsed: boolean, problems: ErrorInfo[]): Pick<ContextSourceEntry, "status" | "reason"> {
  if (!problems.length) return { status: "used" };
  const reason = toErrorInfo(new AppError("definition_problems", { problems: problems.slice(0, MAX_LISTED_PROBLEMS) }));
  return { status: isUsed ? "partial" : "unused", reason };
}

export async function listDefinitionEntries(
  workspace: SandboxClient,
  hasModel: (name: string) => boolean,
): Promise<ContextSourceEntry[]> {
  const [{ files }, agentFiles] = await Promise.all([loadHookFiles(workspace), workspace.listAgentDefinitions({})]);
  const hookEntries = files
    .filter(({ hooks, problems }) => hooks.length || problems.length)
    .map(
      ({ path, hooks, problems }): ContextSourceEntry => ({
        kind: "hook",
        path,
        ...describeStatus(hooks.length > 0, problems),
      }),
    );
  const agentEntries = agentFiles.map((file): ContextSourceEntry => {
    const { agent, problems } = parseAgentDefinition(file);
    if (agent?.model && !hasModel(agent.model))
      problems.push(toErrorInfo(new AppError("agent_model_unavailable", { model: agent.model })));
    return { kind: "agent", path: file.path, name: file.name, ...describeStatus(agent !== undefined, problems) };
  });
  return [...hookEntries, ...agentEntries];
}
