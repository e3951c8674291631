import { z } from "zod";
import { ErrorInfo } from "../errors/info.ts";

/** The events of Claude Code's hook format that Glassbox supports. */
export const HookEvent = z.enum(["PreToolUse", "PostToolUse", "PostToolUseFailure", "Stop", "SubagentStop"]);
export type HookEvent = z.infer<typeof HookEvent>;

/** What a hook's exit code and output ask for. */
export const HookResult = z.object({
  /** The tool call that the hook ran for. */
  callId: z.string().optional(),
  /** Why the call must not run: the hook's own text, which can be empty, or an error. */
  denial: z.union([z.string(), ErrorInfo]).optional(),
  /** The call needs approval in every mode. */
  approvalReason: z.string().optional(),
  /** Replaces the call's JSON arguments. */
  updatedArguments: z.string().optional(),
  /** Replaces the call's result in the model's history. */
  updatedOutput: z.string().optional(),
  /** Text for the model. At the end of a turn, it makes the turn continue. */
  feedback: z.string().optional(),
  /** A warning for the user. */
  message: z.string().optional(),
  /** The turn must end. */
  stopReason: z.string().optional(),
});
export type HookResult = z.infer<typeof HookResult>;
