// Commands, their background processes and their saved output.
import { ProcessState } from "@glassbox/protocol";
import { z } from "zod";
import { CommandActivity } from "../command-evidence.ts";
import { defineOperation, NoParams } from "./definition.ts";
import { FileContent } from "./files.ts";

/** `omitted` is the number of characters between `head` and `tail`. */
const OutputExcerpt = z.object({ head: z.string(), omitted: z.number(), tail: z.string() });
export type OutputExcerpt = z.infer<typeof OutputExcerpt>;

/** The state of a command, with the output that no earlier call has returned. */
const ProcessUpdate = ProcessState.omit({ recent: true }).extend(OutputExcerpt.shape);

const ProcessId = z.object({ id: z.string() });

const UnprotectedPaths = z.object({
  /** The absolute path of each directory that has a .git. */
  worktreeRoots: z.array(z.string()),
  bareRepositories: z.array(z.string()),
  /** The absolute path of each `.glassboxignore` that may be new. */
  ignoreFiles: z.array(z.string()),
  /** The absolute path of each file with an outside link that was not copied. */
  sharedFiles: z.array(z.string()),
  /** The relative path of each file that this call copied, except installed packages. Secrets are masked. */
  copiedFiles: z.array(z.string()),
});

export const COMMAND_GROUP = {
  runCommand: defineOperation({
    params: ProcessId.extend({
      argv: z.array(z.string()),
      /** The name shown in a list of processes. */
      title: z.string(),
      cwd: z.string().optional(),
      env: z.record(z.string(), z.string()).optional(),
      /** Returns as soon as the command listens on a port or stops producing output. */
      background: z.boolean().optional(),
      skipOutputFile: z.boolean().optional(),
      /** If set, standard output is returned in `stdout`, and is not part of the other output. */
      stdin: z.string().optional(),
      /** Returns at once. `writeStdin` and `watchStdout` then use the pipes, and the other output is standard error. */
      hasStdioPipes: z.boolean().optional(),
    }),
    result: ProcessUpdate.extend({
      stopped: z.boolean(),
      activity: CommandActivity.optional(),
      stdout: z.string().optional(),
    }),
    timeoutMs: null,
  }),
  writeStdin: defineOperation({ params: ProcessId.extend({ text: z.string() }), result: z.null() }),
  /** Sends unmasked standard output to `onOutput`, and returns when the command has exited. */
  watchStdout: defineOperation({ params: ProcessId, result: z.null(), timeoutMs: null }),
  readProcess: defineOperation({ params: ProcessId, result: ProcessUpdate }),
  stopProcess: defineOperation({ params: ProcessId, result: ProcessState }),
  listProcesses: defineOperation({ params: NoParams, result: z.array(ProcessState) }),
  /** Returns the directory in which `runCommand` would run for this `cwd`, relative to the workspace root. */
  resolveDirectory: defineOperation({ params: z.object({ cwd: z.string().optional() }), result: z.string() }),
  /** Replaces files that have a hard link outside the workspace with copies, and reports what the host must protect. */
  prepareWorkspace: defineOperation({
    params: z.object({ isNewTurn: z.boolean() }),
    result: UnprotectedPaths,
    timeoutMs: null,
  }),
  /** Like `prepareWorkspace`, but waits until a user adds a path while a process runs, and omits older repositories. */
  waitForUnprotectedPaths: defineOperation({
    params: NoParams,
    result: UnprotectedPaths,
    timeoutMs: null,
  }),
  /** Returns those of the absolute `paths` that a running foreground command may have created. */
  selectCommandPaths: defineOperation({
    params: z.object({ paths: z.array(z.string()) }),
    result: z.array(z.string()),
  }),
};

export const SAVED_OUTPUT_GROUP = {
  readOutput: defineOperation({ params: ProcessId.extend({ offset: z.int() }), result: FileContent }),
  /** Deletes the saved output of every command that is no longer running. */
  deleteSavedOutputs: defineOperation({ params: NoParams, result: z.null() }),
};
