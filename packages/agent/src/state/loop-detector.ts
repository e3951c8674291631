import type { StoredEvent, ToolCall } from "@glassbox/protocol";

/** Polling repeats calls legitimately, so a response that polls counts as this fraction of a repetition. */
const POLLING_WEIGHT = 0.25;

/** `resolve_symbol` asks for a retry while a language server loads the project. */
const POLLING_TOOL_NAMES = new Set(["read_output", "resolve_symbol"]);

function isPollingCall({ name, arguments: json }: ToolCall): boolean {
  return POLLING_TOOL_NAMES.has(name) || (name === "run_command" && /\bsleep\b/.test(json));
}

/** Detects a model that repeats the same tool calls with the same results. A user's message resets it. */
export class LoopDetector {
  /** Consecutive responses whose calls and results had all occurred before. */
  repeatCount = 0;
  hasWarned = false;
  readonly #calls: ReadonlyMap<string, ToolCall>;
  readonly #signatures = new Set<string>();
  /** A compaction may drop a result, so each step may be repeated once after one. These have had that exemption. */
  readonly #exemptedSignatures = new Set<string>();

  constructor(calls: ReadonlyMap<string, ToolCall>) {
    this.#calls = calls;
  }

  applyEvent(event: StoredEvent): void {
    switch (event.type) {
      case "reply.finished":
        if (event.calls.length) this.repeatCount += event.calls.some(isPollingCall) ? POLLING_WEIGHT : 1;
        break;
      case "circle.noticed":
        this.hasWarned = true;
        break;
      case "tool.finished": {
        const { name, callId, changed, text } = event;
        const signature = `${name} ${this.#calls.get(callId)?.arguments} ${changed?.paths} ${text}`;
        if (!this.#signatures.has(signature)) this.#resetCount();
        this.#signatures.add(signature);
        break;
      }
      case "history.compacted":
        for (const signature of this.#signatures.difference(this.#exemptedSignatures)) {
          this.#signatures.delete(signature);
          this.#exemptedSignatures.add(signature);
        }
        break;
      case "message.sent":
      case "run.started":
        this.#signatures.clear();
        this.#exemptedSignatures.clear();
        this.#resetCount();
        break;
    }
  }

  #resetCount(): void {
    this.repeatCount = 0;
    this.hasWarned = false;
  }
}
