import { defineError } from "./definition.ts";

export const HOOK_ERRORS = {
  definition_problems: defineError("invalid", ({ problems }: { problems: string }) => problems),
  hook_settings_invalid: defineError(
    "invalid",
    ({ reason }: { reason: string }) => `The file is not a valid JSON object, so its hooks do not run: ${reason}`,
  ),
  hook_invalid: defineError(
    "invalid",
    ({ field }: { field: string }) => `A hook does not run, because ${field} is missing or invalid.`,
  ),
  hook_event_unsupported: defineError(
    "invalid",
    ({ event }: { event: string }) => `Hooks for the event ${event} are not supported.`,
  ),
  hook_type_unsupported: defineError(
    "invalid",
    ({ event, type }: { event: string; type: string }) =>
      `A ${event} hook of the type ${type} does not run. Only shell commands are supported.`,
  ),
  hooks_outside_workspace: defineError(
    "invalid",
    () => "These hooks do not run, because their file is outside the workspace and its sandbox.",
  ),
  hooks_disabled: defineError("invalid", () => "disableAllHooks is set, so no hook runs."),
  hook_matcher_timed_out: defineError(
    "failed",
    () => "Evaluating the matcher or if field of a hook timed out. Simplify its pattern.",
  ),
  hook_denied_call: defineError("forbidden", ({ reason }: { reason: string }) =>
    `a hook of the project blocked this call. ${reason}`.trimEnd(),
  ),
  hook_not_run: defineError("forbidden", ({ reason }: { reason: string }) => `The hook did not complete: ${reason}`),
  hook_input_not_applicable: defineError(
    "forbidden",
    ({ input }: { input: string }) => `It requires this input instead: ${input}`,
  ),
  hook_failed: defineError(
    "failed",
    ({ exitCode }: { exitCode: number | null }) => `the hook failed with exit code ${exitCode}.`,
  ),
  hook_output_invalid: defineError(
    "failed",
    ({ field }: { field: string }) => `the hook's JSON output is invalid${field && ` at ${field}`}.`,
  ),
  hook_stopped_turn: defineError("failed", ({ reason }: { reason: string }) =>
    `A hook ended the turn. ${reason}`.trimEnd(),
  ),
  hook_continuation_limit: defineError(
    "failed",
    ({ count }: { count: number }) => `A hook still asks the agent to continue after ${count} continuations.`,
  ),
};
