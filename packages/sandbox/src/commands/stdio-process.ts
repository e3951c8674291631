// A background process whose standard input and output are connected to the host, such as a workspace's MCP server.
import type { CommandSpec } from "@glassbox/runner-protocol";
import type { RunnerClient } from "../runners/client.ts";

/** Distinguishes such a process from the agent's commands in a list of processes. */
export const STDIO_ID_PREFIX = "stdio-";

export interface StdioProcessSpec extends Pick<CommandSpec, "argv" | "title" | "cwd" | "env"> {
  /** Receives standard output, in which secrets are not masked. */
  onStdout(text: string): void;
}

export interface StdioProcess {
  /** Resolves to the masked end of standard error, once the process and its descendants have ended. Never rejects. */
  exited: Promise<string>;
  write(text: string): Promise<unknown>;
  stop(): Promise<unknown>;
}

/** `id` is that of a command that was started with `hasStdioPipes`. */
export function connectStdioProcess(
  { invoke }: RunnerClient,
  id: string,
  onStdout: StdioProcessSpec["onStdout"],
): StdioProcess {
  // These calls reject only if the runner has exited, which ends its processes.
  const stopProcess = (): Promise<string> =>
    invoke("stopProcess", { id }).then(
      ({ recent }) => recent,
      () => "",
    );
  return {
    exited: invoke("watchStdout", { id }, { onOutput: onStdout }).then(stopProcess, () => ""),
    write: (text) => invoke("writeStdin", { id, text }),
    stop: stopProcess,
  };
}
