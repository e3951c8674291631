// The content of a home as its server reports it. Each fixture records this in `stored.json`.
import { readFileSync } from "node:fs";
import type { ChatSummary, StoredEvent } from "@glassbox/protocol";
import { connectClient } from "../support/client.ts";
import { createCommandRunner, type RunCommand } from "../support/command-runner.ts";
import { filterEvents, getEvent } from "../support/events.ts";

/** A fixture is never regenerated, so these fields of `chat.trace` still have their 0.1.0 names in it. */
const RENAMED_TRACE_FIELDS: Record<string, string> = { firstNew: "firstNewIndex", framesDiffer: "fieldsChanged" };

/** A made-up key that a user types in every fixture after 0.1.0. */
export const TYPED_SECRET = "Mq4madeUP7value2NOTreal9Zx31Kp8w";

type JsonObject = Record<string, unknown>;

interface StoredChatData extends JsonObject {
  summary: ChatSummary;
  events: StoredEvent[];
  lastRequest: object | undefined;
}

export interface StoredData extends JsonObject {
  chats: StoredChatData[];
}

async function fetchChatData(runCommand: RunCommand, summary: ChatSummary): Promise<StoredChatData> {
  const chatId = summary.id;
  const { events } = await runCommand({ type: "chat.export", chatId });
  const imageIds = filterEvents(events, "message.sent").flatMap((event) => event.imageIds ?? []);
  return {
    summary,
    events,
    changes: await runCommand({ type: "changes.list", chatId }),
    lastRequest: await runCommand({ type: "chat.trace", chatId, seq: getEvent(events, "reply.started", -1).seq }),
    merge: summary.isolated ? await runCommand({ type: "merge.status", chatId }) : undefined,
    images: await Promise.all(imageIds.map((imageId) => runCommand({ type: "chat.image", chatId, imageId }))),
  };
}

/** Omits whatever depends on the date, the environment or the workspace's path. The keys are those of `stored.json`. */
export async function fetchStoredData(origin: string): Promise<StoredData> {
  const client = await connectClient(origin);
  const runCommand = createCommandRunner(client);
  const [workspace, ...otherWorkspaces] = await runCommand({ type: "workspace.list" });
  const workspaceId = workspace?.id ?? "";
  const { today: _, models, ...settings } = await runCommand({ type: "settings.get" });
  const users = await runCommand({ type: "users.list" });
  const chats = await runCommand({ type: "chat.list" });
  const { servers } = await runCommand({ type: "mcp.list", workspaceId });
  const data = {
    settings,
    models: models.filter(({ fromEnvironment }) => !fromEnvironment),
    people: users.map(({ id, name, role, workspaces, account }) => ({ id, name, role, workspaces, account })),
    doors: await runCommand({ type: "grants.list", workspaceId }),
    otherWorkspaces,
    forges: await runCommand({ type: "forges.list" }),
    // An approved server may not have started yet.
    mcpServers: servers.map(({ tools: _, state, ...server }) => ({
      ...server,
      state: state.replace("starting", "ready"),
    })),
    usage: (await runCommand({ type: "usage.list", days: 2 })).map(({ day: _, ...usage }) => usage),
    trash: await runCommand({ type: "files.trash", workspaceId }),
    chats: await Promise.all(chats.map((summary) => fetchChatData(runCommand, summary))),
  };
  client.socket.close();
  return data;
}

/** Reads a fixture's `stored.json`, with the current field names. */
export function readStoredData(fixtureDirectory: string): StoredData {
  const data: StoredData = JSON.parse(readFileSync(`${fixtureDirectory}/stored.json`, "utf8"));
  for (const chat of data.chats) {
    const fields = Object.entries(chat.lastRequest ?? {});
    chat.lastRequest = Object.fromEntries(fields.map(([name, value]) => [RENAMED_TRACE_FIELDS[name] ?? name, value]));
  }
  return data;
}
