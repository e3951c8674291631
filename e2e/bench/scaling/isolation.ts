// Isolated chats, merges, attempts and sub-agents.
import assert from "node:assert/strict";
import { AttemptComparison, MessageReceipt } from "@glassbox/protocol";
import { mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import { getButton, getComposer } from "../../support/fixtures.ts";
import { createRepository } from "../../support/git.ts";
import type { TestEnv } from "../../support/test-env.ts";
import { createSampleRepository, generateSource } from "../sample-project.ts";
import { type Feature, generateFiles, generateLines, type Session } from "./session.ts";

const ISOLATED_TURN = { text: "Go.", wait: true, options: { isolated: true } };

function createSources(testEnv: TestEnv, fileCount: number): void {
  createRepository(
    testEnv,
    "project",
    generateFiles(fileCount, (index) => [`src/f${index}.txt`, generateSource(index)]),
  );
}

/** Returns the chat's id. */
async function runIsolatedCommand({ testEnv, requestRoute }: Session, command: string): Promise<string> {
  testEnv.model.enqueueResponses(mockCommand(command));
  return MessageReceipt.parse(JSON.parse(String(await requestRoute("/api/chats", ISOLATED_TURN)))).chatId;
}

/** The workspace's file `path` contains "chat" exactly while the chat is merged. */
async function measureMerge(session: Session, chatId: string, path: string): Promise<void> {
  const { measure, requestRoute, runCli, testEnv } = session;
  const assertMerged = (isMerged: boolean): void =>
    assert.equal(testEnv.workspace.readText(path).includes("chat"), isMerged);
  const route = `/api/chats/${chatId}/merge`;
  await measure("Preview", "API", () => requestRoute(route));
  await measure("Preview", "CLI", () => runCli("merge", "--chat", chatId, "--dry-run"));
  await measure("Merge", "API", () => requestRoute(route, {}));
  assertMerged(true);
  await measure("Undo", "API", () => requestRoute(`${route}/undo`, {}));
  assertMerged(false);
  await measure("Merge", "CLI", () => runCli("merge", "--chat", chatId));
  assertMerged(true);
  await measure("Undo", "CLI", () => runCli("merge", "--chat", chatId, "--undo"));
  assertMerged(false);
  await measure("Update", "API", () => requestRoute(`${route}/update`, {}));
  const page = await session.openPage(`/chats/${chatId}`);
  const mergeButton = page.getByRole("dialog").getByRole("button", { name: /^Merge/, disabled: false });
  await getButton(page, "Merge").focus();
  await session.measurePage("Preview", () => page.keyboard.press("Enter"), "dialog, [role=dialog]", path);
  await mergeButton.focus();
  await session.measurePage("Merge", () => page.keyboard.press("Enter"), "dialog, [role=dialog]", "Merged");
  assertMerged(true);
}

export const ISOLATION_FEATURES: Record<string, Feature> = {
  isolation: {
    usualSize: 500,
    unit: "files",
    prepare: createSampleRepository,
    async run(session, size) {
      const { measure, sendCommand, testEnv } = session;
      const command = `test $(find src -type f | wc -l) = ${size} && echo complete`;
      const assertCopied = (): void => assert.match(testEnv.model.getToolResults().join(), /complete/);
      const chatId = await measure("First turn", "API", () => runIsolatedCommand(session, command));
      assertCopied();
      testEnv.model.enqueueResponses(mockCommand(command), mockText("Done."), mockCommand(command));
      await measure("First turn", "CLI", () => session.runCli("run", "--isolated", "Go."));
      assertCopied();
      const page = await session.openPage();
      await page.getByRole("switch", { name: "Isolated" }).check();
      await getComposer(page).fill("Go.");
      await session.measurePage("First turn", () => page.keyboard.press("Enter"), "main", "Finished");
      assertCopied();
      await measure("Fork", "API", () => sendCommand({ type: "chat.fork", chatId }));
      await measure("Delete", "API", () => sendCommand({ type: "chat.delete", chatId }));
    },
  },

  merge: {
    usualSize: 50,
    unit: "files that both sides changed",
    prepare: createSources,
    async run(session, size) {
      const chatId = await runIsolatedCommand(session, "sed -i '1s/^/chat /' src/*");
      session.testEnv.workspace.writeFiles(
        generateFiles(size, (index) => [`src/f${index}.txt`, `${generateSource(index)}user\n`]),
      );
      await measureMerge(session, chatId, "src/f0.txt");
    },
  },

  "merge-lines": {
    usualSize: 2000,
    unit: "lines, a tenth of them changed",
    prepare: (testEnv, size) =>
      createRepository(testEnv, "project", {
        "long.txt": generateLines(size / 4, (index) => `function f${index}() {\n  return ${index};\n}\n`),
      }),
    async run(session) {
      const { workspace } = session.testEnv;
      const chatId = await runIsolatedCommand(session, "sed -i '1~20s/^/chat /' long.txt");
      const lines = workspace.readText("long.txt").split("\n");
      workspace.writeFiles({
        "long.txt": lines.map((line, index) => (index % 20 === 9 ? `user ${line}` : line)).join("\n"),
      });
      await measureMerge(session, chatId, "long.txt");
    },
  },

  attempts: {
    usualSize: 20,
    unit: "changed files in each of 3",
    prepare: createSources,
    async run(session, size) {
      const { measure, requestRoute, runCli, testEnv } = session;
      testEnv.model.setDefaultResponse(({ messages }) =>
        messages.at(-1)?.role === "user" ? mockCommand("sed -i '1s/^/chat /' src/*") : mockText("Done."),
      );
      const body = await measure("Run", "API", () =>
        requestRoute("/api/attempts", { text: "Go.", count: 3, wait: true }),
      );
      const { groupId, attempts } = AttemptComparison.parse(JSON.parse(String(body)));
      assert.deepEqual(
        attempts.map(({ changes }) => changes.fileCount),
        [size, size, size],
      );
      const chatId = attempts[0]?.chatId ?? "";
      await measure("Run", "CLI", () => runCli("run", "--attempts", "3", "Go."));
      await measure("Compare", "API", () => requestRoute(`/api/attempts/${groupId}`));
      await measure("Compare", "CLI", () => runCli("attempts", "--chat", chatId));
      const page = await session.openPage();
      await session.measurePage("Compare", () => page.goto(`${session.origin}/attempts/${groupId}`), "main", "f0.txt");
      await measure("Discard the others", "API", () => requestRoute(`/api/chats/${chatId}/discard-others`, {}));
    },
  },

  "sub-agents": {
    usualSize: 50,
    unit: "changed files",
    prepare(testEnv, size) {
      createSources(testEnv, size);
      testEnv.workspace.writeFiles({
        ".claude/agents/worker.md": "---\nname: worker\ndescription: Edits.\n---\nEdit.",
      });
    },
    async run(session, size) {
      await session.measureTurns("Run and merge", (interfaceName) => ({
        script: [
          mockToolCall("run_agent", { agent: "worker", task: "Edit." }),
          mockCommand(`sed -i '1s/^/${interfaceName} /' src/*`),
          mockText("Edited."),
        ],
        expected: /Edited\./,
      }));
      assert.match(session.testEnv.workspace.readText(`src/f${size - 1}.txt`), /^Page ACP CLI API /);
    },
  },
};
