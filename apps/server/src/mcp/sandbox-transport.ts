// The stdio transport for a server that runs in a workspace's sandbox.
import { writeFileSync } from "node:fs";
import { AppError, isAppError } from "@glassbox/protocol";
import type { StdioProcess, StdioProcessSpec } from "@glassbox/sandbox";
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client";

export type StartSandboxedProcess = (spec: Omit<StdioProcessSpec, "title">) => Promise<StdioProcess>;

export class SandboxTransport implements Transport {
  /** The client recognizes a stdio transport by these two properties. */
  readonly pid = null;
  readonly stderr = null;
  onclose: Transport["onclose"];
  onerror: Transport["onerror"];
  onmessage: Transport["onmessage"];
  readonly #buffer = new ReadBuffer();
  readonly #startProcess: (onStdout: StdioProcessSpec["onStdout"]) => Promise<StdioProcess>;
  readonly #logPath: string;
  #process: Promise<StdioProcess> | undefined;
  #closed: Promise<void> | undefined;

  /** `logPath` receives the end of standard error when the process has ended. */
  constructor(startProcess: (onStdout: StdioProcessSpec["onStdout"]) => Promise<StdioProcess>, logPath: string) {
    this.#startProcess = startProcess;
    this.#logPath = logPath;
  }

  async start(): Promise<void> {
    this.#process = this.#startProcess((text) => this.#readMessages(text));
    const { exited } = await this.#process.catch((cause: unknown) => {
      throw isAppError(cause) && cause.code === "sandbox_unavailable" ? new AppError("mcp_sandbox_required") : cause;
    });
    this.#closed = exited
      .then((stderr) => writeFileSync(this.#logPath, stderr))
      .catch((error: Error) => this.onerror?.(error))
      .then(() => this.onclose?.());
  }

  async send(message: JSONRPCMessage): Promise<void> {
    await (await this.#process)?.write(serializeMessage(message));
  }

  async close(): Promise<void> {
    await (await this.#process?.catch(() => undefined))?.stop();
    await this.#closed;
  }

  #readMessages(text: string): void {
    try {
      this.#buffer.append(Buffer.from(text));
    } catch (error) {
      // The message exceeds the buffer's limit, so the request that it answers can never finish.
      this.onerror?.(error as Error);
      return void this.close();
    }
    for (;;) {
      try {
        const message = this.#buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch (error) {
        this.onerror?.(error as Error);
      }
    }
  }
}
