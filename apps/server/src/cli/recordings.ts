import { readFile } from "node:fs/promises";
import {
  AppError,
  EMPTY_VIEW,
  formatChatMarkdown,
  getErrorMessage,
  MAX_COMMAND_BYTES,
  Recording,
  reduceView,
  stripTerminalCodes,
} from "@glassbox/protocol";
import { getErrnoCode } from "@glassbox/system";
import { openClient } from "./client.ts";
import { reportTurn } from "./report.ts";

export async function exportChat({ chat: chatId, format }: { chat: string; format: "json" | "md" }): Promise<void> {
  await using client = await openClient();
  const recording = await client.send({ type: "chat.export", chatId });
  if (format === "json") return console.log(JSON.stringify(recording, null, 1));
  const { items } = reduceView(EMPTY_VIEW, recording.events);
  const markdown = await formatChatMarkdown(recording.title, items, (imageId) =>
    client.send({ type: "chat.image", chatId, imageId }),
  );
  console.log(stripTerminalCodes(markdown));
}

async function readRecording(path: string): Promise<Recording> {
  const bytes = await readFile(path).catch((cause: unknown) => {
    throw new AppError(
      "recording_unreadable",
      { path, reason: getErrnoCode(cause) ?? getErrorMessage(cause) },
      { cause },
    );
  });
  if (bytes.length >= MAX_COMMAND_BYTES) throw new AppError("recording_too_large", { path });
  try {
    // TextDecoder strips a byte order mark.
    return Recording.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch (cause) {
    throw new AppError("recording_invalid", { path }, { cause });
  }
}

/** Replays the file at `path`, by default the tour. Returns the exit code. */
export async function replayChat(path: string | undefined, { json }: { json?: boolean }): Promise<number> {
  const recording = path ? await readRecording(path) : undefined;
  await using client = await openClient();
  const { chatId, workspace } = await client.send({ type: "chat.replay", recording, paced: false });
  console.error(`This is a recording: the model's responses are replayed, and the tools really run in ${workspace}`);
  return await reportTurn(client, chatId, 0, json);
}
