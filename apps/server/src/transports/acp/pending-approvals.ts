// Forwards a chat's unanswered approval requests to the editor, and withdraws those that are answered in the page.
import type { ChatEvent, PermissionRequest, SendCommand, ToolCall } from "@glassbox/protocol";
import { type Editor, requestAnswer } from "./approvals.ts";

export interface PendingApprovals {
  observeEvent(event: ChatEvent): void;
  /** Sends the requests that are still pending after the observed events, each once. */
  askEditor(): void;
  /** Withdraws the requests from the editor. `askEditor` sends them again. */
  withdrawAll(): void;
}

interface PendingApprovalsDependencies {
  editor: Omit<Editor, "signal">;
  send: SendCommand;
  findCall(toolCallId: string): ToolCall | undefined;
  cancelTurn(): void;
  logError(error: unknown): void;
}

interface PendingApproval {
  callId: string;
  request: PermissionRequest;
  /** Present once the editor has been asked. */
  controller?: AbortController;
}

export function createPendingApprovals(dependencies: PendingApprovalsDependencies): PendingApprovals {
  const { editor, send, findCall, cancelTurn, logError } = dependencies;
  /** One step can have several at once: a command's hosts, or a sub-agent's calls. */
  const approvalsBySeq = new Map<number, PendingApproval>();

  async function forwardRequest(seq: number, { callId, request }: PendingApproval, signal: AbortSignal): Promise<void> {
    const call = findCall(callId);
    if (!call) return;
    const answer = await requestAnswer({ ...editor, signal }, request, callId, call);
    if (signal.aborted) return;
    if (answer === "stop") cancelTurn();
    else await send({ type: "chat.answer", chatId: editor.sessionId, question: seq, ...answer });
  }

  function removeApproval(seq: number): void {
    approvalsBySeq.get(seq)?.controller?.abort();
    approvalsBySeq.delete(seq);
  }

  return {
    observeEvent(event) {
      if (event.type === "approval.requested")
        approvalsBySeq.set(event.seq, { callId: event.callId, request: event.ask });
      if (event.type === "approval.answered") removeApproval(event.question);
      for (const [seq, { callId }] of approvalsBySeq)
        if (event.type === "run.finished" || (event.type === "tool.finished" && event.callId === callId))
          removeApproval(seq);
    },

    askEditor() {
      for (const [seq, approval] of approvalsBySeq) {
        if (approval.controller) continue;
        approval.controller = new AbortController();
        const { signal } = approval.controller;
        forwardRequest(seq, approval, signal).catch((error: unknown) => signal.aborted || logError(error));
      }
    },

    withdrawAll() {
      for (const approval of approvalsBySeq.values()) {
        approval.controller?.abort();
        approval.controller = undefined;
      }
    },
  };
}
