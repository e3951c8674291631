import { chmodSync, readFileSync, utimesSync } from "node:fs";
import { mockCommand, mockText, mockToolCall, type ScriptEntry } from "@glassbox/testing";
import type { Page } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import {
  dropFile,
  expect,
  getBoundingBox,
  getButton,
  getStep,
  getTranscript,
  openTab,
  sendMessage,
  startNewChat,
  test,
  WAIT_FOR_GO_FILE,
} from "./support/fixtures.ts";
import type { TestEnv } from "./support/test-env.ts";

async function startChat(testEnv: TestEnv, page: Page, ...script: ScriptEntry[]): Promise<void> {
  testEnv.model.enqueueResponses(...script);
  await sendMessage(page, "Go.");
}

async function openFile(page: Page, path: string): Promise<void> {
  await page.keyboard.press("ControlOrMeta+P");
  await page.getByRole("searchbox", { name: "Find a file" }).fill(path);
  await page.getByRole("tabpanel").getByRole("button", { name: path }).click();
  await expect(page.getByRole("textbox", { name: path })).toBeFocused();
}

async function saveFile(page: Page): Promise<void> {
  await page.keyboard.press("ControlOrMeta+S");
  await expect(getButton(page, "Save")).toHaveCount(0);
}

test("a save loses nothing", async ({ testEnv, page }) => {
  await page.goto((await testEnv.startServer()).link);

  await test.step("a save preserves encoding, line endings and secrets, is reported to the agent, and survives undo", async () => {
    const createGbkFile = (prefix: string): Buffer =>
      Buffer.concat([
        Buffer.from(`${prefix}// `),
        Buffer.from("d5e2cac7d2bbb8f6d6d0cec4b5c4d7a2cacd", "hex"),
        Buffer.from("\r\nlet a;\r\n"),
      ]);
    testEnv.workspace.writeFiles({ "a.js": createGbkFile(""), ".env": "API_KEY=a1b2c3d4e5f6a7b8\n" });
    await startChat(
      testEnv,
      page,
      mockToolCall("write_file", { path: "made", content: "made" }),
      mockCommand(WAIT_FOR_GO_FILE),
    );
    await expect(getStep(page, "run_command", "running")).toBeVisible();
    await openFile(page, "a.js");
    await page.keyboard.type("1;\n");
    await saveFile(page);
    await openFile(page, ".env");
    await expect(page.getByRole("textbox", { name: ".env" })).toContainText("[secret:API_KEY]");
    await page.keyboard.type("A=1\n");
    await saveFile(page);
    testEnv.workspace.writeFiles({ go: "" });
    await getButton(page, "Undo").click();
    await expect(getTranscript(page)).toContainText("undid a turn");
    expect(JSON.stringify(testEnv.model.getRequest().messages)).toContain("The user edited a.js");
    expect(testEnv.workspace.exists("made")).toBe(false);
    // A save in the editor is certainly the user's, so undo does not offer to overwrite it.
    await expect(page.getByRole("checkbox", { name: /^Overwrite (a\.js|\.env)$/ })).toHaveCount(0);
    expect(testEnv.workspace.readBytes("a.js")).toEqual(createGbkFile("1;\r\n"));
    expect(testEnv.workspace.readText(".env")).toBe("A=1\nAPI_KEY=a1b2c3d4e5f6a7b8\n");
  });

  await test.step("a save never overwrites a newer version, and unsaved text survives a reload", async () => {
    testEnv.workspace.writeFiles({ "a.txt": "1\n2\n3\n4\n" });
    await startNewChat(page);
    await startChat(testEnv, page);
    await openFile(page, "a.txt");
    testEnv.workspace.writeFiles({ "a.txt": "1\n2\n3\nfour\n" });
    await expect(page.getByRole("textbox", { name: "a.txt" })).toContainText("four");
    await page.keyboard.type("mine ");
    testEnv.workspace.writeFiles({ "a.txt": "1\n2\n3\ntheirs\n" });
    await getButton(page, "Save").click();
    await expect(page.getByRole("alert").first()).toContainText("nothing was saved");
    expect(testEnv.workspace.readText("a.txt")).toBe("1\n2\n3\ntheirs\n");
    page.on("dialog", (dialog) => dialog.accept());
    await page.reload();
    await openTab(page, "Files");
    await getButton(page, "a.txt unsaved").click();
    await getButton(page, "Merge changes").click();
    await expect(page.getByRole("textbox", { name: "a.txt" })).toContainText("theirs");
    await getButton(page, "Save").click();
    await expect.poll(() => testEnv.workspace.readText("a.txt")).toBe("mine 1\n2\n3\ntheirs\n");
  });
});

