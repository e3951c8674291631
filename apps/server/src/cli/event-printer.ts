// Prints a turn's events as text: the final answer to standard output, and progress to standard error.
import {
  type ChatEvent,
  type EventOfType,
  formatCallTarget,
  getFirstLine,
  getViolations,
  SandboxGrantKind,
  stripTerminalCodes,
  type ToolCall,
} from "@glassbox/protocol";
import { quote } from "shell-quote";

/** Escape sequences are stripped, so that text from a model or a file cannot control the terminal. */
export function printProgress(text: string): void {
  process.stderr.write(`${stripTerminalCodes(text)}\n`);
}

function printToolResult({ text, diagnosis, details, hook }: EventOfType<"tool.finished">): void {
  printProgress(`  ${getFirstLine(text)}`);
  if (hook?.message) printProgress(`  ${hook.message}`);
  for (const { path, line, message } of diagnosis?.fresh ?? [])
    printProgress(`  ${path}:${line}: ${getFirstLine(message)}`);
  for (const { kind, value } of getViolations(details) ?? [])
    if (SandboxGrantKind.safeParse(kind).success)
      printProgress(`  Blocked by the sandbox. To allow it: glassbox allow ${kind} ${quote([value])}`);
}

export function createEventPrinter(): (event: ChatEvent) => void {
  const callsById = new Map<string, ToolCall>();
  /** Held back, because a response with no tool calls is the answer only if no reminder follows it. */
  let pendingAnswer: string | undefined;

  function printAnswer(): void {
    if (pendingAnswer) process.stdout.write(`${stripTerminalCodes(pendingAnswer)}\n`);
    pendingAnswer = undefined;
  }

  return (event) => {
    switch (event.type) {
      case "reply.started":
      case "run.finished":
        return printAnswer();
      case "reply.finished":
        for (const call of event.calls) callsById.set(call.id, call);
        if (!event.text.trim()) return;
        if (event.calls.length) printProgress(event.text.trim());
        else pendingAnswer = event.text.trim();
        return;
      case "reminder.given":
        if (pendingAnswer) printProgress(pendingAnswer);
        pendingAnswer = undefined;
        return printProgress(`↩ ${event.text}`);
      case "reply.failed":
        return printProgress(`${getFirstLine(event.reason)} Retrying in ${Math.ceil(event.retryInMs / 1000)} s.`);
      case "history.compacted":
        return printProgress(`Compacted the chat from about ${event.before} to ${event.after} tokens.`);
      case "call.added":
        callsById.set(event.call.id, event.call);
        return;
      case "plan.updated":
        for (const { title, status } of event.tasks) printProgress(`  ${status}: ${title}`);
        return;
      case "approval.requested":
        return printProgress("  Waiting for an approval in the page.");
      case "tool.started":
        return printProgress(`→ ${event.name} ${formatCallTarget(callsById.get(event.callId))}`);
      case "tool.finished":
        return printToolResult(event);
    }
  };
}
