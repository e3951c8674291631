import { AppError, toErrorInfo } from "@glassbox/protocol";
import { createCommandResult, mockCommand, mockToolCall } from "@glassbox/testing";
import { expect, test, vi } from "vitest";
import { createTestChat } from "../testing/test-chat.fixture.ts";

test("a call claims its process, its shell job or its move, and the claim is not logged", async () => {
  const { model, workspace, log, claims, runTurn } = await createTestChat();
  workspace.client.executeCommand = async ({ title }) => createCommandResult({ id: title, running: true });
  workspace.client.moveFile = async ({ from, to }) => ({
    files: [{ kind: "moved", from, path: to, added: 0, removed: 0, hunks: [], cut: false }],
    notes: [],
  });
  model.enqueueResponses(
    mockCommand("serve", { background: true }),
    mockCommand("watch &"),
    mockToolCall("move_file", { from: "a", to: "b" }),
  );
  await runTurn();
  expect(claims).toMatchObject([
    { processId: "serve" },
    { jobId: "watch &" },
    { paths: ["b", "a"], moves: [["a", "b"]] },
  ]);
  expect([claims[0]?.jobId, claims[1]?.processId]).toEqual([undefined, undefined]);
  expect(JSON.stringify(log.events)).not.toContain("claim");
});

test("add_dependencies claims its own manifest and the lock file of the monorepo", async () => {
  const { model, workspace, claims, runTurn } = await createTestChat();
  workspace.client.inspectPackages = async () => [
    {
      ecosystem: "node",
      directory: "apps/web",
      manifest: "package.json",
      manager: "pnpm",
      dependencies: [],
      installCommand: "pnpm install",
      addCommands: { main: "pnpm add", dev: "pnpm add -D" },
    },
  ];
  model.enqueueResponses(mockToolCall("add_dependencies", { packages: ["zod"], cwd: "apps/web" }));
  await runTurn();
  expect(claims[0]?.paths).toEqual(expect.arrayContaining(["apps/web/package.json", "pnpm-lock.yaml"]));
  expect(claims[0]?.paths).not.toContain("package.json");
});

test("a command does not run if its tool.started cannot be committed", async () => {
  const { model, workspace, log, runTurn } = await createTestChat();
  const executeCommand = vi.spyOn(workspace.client, "executeCommand");
  const error = new AppError("chat_save_failed", { reason: toErrorInfo(new Error("disk full")) });
  const flush = vi.spyOn(log, "flush").mockRejectedValueOnce(error);
  model.enqueueResponses(mockCommand("deploy"));
  await runTurn();
  expect(flush).toHaveBeenCalled();
  expect(executeCommand).not.toHaveBeenCalled();
  expect(log.filterEvents("tool.finished")).toMatchObject([{ text: expect.stringContaining("disk full") }]);
});

test.each([
  { mode: "plan", isFirstCheckpointPending: false, script: "npm test", policy: "readOnly" },
  { mode: "auto", isFirstCheckpointPending: true, script: "ls", policy: "readOnly" },
  { mode: "auto", isFirstCheckpointPending: true, script: "npm test", policy: "workspace" },
  { mode: "auto", isFirstCheckpointPending: false, script: "ls", policy: "workspace" },
] as const)("a command has checkpoints unless it cannot write: %j", async ({ mode, script, policy, ...options }) => {
  const { model, workspace, log, claims, appendUserEvent, runTurn } = await createTestChat(options);
  const executeCommand = vi.spyOn(workspace.client, "executeCommand");
  await appendUserEvent({ type: "mode.changed", mode });
  model.enqueueResponses(mockCommand(script));
  await runTurn();
  expect(executeCommand.mock.calls.map(([spec]) => spec.policy)).toEqual([policy]);
  expect(claims).toHaveLength(policy === "readOnly" ? 0 : 1);
  expect(JSON.stringify(log.events)).not.toContain("claim");
});