test("an upload is renamed if its name exists, and the zip lists the files that it excludes", async ({
  testEnv,
  page,
}) => {
  testEnv.workspace.writeFiles({
    "运行.sh": "old",
    ".gitignore": "dist\n",
    "dist/x": "",
    ".env": "API_KEY=a1b2c3d4e5f6a7b8\n",
    empty: "",
  });
  chmodSync(testEnv.workspace.resolvePath("运行.sh"), 0o755);
  utimesSync(testEnv.workspace.resolvePath(".gitignore"), new Date("1969-12-31"), new Date("1969-12-31"));
  await page.goto((await testEnv.startServer()).link);
  await startChat(testEnv, page);
  await expect(getTranscript(page)).toContainText("Finished");
  testEnv.workspace.writeFiles({ "a.js": "z9y8x7w6v5u4t3s2", "z/.env": "TOKEN=z9y8x7w6v5u4t3s2" });
  await openTab(page, "Files");
  await dropFile(getButton(page, "运行.sh"), "运行.sh", "new");
  await expect(getTranscript(page)).toContainText("uploaded运行-2.sh");
  const fileInput = page.getByRole("tabpanel").locator("input[type=file]");
  // Playwright would send a buffer of this size slowly, so the browser gets a path.
  testEnv.tempDir.writeFiles({ "big.bin": Buffer.alloc(17 * 2 ** 20) });
  await fileInput.setInputFiles(testEnv.tempDir.resolvePath("big.bin"));
  await expect(page.getByRole("alert")).toContainText("big.bin is over 16 MiB");
  await fileInput.setInputFiles({ name: "nothing.txt", mimeType: "text/plain", buffer: Buffer.alloc(0) });
  await expect(getButton(page, "nothing.txt")).toBeVisible();

  const [download] = await Promise.all([page.waitForEvent("download"), getButton(page, "Download as a zip").click()]);
  const entries = Object.entries(unzipSync(readFileSync(await download.path())));
  await expect(page.getByRole("tabpanel").getByRole("status")).toContainText(
    /contain a secret: \.env, a\.js, z\/\.env.*Ignored: dist\//s,
  );
  expect(download.suggestedFilename()).toBe("project.zip");
  expect(Object.fromEntries(entries.map(([name, bytes]) => [name, strFromU8(bytes)]))).toEqual({
    ".gitignore": "dist\n",
    empty: "",
    "nothing.txt": "",
    "运行.sh": "old",
    "运行-2.sh": "new",
    "LEFT-OUT-OF-THIS-ZIP.txt": [".env", "a.js", "z/.env"].map((path) => `${path}: contains a secret\n`).join(""),
  });
});

