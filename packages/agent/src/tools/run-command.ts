import { z } from "zod";
import { type CommandDependencies, DEFAULT_TIMEOUT_SECONDS, prepareCommand } from "./command-execution.ts";
import { buildHookedCommand } from "./command-hooks.ts";
import { isInspectionScript } from "./inspection-scripts.ts";
import { findScriptWrites } from "./script-writes.ts";
import { defineTool, type Tool } from "./tool.ts";

const inputSchema = z.object({
  command: z.string().min(1).max(40_000, "argument_script_too_long"),
  cwd: z.string().optional(),
  timeout_s: z.number().positive().max(86_400).optional().describe(`Default: ${DEFAULT_TIMEOUT_SECONDS}`),
  background: z.boolean().optional().describe("For a server or watcher: return once it listens or stops printing"),
  outside: z.boolean().optional().describe("Ask the owner to run it outside the sandbox. Only after it was blocked"),
});

const remoteOnlyInputSchema = inputSchema.omit({ outside: true }) as typeof inputSchema;

export function createRunCommandTool(dependencies: CommandDependencies, isFirstCheckpointPending: () => boolean): Tool {
  return defineTool({
    name: "run_command",
    description: "Run a bash command in a new shell with no input. Returns its exit code and output.",
    inputSchema: dependencies.workspace.isRemoteOnly ? remoteOnlyInputSchema : inputSchema,
    concurrency: "exclusive",
    checkpoint: "command",
    declareWrites: ({ command, cwd }) => findScriptWrites(command, cwd),
    prepare: ({ command, cwd, timeout_s: timeoutSeconds = DEFAULT_TIMEOUT_SECONDS, background, outside }, context) =>
      prepareCommand(dependencies, context, {
        ...buildHookedCommand(command),
        title: command,
        script: command,
        cwd,
        timeoutMs: timeoutSeconds * 1000,
        background,
        isOutside: outside,
        // Starting that sandbox takes longer than any checkpoint but the first.
        prefersReadOnly: !background && isFirstCheckpointPending() && isInspectionScript(command),
      }),
  });
}
