import { AppError, HookEvent, type HookResult, stripTerminalCodes } from "@glassbox/protocol";
import type { CommandResult } from "@glassbox/runner-protocol";
import { quote } from "shell-quote";
import { z } from "zod";
import type { HookCall } from "../hooks/hook-calls.ts";
import { parseHookRun } from "../hooks/output.ts";
import { type CommandDependencies, createExecution, type Execution } from "./command-execution.ts";
import { appendProcessOutput, createCommandResult, formatProcessStatus } from "./command-result.ts";
import { findScriptWrites } from "./script-writes.ts";
import { createErrorResult, defineTool, type Tool, type ToolResult } from "./tool.ts";

export const HOOK_TOOL_NAME = "hook";
const MAX_DISPLAYED_STDOUT_LENGTH = 10_000;

const inputSchema = z.object({
  event: HookEvent,
  command: z.string(),
  /** The file that defines the hook. */
  source: z.string(),
  timeout_s: z.number(),
  async: z.boolean().optional(),
  /** The call that the hook runs for. */
  call: z.object({ id: z.string(), name: z.string() }).optional(),
  stdin: z.looseObject({}),
});
export type HookInput = z.infer<typeof inputSchema>;

interface HookDependencies extends CommandDependencies {
  root: string;
}

/** Returns the shell script of a hook. With `args`, `command` is a program, and no word is interpreted by the shell. */
export function formatHookScript(root: string, command: string, args?: string[]): string {
  return args
    ? quote([command, ...args].map((word) => word.replace(/\$\{CLAUDE_PROJECT_DIR\}/g, () => root)))
    : command;
}

function createHookResult(
  input: HookInput,
  output: CommandResult,
  execution: Execution,
  isReadOnly?: boolean,
): ToolResult {
  const { exitCode, head, tail, stdout = "" } = output;
  const displayed = { ...output, tail: tail + stdout.slice(0, MAX_DISPLAYED_STDOUT_LENGTH) };
  const commandResult = createCommandResult(displayed, execution, {
    isReadOnly: isReadOnly && exitCode !== 0 && !stdout,
  });
  // A program that cannot write in plan mode may exit with the blocking code, as uv does.
  if (commandResult.error) return commandResult;
  const { event, call, stdin } = input;
  const tool = call && { name: call.name, call: stdin as unknown as HookCall };
  const result = parseHookRun({ event, tool, exitCode, stdout, stderr: stripTerminalCodes(head + tail) });
  if (result instanceof AppError)
    return appendProcessOutput(createErrorResult(result), displayed, execution.hostDenials);
  const hook: HookResult = input.async ? { message: result.message, feedback: call && result.feedback } : result;
  const summary = { text: formatProcessStatus(output), hook: { ...hook, callId: call?.id } };
  return appendProcessOutput(summary, displayed, execution.hostDenials);
}

/** Only Glassbox calls this tool. It is not offered to the model. */
export function createHookTool(dependencies: HookDependencies): Tool {
  const { workspace, root } = dependencies;
  return defineTool({
    name: HOOK_TOOL_NAME,
    description: "Run one of the project's hooks.",
    inputSchema,
    concurrency: "exclusive",
    checkpoint: "command",
    writesFromRepository: true,
    declareWrites({ command, stdin }) {
      const writes = findScriptWrites(command);
      const { file_path: path }: Record<string, unknown> = Object(stdin.tool_input);
      // A hook that runs after an edit often formats the file.
      const isEditedFile = stdin.tool_response && typeof path === "string" && stdin.tool_name !== "Read";
      return isEditedFile ? { ...writes, paths: [...(writes.paths ?? []), path.replace(`${root}/`, "")] } : writes;
    },
    async prepare(input, context) {
      const { command, timeout_s: timeoutSeconds, stdin } = input;
      const isSandboxed = await workspace.isSandboxed();
      return {
        permission: {
          kind: "command",
          isSandboxed,
          supportsReadOnly: true,
          script: command,
          program: command,
          isHook: true,
        },
        async execute({ isReadOnly }) {
          const execution = createExecution(dependencies, context);
          const output = await workspace.executeCommand(
            {
              argv: ["bash", "-c", command],
              title: command,
              stdin: `${JSON.stringify(stdin)}\n`,
              env: { ...dependencies.env, CLAUDE_PROJECT_DIR: root },
              timeoutMs: timeoutSeconds * 1000,
              policy: isReadOnly ? "readOnly" : "workspace",
              allowUnsandboxed: !isSandboxed,
            },
            execution.options,
          );
          const claim = { startedAt: output.startedAt, jobId: output.running ? output.id : undefined };
          return { ...createHookResult(input, output, execution, isReadOnly), claim };
        },
      };
    },
  });
}
