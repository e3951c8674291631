import { AppError, getNextMode, type McpServerStatus, type Mode, type TurnOptions } from "@glassbox/protocol";
import { runAttempts } from "./attempts.ts";
import { type Client, openClient } from "./client.ts";
import { reportTurn } from "./report.ts";
import { ensureWorkspace } from "./workspaces.ts";

interface RunFlags extends TurnOptions {
  workspace?: string;
  chat?: string;
  model?: string;
  branch?: string;
  private?: boolean;
  json?: boolean;
  attempts?: number;
}

const MCP_STATE_REASONS: Partial<Record<McpServerStatus["state"], string>> = {
  starting: "It is still starting.",
  unapproved: "It is in .mcp.json, and needs the owner's approval under Settings → Tools.",
};

/** Waits for the servers that are starting, and warns about each one that the turn will lack. */
export async function prepareMcpServers(client: Pick<Client, "send">, workspaceId: string | undefined): Promise<void> {
  // This fails for an invalid config.json, which the turn reports with its own exit code.
  const { servers } = await client
    .send({ type: "mcp.list", workspaceId, retry: true, wait: true })
    .catch(() => ({ servers: [] }));
  for (const { name, state, error } of servers) {
    const reason = state === "failed" ? error?.message : MCP_STATE_REASONS[state];
    if (reason) console.error(`glassbox: The turn runs without the MCP server ${name}. ${reason}`);
  }
}

const findChatWorkspaceId = async (client: Client, chatId: string): Promise<string | undefined> =>
  (await client.send({ type: "chat.list" })).find(({ id }) => id === chatId)?.workspaceId;

function toTurnOptions({
  workspace,
  chat,
  model,
  branch,
  private: _,
  json,
  attempts,
  ...options
}: RunFlags): TurnOptions {
  return { ...options, baseBranch: branch, unattended: true };
}

/** Starts a chat, or continues `flags.chat`. Returns the `seq` after which the turn's events begin. */
async function sendPrompt(
  client: Client,
  text: string,
  flags: RunFlags,
): Promise<{ chatId: string; afterSeq: number }> {
  const { workspace, chat: chatId, model, private: isPrivate } = flags;
  const message = { text, model, options: toTurnOptions(flags) };
  if (!chatId) {
    const workspaceId = await ensureWorkspace(client, workspace);
    await prepareMcpServers(client, workspaceId);
    const receipt = await client.send({ type: "chat.start", ...message, workspaceId, private: isPrivate });
    return { chatId: receipt.chatId, afterSeq: 0 };
  }
  const workspaceId = await findChatWorkspaceId(client, chatId);
  if (workspace && workspaceId && workspaceId !== (await ensureWorkspace(client, workspace)))
    throw new AppError("chat_workspace_mismatch", { chatId });
  await prepareMcpServers(client, workspaceId);
  if (isPrivate) await client.send({ type: "chat.privacy", chatId, private: true });
  const { seq } = await client.send({ type: "chat.send", ...message, chatId });
  return { chatId, afterSeq: seq - 1 };
}

/** Runs one turn, and returns the exit code. */
export async function runPrompt(text: string, flags: RunFlags): Promise<number> {
  await using client = await openClient();
  if (flags.attempts) {
    const workspaceId = await ensureWorkspace(client, flags.workspace);
    const message = { text, options: toTurnOptions(flags), private: flags.private };
    const models = flags.model?.split(",").map((name) => name.trim());
    await prepareMcpServers(client, workspaceId);
    return await runAttempts(
      client,
      { type: "attempts.start", workspaceId, count: flags.attempts, models, ...message },
      flags.json,
    );
  }
  const { chatId, afterSeq } = await sendPrompt(client, text, flags);
  return await reportTurn(client, chatId, afterSeq, flags.json);
}

/** Continues in the chat's last mode, so that a turn in plan mode does not resume in auto mode. Returns the exit code. */
export async function continueChat({ chat: chatId, json }: { chat: string; json?: boolean }): Promise<number> {
  await using client = await openClient();
  const { events } = await client.send({ type: "chat.export", chatId });
  const options = { mode: events.reduce<Mode>(getNextMode, "auto"), unattended: true };
  await prepareMcpServers(client, await findChatWorkspaceId(client, chatId));
  const { seq } = await client.send({ type: "chat.continue", chatId, options });
  return await reportTurn(client, chatId, seq - 1, json);
}
