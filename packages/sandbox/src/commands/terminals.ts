// Opens users' terminals in the main runner, where they share the localhost of the agent's commands.
import { randomBytes } from "node:crypto";
import { AppError, type TerminalOutput, type TerminalSize } from "@glassbox/protocol";
import {
  type ExecutionOptions,
  type GitReply,
  TERMINAL_ID_PREFIX,
  TerminalEvent,
  type TimeSpan,
} from "@glassbox/runner-protocol";
import { tryOrDefault } from "@glassbox/system";
import type { SandboxNetwork } from "../network/network.ts";
import type { RunnerClient } from "../runners/client.ts";
import type { RunnerPool } from "../runners/pool.ts";
import { buildProxyVariables } from "./environment.ts";
import type { CommandSetup } from "./runner-setup.ts";

const INITIAL_SIZE: TerminalSize = { columns: 80, rows: 24 };
const TERMINAL_VARIABLES = { TERM: "xterm-256color", COLORTERM: "truecolor", BASH_SILENCE_DEPRECATION_WARNING: "1" };
/** What a read returns once the runner has stopped. The code is that of a shell that got SIGHUP. */
const HANGUP_EXIT_CODE = 129;

interface TerminalOptions extends Pick<ExecutionOptions, "requestHostAccess"> {
  /** Lets the terminal open if no sandbox backend is available. */
  allowUnsandboxed: boolean;
  /** The shell shows no prompt until the first character of input, which it discards. */
  startsPaused?: boolean;
  onEvent(event: TerminalEvent): void;
}

export interface SandboxTerminal {
  id: string;
  isSandboxed: boolean;
  /** Resolves when the shell has exited, or its runner has. */
  exited: Promise<void>;
  /** Waits for output after `offset`. When `signal` aborts, it resolves with none. */
  read(offset: number | undefined, signal: AbortSignal): Promise<TerminalOutput>;
  write(text: string): Promise<unknown>;
  /** Adds `text` to the output. */
  print(text: string): void;
  resize(size: TerminalSize): Promise<unknown>;
  reply(requestId: string, reply: GitReply): void;
  close(): Promise<void>;
}

export interface SandboxTerminals {
  open(options: TerminalOptions): Promise<SandboxTerminal>;
  /** Resolves, after `signal` aborts, to the spans in which a terminal may have changed files. */
  sampleActivity(signal: AbortSignal): Promise<TimeSpan[]>;
}

export function createSandboxTerminals(
  pool: RunnerPool,
  network: SandboxNetwork,
  prepareRunner: (runner: RunnerClient) => Promise<CommandSetup>,
): SandboxTerminals {
  const runnersByTerminalId = new Map<string, RunnerClient>();

  async function openTerminal(runner: RunnerClient, options: TerminalOptions): Promise<SandboxTerminal> {
    const { invoke, backend } = runner;
    if (!backend.isSandboxed && !options.allowUnsandboxed) throw new AppError("terminal_requires_owner");
    const id = TERMINAL_ID_PREFIX + randomBytes(6).toString("hex");
    const { env, proxyPort } = await prepareRunner(runner);
    using resources = new DisposableStack();
    const session = resources.use(network.openSession(options.requestHostAccess));
    const proxyEnv = proxyPort !== undefined && buildProxyVariables(session.getProxyUrl(proxyPort), env);
    await invoke("openTerminal", {
      id,
      size: INITIAL_SIZE,
      startsPaused: options.startsPaused,
      env: { ...env, ...proxyEnv, ...TERMINAL_VARIABLES },
    });
    resources.move();
    runnersByTerminalId.set(id, runner);
    let lastSize = INITIAL_SIZE;

    function handleEvent(json: string): void {
      const event = tryOrDefault(() => TerminalEvent.parse(JSON.parse(json)));
      if (event) options.onEvent(event);
    }

    // These calls reject only if the runner has exited, which ends its terminals.
    const ignoreExit = (call: Promise<unknown>): Promise<unknown> => call.catch(() => {});
    const exited = ignoreExit(invoke("watchTerminal", { id }, { onOutput: handleEvent })).then(() => {
      runnersByTerminalId.delete(id);
      session.close();
    });
    return {
      id,
      isSandboxed: backend.isSandboxed,
      exited,
      write: (text) => invoke("writeTerminal", { id, text }),
      print: (text) => void ignoreExit(invoke("printToTerminal", { id, text })),
      resize: (size) => invoke("resizeTerminal", { id, size }),
      reply: (requestId, reply) => void ignoreExit(invoke("replyToTerminal", { id, requestId, reply })),
      close: async () => void (await ignoreExit(invoke("closeTerminal", { id }))),
      async read(offset, signal) {
        const output = await invoke("readTerminal", { id, offset }, { signal }).catch(() => undefined);
        lastSize = output?.size ?? lastSize;
        const exitCode = signal.aborted ? null : HANGUP_EXIT_CODE;
        return output ?? { text: "", isSnapshot: false, offset: offset ?? 0, size: lastSize, exitCode };
      },
    };
  }

  return {
    open: (options) => pool.withRunner({ kind: "workspace" }, (runner) => openTerminal(runner, options)),
    async sampleActivity(signal) {
      const [runner] = runnersByTerminalId.values();
      // If the runner has exited, nothing shows that its terminals were idle.
      const unknownSpans = [{ start: Date.now(), end: Number.MAX_SAFE_INTEGER }];
      return runner ? runner.invoke("sampleTerminalActivity", {}, { signal }).catch(() => unknownSpans) : [];
    },
  };
}
