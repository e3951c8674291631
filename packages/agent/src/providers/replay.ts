import { isDeepStrictEqual } from "node:util";
import { type ModelResponse, PlaybackModel } from "@glassbox/model";
import {
  AppError,
  type EventOfType,
  getActiveEvents,
  type Recording,
  type StoredEvent,
  unwrapNestedEvent,
} from "@glassbox/protocol";
import { createTurnResult } from "../turn-result.ts";
import type { ModelProvider } from "./provider.ts";

type ToolFinishedEvent = EventOfType<"tool.finished">;

interface RecordedExchange {
  /** The user's messages that the request for `response` was the first to contain. */
  userMessages: string[];
  response: ModelResponse;
}

/** The later recorded responses already reflect the answers that a user or a sub-agent gave. */
const SKIPPED_TOOL_NAMES = ["ask_user", "explore"];

/** Version 0.1.0 ignored these arguments, which its tools did not have. */
const ARGUMENTS_ADDED_AFTER_0_1_0 = new Map([
  ["check", ["only", "paths"]],
  ["search_text", ["ignore_case", "context"]],
]);

function omitAddedArguments(toolName: string, json: string): string {
  const addedKeys = ARGUMENTS_ADDED_AFTER_0_1_0.get(toolName);
  if (!addedKeys) return json;
  const entries = Object.entries(JSON.parse(json)).filter(([key]) => !addedKeys.includes(key));
  return JSON.stringify(Object.fromEntries(entries));
}

/** Every later version gives the model its environment before the first request. */
function isFromVersion010({ events }: Recording): boolean {
  return !events.some(
    (event) => event.type === "knowledge.given" && event.topics.some(({ kind }) => kind === "environment"),
  );
}

/** Returns the part of a result that must match the recording. A command's output rarely does, so it is excluded. */
function summarizeResult({ outcome, details }: ToolFinishedEvent): unknown {
  if (details?.kind === "command") return [outcome, details.exitCode];
  if (details?.kind === "page") return [outcome, details.version];
  // Version 0.1.0 recorded no details for a call that found no checks.
  if (details?.kind === "checks" && details.checks.length)
    return [outcome, details.checks.map((check) => check.outcome)];
  if (details?.kind === "image") return [outcome, details.id];
  if (details?.kind === "changes") return [outcome, details.files.map(({ path }) => path)];
  return [outcome, details?.kind === "listing" ? details.paths : null];
}

function createDivergenceError(result: ToolFinishedEvent, recordedResult: ToolFinishedEvent): AppError {
  const [actual = "", expected = ""] = [result, recordedResult].map(({ text }) => text.split("\n", 1)[0]);
  const path = result.details?.kind === "page" ? result.details.path : undefined;
  return new AppError("replay_diverged", { tool: result.name, path, actual, expected });
}

/** Replaces the absolute path `oldRoot` with `newRoot` in every string of a call's `json` arguments. */
function replaceRootPath(json: string, oldRoot: string, newRoot: string): string {
  if (!oldRoot.startsWith("/") || !json.includes(JSON.stringify(oldRoot).slice(1, -1))) return json;
  const pattern = new RegExp(`(?<![\\p{L}\\d_./@~-])${RegExp.escape(oldRoot)}(?![\\p{L}\\d_.-])`, "gu");
  return JSON.stringify(
    JSON.parse(json, (_key, value: unknown) =>
      typeof value === "string" ? value.replace(pattern, () => newRoot) : value,
    ),
  );
}

/** Omits calls that were denied, stopped or interrupted, so that they are not replayed. */
function indexCompletedResults(events: readonly StoredEvent[]): Map<string, ToolFinishedEvent> {
  const results = events
    .filter((event) => event.type === "tool.finished")
    .filter(({ outcome }) => outcome === "done" || outcome === "failed");
  return new Map(results.map((result) => [result.callId, result]));
}

function extractExchanges(
  events: readonly StoredEvent[],
  results: ReadonlyMap<string, ToolFinishedEvent>,
  rewriteArguments: (toolName: string, json: string) => string,
): RecordedExchange[] {
  const exchanges: RecordedExchange[] = [];
  const pendingMessages: string[] = [];
  const sentMessages: string[] = [];
  for (const event of events) {
    if (event.type === "message.sent") pendingMessages.push(event.text);
    if (event.type === "reply.started") sentMessages.push(...pendingMessages.splice(0));
    if (event.type !== "reply.finished") continue;
    const calls = event.calls
      .filter(({ id, name }) => results.has(id) && !SKIPPED_TOOL_NAMES.includes(name))
      .map(({ id, name, fault, arguments: json }) => ({
        id,
        name,
        fault,
        arguments: fault ? json : rewriteArguments(name, json),
      }));
    const { text, reasoning } = event;
    exchanges.push({ userMessages: sentMessages.splice(0), response: { text, reasoning, calls } });
  }
  return exchanges;
}

/**
 * Creates a provider that replays `recording`'s messages and responses, while the real tools run in the workspace at
 * `root`. If `isPaced`, responses stream at a speed that a viewer can follow.
 */
export function createReplayProvider(recording: Recording, root: string, isPaced: boolean): ModelProvider {
  const events = getActiveEvents(recording.events);
  const recordedResults = indexCompletedResults(events);
  const isLegacy = isFromVersion010(recording);
  const exchanges = extractExchanges(events, recordedResults, (toolName, json) =>
    replaceRootPath(isLegacy ? omitAddedArguments(toolName, json) : json, recording.workspace, root),
  );
  const takeResponse = (): ModelResponse => exchanges.shift()?.response ?? { text: "", reasoning: "", calls: [] };
  return {
    select: async () => ({
      name: "recording",
      createChatModel: async (listener) => new PlaybackModel(takeResponse, isPaced, listener),
    }),
    // Makes npm install the versions that were current at the time of the recording.
    commandEnv: { npm_config_before: new Date(recording.events.at(-1)?.at ?? Date.now()).toISOString() },
    script: {
      hasNextResponse: () => exchanges.length > 0,
      takeUserMessages: () => exchanges[0]?.userMessages.splice(0) ?? [],
      replaySubAgent(callId) {
        // The call itself supplies the task.
        const nestedEvents = events
          .flatMap((event) => (event.type === "nested" && event.callId === callId ? unwrapNestedEvent(event) : []))
          .filter(({ type }) => type !== "message.sent");
        return createReplayProvider({ ...recording, events: nestedEvents }, root, isPaced);
      },
      wasRefused(callId) {
        const { error, text = "" } = recordedResults.get(callId) ?? {};
        // Version 0.1.0 recorded no error codes.
        return error ? error.code === "tool_arguments_invalid" : text.startsWith("Error: wrong arguments.");
      },
      findDivergence(result) {
        const recorded = recordedResults.get(result.callId);
        if (!recorded || isDeepStrictEqual(summarizeResult(result), summarizeResult(recorded))) return undefined;
        return createTurnResult("diverged", createDivergenceError(result, recorded));
      },
    },
  };
}
