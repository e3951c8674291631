// Finds in a chat's timeline the commands that started its background processes, so that they can be run again.
import type { TimelineItem } from "@glassbox/protocol";
import { parseToolInput } from "../steps/tool-input.ts";

export interface StartCommand {
  command: string;
  cwd?: string;
  processId?: string;
  /** The ports on which it was listening when its step ended. */
  ports: number[];
}

/** Returns the commands oldest first. */
export function listStartCommands(items: TimelineItem[]): StartCommand[] {
  return items.flatMap((item): StartCommand[] => {
    if (item.kind !== "step") return [];
    if (item.nested) return listStartCommands(item.nested.items);
    const { details, text = "" } = item.result ?? {};
    if (item.name !== "run_command" || details?.kind !== "command" || !details.processId) return [];
    const { command, cwd } = parseToolInput(item.arguments);
    const ports =
      text
        .match(/^.*, listening on port ([\d, ]+)/)?.[1]
        ?.split(",")
        .map(Number) ?? [];
    return command ? [{ command, cwd, processId: details.processId, ports }] : [];
  });
}

/** Returns the latest command for each port, and the last one even if it had not yet opened a port. */
export function selectAppCommands(commands: StartCommand[]): StartCommand[] {
  const isReplacedBy = (earlier: StartCommand, later: StartCommand): boolean =>
    !earlier.ports.length ||
    (earlier.command === later.command && earlier.cwd === later.cwd) ||
    earlier.ports.some((port) => later.ports.includes(port));
  return commands.filter((command, index) => !commands.slice(index + 1).some((later) => isReplacedBy(command, later)));
}
