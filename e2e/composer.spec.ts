import { mockHttpError, mockText, mockToolCall } from "@glassbox/testing";
import {
  dropFile,
  expect,
  getButton,
  getComposer,
  getModePicker,
  getStep,
  getTranscript,
  selectMode,
  sendMessage,
  startNewChat,
  test,
  waitForFinishedTurns,
} from "./support/fixtures.ts";

test("! runs a command, and a slash command acts on the chat", async ({ testEnv, page }) => {
  testEnv.env.OPENAI_MODEL = "claude-opus-99";
  await page.goto((await testEnv.startServer()).link);

  await test.step("! runs a command without approval, as a step that can be undone and is reported to the model", async () => {
    await getComposer(page).fill("/ask");
    await page.keyboard.press("Enter");
    await getComposer(page).fill("!echo made-$((6*7)) | tee a.txt");
    await page.keyboard.press("Enter");
    await expect(getStep(page, "run_command", "done")).toContainText("made-42");
    await waitForFinishedTurns(page, 1);
    expect([testEnv.model.requests.length, testEnv.workspace.exists("a.txt")]).toEqual([0, true]);
    await getComposer(page).fill("/undo");
    await page.keyboard.press("Enter");
    await expect(getTranscript(page)).toContainText("undid a turn");
    expect(testEnv.workspace.exists("a.txt")).toBe(false);
    await getComposer(page).fill("!sleep 60");
    await page.keyboard.press("Enter");
    await expect(getStep(page, "run_command", "running")).toBeVisible();
    await page.keyboard.press("ControlOrMeta+.");
    await expect(getTranscript(page)).toContainText("Stopped");
    await sendMessage(page, "What did I do?");
    await waitForFinishedTurns(page, 2);
    expect(testEnv.model.getLastMessageContent()).toMatch(
      /^What did I do\?.*ran this command themselves: echo.*made-42/s,
    );
  });

  await test.step("/plan followed by text switches the mode before it sends the text", async () => {
    await startNewChat(page);
    testEnv.model.enqueueResponses(mockToolCall("write_file", { path: "a.txt", content: "a" }));
    await getComposer(page).fill("/plan Add a file.");
    await page.keyboard.press("Enter");
    await expect(getStep(page, "write_file", "failed")).toContainText("denied");
    expect(testEnv.model.getLastMessageContent(1)).toMatch(/^Add a file/);
  });

  await test.step("/compact summarizes the chat, and the meter shows its new size and an estimated cost", async () => {
    await startNewChat(page);

    testEnv.workspace.writeFiles({ "table.txt": "a row with several columns\n".repeat(1200) });
    testEnv.model.enqueueResponses(
      mockToolCall("read_file", { path: "table.txt" }),
      mockText("Read."),
      mockText("Notes."),
    );
    await sendMessage(page, "Read the table.");
    await waitForFinishedTurns(page, 1);
    const meter = page.getByRole("button", { name: /%.*≈ \$/ });
    const getPercent = async (): Promise<number> => Number((await meter.textContent())?.match(/(\d+)%/)?.[1]);
    const percentBefore = await getPercent();
    await getComposer(page).fill("/compact");
    await page.getByRole("option", { name: "/compact" }).click();
    await waitForFinishedTurns(page, 2);
    await expect(getTranscript(page)).toContainText(/summar/i);
    expect(await getPercent()).toBeLessThan(percentBefore);
  });
});

