import type { UsageLimit } from "../settings.ts";
import { ARGUMENT_ERRORS } from "./arguments.ts";
import { defineError } from "./definition.ts";
import { CONTEXT_WINDOW_HINTS, type LocalServerKind } from "./model.ts";

export type { ARGUMENT_ERRORS };

type AbortOutcome = "stopped" | "interrupted";
type ApprovalAction = "host" | "hooks" | "git" | "outside" | "extension" | "change";

interface FailedCommandParams {
  command: string;
  exitCode: number | null;
  isTimeout: boolean;
}

function formatTokens(tokens: number): string {
  return Math.round(tokens).toLocaleString("en");
}

function formatExitStatus({ exitCode, isTimeout }: FailedCommandParams): string {
  return isTimeout ? "it timed out" : `exit code ${exitCode}`;
}

/** Why a turn ended, or why a request is retried. */
const TURN_ERRORS = {
  usage_limit_reached: defineError(
    "rate_limited",
    ({ limit, max }: { limit: UsageLimit; max: number }) =>
      ({
        steps: `The turn reached its limit of ${max} steps.`,
        chatTokens: `The next request would exceed this chat's limit of ${formatTokens(max)} tokens.`,
        chatCost: `The next request would exceed this chat's limit of $${max}.`,
        dayTokens: `The next request would exceed today's limit of ${formatTokens(max)} tokens for all chats.`,
        dayCost: `The next request would exceed today's limit of $${max} for all chats.`,
      })[limit],
  ),
  token_budget_reached: defineError(
    "rate_limited",
    ({ tokenBudget }: { tokenBudget: number }) =>
      `The next request would exceed the turn's budget of ${tokenBudget} tokens. Raise the budget to continue.`,
  ),
  chat_exceeds_context_window: defineError(
    "failed",
    ({
      requestTokens,
      windowTokens,
      server,
    }: {
      requestTokens: number;
      windowTokens: number;
      server?: LocalServerKind;
    }) =>
      `The chat (about ${formatTokens(requestTokens)} tokens) no longer fits the context window of ${formatTokens(windowTokens)}.\n${server ? CONTEXT_WINDOW_HINTS[server] : "Start a new chat, or choose a model with a larger one."}`,
  ),
  loop_detected: defineError(
    "failed",
    () => "The model kept repeating the same steps with the same results. Tell it what to try instead.",
  ),
  response_truncated: defineError("failed", () => "The response was truncated at the model's output limit."),
  response_call_not_parsed: defineError(
    "failed",
    () => "The model wrote a tool call as text that could not be read, so it was not run.",
  ),
  response_empty: defineError("failed", () => "The model ended the turn without an answer."),
  images_rejected: defineError(
    "failed",
    ({ reason }: { reason: string }) =>
      `The provider may have rejected an image, so the request is sent without it. ${reason}`,
  ),
  retry_delay_too_long: defineError(
    "rate_limited",
    ({ reason, minutes }: { reason: string; minutes: number }) =>
      `${reason}\nThe provider asks to retry after ${minutes} minutes.`,
  ),
  sub_agent_request_limit: defineError(
    "rate_limited",
    ({ requestCount }: { requestCount: number }) => `It reached its limit of ${requestCount} requests.`,
  ),
  replay_diverged: defineError(
    "conflict",
    ({ tool, path, actual, expected }: { tool: string; path?: string; actual: string; expected: string }) => {
      const difference =
        actual === expected
          ? "found different content than in the recording."
          : `gave "${actual}", but in the recording "${expected}"`;
      return `The replay stopped: ${tool}${path ? ` of ${path}` : ""} ${difference} The remaining recorded responses would not apply.`;
    },
  ),
};

