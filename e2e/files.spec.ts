import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import {
  type MockResponse,
  mockCommand,
  mockHttpError,
  mockParallelCalls,
  mockToolCall,
  SAMPLE_PNG,
} from "@glassbox/testing";
import type { Locator } from "@playwright/test";
import { startSession } from "./support/chat-session.ts";
import { expect, getButton, getStep, getTranscript, sendMessage, test } from "./support/fixtures.ts";
import { installLocalPackage } from "./support/packages.ts";

const mockRead = (path: string, range?: { offset?: number; limit?: number }): MockResponse =>
  mockToolCall("read_file", { path, ...range });
const mockWrite = (path: string, content: string): MockResponse => mockToolCall("write_file", { path, content });

const SOURCE = "// 问候\nfunction greet() {\n  return 1;\n}\n";
const toCrlf = (text: string): string => text.replaceAll("\n", "\r\n");
const ENCODERS_BY_FILE_NAME: Record<string, (text: string) => Buffer> = {
  plain: (text) => Buffer.from(text),
  crlf: (text) => Buffer.from(toCrlf(text)),
  bom: (text) => Buffer.from(`\ufeff${toCrlf(text.trimEnd())}`),
  utf16: (text) => Buffer.from(`\ufeff${toCrlf(text)}`, "utf16le"),
  gbk: (text) => Buffer.from(toCrlf(text).replace("问候", "\xce\xca\xba\xf2"), "latin1"),
};

