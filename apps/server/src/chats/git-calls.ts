// Finds what the git tool did in a chat's log.
import { relative, resolve } from "node:path";
import { type GitInvocation, parseGitInvocation } from "@glassbox/git";
import type { StoredEvent, ToolCall } from "@glassbox/protocol";
import { isWithin, tryOrDefault } from "@glassbox/system";

export interface FinishedGitCall extends GitInvocation {
  exitCode: number | null;
  output: string;
}

function listCalls(event: StoredEvent): ToolCall[] {
  if (event.type === "call.added") return [event.call];
  return event.type === "reply.finished" ? event.calls : [];
}

/** Some models send `args` as the JSON text of an array. */
function parseCall({ arguments: text }: ToolCall): GitInvocation {
  const { args }: { args: string | string[] } = JSON.parse(text);
  return parseGitInvocation(typeof args === "string" ? JSON.parse(args) : args);
}

/** Returns the calls of the git tool in `events` that ran git. */
export function listGitCalls(events: readonly StoredEvent[]): FinishedGitCall[] {
  const callsById = new Map(events.flatMap(listCalls).map((call) => [call.id, call]));
  return events.flatMap((event) => {
    if (event.type !== "tool.finished" || event.name !== "git" || event.details?.kind !== "command") return [];
    const call = callsById.get(event.callId);
    const invocation = call && tryOrDefault(() => parseCall(call));
    return invocation ? { ...invocation, exitCode: event.details.exitCode, output: event.text } : [];
  });
}

/** The subcommands and flags that change only git's index, by the kind of change. */
const INDEX_ONLY_FLAGS = {
  removal: new Map([
    ["rm", "--cached"],
    ["update-index", "--force-remove"],
  ]),
  mode: new Map([
    ["add", "--chmod"],
    ["update-index", "--chmod"],
  ]),
};

/** Returns the pathspecs, relative to `root`, with which the calls in `events` made a change of `kind` to the index only. */
export function listIndexPathspecs(
  events: readonly StoredEvent[],
  root: string,
  kind: keyof typeof INDEX_ONLY_FLAGS,
): string[] {
  return listGitCalls(events).flatMap(({ cwd, args: [subcommand = "", ...args], exitCode }) => {
    const flag = INDEX_ONLY_FLAGS[kind].get(subcommand);
    if (exitCode !== 0 || !args.some((arg) => arg.split("=")[0] === flag)) return [];
    const separatorIndex = args.includes("--") ? args.indexOf("--") : args.length;
    return args
      .filter((arg, index) => index > separatorIndex || !arg.startsWith("-"))
      .flatMap((pathspec) => {
        if (pathspec.startsWith(":")) return cwd === "." ? pathspec : [];
        const path = resolve(root, cwd, pathspec);
        return isWithin(root, path) ? `./${relative(root, path)}` : [];
      });
  });
}
