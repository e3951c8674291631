// Runs the built program against a mock model, and saves the resulting home as a fixture. The optional argument is the
// fixture's name, by default the package's version.
import assert from "node:assert";
import { existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { MessageReceipt } from "@glassbox/protocol";
import { mockCommand, mockText, mockToolCall, SAMPLE_PNG } from "@glassbox/testing";
import { expect } from "@playwright/test";
import packageJson from "../../package.json" with { type: "json" };
import { connectClient, connectInvitedUser, startWatchedChat } from "../support/client.ts";
import { createCommandRunner } from "../support/command-runner.ts";
import { createRepository, mockGitCall } from "../support/git.ts";
import { createTestEnv, REPOSITORY_ROOT } from "../support/test-env.ts";
import {
  saveForgeAccount,
  signInThroughProvider,
  signInToMcpServer,
  startIdentityProvider,
} from "./create-accounts.ts";
import { createExtensionsChat, createPullRequestChat, createUsageChat } from "./create-feature-chats.ts";
import { FIXTURES_DIRECTORY, saveFixtureFiles } from "./fixture-files.ts";
import { fetchStoredData, TYPED_SECRET } from "./stored-data.ts";

/** A dependency directory with fewer files gets no layer. */
const DEPENDENCY_FILE_COUNT = 100;

const directory = `${FIXTURES_DIRECTORY}/${process.argv[2] ?? packageJson.version}`;
assert(!existsSync(directory), `${directory} exists. The fixture of a released version must not be regenerated.`);
process.umask(0o022);
const cleanup = new DisposableStack();
process.on("exit", () => cleanup.dispose());
const testEnv = await createTestEnv();
const { model, tempDir, workspace } = testEnv;
createRepository(testEnv, "project", {
  ".gitignore": "node_modules\n",
  ".mcp.json": JSON.stringify({
    mcpServers: { approved: { command: "node", args: ["handbook.mts"] }, declined: { command: "true" } },
  }),
  "handbook.mts": readFileSync(`${REPOSITORY_ROOT}apps/server/src/mcp/handbook-server.fixture.ts`, "utf8"),
  "AGENTS.md": "Keep notes short.\n",
  "deleted.txt": "deleted\n",
  "notes.txt": "旧的\r\n",
  "old.txt": "old\n",
  "source.txt": "moved\n",
});
for (let index = 0; index < DEPENDENCY_FILE_COUNT; index++)
  workspace.writeFiles({ [`node_modules/dependency/${index}.js`]: "original\n" });
tempDir.writeFiles({ "data/config.json": '{ "formats": false }\n', "removed/empty.txt": "" });
await startIdentityProvider(testEnv, cleanup);
const server = await testEnv.startServer();
const owner = await connectClient(server.origin);
const workspaceId = owner.overview.startWorkspaceId;
const runAsOwner = createCommandRunner(owner);

const waitForTurn = ({ chatId, seq }: MessageReceipt): Promise<null> => runAsOwner({ type: "chat.wait", chatId, seq });

await runAsOwner({ type: "me.rename", name: "Owner" });
await runAsOwner({
  type: "model.save",
  baseUrl: "http://127.0.0.1:9/v1",
  model: "saved",
  apiKey: "a-saved-key",
  temperature: 0.5,
});
await runAsOwner({ type: "settings.save", instructions: "Answer briefly." });
await runAsOwner({ type: "grants.add", workspaceId, grant: { kind: "host", value: "api.example.com" } });
const runAsEditor = createCommandRunner(await connectInvitedUser(testEnv, server.origin, "editor"));
await connectInvitedUser(testEnv, server.origin, "viewer", "The viewer", "--workspace", workspace.root);
const removedWorkspace = await runAsOwner({ type: "workspace.add", path: tempDir.resolvePath("removed") });
await runAsOwner({ type: "workspace.remove", workspaceId: removedWorkspace.id });

await signInThroughProvider(server.origin);
const remoteUrl = await saveForgeAccount(testEnv, runAsOwner);
await signInToMcpServer(server.origin, runAsOwner, cleanup);
for (const { name, approval } of (await runAsOwner({ type: "mcp.list", workspaceId })).servers)
  if (approval)
    await runAsOwner({
      type: "mcp.decide",
      workspaceId,
      name,
      fingerprint: approval.fingerprint,
      approved: name === "approved",
    });

const session = { testEnv, origin: server.origin, workspaceId, runCommand: runAsOwner };
await createPullRequestChat(session, remoteUrl);
await createUsageChat(session);
await createExtensionsChat(session);

model.enqueueResponses(mockToolCall("write_file", { path: "asked.txt", content: "asked\n" }), mockText("Written."));
const askModeChat = await startWatchedChat(server.origin, { mode: "ask" });
await askModeChat.answerAllApprovals();
await runAsOwner({ type: "chat.restore", chatId: askModeChat.chatId, target: { kind: "turn" } });
await runAsOwner({ type: "chat.fork", chatId: askModeChat.chatId });

await waitForTurn(await runAsOwner({ type: "chat.start", workspaceId, text: "A private question.", private: true }));
await runAsOwner({ type: "files.delete", workspaceId, path: "deleted.txt" });

model.enqueueResponses(
  mockGitCall("switch", "-c", "topic"),
  mockCommand("mv source.txt target.txt"),
  mockText("Moved."),
);
await (await startWatchedChat(server.origin, {}, `A typed secret: ${TYPED_SECRET}`)).answerAllApprovals();

model.enqueueResponses(
  mockCommand("echo patched > node_modules/dependency/0.js; echo private > private.txt"),
  mockGitCall("add", "private.txt"),
  mockGitCall("commit", "-m", "A private commit"),
  mockText("Committed."),
);
const options = { isolated: true };
await waitForTurn(
  await runAsOwner({ type: "chat.start", workspaceId, text: "An isolated chat.", private: true, options }),
);
await expect.poll(() => globSync("data/checkouts/*/layers/*/base", { cwd: tempDir.root })).toHaveLength(1);

model.setDefaultResponse(({ messages }) =>
  messages.at(-1)?.role === "tool" ? mockText("Attempted.") : mockCommand("echo attempt > attempt.txt"),
);
const { attempts } = await runAsOwner({ type: "attempts.start", workspaceId, text: "An attempt.", count: 2 });
await Promise.all(attempts.map(waitForTurn));
await runAsOwner({ type: "merge.apply", chatId: attempts[0]?.chatId ?? "" });

model.enqueueResponses(
  mockToolCall("update_plan", { tasks: [{ title: "Tidy the notes", status: "done" }] }, { reasoning: "First a plan." }),
  mockToolCall("read_file", { path: "notes.txt" }),
  mockToolCall("edit_file", { path: "notes.txt", old_text: "旧的", new_text: "新的" }),
  mockCommand("rm old.txt; echo made > made.txt"),
  mockText("整理好了。"),
);
const image = { mediaType: "image/png", base64: SAMPLE_PNG.toString("base64") } as const;
await waitForTurn(await runAsEditor({ type: "chat.start", workspaceId, text: "整理笔记", images: [image] }));

const storedData = await fetchStoredData(server.origin);
await server.stop();
mkdirSync(directory);
saveFixtureFiles(testEnv, directory);
writeFileSync(`${directory}/stored.json`, `${JSON.stringify(storedData).replaceAll(tempDir.root, "")}\n`);
await testEnv.close();
process.exit();
