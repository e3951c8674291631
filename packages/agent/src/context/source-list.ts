import type { ContextSourceEntry } from "@glassbox/protocol";
import type { SandboxClient } from "@glassbox/runner-protocol";
import { listDefinitionEntries } from "./definition-entries.ts";

/** Returns what Settings lists for a workspace. An entry replaces an earlier one with the same kind, path and name. */
export async function listContextSources(
  workspace: SandboxClient,
  hasModel: (name: string) => boolean,
): Promise<ContextSourceEntry[]> {
  const entries = (
    await Promise.all([workspace.listContextSources({}), listDefinitionEntries(workspace, hasModel)])
  ).flat();
  return [...new Map(entries.map((entry) => [`${entry.kind} ${entry.path} ${entry.name}`, entry])).values()];
}