test("the panel shows the lines that a response or a diff names", async ({ testEnv, page }) => {
  await page.goto((await testEnv.startServer()).link);

  await test.step("a diff can be shown side by side, and a line comment is sent to the agent", async () => {
    testEnv.workspace.writeFiles({ "a.ts": "let same;\nlet old;\n" });
    await startChat(testEnv, page, mockToolCall("edit_file", { path: "a.ts", old_text: "old", new_text: "fresh" }));
    const removedLine = page.getByRole("tabpanel").locator(getButton(page, "Comment on removed line 2"));
    const addedLine = page.getByRole("tabpanel").locator(getButton(page, "Comment on line 2"));
    await expect(getButton(page, "Undo")).toBeVisible();
    const [above, below] = await Promise.all([getBoundingBox(removedLine), getBoundingBox(addedLine)]);
    expect([above.x === below.x, above.y < below.y]).toEqual([true, true]);
    await getButton(page, "Side by side").click();
    const [left, right] = await Promise.all([getBoundingBox(removedLine), getBoundingBox(addedLine)]);
    expect([left.x < right.x, left.y === right.y]).toEqual([true, true]);
    await getButton(page, "Comment on line 2").click();
    await page.keyboard.type("Use const.\n");
    await expect
      .poll(() => testEnv.model.getLastMessageContent())
      .toMatch(/^On a.ts:2\n> let fresh;\n\nUse const\.($|\n\n\[)/);
  });

  await test.step("among several long diffs in Changes, only a short one starts expanded", async () => {
    await startNewChat(page);
    testEnv.model.enqueueResponses(mockCommand("seq 1500 > a.txt; seq 1500 > b.txt; seq 3 > c.txt"));
    await sendMessage(page, "Write them.");
    const panel = page.getByRole("tabpanel", { name: "Changes" });
    await expect(panel.getByRole("button", { name: /^\w\.txt/, expanded: false })).toHaveText([/a\.txt/, /b\.txt/]);
    await expect(panel.getByRole("button", { name: /^\w\.txt/, expanded: true })).toHaveText([/c\.txt/]);
  });

  await test.step("a path in a response opens the file at its line, and the tree reflects the disk and marks changes", async () => {
    await startNewChat(page);
    testEnv.workspace.writeFiles({
      "src/长.ts": Array.from({ length: 300 }, (_, index) => `let line${index + 1};`).join("\n"),
    });
    const response = mockText("See `长.ts:250`, [this](src/new.ts), `a.b` and `no/such.ts`.");
    await startChat(testEnv, page, mockToolCall("write_file", { path: "src/new.ts", content: "x" }), response);
    await expect(page.locator(".markdown").getByRole("button")).toHaveText(["长.ts:250", "this"]);
    await getButton(page, "长.ts:250").click();
    await expect(page.locator(".cm-activeLine")).toHaveText("let line250;");
    await expect(page.locator(".cm-activeLine")).toBeInViewport();
    await getButton(page, "Back to the files").click();
    await expect(getButton(page, "new.ts new")).toBeVisible();
    testEnv.workspace.writeFiles({ "from-outside.txt": "" });
    await expect(getButton(page, "from-outside.txt")).toBeVisible();
  });
});

test("the Files tab reports a request that fails", async ({ testEnv, page }) => {
  testEnv.workspace.writeFiles({ "a.txt": "" });
  await page.routeWebSocket(/socket\.io/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => {
      if (message.length > 1e6) return socket.close();
      // The server rejects a request whose `includeIgnored` is not a boolean.
      return server.send(String(message).replace('"includeIgnored":true', '"includeIgnored":1'));
    });
  });
  await page.goto((await testEnv.startServer()).link);

  await test.step("an upload that repeatedly drops the connection fails with an error", async () => {
    await startChat(testEnv, page);
    await openTab(page, "Files");
    const file = { name: "big.bin", mimeType: "application/octet-stream", buffer: Buffer.alloc(1e6) };
    await page.getByRole("tabpanel").locator("input[type=file]").setInputFiles(file);
    await expect(page.getByRole("tabpanel").getByRole("alert")).toContainText(
      "The connection dropped on every attempt",
    );
  });

  await test.step("the file tree shows the error of a failed reload in place of an earlier listing", async () => {
    await expect(getButton(page, "a.txt")).toBeVisible();
    await getButton(page, "Show ignored files").click();
    await expect(page.getByRole("tabpanel").getByRole("alert").filter({ hasText: "includeIgnored" })).toBeVisible();
  });
});
