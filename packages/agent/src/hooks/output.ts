// Interprets a hook's exit code and output, as Claude Code's hook reference specifies.
import { isDeepStrictEqual } from "node:util";
import { AppError, type HookEvent, type HookResult, toErrorInfo } from "@glassbox/protocol";
import { tryOrDefault } from "@glassbox/system";
import { z } from "zod";
import { formatHookResponse, type HookCall, toToolInput } from "./hook-calls.ts";

const BLOCKING_EXIT_CODE = 2;
const MAX_TEXT_LENGTH = 10_000;
const MAX_REPLACED_OUTPUT_LENGTH = 100_000;
/** Python and some shells also exit with the blocking code if their script is missing. */
const MISSING_SCRIPT = /No such file|can't open/i;

const truncateText = (text: string, maxLength = MAX_TEXT_LENGTH): string => text.slice(0, maxLength).toWellFormed();
const Text = z
  .string()
  .nullish()
  .transform((text) => (text ? truncateText(text) : undefined));

const JsonOutput = z.object({
  continue: z.boolean().nullish(),
  stopReason: Text,
  systemMessage: Text,
  decision: z.enum(["approve", "block"]).nullish(),
  reason: Text,
  hookSpecificOutput: z
    .object({
      permissionDecision: z.enum(["allow", "deny", "ask", "defer"]).nullish(),
      permissionDecisionReason: Text,
      updatedInput: z.record(z.string(), z.unknown()).nullish(),
      additionalContext: Text,
      updatedToolOutput: z.unknown().optional(),
      updatedMCPToolOutput: z.unknown().optional(),
    })
    .nullish(),
});
type JsonOutput = z.infer<typeof JsonOutput>;

export interface HookRun {
  event: HookEvent;
  /** Glassbox's name of the tool, and the call as the hook received it. */
  tool?: { name: string; call: HookCall };
  exitCode: number | null;
  stdout: string;
  stderr: string;
}

const joinTexts = (...texts: (string | undefined)[]): string | undefined =>
  texts.filter(Boolean).join("\n") || undefined;

/** Returns undefined if `stdout` is plain text. */
function parseJsonOutput(stdout: string): JsonOutput | AppError | undefined {
  const text = stdout.trim();
  if (!text.startsWith("{") || !text.endsWith("}")) return undefined;
  const { data, error } = JsonOutput.safeParse(tryOrDefault((): unknown => JSON.parse(text), undefined));
  return data ?? new AppError("hook_output_invalid", { field: error.issues[0]?.path.join(".") ?? "" });
}

/** `allow` has no effect, because only the chat's mode and its users can permit a call. */
function parseCallDecision(
  { tool }: HookRun,
  output: Partial<JsonOutput>,
  blockReason: string | undefined,
): HookResult {
  const { permissionDecision, permissionDecisionReason, updatedInput } = output.hookSpecificOutput ?? {};
  const reason = permissionDecision === "deny" ? (permissionDecisionReason ?? blockReason ?? "") : blockReason;
  if (reason !== undefined) return { denial: reason };
  const needsApproval = permissionDecision === "ask" || permissionDecision === "defer";
  const approvalReason = needsApproval ? (permissionDecisionReason ?? "") : undefined;
  if (!tool || !updatedInput || isDeepStrictEqual(updatedInput, tool.call.tool_input)) return { approvalReason };
  const toolInput = toToolInput(tool.name, tool.call, updatedInput);
  if (toolInput) return { approvalReason, updatedArguments: JSON.stringify(toolInput) };
  const input = truncateText(JSON.stringify(updatedInput));
  return { denial: toErrorInfo(new AppError("hook_input_not_applicable", { input })) };
}

/** Returns an error if the hook failed, and so made no decision. */
export function parseHookRun(run: HookRun): HookResult | AppError {
  const { event, tool, exitCode, stdout, stderr } = run;
  const isScriptMissing = !tool && !stdout.trim() && MISSING_SCRIPT.test(stderr);
  const isBlocking = exitCode === BLOCKING_EXIT_CODE && !isScriptMissing;
  const parsed = parseJsonOutput(stdout);
  if (!isBlocking && parsed instanceof AppError) return parsed;
  if (!isBlocking && !parsed && exitCode !== 0) return new AppError("hook_failed", { exitCode });

  const output: Partial<JsonOutput> = parsed instanceof AppError ? {} : (parsed ?? {});
  const { additionalContext, updatedToolOutput, updatedMCPToolOutput } = output.hookSpecificOutput ?? {};
  const exitReason = isBlocking ? truncateText(stderr.trim()) : undefined;
  const blockReason = output.decision === "block" ? (output.reason ?? exitReason ?? "") : exitReason;
  const common = {
    message: output.systemMessage,
    stopReason: output.continue === false ? (output.stopReason ?? "") : undefined,
  };
  if (event === "PreToolUse")
    return { ...common, feedback: additionalContext, ...parseCallDecision(run, output, blockReason) };
  const response = updatedToolOutput ?? (tool?.call.tool_name.startsWith("mcp__") ? updatedMCPToolOutput : undefined);
  const hasResponse = tool && response !== undefined && response !== null;
  return {
    ...common,
    feedback: joinTexts(blockReason === "" ? "It objected, and gave no reason." : blockReason, additionalContext),
    updatedOutput: hasResponse ? truncateText(formatHookResponse(response), MAX_REPLACED_OUTPUT_LENGTH) : undefined,
  };
}
