import {
  createGate,
  mockCommand,
  mockHttpError,
  mockParallelCalls,
  mockText,
  mockToolCall,
  type ScriptEntry,
} from "@glassbox/testing";
import type { Locator, Page } from "@playwright/test";
import {
  expect,
  getButton,
  getComposer,
  getStep,
  getTranscript,
  openTab,
  sendMessage,
  startNewChat,
  test,
  WAIT_FOR_GO_FILE,
} from "./support/fixtures.ts";

const FILE_CONTENT = Array.from({ length: 30 }, (_, index) => `export const value${index} = ${index};`).join("\n");

test("a step is displayed while it streams, and in detail afterwards", async ({ testEnv, page }) => {
  await page.goto((await testEnv.startServer()).link);

  await test.step("reasoning, file content and command output are displayed while they stream", async () => {
    const [reasoningGate, writeGate] = [createGate(), createGate()];
    testEnv.model.enqueueResponses(
      mockToolCall(
        "list_files",
        {},
        { reasoning: `First look around. ${"Then write. ".repeat(9)}`, midpointGate: reasoningGate },
      ),
      mockToolCall("write_file", { path: "a.ts", content: FILE_CONTENT }, { midpointGate: writeGate }),
      mockCommand(`echo so$((1+1))far; ${WAIT_FOR_GO_FILE}`),
      mockText("A **bold** end, with `code`."),
    );
    await sendMessage(page, "Write it.");
    await expect(getTranscript(page)).toContainText("ThinkingFirst look around.");
    reasoningGate.open();
    await expect(getStep(page, "write_file", "streaming")).toContainText("value10 = 10");
    expect(testEnv.workspace.exists("a.ts")).toBe(false);
    writeGate.open();
    await expect(getStep(page, "run_command", "running")).toContainText("so2far");
    testEnv.workspace.writeFiles({ go: "" });
    await expect(getTranscript(page).locator("strong")).toHaveText("bold");
    await expect(page).toHaveURL(/\/chats\/\w+$/);
  });

  await test.step("a step expands to its view and raw input, and the panel shows changes, files and requests", async () => {
    await startNewChat(page);
    testEnv.workspace.writeFiles({ "src/a.ts": "const old = 1;\n" });
    testEnv.model.enqueueResponses(
      mockToolCall("edit_file", { path: "src/a.ts", old_text: "old", new_text: "fresh" }),
      mockToolCall("read_file", { path: "absent.ts" }),
    );
    await sendMessage(page, "Rename it.");
    await expect(getStep(page, "read_file", "failed")).toContainText("absent.ts does not exist");
    const editStep = getStep(page, "edit_file", "done");
    await editStep.getByRole("button").click();
    await expect(editStep).toContainText("−const old = 1;1+const fresh = 1;");
    await expect(editStep.getByText("const", { exact: true }).first()).toHaveAttribute("style", /keyword/);
    await editStep.getByRole("button", { name: "Raw input and output" }).click();
    await expect(editStep).toContainText('"old_text":"old"');

    await expect(page.getByRole("tabpanel", { name: "Changes" })).toContainText("src/a.ts+1−1");
    await openTab(page, "Files");
    await getButton(page, "a.ts changed").click();
    await expect(page.getByRole("textbox", { name: "src/a.ts" })).toContainText("const fresh = 1;");
    await openTab(page, "Inspector");
    await expect(page.getByRole("tabpanel", { name: "Inspector" })).toContainText("3 requests");
  });
});

