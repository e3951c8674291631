import { FIXERS } from "@glassbox/ecosystems";
import { isAppError } from "@glassbox/protocol";
import type { FileReadState } from "@glassbox/runner-protocol";
import { z } from "zod";
import { FORMAT_TOOL_NAME } from "../state/verification.ts";
import { type CommandDependencies, prepareCommandSequence } from "./command-execution.ts";
import { createChangeResult } from "./file-tool.ts";
import { buildCommand } from "./package-manager.ts";
import { defineTool, type Tool } from "./tool.ts";

const DEFAULT_TIMEOUT_MS = 60_000;

interface FormatDependencies extends CommandDependencies {
  getReadState(): FileReadState;
}

const inputSchema = z.object({ paths: z.array(z.string()) });

/** Only Glassbox calls this tool. It is not offered to the model. */
export function createFormatTool(dependencies: FormatDependencies): Tool {
  const { workspace, getReadState } = dependencies;
  return defineTool({
    name: FORMAT_TOOL_NAME,
    description: "Format files and apply lint fixes with the project's own tools.",
    inputSchema,
    concurrency: "exclusive",
    checkpoint: "command",
    preservesCode: true,
    async prepare({ paths }, context) {
      const { signal } = context;
      const fixers = await workspace.findFixers({ paths }, { signal });
      const commands = fixers.map(({ argv, directory }) => ({
        ...buildCommand(argv, directory),
        timeoutMs: FIXERS.find(({ program }) => program === argv[0])?.timeoutMs ?? DEFAULT_TIMEOUT_MS,
      }));
      const titles = commands.map(({ title }) => title);
      return prepareCommandSequence(dependencies, context, titles, async (runCommand) => {
        const { id, extraArgs } = await workspace.beginFormatting({ paths, fixers }, { signal });
        async function runFixers(): Promise<void> {
          for (const [index, command] of commands.entries()) {
            const argv = [...command.argv, ...(extraArgs[index] ?? [])];
            // A fixer that fails is skipped. The check that follows reports what it could not fix.
            await runCommand({ ...command, argv }).catch((error: unknown) => {
              if (!isAppError(error) && !signal.aborted) throw error;
            });
          }
        }
        const [outcome] = await Promise.allSettled([runFixers()]);
        // Runs even after a failure or an abort, because it reverts, reports and cleans up what the fixers have done.
        const result = createChangeResult(await workspace.finishFormatting({ id }), getReadState());
        if (outcome.status === "rejected") throw outcome.reason;
        const lines = [...titles.map((title) => `$ ${title}`), result.text || "Nothing to change."];
        return { ...result, text: lines.join("\n") };
      });
    },
  });
}