/** Why a tool call was denied or failed. The model reads each message after "Error: ", so it starts in lower case. */
const TOOL_ERRORS = {
  denied_in_plan_mode: defineError(
    "forbidden",
    () => "denied, because plan mode allows no changes. Describe what you would do instead.",
  ),
  denied_write_in_plan_mode: defineError(
    "forbidden",
    () => "denied in part: in plan mode, commands cannot change files.",
  ),
  denied_by_user: defineError("forbidden", ({ userName = "the user", note }: { userName?: string; note?: string }) =>
    note
      ? `denied by ${userName}, who says: ${note}`
      : `denied by ${userName}. Do not work around the denial; ask what they want.`,
  ),
  denied_unattended: defineError("forbidden", ({ action, targets }: { action: ApprovalAction; targets: string[] }) => {
    const subject = {
      host: `connecting to ${targets.join(", ")}`,
      hooks: `running hooks that changed (${targets.join(", ")})`,
      git: "this git call",
      outside: "running outside a sandbox",
      extension: "this MCP tool",
      change: "each change in ask mode",
    }[action];
    return `denied, because ${subject} needs approval and the turn is unattended. Continue without it, and tell the user.`;
  }),
  questions_unattended: defineError(
    "forbidden",
    () =>
      "the turn is unattended, so no user can answer. Choose the most common option, continue, and say what you chose.",
  ),
  tool_not_found: defineError(
    "not_found",
    ({ tool, available }: { tool: string; available: string[] }) =>
      `there is no tool ${tool}. Use one of: ${available.join(", ")}.`,
  ),
  tool_arguments_truncated: defineError(
    "invalid",
    () =>
      "the arguments were truncated, so the call was not run. Send it again; if it is long, split the work into smaller calls.",
  ),
  tool_arguments_malformed: defineError(
    "invalid",
    () => "the arguments are not a valid JSON object, so the call was not run. Check the quoting and send it again.",
  ),
  tool_arguments_invalid: defineError(
    "invalid",
    ({ issues }: { issues: string }) => `invalid arguments. Fix them and call again.\n${issues}`,
  ),
  tool_call_aborted: defineError(
    "failed",
    ({ outcome }: { outcome: AbortOutcome }) => `the turn was ${outcome}, so this call was not completed.`,
  ),
  tool_call_interrupted: defineError(
    "failed",
    () => "this call was interrupted and may have run in part or not at all. Check what it did before you repeat it.",
  ),
  tool_call_not_started: defineError("failed", () => "the turn was interrupted before this call, so it was not run."),
  command_aborted: defineError(
    "failed",
    ({ outcome }: { outcome: AbortOutcome }) => `this command was ${outcome} before it finished.`,
  ),
  command_timed_out: defineError(
    "failed",
    () =>
      "it timed out and was terminated. If it needs longer, raise timeout_s; if it should keep running, set background.",
  ),
  process_output_not_text: defineError(
    "invalid",
    ({ id }: { id: string }) => `the output of process ${id} is not text.`,
  ),
  git_ls_files_failed: defineError(
    "failed",
    ({ output, exitCode }: { output: string; exitCode: number | null }) =>
      output || `git ls-files failed (exit code ${exitCode}) with no output.`,
  ),
  install_command_failed: defineError(
    "failed",
    (params: FailedCommandParams) => `${params.command} failed (${formatExitStatus(params)}).`,
  ),
  scaffold_generator_failed: defineError(
    "failed",
    (params: FailedCommandParams) => `the generator failed, so nothing was created (${formatExitStatus(params)}).`,
  ),
  template_not_found: defineError(
    "not_found",
    ({ name, available }: { name: string; available: string[] }) =>
      `there is no template ${name}. Use one of: ${available.join(", ")}.`,
  ),
  package_specifier_invalid: defineError(
    "invalid",
    ({ specifier, example }: { specifier: string; example: string }) =>
      `${JSON.stringify(specifier)} is not a package's name, so nothing was installed. Give one name per item, such as ${example}.`,
  ),
  package_manifest_not_found: defineError(
    "not_found",
    ({ cwd }: { cwd: string }) =>
      `there is no package.json or other project manifest at ${JSON.stringify(cwd)}. Give the project's directory as cwd.`,
  ),
  package_manifest_ambiguous: defineError(
    "invalid",
    ({ paths }: { paths: string[] }) =>
      `the packages could belong to ${paths.join(" or ")}, so nothing was installed. Give one of those files as cwd.`,
  ),
  package_manifest_unsupported: defineError(
    "invalid",
    () =>
      "packages cannot be added to this project's manifest automatically. Edit it, and then call add_dependencies without packages.",
  ),
  task_attempts_exhausted: defineError(
    "conflict",
    ({ title, maxAttempts }: { title: string; maxAttempts: number }) =>
      `"${title}" has failed ${maxAttempts} times, and may not be tried again. Replace it with tasks that take another approach, or stop and tell the user why.`,
  ),
  browse_step_failed: defineError(
    "failed",
    ({ step, reason }: { step: number; reason: string }) =>
      `${step ? `step ${step}` : "opening it"} failed: ${reason}.`,
  ),
  fetch_host_denied: defineError(
    "forbidden",
    ({ reason, denial }: { reason: string; denial: string }) => `${reason} It was ${denial}`,
  ),
  fetch_not_text: defineError(
    "invalid",
    ({ contentType }: { contentType: string }) =>
      `the response is ${contentType}, not text. Download it with curl if you need it.`,
  ),
  fetch_http_error: defineError(
    "failed",
    ({ url, status, body }: { url: string; status: number; body: string }) =>
      `${url} returned HTTP ${status}.\n${body}`,
  ),
  fetch_offset_out_of_range: defineError(
    "invalid",
    ({ offset, length }: { offset: number; length: number }) =>
      `offset ${offset} is out of range: the page has only ${length} characters.`,
  ),
  external_tool_failed: defineError("failed", ({ output }: { output: string }) => output),
  sub_agent_no_answer: defineError("failed", ({ outcome, reason = "" }: { outcome: string; reason?: string }) =>
    `the sub-agent ended with no answer (${outcome}). ${reason}`.trim(),
  ),
};

export const AGENT_ERRORS = { ...TURN_ERRORS, ...TOOL_ERRORS, ...ARGUMENT_ERRORS };
