// Converts a process's output and exit status to a tool result.
import {
  AppError,
  collapseRedrawnLines,
  type ErrorInfo,
  type SandboxViolation,
  stripTerminalCodes,
} from "@glassbox/protocol";
import type { CommandResult, ProcessOutput } from "@glassbox/runner-protocol";
import { getAbortOutcome } from "../turn-result.ts";
import { createErrorResult, type ToolResult } from "./tool.ts";

const OUTSIDE_HINT = "If it is needed, tell the user, or ask by calling run_command again with outside: true.";
const READ_ONLY_ERROR_PATTERN = /Read-only file system|EROFS|Operation not permitted/;

const VIOLATION_FORMATTERS: Record<SandboxViolation["kind"], (value: string) => string> = {
  host: (host) => `${host} is not an allowed host.`,
  port: (port) =>
    `the sandbox has its own network, from which ${port.includes(":") ? port : `the host's port ${port}`} cannot be reached.`,
  folder: (directory) => `${directory} is not in the sandbox.`,
  "writable-folder": (directory) => `${directory} cannot be written to.`,
  registry: (host) => `the user's credentials for ${host} are not in the sandbox.`,
  private: (path) => `${path} is outside the workspace.`,
  network: () => "only programs that use $HTTPS_PROXY can reach a host; others need a forwarded port.",
  git: () => "commands cannot change a .git. Use the git tool.",
};

export interface ExecutionState {
  signal: AbortSignal;
  /** The connections that users have denied during the call. */
  hostDenials: ErrorInfo[];
}

export function hasSucceeded({ endReason, exitCode }: CommandResult): boolean {
  return endReason === "exit" && exitCode === 0;
}

/** Explains each violation, and then either quotes the users' denials or says how to get access. */
export function formatViolations(violations: SandboxViolation[], hostDenials: ErrorInfo[]): string[] {
  const notes = violations.map(({ kind, value }) => `[Blocked by the sandbox: ${VIOLATION_FORMATTERS[kind](value)}]`);
  if (hostDenials.length) return [...notes, ...hostDenials.map(({ message }) => `[It was ${message}]`)];
  const kinds = violations.map(({ kind }) => kind).filter((kind) => kind !== "git");
  if (!kinds.length) return notes;
  const isGrantable = kinds.some((kind) => kind !== "private");
  const hint = violations.some(({ isRemote }) => isRemote) ? "If it is needed, tell the user." : OUTSIDE_HINT;
  return [...notes, `[${isGrantable ? "The owner can allow that in the page. " : ""}${hint}]`];
}

export function formatProcessStatus({ id, running, exitCode, ports }: ProcessOutput): string {
  if (!running) return exitCode === null ? `Process ${id} was stopped.` : `Exit code ${exitCode}.`;
  const portList = ports.length ? `, listening on port ${ports.join(", ")}` : "";
  return exitCode === null
    ? `Running in the background as process ${id}${portList}.`
    : `Exit code ${exitCode}. What it started is still running as process ${id}${portList}.`;
}

function formatOmissionNotice({ id, head, omitted, skipOutputFile }: ProcessOutput): string {
  if (!omitted) return "";
  const hint = skipOutputFile
    ? "To see them, run it again through grep or tail."
    : `Search them with grep in $TMPDIR/output-${id}.log, or call read_output with id=${id} offset=${head.split("\n").length}.`;
  return `[${omitted} characters omitted. ${hint}]\n`;
}

/** Returns `summary` with the process's output and notes appended to its text. */
export function appendProcessOutput(
  summary: ToolResult,
  output: ProcessOutput,
  hostDenials: ErrorInfo[] = [],
): ToolResult {
  const { id, head, tail, exitCode, running, blocked, unknownHosts = [] } = output;
  const coloredText = collapseRedrawnLines(head + formatOmissionNotice(output) + tail).trimEnd();
  const plainText = stripTerminalCodes(coloredText).trimEnd();
  const notes = [
    ...unknownHosts.map(
      (host) => `[${host} is allowed, but this machine cannot resolve it, even outside the sandbox.]`,
    ),
    ...formatViolations(blocked, hostDenials),
  ];
  return {
    ...summary,
    text: [summary.text, plainText, ...notes].filter(Boolean).join("\n"),
    details: {
      kind: "command",
      exitCode,
      // Omitted when the page can take the same output from `text`.
      output: coloredText === plainText && !notes.length ? undefined : coloredText,
      processId: running ? id : undefined,
      notices: output.notices,
      blocked: blocked.length ? blocked : undefined,
    },
  };
}

/** A non-zero exit code is an ordinary result. `isReadOnly` says that the command ran in the read-only sandbox. */
export function createCommandResult(
  output: CommandResult,
  { signal, hostDenials }: ExecutionState,
  { isReadOnly = false }: { isReadOnly?: boolean } = {},
): ToolResult {
  if (output.endReason === "stop") {
    const outcome = getAbortOutcome(signal);
    return appendProcessOutput(createErrorResult(new AppError("command_aborted", { outcome }), outcome), output);
  }
  if (output.endReason === "timeout")
    return appendProcessOutput(createErrorResult(new AppError("command_timed_out")), output, hostDenials);
  if (isReadOnly && READ_ONLY_ERROR_PATTERN.test(output.head + output.tail))
    return appendProcessOutput(createErrorResult(new AppError("denied_write_in_plan_mode"), "denied"), output);
  return appendProcessOutput({ text: formatProcessStatus(output) }, output, hostDenials);
}

/** Builds the result of a tool whose own command did not succeed. `code` selects the message. */
export function createFailedCommandResult(
  output: CommandResult,
  state: ExecutionState,
  code: "install_command_failed" | "scaffold_generator_failed",
  command: string,
): ToolResult {
  if (output.endReason === "stop") return createCommandResult(output, state);
  const error = new AppError(code, { command, exitCode: output.exitCode, isTimeout: output.endReason === "timeout" });
  return appendProcessOutput(createErrorResult(error), output, state.hostDenials);
}