test("a reload, a second tab and a reconnection show the same transcript, with nothing missing or duplicated", async ({
  testEnv,
  page,
  context,
}) => {
  const words = Array.from({ length: 40 }, (_, index) => `word${index}`).join(" ");
  const midpointGate = createGate();
  testEnv.model.enqueueResponses(
    mockCommand(`echo one; ${WAIT_FOR_GO_FILE}; echo two`),
    mockText(words, { midpointGate }),
  );
  const closeCallbacks: (() => void)[] = [];
  await page.routeWebSocket(/socket\.io/, (socket) => {
    socket.connectToServer();
    closeCallbacks.push(() => socket.close());
  });
  async function dropConnection(): Promise<void> {
    const connectionCount = closeCallbacks.length;
    closeCallbacks.at(-1)?.();
    await expect.poll(() => closeCallbacks.length).toBe(connectionCount + 1);
    await expect(page.getByRole("alert")).toBeHidden();
  }
  await page.goto((await testEnv.startServer()).link);
  await sendMessage(page, "Talk.");
  const getOutput = (tab: Page): Locator => getStep(tab, "run_command", "running").locator("p").last();
  await expect(getOutput(page)).toHaveText("one");
  await dropConnection();
  const secondTab = await context.newPage();
  await secondTab.goto(page.url());
  for (const tab of [page, secondTab]) await expect(getOutput(tab)).toHaveText("one");

  testEnv.workspace.writeFiles({ go: "" });
  await expect(getTranscript(page)).toContainText("word15");
  await sendMessage(page, "And more.");
  await dropConnection();
  await secondTab.reload();
  for (const tab of [page, secondTab])
    await expect(getTranscript(tab).locator(".markdown")).toHaveText(words.slice(0, 8 * 16));
  midpointGate.open();
  for (const tab of [page, secondTab])
    await expect(getTranscript(tab)).toContainText(new RegExp(`${words}And more.Done.Files1 changed.*Finished`));
  const streamedText = await getTranscript(page).textContent();
  await page.reload();
  await expect(getTranscript(page)).toHaveText(streamedText ?? "");
});

test("Stop works before a response, during its text, during tool arguments, in a command and in a retry delay", async ({
  testEnv,
  page,
}) => {
  await page.goto((await testEnv.startServer()).link);
  const cases: [response: ScriptEntry, expectedText: string][] = [
    [() => new Promise(() => {}), "Waiting for the model"],
    [mockText("Half a thought", { interruption: "hang" }), "Half a thought"],
    [mockToolCall("write_file", '{"path":"half.txt","content":"half a file', { interruption: "hang" }), "half a file"],
    [mockParallelCalls(mockCommand("echo in$((1+1)); sleep 60"), mockCommand("touch never")), "in2"],
    [mockHttpError(429, { error: "Slow down" }, { "retry-after": "50" }), "Slow down"],
  ];
  for (const [index, [response, expectedText]] of cases.entries()) {
    testEnv.model.enqueueResponses(response);
    await sendMessage(page, `Try ${index}.`);
    await expect.poll(() => testEnv.model.requests.length).toBe(index + 1);
    await expect(getTranscript(page)).toContainText(expectedText);
    await getButton(page, "Stop").click();
    await expect(getButton(page, "Stop")).toBeHidden();
  }
  await sendMessage(page, "Now finish.");
  await expect(getTranscript(page)).toContainText("Done.");
  expect([testEnv.workspace.exists("half.txt"), testEnv.workspace.exists("never")]).toEqual([false, false]);
  expect(JSON.stringify(testEnv.model.getRequest().messages)).toContain("Half a thought");
});

