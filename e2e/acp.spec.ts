import { existsSync } from "node:fs";
import { createGate, mockText, mockToolCall } from "@glassbox/testing";
import { startEditor } from "./support/editor.ts";
import { expect, getButton, getTranscript, test } from "./support/fixtures.ts";
import type { TestEnv } from "./support/test-env.ts";

const waitForServerStop = (testEnv: TestEnv): Promise<void> =>
  expect.poll(() => existsSync(testEnv.tempDir.resolvePath("data/server.json")), { timeout: 30_000 }).toBe(false);

test("with no server running, an editor's chat is live in the page, where it can be approved", async ({
  testEnv,
  page,
}) => {
  const editor = await startEditor(testEnv);
  await editor.sendPrompt("Hello.");
  await editor.sendPrompt("/browser");
  await page.goto(editor.readText().match(/\((http:.*?)\)/)?.[1] ?? "");
  await expect(getTranscript(page)).toContainText("Hello.");

  const midpointGate = createGate();
  const answer = mockText(`Streaming ${"text ".repeat(20)}ends.`, { midpointGate });
  testEnv.model.enqueueResponses(mockToolCall("write_file", { path: "a.txt", content: "a" }), answer);
  await editor.setMode("ask");
  const stopReason = editor.sendPrompt("Write it.");
  await getButton(page, "Approve").click();
  await expect(getTranscript(page)).toContainText("Streaming");
  midpointGate.open();
  expect([await stopReason, testEnv.workspace.readText("a.txt")]).toEqual(["end_turn", "a"]);
  expect(await editor.disconnect()).toMatchObject({ code: 0, stderr: "" });
  await page.reload();
  await expect(getTranscript(page)).toContainText("ends.");
  await page.close();
  await waitForServerStop(testEnv);
});

test("killing the editor that started the server stops only its own turn", async ({ testEnv }) => {
  const [firstEditor, secondEditor] = [await startEditor(testEnv), await startEditor(testEnv)];
  const midpointGate = createGate();
  testEnv.model.enqueueResponses(
    mockText("Working", { interruption: "hang" }),
    mockText(`Streaming ${"text ".repeat(20)}ends.`, { midpointGate }),
  );
  firstEditor.sendPrompt("Go.").catch(() => {});
  await expect.poll(firstEditor.readText).not.toBe("");
  const stopReason = secondEditor.sendPrompt("Go.");
  await expect.poll(secondEditor.readText).not.toBe("");

  await firstEditor.kill();
  const exportChat = async (): Promise<string> =>
    (await testEnv.runCli("export", "--chat", firstEditor.sessionId)).stdout;
  await expect.poll(exportChat, { timeout: 30_000 }).toMatch(/"outcome":\s*"stopped"/);
  midpointGate.open();
  expect(await stopReason).toBe("end_turn");
  await secondEditor.disconnect();
  await waitForServerStop(testEnv);
});

test("editors share a home, and continue when its server moves to another process", async ({ testEnv, page }) => {
  const [firstEditor, secondEditor] = [await startEditor(testEnv), await startEditor(testEnv)];
  testEnv.model.enqueueResponses(mockText("One."), mockText("Two."), mockText("Three."));
  await secondEditor.sendPrompt("Go.");
  await firstEditor.disconnect();
  await secondEditor.sendPrompt("Go.");

  const { link } = await testEnv.startServer();
  await page.goto(link.replace("/#", `/chats/${secondEditor.sessionId}#`));
  await expect(getTranscript(page)).toContainText("Two.");
  await secondEditor.sendPrompt("Go.");
  await expect(getTranscript(page)).toContainText("Three.");
  expect(secondEditor.readText()).toBe("One.Two.Three.");
});
