// Undo, rewind, the Changes tab and the chat menu in the page.
import { readFileSync } from "node:fs";
import { type MockResponse, mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import {
  expect,
  getButton,
  getComposer,
  getStep,
  getTranscript,
  sendMessage,
  startNewChat,
  test,
} from "./support/fixtures.ts";
import { runShell } from "./support/shell.ts";
import type { TestEnv } from "./support/test-env.ts";

const mockWrite = (path: string, content: string): MockResponse => mockToolCall("write_file", { path, content });
const serializeLastRequest = ({ model }: TestEnv): string => JSON.stringify(model.getRequest().messages);

test("Undo, Redo and Revert say what they did", async ({ testEnv, page }) => {
  testEnv.workspace.writeFiles({ "a.txt": "old\n", ".gitignore": "out\n", "out/runs/results.csv": "1\n" });
  await page.goto((await testEnv.startServer()).link);

  await test.step("Undo preserves a user's edit unless it is overwritten, Redo restores it, and the model is informed", async () => {
    testEnv.model.enqueueResponses(
      mockWrite("b.txt", "agent\n"),
      mockCommand("echo new > a.txt"),
      mockText("Changed."),
    );
    await sendMessage(page, "Change them.");
    await expect(page.getByRole("tabpanel", { name: "Changes" })).toContainText(
      /a\.txt.*while a command ran.*old.*new.*b\.txt/,
    );
    testEnv.workspace.writeFiles({ "b.txt": "mine\n" });
    await getButton(page, "Undo").click();
    await expect(getTranscript(page)).toContainText("b.txt · modified since by a user or another turn");
    expect([testEnv.workspace.readText("a.txt"), testEnv.workspace.readText("b.txt")]).toEqual(["old\n", "mine\n"]);
    await getButton(page, "Overwrite them").click();
    await expect.poll(() => testEnv.workspace.exists("b.txt")).toBe(false);
    await getButton(page, "Redo").click();
    await expect(getTranscript(page)).toContainText("redid the changes");
    expect([testEnv.workspace.readText("a.txt"), testEnv.workspace.readText("b.txt")]).toEqual(["new\n", "mine\n"]);
    await getButton(page, "Revert a.txt").click();
    await expect(getTranscript(page)).toContainText("reverted a file");
    testEnv.model.enqueueResponses(mockText("Noted."));
    await sendMessage(page, "And now?");
    await expect(getTranscript(page)).toContainText("Noted.");
    expect(serializeLastRequest(testEnv)).toMatch(
      /The user undid your changes to: a\.txt\. Only those made for ..Change them/,
    );
  });

  await test.step("a step that only deletes ignored output names it, and so does Undo", async () => {
    await startNewChat(page);

    testEnv.model.enqueueResponses(mockCommand("find out -name '*.csv' -delete"), mockText("Cleaned."));
    await sendMessage(page, "Clean up.");
    await expect(getTranscript(page)).toContainText("not in the checkpoints: out/runs/results.csv");
    await getButton(page, "Undo").click();
    await expect(getTranscript(page)).toContainText("out/runs/results.csv · deleted or overwritten");
  });

  await test.step("the page names what it undid on timing alone", async () => {
    await startNewChat(page);
    testEnv.model.enqueueResponses(mockCommand("sh -c 'touch generated.txt'"), mockText("Generated."));
    await sendMessage(page, "Generate it.");
    await getButton(page, "Undo").click();
    await expect(getTranscript(page)).toContainText("by timing alone: generated.txt");
  });
});

test("a chat's history can be changed, exported and erased", async ({ testEnv, page }) => {
  await page.goto((await testEnv.startServer()).link);

  await test.step("a chat can be renamed, exported, forked, searched and erased", async () => {
    testEnv.model.enqueueResponses(mockWrite("note", "x"), mockText("The 榅桲 is ripe."));
    await sendMessage(page, "Fruit");
    await expect(getButton(page, "Undo")).toBeVisible();
    async function selectChatAction(name: string): Promise<void> {
      await getButton(page, "Chat actions").click();
      await page.getByRole("menuitem", { name }).click();
    }
    const chats = page.getByRole("navigation", { name: "Chats" }).getByRole("link");
    await selectChatAction("Rename chat");
    await page.getByLabel("Title").fill("Orchard");
    await getButton(page, "Rename chat").click();
    await expect(chats).toHaveText(["Orchard"]);
    const [download] = await Promise.all([page.waitForEvent("download"), selectChatAction("Export as Markdown")]);
    expect(readFileSync(await download.path(), "utf8")).toMatch(/^# Orchard\n.*> Fruit.*write_file.*榅桲 is ripe/s);
    await page.route("**/export", (route) => route.abort());
    await selectChatAction("Export as JSON");
    await expect(page.getByRole("dialog", { name: "The export failed" })).toBeVisible();
    await page.keyboard.press("Escape");
    await selectChatAction("Fork chat");
    await getButton(page, "Fork chat").click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(/.+Orchard|Orchard.+/);
    testEnv.model.enqueueResponses(mockText("A medlar too."));
    await sendMessage(page, "More?");
    await expect(getTranscript(page)).toContainText(/榅桲.*medlar/);
    await page.getByRole("searchbox").fill("MEDLAR");
    await expect(chats).toHaveCount(1);
    await page.getByRole("searchbox").fill("榅桲");
    await expect(chats).toHaveCount(2);
    await selectChatAction("Delete chat");
    await getButton(page, "Delete chat").click();
    await expect(chats).toHaveText(["Orchard"]);
    expect(runShell(testEnv, 'cd "$GLASSBOX_HOME" && { grep -rl medlar . || true; }')).toBe("");
  });

  await test.step("editing a message and rewinding to a step revert the chat and the files together", async () => {
    await page.getByRole("searchbox").clear();
    await startNewChat(page);
    testEnv.model.enqueueResponses(
      mockWrite("one", "1"),
      mockText("First done."),
      mockWrite("two", "2"),
      mockCommand("touch three"),
      mockText("Second done."),
    );

    await sendMessage(page, "Alpha");
    await expect(getButton(page, "Undo")).toBeVisible();
    await sendMessage(page, "Beta");
    await expect(getButton(page, "Revert this turn")).toBeVisible();
    await getStep(page, "run_command", "done").getByRole("button").first().click();
    await getButton(page, "Rewind").click();
    await expect(getTranscript(page)).not.toContainText("Second done.");
    expect(["two", "three"].map(testEnv.workspace.exists)).toEqual([true, false]);
    await expect(getTranscript(page)).toContainText("The rest of this turn was rewoundUndo");
    await getButton(page, "Redo").click();
    await expect(getTranscript(page)).toContainText("Second done.");
    await getButton(page, "Edit").last().click();
    await expect(getComposer(page)).toHaveValue("Beta");
    expect(["one", "two", "three"].map(testEnv.workspace.exists)).toEqual([true, false, false]);
    testEnv.model.enqueueResponses(mockText("Third done."));
    await sendMessage(page, "Gamma");
    await page.reload();
    await expect(getTranscript(page)).toContainText(/First done\..*Gamma.*Third done\./);
    expect(serializeLastRequest(testEnv)).not.toMatch(/Beta|three/);
  });
});
