import type { StoredEvent } from "../events/events.ts";
import type { ToolCall } from "../events/steps.ts";

const MAX_LINE_LENGTH = 200;

/** The arguments that can name what a tool call acts on, in order of preference. */
const TARGET_ARGUMENTS = [
  "command",
  "code",
  "args",
  "pattern",
  "path",
  "from",
  "id",
  "url",
  "file",
  "packages",
  "query",
  "task",
];

export interface PendingToolCalls {
  /** In execution order. */
  calls: ToolCall[];
  /** The ids of the calls that have a `tool.started` event. */
  startedIds: Set<string>;
}

/** Returns the calls without a result, from the last model response and from `call.added` events after it. */
export function getPendingToolCalls(events: readonly StoredEvent[]): PendingToolCalls {
  const responseIndex = events.findLastIndex(({ type }) => type === "reply.finished");
  let calls: ToolCall[] = [];
  const startedIds = new Set<string>();
  for (const event of events.slice(Math.max(responseIndex, 0))) {
    if (event.type === "reply.finished") calls = event.calls;
    if (event.type === "call.added") calls = [event.call, ...calls];
    if (event.type === "tool.started") startedIds.add(event.callId);
    if (event.type === "tool.finished") calls = calls.filter(({ id }) => id !== event.callId);
  }
  return { calls, startedIds };
}

/** Whether `event` adds a shell command that a user runs directly, without a model request. */
export const isUserCommand = (event: StoredEvent): boolean =>
  event.type === "call.added" && event.actor.kind === "person";

/** Returns the shell command that runs git with `args`. */
export const formatGitCommand = (args: string[]): string =>
  ["git", ...args].map((word) => (/^[\w./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");

/** Returns the command of a call that a user ran, from the call's JSON `arguments`. */
export function formatUserCommand(callArguments: string): string {
  const { command, args = [] }: { command?: string; args?: string[] } = JSON.parse(callArguments);
  return command ?? formatGitCommand(args);
}

export const getFirstLine = (text: string): string => text.split("\n", 1)[0]?.slice(0, MAX_LINE_LENGTH) ?? "";

export const parseCallInput = (call: ToolCall | undefined): Record<string, unknown> =>
  JSON.parse(call && !call.fault ? call.arguments : "{}");

/** Returns the first line of the argument that names what `call` acts on. */
export function formatCallTarget(call: ToolCall | undefined): string {
  const input = parseCallInput(call);
  const target = TARGET_ARGUMENTS.map((name) => input[name]).find((value) => value !== undefined && value !== null);
  return getFirstLine(Array.isArray(target) ? target.join(" ") : String(target ?? ""));
}
