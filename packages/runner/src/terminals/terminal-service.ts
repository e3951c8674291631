import { AppError, type ProcessState } from "@glassbox/protocol";
import type { RunnerConfig, TerminalEvent, TerminalOperations } from "@glassbox/runner-protocol";
import type { SecretRegistry } from "../secrets/secret-registry.ts";
import { sampleTerminalActivity } from "./activity.ts";
import type { Terminal } from "./terminal.ts";

export interface TerminalService {
  operations: TerminalOperations;
  listRunning(): Terminal[];
  /** Describes each running terminal as a process, without its output, so that its servers can be previewed. */
  listStates(): ProcessState[];
}

export function createTerminalService(
  config: RunnerConfig,
  secrets: SecretRegistry,
  onStarted: () => void,
): TerminalService {
  const terminals = new Map<string, Terminal>();
  const eventListeners = new Map<string, (json: string) => void>();

  const listRunning = (): Terminal[] => [...terminals.values()].filter((terminal) => terminal.isRunning());

  function getTerminal(id: string): Terminal {
    const terminal = terminals.get(id);
    if (!terminal) throw new AppError("terminal_not_found");
    return terminal;
  }

  const operations: TerminalOperations = {
    async openTerminal(params) {
      // The emulator is loaded only by a runner that needs it.
      const [{ startTerminal }] = await Promise.all([import("./terminal.ts"), secrets.ensureScanned()]);
      const onEvent = (event: TerminalEvent): void => eventListeners.get(params.id)?.(JSON.stringify(event));
      terminals.set(params.id, await startTerminal(params, config, secrets, onEvent));
      onStarted();
      return null;
    },
    async watchTerminal({ id }, { onOutput } = {}) {
      if (onOutput) eventListeners.set(id, onOutput);
      await getTerminal(id).exited;
      eventListeners.delete(id);
      return null;
    },
    readTerminal: async ({ id, offset }, options) => getTerminal(id).read(offset, options?.signal),
    async writeTerminal({ id, text }) {
      getTerminal(id).write(text);
      return null;
    },
    async printToTerminal({ id, text }) {
      getTerminal(id).print(text);
      return null;
    },
    async resizeTerminal({ id, size }) {
      getTerminal(id).resize(size);
      return null;
    },
    async replyToTerminal({ id, requestId, reply }) {
      terminals.get(id)?.git.reply(requestId, reply);
      return null;
    },
    async closeTerminal({ id }) {
      const terminal = terminals.get(id);
      terminal?.[Symbol.dispose]();
      await terminal?.exited;
      terminals.delete(id);
      return null;
    },
    sampleTerminalActivity: (_, options) =>
      sampleTerminalActivity(config.root, listRunning, options?.signal ?? AbortSignal.abort()),
  };

  return {
    operations,
    listRunning,
    listStates: () =>
      [...terminals]
        .filter(([, terminal]) => terminal.isRunning())
        .map(([id, { startedAt, listPorts }]) => ({
          id,
          startedAt,
          title: "bash",
          running: true,
          exitCode: null,
          ports: listPorts() ?? [],
          recent: "",
        })),
  };
}
