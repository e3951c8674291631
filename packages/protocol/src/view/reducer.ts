import type { ChatEvent, EventOfType, StoredEvent } from "../events/events.ts";
import { getNextMode } from "../log/modes.ts";
import { unwrapNestedEvent } from "../log/nested-events.ts";
import type { TurnResult } from "../log/turn-end.ts";
import type { Actor } from "../users.ts";
import { type ChatView, EMPTY_VIEW, type TimelineItem } from "./chat-view.ts";
import { trackRequests } from "./requests.ts";
import { applyDelta, discardResponse, finishResponse, setResponseItems } from "./responses.ts";
import { applyRestore } from "./restores.ts";
import { applyStepEvent, updateStep } from "./steps.ts";
import { buildTurnReport } from "./turn-report.ts";

/**
 * Applies `events` to a copy of `previous`. A stored event is ignored unless its `seq` is the next one. With `isFresh`,
 * the batch repeats every open stream from its start, so the content that had streamed is discarded first.
 */
export function reduceView(previous: ChatView, events: readonly ChatEvent[], isFresh = false): ChatView {
  const view = { ...previous, items: [...previous.items], requests: [...previous.requests] };
  if (isFresh) {
    setResponseItems(view, []);
    view.items = view.items.map((item) => (item.kind === "step" && item.output ? { ...item, output: "" } : item));
  }
  for (const event of events) {
    if (event.type === "log.failed")
      endTurn(view, `${view.seq}:unsaved`, { outcome: "failed", reason: event.reason, error: event.error });
    else if (!("seq" in event)) applyDelta(view, event);
    else if (event.seq === view.seq + 1) applyStoredEvent(view, event);
  }
  return view;
}

function endTurn(view: ChatView, key: string, result: TurnResult & { at?: number; actor?: Actor }): void {
  const { outcome, reason, error, ceiling, at, actor } = result;
  // A crashed turn is closed at the next start, and the downtime is not part of its duration.
  const endedAt = outcome === "interrupted" ? view.turn?.lastActiveAt : at;
  discardResponse(view);
  view.items.push({
    kind: "turnEnd",
    key,
    outcome,
    reason,
    error,
    ceiling,
    actor,
    durationMs: endedAt && view.turn ? endedAt - view.turn.startedAt : 0,
    isReplay: view.isReplay,
    turnId: view.turn?.id,
    // No step reports a change to git's index alone.
    hasFileChanges: result.changed?.count ? true : view.turn?.hasFileChanges,
    report: view.turn ? buildTurnReport(view, view.turn.seq, result) : undefined,
  });
  view.turn = null;
}

/** Whether `lastItem` already shows the same user saving or uploading the same paths. */
function isRepeatedFilesEvent(event: EventOfType<"files.given">, lastItem?: TimelineItem): boolean {
  const serializeEvent = ({ how, paths, actor }: typeof event): string => JSON.stringify([how, paths, actor]);
  return lastItem?.kind === "userFiles" && serializeEvent(lastItem.event) === serializeEvent(event);
}

/** A turn's options, which can change the mode, are stored after the message that starts it. */
function setOpeningMessageMode({ items, mode }: ChatView): void {
  const lastItem = items.at(-1);
  if (lastItem?.kind === "message") items[items.length - 1] = { ...lastItem, mode };
}

function applyStoredEvent(view: ChatView, event: StoredEvent): void {
  view.seq = event.seq;
  view.mode = getNextMode(view.mode, event);
  trackRequests(view.requests, event);
  if (view.turn && event.actor.kind !== "system") view.turn = { ...view.turn, lastActiveAt: event.at };
  const key = String(event.seq);
  switch (event.type) {
    case "chat.created":
      view.title = event.title;
      view.workspaceId = event.workspaceId;
      view.isReplay = event.recording ?? false;
      break;
    case "message.sent":
      // A user's first message turns a replay into a live chat.
      if (event.actor.kind === "person") view.isReplay = false;
      view.items.push({
        kind: "message",
        key,
        text: event.text,
        actor: event.actor,
        imageIds: event.imageIds,
        mcpContent: event.mcpContent,
        mode: view.mode,
      });
      break;
    case "files.given":
      if (!isRepeatedFilesEvent(event, view.items.at(-1))) view.items.push({ kind: "userFiles", key, event });
      break;
    case "run.started":
      setOpeningMessageMode(view);
      view.turn = { id: event.turnId, seq: event.seq, startedAt: event.at, lastActiveAt: event.at };
      break;
    case "run.finished":
      endTurn(view, key, event);
      break;
    case "reply.started":
      view.lastRequestSeq = event.seq;
      view.activeResponse = { seq: event.seq, at: event.at, index: view.items.length, itemCount: 0 };
      break;
    case "reply.finished":
      finishResponse(view, event);
      break;
    case "reply.failed":
      discardResponse(view);
      view.items.push({
        kind: "retry",
        key,
        reason: event.reason,
        error: event.error,
        retryAt: event.at + event.retryInMs,
      });
      break;
    case "mode.changed":
      view.items.push({ kind: "mode", key, mode: event.mode, actor: event.actor });
      break;
    case "model.changed":
      view.modelId = event.modelId;
      view.items.push({ kind: "model", key, name: event.name, actor: event.actor });
      break;
    case "aside.finished":
      if (event.purpose === "title") view.title = event.text || view.title;
      break;
    case "chat.renamed":
      view.title = event.title;
      break;
    case "git.finished":
      view.items.push({ kind: "git", key, event });
      break;
    case "files.restored":
      applyRestore(view, event);
      break;
    case "pullRequest.opened":
      view.pullRequest = event;
      break;
    case "files.merged":
      view.items.push({ kind: "merge", key, event });
      view.lastFileChangeSeq = event.seq;
      break;
    case "history.compacted":
      view.items.push({ kind: "compaction", key, event });
      break;
    case "circle.noticed":
      view.items.push({ kind: "loopWarning", key });
      break;
    case "knowledge.given":
      for (const [index, contextItem] of event.topics.entries())
        if (contextItem.text) view.items.push({ kind: "context", key: `${key}:${index}`, contextItem });
      break;
    case "nested":
      updateStep(view, event.callId, ({ nested = EMPTY_VIEW }) => ({
        nested: reduceView({ ...nested, seq: event.seq - 1 }, [unwrapNestedEvent(event)]),
      }));
      break;
    case "reminder.given":
      view.items.push({ kind: "reminder", key, about: event.about, text: event.text });
      break;
    case "plan.updated":
      if (event.callId)
        updateStep(view, event.callId, () => ({ tasks: event.tasks, isProposal: view.mode === "plan" }));
      else view.items.push({ kind: "plan", key, tasks: event.tasks, actor: event.actor });
      break;
    default:
      applyStepEvent(view, event);
  }
}
