import type { CommandResult, CommandSpec } from "@glassbox/runner-protocol";
import { createCommandResult, type FakeWorkspace } from "@glassbox/testing";

/** A hook that has run, with its parsed standard input. */
export interface RecordedHookRun extends CommandSpec {
  input: Record<string, unknown>;
}

/** Returns the settings' entry for one command hook. */
export const defineHook = (matcher: string, command: string, fields: object = {}): object[] => [
  { matcher, hooks: [{ type: "command", command, ...fields }] },
];

export const printJson = (output: object): Partial<CommandResult> => ({ stdout: JSON.stringify(output) });

/** Gives `workspace` the settings `hooks`, whose commands end as `respond` says. Returns the list of their runs. */
export function installHooks(
  { client }: FakeWorkspace,
  hooks: object,
  respond: (run: RecordedHookRun) => Partial<CommandResult> | undefined = () => undefined,
): RecordedHookRun[] {
  const runs: RecordedHookRun[] = [];
  const { executeCommand } = client;
  client.readHookSettings = async () => [{ path: ".claude/settings.json", text: JSON.stringify({ hooks }) }];
  client.executeCommand = async (spec, options) => {
    if (spec.stdin === undefined) return executeCommand(spec, options);
    const run = { ...spec, input: JSON.parse(spec.stdin) };
    runs.push(run);
    return createCommandResult(respond(run));
  };
  return runs;
}