test("a file in each format that Windows editors use gives the same tool results as plain UTF-8", async ({
  testEnv,
}) => {
  const encoders = Object.entries(ENCODERS_BY_FILE_NAME);
  for (const [path, encodeText] of encoders) {
    testEnv.workspace.writeFiles({ [path]: encodeText(SOURCE) });
    testEnv.model.enqueueResponses(
      mockRead(path),
      mockParallelCalls(
        mockToolCall("search_text", { pattern: "问候$", path }),
        mockWrite(path, SOURCE.replace("greet", "hello")),
        mockToolCall("edit_file", { path, old_text: "// 问候\nfunction", new_text: "// 问候\nexport function" }),
        mockToolCall("apply_patch", {
          patch: `--- a/${path}\n+++ b/${path}\n@@\n-  return 1;\n+  const n = 2;\n+  return n;\n }\n`,
        }),
      ),
    );
  }
  await testEnv.runTurn();
  for (const [index, [path, encodeText]] of encoders.entries()) {
    const results = testEnv.model
      .getToolResults()
      .slice(index * 5, index * 5 + 5)
      .map((text) =>
        text.replaceAll(path, "plain").replace(/, saved as [\w-]+|\n\[The encoding is uncertain: GBK.*/g, ""),
      );
    expect(results).toEqual(testEnv.model.getToolResults().slice(0, 5));
    expect(testEnv.workspace.readBytes(path)).toEqual(
      encodeText("// 问候\nexport function hello() {\n  const n = 2;\n  return n;\n}\n"),
    );
  }
});

test("a chat's read state persists across processes, and another chat's write is not overwritten", async ({
  testEnv,
}) => {
  testEnv.workspace.writeFiles({ f: "1\n2\n" });
  testEnv.model.enqueueResponses(
    mockRead("f", { limit: 1 }),
    mockWrite("f", "part"),
    mockParallelCalls(mockRead("f", { offset: 2 }), mockWrite("f", "too early")),
  );
  const { chatId } = await testEnv.runTurn();
  for (const index of [1, 3]) expect(testEnv.model.getToolResults()[index]).toMatch(/^Error: You have read only part/);

  const { runTurn } = await startSession(testEnv);
  await runTurn(chatId, mockWrite("f", "mine"));
  await runTurn({ isolated: false }, mockRead("f"), mockWrite("f", "theirs"));
  await runTurn(chatId, mockWrite("f", "mine again"));
  expect([testEnv.model.getToolResults().at(-1), testEnv.workspace.readText("f")]).toEqual([
    expect.stringMatching(/^Error: f has changed/),
    "theirs\n",
  ]);
});

test("an image is sent after the tool results, and is omitted permanently once the provider rejects it", async ({
  testEnv,
}) => {
  testEnv.workspace.writeFiles({ "a.png": SAMPLE_PNG, "b.txt": "b" });
  testEnv.model.enqueueResponses(mockParallelCalls(mockRead("a.png"), mockRead("b.txt")));
  const { chatId, stdout } = await testEnv.runTurn();
  const { messages } = testEnv.model.getRequest(1);
  expect(messages.slice(-3).map(({ role }) => role)).toEqual(["tool", "tool", "user"]);
  expect(messages.at(-1)?.content?.[1]).toEqual({
    type: "image_url",
    image_url: { url: `data:image/png;base64,${SAMPLE_PNG.toString("base64")}` },
  });
  expect(stdout).not.toContain(SAMPLE_PNG.toString("base64"));

  testEnv.model.enqueueResponses(mockHttpError(400, { error: "unknown variant, expected `text`" }));
  for (const text of ["Now another model.", "And again."])
    expect((await testEnv.runTurn(text, "--chat", chatId)).code).toBe(0);
  expect(testEnv.model.requests.map((request) => JSON.stringify(request.messages).includes("image_url"))).toEqual([
    false,
    true,
    true,
    false,
    false,
  ]);
  expect(testEnv.model.getToolResults()[0]).toContain("You cannot see this image");
});

test("the page shows file steps, and asks for an uncertain encoding", async ({ testEnv, page }) => {
  await page.setViewportSize({ width: 1440, height: 1600 });
  await page.goto((await testEnv.startServer()).link);

  await test.step("each file step has its own view", async () => {
    testEnv.workspace.writeFiles({
      "src/a.ts": "let one = 1;\n",
      "src/b.ts": "let two = 2;\nlet three = 3;\n",
      "old.md": "obsolete\n",
      "a.png": SAMPLE_PNG,
    });
    testEnv.model.enqueueResponses(
      mockToolCall("search_text", { pattern: "let \\w+" }),
      mockToolCall("list_files", {}),
      mockToolCall("apply_patch", {
        patch:
          "--- a/src/a.ts\n+++ b/src/a.ts\n@@\n-let one = 1;\n+let one = 11;\n--- /dev/null\n+++ b/c.ts\n@@\n+let c;\n",
      }),
      mockToolCall("move_file", { from: "src/a.ts", to: "lib/a.ts" }),
      mockToolCall("delete_file", { path: "old.md" }),
      mockRead("a.png"),
    );

    await sendMessage(page, "Tidy up.");
    await expect(getTranscript(page)).toContainText("Done.");
    async function expandStep(tool: string): Promise<Locator> {
      await getStep(page, tool, "done").getByRole("button").first().click();
      return getStep(page, tool, "done");
    }
    const searchStep = await expandStep("search_text");
    await expect(searchStep.getByRole("listitem")).toHaveText([
      "src/a.ts11let one = 1;",
      "src/b.ts21let two = 2;2let three = 3;",
    ]);
    await expect(searchStep.locator("mark")).toHaveText(["let one", "let two", "let three"]);
    await expect((await expandStep("list_files")).getByRole("button", { name: "src", expanded: true })).toBeVisible();
    await expect(await expandStep("apply_patch")).toContainText(
      /src\/a\.ts, c\.ts\+2−1.*src\/a\.ts\+1−1.*let one = 11;c\.tsnew\+1/,
    );
    await expect(await expandStep("move_file")).toContainText("src/a.ts → lib/a.tsmoved");
    await expect(await expandStep("delete_file")).toContainText("−obsolete");
    await expect((await expandStep("read_file")).getByRole("img", { name: "a.png" })).toHaveJSProperty(
      "naturalWidth",
      2,
    );
    await expect(page.getByRole("tabpanel", { name: "Changes" })).toContainText("src/a.ts → lib/a.tsmoved");
    await page.getByRole("tab", { name: "Files" }).click();
    await page.getByRole("tabpanel").locator(getButton(page, "a.png")).click();
    await expect(page.getByRole("tabpanel").getByRole("img", { name: "a.png" })).toBeVisible();
  });

  await test.step("the editor asks for the encoding of a short file, and keeps the edit that was refused", async () => {
    // 系统 in GBK, which is also valid UTF-8.
    testEnv.workspace.writeFiles({ "app.ini": Buffer.from("title=\xcf\xb5\xcd\xb3\n\n\n", "latin1") });
    await getButton(page, "Back to the files").click();
    await page.getByRole("tabpanel").locator(getButton(page, "app.ini")).click();
    const editor = page.getByRole("textbox", { name: "app.ini" });
    await editor.press("ControlOrMeta+End");
    await page.keyboard.insertText("用户");
    await getButton(page, "Save").click();
    await expect(page.getByRole("alert")).toContainText("The encoding of app.ini is uncertain");
    await page.getByLabel("Encoding").selectOption("GBK");
    await expect(getButton(page, "Merge changes")).toBeVisible();
    await getButton(page, "Merge changes").click();
    await expect(editor).toContainText("title=系统");
    await getButton(page, "Save").click();
    await expect
      .poll(() => testEnv.workspace.readBytes("app.ini").toString("latin1"))
      .toBe("title=\xcf\xb5\xcd\xb3\n\n\n\xd3\xc3\xbb\xa7");
  });
});

test("an edit of an unformatted file changes one line, while a formatted file is formatted", async ({ testEnv }) => {
  installLocalPackage(testEnv, "prettier");
  testEnv.workspace.writeFiles({
    ".prettierrc": "{}",
    "legacy.js": "var a = 'a'\nvar b = 'b'\n",
    "src/modern.js": "run();\nstop();\n",
  });
  await testEnv.runToolCalls(
    mockToolCall("edit_file", { path: "legacy.js", old_text: "'b'", new_text: "'c'" }),
    mockToolCall("apply_patch", { patch: "--- src/modern.js\n+++ src/modern.js\n@@\n+if (a) {\n run();\n+}\n" }),
  );
  expect(["legacy.js", "src/modern.js"].map(testEnv.workspace.readText)).toEqual([
    "var a = 'a'\nvar b = 'c'\n",
    "if (a) {\n  run();\n}\nstop();\n",
  ]);
  expect(readdirSync(testEnv.workspace.resolvePath("src"))).toEqual(["modern.js"]);
});

test("an edit in the sandbox, and its undo, keep attributes and an ACL that names another user", async ({
  testEnv,
}) => {
  test.skip(process.platform !== "linux", "Python sets attributes only on Linux");
  testEnv.workspace.writeFiles({ tagged: "one\n", shared: "one\n" });
  const runPython = (code: string): string =>
    execFileSync("python3", ["-c", `import os, struct\n${code}`], { cwd: testEnv.workspace.root, encoding: "utf8" });
  runPython(`os.setxattr("tagged", "user.xdg.tags", b"reviewed")
entries = [(1, 6, -1), (2, 4, 12345), (4, 0, -1), (16, 4, -1), (32, 0, -1)]
os.setxattr("shared", "system.posix_acl_access", struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *e) for e in entries))`);
  const paths = ["tagged", "shared"];
  const readMetadata = (): string =>
    runPython(
      `print([(os.stat(p).st_mode, [(n, os.getxattr(p, n)) for n in os.listxattr(p)]) for p in ${JSON.stringify(paths)}])`,
    );
  const expected = readMetadata();
  const { runTurn, sendCommand } = await startSession(testEnv);
  const undoTurn = (chatId: string) => sendCommand({ type: "chat.restore", chatId, target: { kind: "turn" } });
  const { chatId } = await runTurn(
    { isolated: false },
    ...paths.map((path) => mockToolCall("edit_file", { path, old_text: "one", new_text: "2" })),
  );

  expect([...paths.map(testEnv.workspace.readText), readMetadata()]).toEqual(["2\n", "2\n", expected]);
  await undoTurn(chatId);
  expect([...paths.map(testEnv.workspace.readText), readMetadata()]).toEqual(["one\n", "one\n", expected]);

  await undoTurn((await runTurn({ isolated: false }, mockCommand("rm tagged shared"))).chatId);
  expect(readMetadata()).toBe(expected);
});
