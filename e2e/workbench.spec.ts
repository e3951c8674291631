// What surrounds a chat: managing files, notifications and diagrams.
import { existsSync } from "node:fs";
import { createGate, mockText, mockToolCall } from "@glassbox/testing";
import type { Page } from "@playwright/test";
import { startWatchedChat } from "./support/client.ts";
import { expect, getButton, getTranscript, openTab, sendMessage, test } from "./support/fixtures.ts";

async function selectFileAction(page: Page, fileName: string, action: string): Promise<void> {
  await page.getByRole("button", { name: new RegExp(`^${fileName}`) }).focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.getByRole("menuitem", { name: action }).click();
}

async function submitPath(page: Page, path: string): Promise<void> {
  await page.getByLabel("Path").fill(path);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
}

test("files are searched, created, renamed, deleted and restored, and undo leaves that alone", async ({
  testEnv,
  page,
}) => {
  const { workspace } = testEnv;
  workspace.writeFiles({
    ".gitignore": ".env\n",
    ".env": "API_TOKEN=Mq4madeUP7value2NOTreal9\n",
    "notes.txt": "first\ncall(API_TOKEN)\n",
  });
  await page.goto((await testEnv.startServer()).link);
  await openTab(page, "Files");
  const search = page.getByRole("searchbox", { name: "Find a file" });
  const matches = page.getByRole("region", { name: "Matching lines" });
  await search.fill("api_token");
  await expect(matches.getByRole("listitem")).toHaveText([/notes.txt.*2call\(API_TOKEN\)/]);
  await getButton(page, "Show ignored files").click();
  await expect(matches).toContainText("API_TOKEN=[secret:API_TOKEN]");
  await search.fill("Mq4made");
  await expect(matches).toContainText("No line matches.");
  await search.clear();
  await expect(getButton(page, ".env")).toBeVisible();

  await getButton(page, "New file or directory").click();
  await page.getByRole("menuitem", { name: "New directory" }).click();
  await submitPath(page, "docs");
  await selectFileAction(page, "docs", "New file");
  await submitPath(page, "docs/plan.md");
  await page.locator(".cm-content").fill("Mine.");
  await getButton(page, "Save").click();
  await expect.poll(() => workspace.readText("docs/plan.md")).toBe("Mine.");

  testEnv.model.enqueueResponses(mockToolCall("write_file", { path: "agent.txt", content: "a" }));
  await sendMessage(page, "Write.");
  await expect(getButton(page, "Undo")).toBeVisible();
  await selectFileAction(page, "notes.txt", "Rename");
  await submitPath(page, "docs/notes.txt");
  await selectFileAction(page, ".env", "Delete");
  await getButton(page, "Delete").click();
  await expect(getTranscript(page)).toContainText(/renamednotes.txt → docs\/notes.txt.*deleted\.env/);
  await getButton(page, "Undo").click();
  await expect.poll(() => existsSync(workspace.resolvePath("agent.txt"))).toBe(false);
  expect([".env", "notes.txt"].filter((path) => existsSync(workspace.resolvePath(path)))).toEqual([]);

  await getButton(page, "Deleted files").click();
  await getButton(page, "Restore").click();
  await expect(page.getByText("Nothing has been deleted here.")).toBeVisible();
  expect(workspace.readText(".env")).toContain("Mq4madeUP7value2NOTreal9");
});

test("a large tree loads only the directories that are open", async ({ page, testEnv }) => {
  const paths = Array.from({ length: 1001 }, (_, index) => `src/main/part${index % 20}/file${index}.txt`);
  testEnv.workspace.writeFiles(Object.fromEntries(["README.md", ...paths].map((path) => [path, ""])));
  await page.goto((await testEnv.startServer()).link);
  await openTab(page, "Files");
  await getButton(page, "src").click();
  await getButton(page, "part0").click();
  await expect(getButton(page, "file0.txt")).toBeVisible();
  await expect(page.locator("[data-file-browser] [aria-expanded=true]")).toHaveText(["src", "main", "part0"]);

  // `main` opened by itself as the only entry of `src`.
  await selectFileAction(page, "README", "Rename");
  await submitPath(page, "src/moved.md");
  await expect(page.getByRole("button", { name: /^moved\.md/ })).toBeVisible();
  await expect(getButton(page, "part1")).toBeVisible();
});

test("file operations in an isolated chat change only its checkout, and are part of its merge", async ({ testEnv }) => {
  testEnv.workspace.writeFiles({ "a.txt": "a", "b.txt": "b", "c.txt": "c" });
  testEnv.model.enqueueResponses(mockText("Ready."));
  const { origin } = await testEnv.startServer();
  const { chatId, workspaceId, sendCommand, waitForEvent } = await startWatchedChat(origin, { isolated: true });
  await waitForEvent("run.finished");
  const checkout = { workspaceId, chatId };
  await sendCommand({ type: "files.create", ...checkout, path: "new.txt" });
  await sendCommand({ type: "files.rename", ...checkout, path: "a.txt", newPath: "moved.txt" });
  for (const path of ["b.txt", "c.txt"]) await sendCommand({ type: "files.delete", ...checkout, path });
  const [lastDeletion] = (await sendCommand({ type: "files.trash", ...checkout })).result;
  await sendCommand({ type: "files.restore", ...checkout, itemId: lastDeletion?.id ?? "" });

  expect((await sendCommand({ type: "files.trash", workspaceId })).result).toEqual([]);
  expect((await sendCommand({ type: "files.tree", workspaceId })).result.paths).toEqual(["a.txt", "b.txt", "c.txt"]);
  expect((await sendCommand({ type: "merge.preview", chatId })).result.files).toMatchObject([
    { path: "b.txt", kind: "deleted" },
    { path: "moved.txt", from: "a.txt" },
    { path: "new.txt", kind: "created" },
  ]);
});

test("the end of a turn in an unfocused page is reported on the desktop, or over plain HTTP by a sound", async ({
  testEnv,
  openDevicePage,
}) => {
  testEnv.env.GLASSBOX_ORIGINS = "http://team.test";
  const server = await testEnv.startServer();
  for (const [hostname, expectedSignal] of [
    ["localhost", "Go.: The turn has ended."],
    ["team.test", "sound"],
  ] as const) {
    const page = await openDevicePage();
    const signals = new Set<string>();
    await page.exposeFunction("recordSignal", (signal: string) => signals.add(signal));
    await page.addInitScript(`
      window.Notification = class {
        static permission = "granted";
        constructor(title, { body }) { recordSignal(title + ": " + body); }
        close() {}
      };
      OscillatorNode.prototype.stop = () => recordSignal("sound");`);
    const link = new URL(server.link);
    await page.goto(Object.assign(link, { hostname }).href);
    const pageBlurred = createGate();
    testEnv.model.enqueueResponses(() => pageBlurred.then(() => mockText("Ready.")));
    await sendMessage(page, "Go.");
    await page.evaluate("document.hasFocus = () => false");
    pageBlurred.open();
    await expect(page).toHaveTitle("● Go. · Glassbox");
    await expect.poll(() => [...signals]).toEqual([expectedSignal]);
    await page.evaluate("delete document.hasFocus; dispatchEvent(new Event('focus'))");
    await expect(page).toHaveTitle("Go. · Glassbox");
    await page.close();
  }
});