test("a response's Markdown is rendered safely", async ({ testEnv, page }) => {
  const requestUrls: string[] = [];
  page.on("request", (request) => requestUrls.push(request.url()));
  await page.goto((await testEnv.startServer()).link);

  await test.step("a response cannot load images or run scripts", async () => {
    const imageHost = await testEnv.startHttpServer();
    const url = `${imageHost.url}x.png`;
    testEnv.model.enqueueResponses(
      mockText(
        `![picture](${url}) <img src="${url}" onerror="document.title='ran'"> [go](javascript:alert(1))\n\n**注意：**请保存`,
      ),
    );
    await sendMessage(page, "<b>Show</b> me.");
    await expect(getTranscript(page).locator("strong")).toHaveText("注意：");
    await expect(getTranscript(page).locator("img, b, [href^=javascript]")).toHaveCount(0);
    expect(imageHost.requestUrls).toEqual([]);
  });

  await test.step("a Mermaid block becomes an image, loaded on demand, and an invalid one stays code", async () => {
    await expect(getButton(page, "Stop")).toBeHidden();
    const formatBlock = (source: string): string => `\`\`\`mermaid\n${source}\n\`\`\`\n\n`;
    testEnv.model.enqueueResponses(
      mockText(formatBlock('flowchart LR\n  开始 --> B["<img src=x.png>"]') + formatBlock("flowchart LR\n  A --> [")),
    );

    expect(requestUrls.join()).not.toMatch(/mermaid|diagram/);
    await sendMessage(page, "Draw.");
    const image = page.getByRole("img", { name: "Diagram" });
    await expect(image).toBeVisible();
    await image.evaluate((element: HTMLImageElement) => element.decode());
    expect(decodeURIComponent((await image.getAttribute("src")) ?? "")).toMatch(/开始.*&lt;img/s);
    await expect(getTranscript(page)).toContainText(/A --> \[.*cannot be drawn.*line 2/s);
    await getButton(page, "Show the diagram's source").click();
    await expect(getTranscript(page)).toContainText('B["<img src=x.png>"]');
  });
});

test("a long chat has few rows rendered, and follows its end until a user scrolls", async ({ testEnv, page }) => {
  await page.goto((await testEnv.startServer()).link);

  await test.step("a long chat opens at its end with under 100 rows rendered, and auto-scrolls only while at the end", async () => {
    const paths = Array.from({ length: 150 }, (_, index) => `f${index}.txt`);
    testEnv.workspace.writeFiles(Object.fromEntries(paths.map((path) => [path, "x"])));
    testEnv.model.enqueueResponses(
      mockParallelCalls(...paths.map((path) => mockToolCall("read_file", { path }))),
      mockText("The end."),
    );
    const { chatId } = await testEnv.runTurn("Read many.");
    await page.locator(`a[href$="${chatId}"]`).click();
    await expect(page.getByText("The end.")).toBeInViewport();
    expect(await page.locator("[data-step]").count()).toBeLessThan(100);
    await getTranscript(page).hover();
    await page.mouse.wheel(0, -2000);
    await expect(getButton(page, "Jump to the latest")).toBeVisible();
    await testEnv.runTurn("Once more.", "--chat", chatId);
    await expect(page.getByText("Once more.")).not.toBeInViewport();
    await getButton(page, "Jump to the latest").click();
    await expect(page.getByText("Once more.")).toBeInViewport();
  });

  await test.step("the transcript follows through the virtualizer's corrections, until a user scrolls", async () => {
    await startNewChat(page);
    // The long response scrolls the message out of the virtualized list, so it is sent once the message is shown.
    const messageShown = createGate();
    testEnv.model.enqueueResponses(() => messageShown.then(() => mockText(`${"Paragraph.\n\n".repeat(60)}The end.`)));
    await sendMessage(page, "Go.");
    messageShown.open();
    await expect(page.getByText("The end.")).toBeAttached();
    await expect(getButton(page, "Stop")).toBeHidden();
    await expect(page.getByText("The end.")).toBeInViewport();
    // Clocks that have advanced by a minute stand for a busy machine.
    await page.clock.install();
    await page.clock.fastForward(60_000);
    await getTranscript(page)
      .locator("> div")
      .evaluate(async (container) => {
        container.scrollBy({ top: -250 });
        await new Promise((resolve) => container.addEventListener("scroll", resolve));
      });
    await expect(page.getByText("The end.")).toBeInViewport();
    await expect(getButton(page, "Jump to the latest")).toBeHidden();

    // Find in page and screen readers scroll like this, with no input event.
    await page
      .getByText("Paragraph.")
      .nth(25)
      .evaluate((paragraph) => paragraph.scrollIntoView());
    await getButton(page, "Jump to the latest").click();
    await expect(page.getByText("The end.")).toBeInViewport();
  });
});

test("the page follows turns across the start and the crash of a server", async ({ testEnv, page }) => {
  testEnv.model.enqueueResponses(mockCommand(`touch begun; ${WAIT_FOR_GO_FILE}`), mockText("From the terminal."));
  testEnv.spawnCli(["run", "Wait."]);
  await expect.poll(() => testEnv.workspace.exists("begun")).toBe(true);

  const server = await testEnv.startServer();
  await page.goto(server.link);

  await test.step("the page follows a CLI turn that began before the server started", async () => {
    await page.getByRole("link", { name: "Wait." }).click();
    await expect(getStep(page, "run_command", "running")).toBeVisible();
    testEnv.workspace.writeFiles({ go: "" });
    await expect(getTranscript(page)).toContainText(/From the terminal.*Finished/);
  });

  await test.step("the page reconnects to a restarted server, and marks the interrupted step", async () => {
    testEnv.model.enqueueResponses(mockCommand("echo begun; sleep 60"), mockText("Carried on."));
    await startNewChat(page);
    await sendMessage(page, "Start.");
    await expect(getStep(page, "run_command", "running")).toBeVisible();
    await server.stop("SIGKILL");
    await expect(page.getByRole("alert")).toContainText("Connection lost");
    await getComposer(page).fill("Typed while it was down.");
    await getComposer(page).press("Enter");
    await testEnv.startServer(undefined, server.port);
    await expect(getStep(page, "run_command", "failed")).toContainText("interrupted");
    await expect(getTranscript(page)).toContainText("Typed while it was down.Carried on.");
    await expect(getComposer(page)).toHaveValue("");
  });
});
