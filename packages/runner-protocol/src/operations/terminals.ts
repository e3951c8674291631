// The interactive shells of users.
import { TerminalOutput, TerminalSize } from "@glassbox/protocol";
import { z } from "zod";
import { TimeSpan } from "../command-evidence.ts";
import { defineOperation, NoParams } from "./definition.ts";

/** Distinguishes a terminal from a command in a list of processes. */
export const TERMINAL_ID_PREFIX = "terminal-";

/** The shell's request that the host run git, or the withdrawal of one. */
export const TerminalEvent = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("git"), requestId: z.string(), cwd: z.string(), args: z.array(z.string()) }),
  z.object({ kind: z.literal("cancel"), requestId: z.string() }),
]);
export type TerminalEvent = z.infer<typeof TerminalEvent>;

/** `local` tells the shell to run git itself, in the sandbox. */
const GitReply = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("output"), text: z.string() }),
  z.object({ kind: z.literal("exit"), exitCode: z.int() }),
  z.object({ kind: z.literal("local") }),
]);
export type GitReply = z.infer<typeof GitReply>;

const TerminalId = z.object({ id: z.string() });

export const TERMINAL_GROUP = {
  openTerminal: defineOperation({
    params: TerminalId.extend({
      env: z.record(z.string(), z.string()),
      size: TerminalSize,
      /** The shell shows no prompt until it has read one character, which it discards. */
      startsPaused: z.boolean().optional(),
    }),
    result: z.null(),
  }),
  /** Sends each `TerminalEvent` to `onOutput` as JSON, and returns when the shell has exited. */
  watchTerminal: defineOperation({ params: TerminalId, result: z.null(), timeoutMs: null }),
  /** Waits for output after `offset`, or until it is cancelled. */
  readTerminal: defineOperation({
    params: TerminalId.extend({ offset: z.int().optional() }),
    result: TerminalOutput,
    timeoutMs: null,
  }),
  writeTerminal: defineOperation({ params: TerminalId.extend({ text: z.string() }), result: z.null() }),
  /** Adds `text` to the terminal's output. */
  printToTerminal: defineOperation({ params: TerminalId.extend({ text: z.string() }), result: z.null() }),
  resizeTerminal: defineOperation({ params: TerminalId.extend({ size: TerminalSize }), result: z.null() }),
  replyToTerminal: defineOperation({
    params: TerminalId.extend({ requestId: z.string(), reply: GitReply }),
    result: z.null(),
  }),
  closeTerminal: defineOperation({ params: TerminalId, result: z.null() }),
  /** Returns, once it is cancelled, when a terminal may have changed files since the call began. */
  sampleTerminalActivity: defineOperation({ params: NoParams, result: z.array(TimeSpan), timeoutMs: null }),
};
