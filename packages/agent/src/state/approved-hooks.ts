import type { StoredEvent } from "@glassbox/protocol";

/** The hooks that a user has approved in ask mode. A hook can run for every call, so its approval lasts for the chat. */
export class ApprovedHooks {
  readonly scripts = new Set<string>();
  readonly #requestedScriptsBySeq = new Map<number, string>();

  applyEvent(event: StoredEvent): void {
    if (event.type === "approval.requested" && event.ask.kind === "command" && event.ask.isHook && event.ask.program)
      this.#requestedScriptsBySeq.set(event.seq, event.ask.program);
    if (event.type !== "approval.answered" || event.verdict === "deny") return;
    const script = this.#requestedScriptsBySeq.get(event.question);
    if (script) this.scripts.add(script);
  }
}
