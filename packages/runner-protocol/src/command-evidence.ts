// The evidence from which checkpoints tell a step's changes from those that a user makes meanwhile.
import { z } from "zod";

/** Both ends are in milliseconds since the epoch. */
export const TimeSpan = z.object({ start: z.number(), end: z.number() });
export type TimeSpan = z.infer<typeof TimeSpan>;

/** What a sandbox did during one command. Only a Linux sandbox can see that, so elsewhere the lists are empty. */
export const CommandActivity = TimeSpan.extend({
  /** About how long the command waited for a CPU because the machine was busy. */
  stalledMs: z.number(),
  /** When no process in the sandbox ran. */
  idleSpans: z.array(TimeSpan),
  /** When none of them wrote to disk, by the count of `CheckoutState.writeCounter`. */
  writeFreeSpans: z.array(TimeSpan),
  /** When a user's terminal may have changed files. Its processes do not count in the other lists. */
  terminalSpans: z.array(TimeSpan).optional(),
  /** The encoded paths of the files beside which an editor created or removed its temporary file. */
  editorSavedPaths: z.array(z.string()).optional(),
});
export type CommandActivity = z.infer<typeof CommandActivity> & {
  /** Added by the host. Whether a user's editor saved the encoded `path` since the command started. */
  wasSavedByEditor?(path: string): boolean;
};

/** What a step's arguments say that it writes. Paths are relative to the workspace root, and not encoded. */
export interface DeclaredWrites {
  /** Can contain globs. */
  paths: string[];
  /** Files that a program of the step maintains, such as a package manager's lock file. */
  generatedPaths?: string[];
  /** The step writes nothing but `paths`, and what they link to. */
  isComplete?: boolean;
  /** The step runs the project's build or tests, so a file that it overwrites in an output directory is no loss. */
  isBuild?: boolean;
}
