import { z } from "zod";
import { ErrorInfo } from "./errors/info.ts";

export const ContextSourceKind = z.enum(["rules", "skill", "command", "agent", "hook", "ignore"]);
export type ContextSourceKind = z.infer<typeof ContextSourceKind>;

/** A configuration file that was found for a workspace, and what Glassbox does with it. */
export const ContextSourceEntry = z.object({
  /** Relative to the workspace root, or absolute for a file in the user's home. */
  path: z.string(),
  kind: ContextSourceKind,
  /** The name by which a skill, a command or an agent is invoked. */
  name: z.string().optional(),
  /** The directory or the globs to which rules are limited. */
  scope: z.string().optional(),
  status: z.enum(["used", "partial", "unused"]),
  /** Why the file is not used, or not completely. */
  reason: ErrorInfo.optional(),
});
export type ContextSourceEntry = z.infer<typeof ContextSourceEntry>;
