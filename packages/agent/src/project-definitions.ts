// Loads the hooks and agents that a project defines. A turn reads them once, so its own steps cannot change them.
import type { SandboxClient } from "@glassbox/runner-protocol";
import { raceSignal } from "race-signal";
import { type HookFiles, loadHookFiles } from "./hooks/load-hooks.ts";
import type { HookDefinition } from "./hooks/settings.ts";
import { type AgentDefinition, parseAgentDefinition } from "./sub-agents/definition.ts";
import type { ErrorReporter } from "./turn-result.ts";

/** An unresponsive sandbox must not block the request in which the model could report it. */
const LOAD_TIMEOUT_MS = 10_000;

export interface ProjectDefinitions {
  agents: Promise<AgentDefinition[]>;
  /** Returns the hooks of the settings files, followed by `agentHooks`. A failed load is retried by the next call. */
  getHooks(agentHooks?: HookDefinition[]): Promise<HookDefinition[]>;
}

export function loadProjectDefinitions(
  workspace: SandboxClient,
  signal: AbortSignal,
  reportError: ErrorReporter,
): ProjectDefinitions {
  async function awaitLoad<Result>(load: Promise<Result>): Promise<Result | undefined> {
    try {
      return await raceSignal(load, AbortSignal.any([signal, AbortSignal.timeout(LOAD_TIMEOUT_MS)]));
    } catch (error) {
      reportError(error, "loadProjectDefinitions");
      return undefined;
    }
  }
  let hookFiles: Promise<HookFiles | undefined> = awaitLoad(loadHookFiles(workspace));
  return {
    agents: awaitLoad(workspace.listAgentDefinitions({})).then((files = []) =>
      files.flatMap((file) => parseAgentDefinition(file).agent ?? []),
    ),
    async getHooks(agentHooks = []) {
      if (!(await hookFiles) && !signal.aborted) hookFiles = awaitLoad(loadHookFiles(workspace));
      const { files = [], isDisabled } = (await hookFiles) ?? {};
      return isDisabled ? [] : [...files.flatMap(({ hooks }) => hooks), ...agentHooks];
    },
  };
}
