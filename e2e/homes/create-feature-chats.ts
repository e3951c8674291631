// Gives a fixture the chats whose events and fields the basic chats lack.
import { rmSync } from "node:fs";
import { DEFAULT_USAGE_LIMITS, type MessageReceipt } from "@glassbox/protocol";
import { mockText, mockToolCall } from "@glassbox/testing";
import { startWatchedChat } from "../support/client.ts";
import type { RunCommand } from "../support/command-runner.ts";
import { createHostGit } from "../support/git.ts";
import { REPOSITORY_ROOT, type TestEnv } from "../support/test-env.ts";

/** The loop detector warns after this many equal calls. */
const REPEATED_CALL_COUNT = 5;

export interface FixtureSession {
  testEnv: TestEnv;
  origin: string;
  workspaceId: string;
  runCommand: RunCommand;
}

const waitForTurn = ({ runCommand }: FixtureSession, { chatId, seq }: MessageReceipt): Promise<null> =>
  runCommand({ type: "chat.wait", chatId, seq });

/** `remoteUrl` is a repository on a saved forge. */
export async function createPullRequestChat(session: FixtureSession, remoteUrl: string): Promise<void> {
  const { testEnv, workspaceId, runCommand } = session;
  const runGit = createHostGit(testEnv, "project");
  runGit("remote", "add", "origin", remoteUrl);
  testEnv.model.enqueueResponses(
    mockToolCall("write_file", { path: "proposal.txt", content: "proposed\n" }),
    mockText("Proposed."),
    mockText("Add a proposal"),
  );
  const options = { isolated: true, baseBranch: "main" };
  const { chatId, seq } = await runCommand({ type: "chat.start", workspaceId, text: "A pull request.", options });
  await waitForTurn(session, { chatId, seq });
  const { message } = await runCommand({ type: "changes.draftMessage", chatId });
  await runCommand({ type: "changes.commit", chatId, message });
  const proposal = await runCommand({ type: "pullRequest.prepare", chatId });
  if (proposal.kind !== "ready") throw new Error(`No token is saved for ${proposal.server.url}.`);
  await runCommand({ type: "pullRequest.open", chatId, ...proposal.target, title: message, body: "" });
  runGit("remote", "remove", "origin");
}

/** A response fails in the middle, so its cost is estimated. The turn then reaches a usage limit, which is raised. */
export async function createUsageChat(session: FixtureSession): Promise<void> {
  const { testEnv, workspaceId, runCommand } = session;
  const { model } = testEnv;
  await runCommand({ type: "model.save", baseUrl: model.baseUrl, model: "priced", price: { input: 1, output: 2 } });
  await runCommand({ type: "settings.save", ceilings: { ...DEFAULT_USAGE_LIMITS, chatTokens: 20_000 } });
  model.enqueueResponses(
    mockText("Half a response", { interruption: "close" }),
    mockToolCall("list_files", {}, { usage: { input: 20_000, cached: 0, output: 10 } }),
    mockText("Continued."),
  );
  const { chatId, seq } = await runCommand({ type: "chat.start", workspaceId, text: "A limit.", model: "priced" });
  await waitForTurn(session, { chatId, seq });
  await waitForTurn(session, await runCommand({ type: "chat.continue", chatId }));
  const { models } = await runCommand({ type: "settings.get" });
  // Its URL has the port of this run's mock server.
  await runCommand({ type: "model.remove", id: models.find((saved) => saved.model === "priced")?.id ?? "" });
  await runCommand({ type: "settings.save", ceilings: DEFAULT_USAGE_LIMITS });
}

/** Has an MCP resource and question, a hook, a sub-agent, a reminder, a loop warning, a user's actions and a compaction. */
export async function createExtensionsChat(session: FixtureSession): Promise<void> {
  const { testEnv, origin, workspaceId, runCommand } = session;
  const { model, workspace } = testEnv;
  const config = {
    command: process.execPath,
    args: [`${REPOSITORY_ROOT}apps/server/src/mcp/tracker-server.fixture.ts`],
  };
  await runCommand({ type: "mcp.save", name: "tickets", config });
  await runCommand({ type: "mcp.list", workspaceId, wait: true });
  const hook = { type: "command", command: `echo '{"systemMessage": "Checked."}'` };
  workspace.writeFiles({ ".claude/settings.json": JSON.stringify({ hooks: { Stop: [{ hooks: [hook] }] } }) });
  model.enqueueResponses(
    mockToolCall("tickets__assign", { ticket: "7" }),
    mockToolCall("explore", { task: "Find the notes." }),
    mockText("They are in notes.txt."),
    ...Array.from({ length: REPEATED_CALL_COUNT }, () => mockToolCall("read_file", { path: "AGENTS.md" })),
    { reasoning: "Only reasoning." },
    mockText("Explored."),
    mockText("Notes for the summary."),
  );
  const chat = await startWatchedChat(origin, {}, "Extensions: @tickets:docs://roadmap");
  const { chatId } = chat;
  await chat.answerAllApprovals();
  rmSync(workspace.resolvePath(".claude"), { recursive: true });
  await runCommand({ type: "mcp.remove", name: "tickets" });

  await waitForTurn(session, await runCommand({ type: "chat.send", chatId, text: "/compact the notes" }));
  await waitForTurn(session, await runCommand({ type: "chat.send", chatId, text: "true", run: true }));
  await runCommand({ type: "files.create", workspaceId, chatId, path: "created.txt" });
  await runCommand({ type: "chat.mode", chatId, mode: "ask" });
  await runCommand({ type: "chat.privacy", chatId, private: true });
}