test("images and files are attached to a message", async ({ testEnv, page }) => {
  await page.goto((await testEnv.startServer()).link);

  await test.step("a draft and its image survive a reload; images go to the model, and other files to the workspace", async () => {
    testEnv.workspace.writeFiles({ "attachments/笔记.txt": "older" });
    await getComposer(page).fill("Like this.");
    await getComposer(page).evaluate(async (textarea) => {
      const canvas = new OffscreenCanvas(4000, 10);
      canvas.getContext("2d")?.fillRect(0, 0, 9, 9);
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([await canvas.convertToBlob()], "shot.png", { type: "image/png" }));
      textarea.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    });
    await expect(page.getByRole("img", { name: "Image 1" })).toHaveJSProperty("naturalWidth", 2000);
    await dropFile(getComposer(page), "broken.png", "no image", "image/png");
    await expect(page.getByRole("alert")).toContainText("broken.png cannot be read as an image");
    await dropFile(getComposer(page), "笔记.txt", "newer");
    await expect(getComposer(page)).toHaveValue("Like this. @attachments/笔记.txt ");
    await page.reload();
    await expect(page.getByRole("img", { name: "Image 1" })).toBeVisible();
    await getComposer(page).press("Enter");
    await waitForFinishedTurns(page, 1);
    await expect(getTranscript(page)).toContainText("Like this. @attachments/笔记-2.txt");
    expect(testEnv.workspace.readText("attachments/笔记.txt")).toBe("older");
    expect(testEnv.model.getRequest(0).raw).toMatch(/Like this.*"image_url":\{"url":"data:image\/png;base64,iVBOR/);
    await expect(getTranscript(page).getByRole("img", { name: "Image 1" })).toBeVisible();

    testEnv.model.enqueueResponses(
      mockHttpError(400, { error: { message: "This model takes no images." } }),
      mockText("No image seen."),
    );
    await sendMessage(page, "Again.");
    await expect(getTranscript(page)).toContainText("No image seen.");
    expect(testEnv.model.getRequest().raw).toContain("You cannot see this image");
  });

  await test.step("a valid image beside a broken one is attached, and an edited message keeps its image and mode", async () => {
    await startNewChat(page);
    await selectMode(page, "Plan");
    await getComposer(page).evaluate(async (textarea) => {
      const canvas = new OffscreenCanvas(10, 10);
      canvas.getContext("2d")?.fillRect(0, 0, 9, 9);
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File(["no image"], "broken.png", { type: "image/png" }));
      clipboardData.items.add(new File([await canvas.convertToBlob()], "valid.png", { type: "image/png" }));
      textarea.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    });
    await expect(page.getByRole("alert")).toContainText("broken.png");
    await sendMessage(page, "Like this.");
    await waitForFinishedTurns(page, 1);
    await selectMode(page, "Auto");
    await getTranscript(page).getByRole("button", { name: /^Edit/ }).click();
    await expect(getComposer(page)).toHaveValue("Like this.");
    await expect(getModePicker(page)).toHaveText("Plan");
    await expect(getButton(page, "Remove image 1")).toBeVisible();
  });
});

test("the composer sends, recalls and completes text", async ({ testEnv, page }) => {
  testEnv.workspace.writeFiles({ "src/cart total.ts": "", "src/cart.ts": "", "other.md": "" });
  await page.goto((await testEnv.startServer()).link);

  await test.step("the Enter that ends an IME composition neither sends nor selects, with Chrome or Safari events", async () => {
    for (const text of ["/pla", "你好"]) {
      await getComposer(page).fill(text);
      for (const imeFields of [{ isComposing: true }, { keyCode: 229 }])
        await getComposer(page).dispatchEvent("keydown", { key: "Enter", ...imeFields });
      await expect(getComposer(page)).toHaveValue(text);
    }
    await sendMessage(page, "你好吗");
    await waitForFinishedTurns(page, 1);
    expect(testEnv.model.requests.map(({ messages }) => messages.at(-1)?.content)).toEqual([
      expect.stringMatching(/^你好吗\n\n\[Environment/),
    ]);
  });

  await test.step("the arrow keys recall earlier messages, but never replace typed text", async () => {
    await startNewChat(page);
    for (const [index, text] of ["First.", "Second."].entries()) {
      await sendMessage(page, text);
      await waitForFinishedTurns(page, index + 1);
    }
    for (const [key, text] of [
      ["Up", "Second."],
      ["Up", "First."],
      ["Up", "First."],
      ["Down", "Second."],
      ["Down", ""],
    ] as const) {
      await getComposer(page).press(`Arrow${key}`);
      await expect(getComposer(page)).toHaveValue(text);
    }
    await getComposer(page).fill("Mine.");
    await getComposer(page).press("ArrowUp");
    await expect(getComposer(page)).toHaveValue("Mine.");
    await getComposer(page).clear();
  });

  await test.step("@ suggests files, also directly after Chinese text, and / suggests skills and commands", async () => {
    await startNewChat(page);

    await getComposer(page).pressSequentially("看看@carttot");
    await expect(page.getByRole("option")).toHaveText(["cart total.tssrc/"]);
    await page.keyboard.press("Enter");
    await expect(getComposer(page)).toHaveValue('看看@"src/cart total.ts" ');
    await getComposer(page).pressSequentially("me@cart");
    await expect(page.getByRole("option")).toHaveCount(0);

    await getComposer(page).fill("/pla");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("button", { name: /^Mode\b/ })).toHaveText("Plan");
    await getComposer(page).fill("/re");
    await expect(page.getByRole("option")).toHaveText([/^\/review/]);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await waitForFinishedTurns(page, 1);
    expect(testEnv.model.getLastMessageContent()).toContain("/review invokes this skill");
  });

  await test.step("an oversized message stays in the composer", async () => {
    await getComposer(page).fill("word ".repeat(100_020));
    await getButton(page, "Send").click();
    await expect(page.getByRole("alert").last()).toContainText("the limit is 500,000");
    expect(await getComposer(page).inputValue()).toHaveLength(500_100);
  });
});
