// A terminal in a new pod first installs the project's dependencies, and shows the output.
import { AppError, formatNotice, toErrorInfo } from "@glassbox/protocol";
import type { ExecutionOptions, SandboxClient } from "@glassbox/runner-protocol";
import type { SandboxTerminal } from "@glassbox/sandbox";
import { installPodDependencies } from "../checkouts/dependencies/pod-install.ts";

const INTERRUPT_KEY = "\x03";
const MAX_QUEUED_INPUT_LENGTH = 2 ** 20;

/**
 * Starts the install, after which the paused `terminal` resumes. The result queues input until then, except Ctrl+C, which
 * stops the install and discards the input.
 */
export function withStartupInstall(
  terminal: SandboxTerminal,
  client: SandboxClient,
  requestHostAccess: ExecutionOptions["requestHostAccess"],
): SandboxTerminal {
  const controller = new AbortController();
  const { signal } = controller;
  let queuedInput: string | undefined = "";
  const printText = (text: string): void => terminal.print(text.replace(/\r?\n/g, "\r\n"));

  async function runInstall(): Promise<void> {
    printText(`${formatNotice(new AppError("remote_dependencies_installing"))}\n`);
    await installPodDependencies(client, { signal, requestHostAccess, isFromTerminal: true, onOutput: printText });
  }

  function resumeInput(): Promise<unknown> {
    const text = `\r${queuedInput}`;
    queuedInput = undefined;
    return terminal.write(text);
  }

  void terminal.exited.then(() => controller.abort());
  runInstall()
    .catch((error: unknown) => signal.aborted || printText(`${formatNotice(toErrorInfo(error))}\n`))
    .then(resumeInput)
    // The write fails only if the terminal has ended.
    .catch(() => {});

  return {
    ...terminal,
    async write(text) {
      if (queuedInput === undefined) return terminal.write(text);
      const input = queuedInput + text;
      if (text.includes(INTERRUPT_KEY)) controller.abort();
      if (input.length <= MAX_QUEUED_INPUT_LENGTH) queuedInput = input.slice(input.lastIndexOf(INTERRUPT_KEY) + 1);
    },
  };
}
