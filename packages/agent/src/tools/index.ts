import type { ProjectSettings } from "@glassbox/protocol";
import type { SandboxClient } from "@glassbox/runner-protocol";
import type { ChatState } from "../state/chat-state.ts";
import type { TurnLog } from "../turn-log.ts";
import { createAddDependenciesTool } from "./add-dependencies.ts";
import { createAddRouteTool } from "./add-route.ts";
import { createApplyPatchTool } from "./apply-patch.ts";
import { createAskUserTool } from "./ask-user.ts";
import { createBrowseTool } from "./browse.ts";
import { createCheckTool } from "./check.ts";
import type { CommandDependencies } from "./command-execution.ts";
import { createDeleteFileTool } from "./delete-file.ts";
import { createEditFileTool } from "./edit-file.ts";
import { createExploreTool } from "./explore.ts";
import { createExternalTool, type ExternalTool } from "./external.ts";
import { createFetchPageTool } from "./fetch-page.ts";
import type { FileToolDependencies } from "./file-tool.ts";
import { createFormatTool } from "./format.ts";
import { createGitTool } from "./git.ts";
import { createHookTool } from "./hook.ts";
import { createListFilesTool } from "./list-files.ts";
import { createMoveFileTool } from "./move-file.ts";
import { createReadFileTool } from "./read-file.ts";
import { createReadOutputTool } from "./read-output.ts";
import { createToolRegistry, type ToolRegistry } from "./registry.ts";
import { createResolveSymbolTool } from "./resolve-symbol.ts";
import { createRunAgentTool, type RunAgentDependencies } from "./run-agent.ts";
import { createRunCodeTool } from "./run-code.ts";
import { createRunCommandTool } from "./run-command.ts";
import { createScaffoldTool } from "./scaffold.ts";
import { type CodeSearch, createSearchCodeTool } from "./search-code.ts";
import { createSearchTextTool } from "./search-text.ts";
import { createSearchToolsTool, selectDeferredTools } from "./search-tools.ts";
import { createStopProcessTool } from "./stop-process.ts";
import type { Tool } from "./tool.ts";
import { createUpdatePlanTool } from "./update-plan.ts";
import { createWriteFileTool } from "./write-file.ts";

interface ToolDependencies extends RunAgentDependencies {
  root: string;
  /** Returns the tool as it is offered, or undefined to omit it. */
  adaptTool?(tool: Tool): Tool | undefined;
  workspace: SandboxClient;
  log: TurnLog;
  getState(): ChatState;
  settings: ProjectSettings;
  externalTools: ExternalTool[];
  commandEnv?: Record<string, string>;
  searchCode: CodeSearch;
  isFirstCheckpointPending(): boolean;
  runSubAgent(callId: string, task: string): Promise<string>;
  warmTypeServer(path: string): void;
  skipNestedRules(path: string): void;
}

/** Creates a turn's tools. Their order is part of the request prefix, so it must be deterministic. */
export function createTools(dependencies: ToolDependencies): ToolRegistry {
  const { workspace, log, getState, settings, externalTools, searchCode, runSubAgent, warmTypeServer } = dependencies;
  const { saveImage } = log;
  const commands: CommandDependencies = {
    workspace,
    env: dependencies.commandEnv,
    isPrivate: () => getState().isPrivate,
  };
  const fileChanges: FileToolDependencies = {
    files: workspace,
    getReadState: () => getState().fileReads.sent,
    getAuthor() {
      const { verification, fileReads } = getState();
      return { authorId: verification.turn.id, formattedVersions: [...fileReads.formattedVersions] };
    },
  };
  const checks = { ...commands, settings, getVerification: () => getState().verification };
  const deferredTools = selectDeferredTools(externalTools);
  const wrapExternalTool = (tool: ExternalTool): Tool => createExternalTool(tool, { workspace, saveImage });

  const offered = [
    createReadFileTool({ files: workspace, saveImage, warmTypeServer, skipNestedRules: dependencies.skipNestedRules }),
    createWriteFileTool(fileChanges),
    createEditFileTool(fileChanges),
    createApplyPatchTool(fileChanges),
    createMoveFileTool(fileChanges),
    createDeleteFileTool(fileChanges),
    createListFilesTool({ files: workspace }),
    createSearchTextTool({ files: workspace }),
    createSearchCodeTool({ searchCode }),
    createResolveSymbolTool({ ...fileChanges, workspace, servers: settings.languageServers }),
    createRunCommandTool(commands, dependencies.isFirstCheckpointPending),
    createRunCodeTool(commands),
    createReadOutputTool({ processes: workspace }),
    createStopProcessTool({ processes: workspace }),
    createGitTool({ ...commands, getTrustedUntil: (hookPath) => getState().hookTrust.getTrustedUntil(hookPath) }),
    createUpdatePlanTool({ log, getPlan: () => getState().plan }),
    createAskUserTool(),
    createScaffoldTool({ ...commands, templates: settings.templates, warmTypeServer }),
    createAddDependenciesTool(commands),
    createAddRouteTool(fileChanges),
    createCheckTool({ ...checks, isAutomatic: false }),
    createBrowseTool({ ...commands, saveImage }),
    createFetchPageTool(commands),
    createExploreTool({ runSubAgent }),
    ...(dependencies.agents.length ? [createRunAgentTool(dependencies)] : []),
    ...externalTools.filter((tool) => !deferredTools.includes(tool)).map(wrapExternalTool),
    ...(deferredTools.length ? [createSearchToolsTool(deferredTools, wrapExternalTool, log.events)] : []),
  ];
  const automatic = [
    createFormatTool({ ...commands, getReadState: fileChanges.getReadState }),
    createCheckTool({ ...checks, isAutomatic: true }),
    createHookTool({ ...commands, root: dependencies.root }),
    createAddDependenciesTool({ ...commands, isPodInstall: workspace.isRemote }),
  ];
  const { adaptTool } = dependencies;
  return createToolRegistry(adaptTool ? offered.flatMap((tool) => adaptTool(tool) ?? []) : offered, automatic);
}
