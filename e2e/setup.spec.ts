import { mockCommand, mockHttpError, mockText, mockToolCall } from "@glassbox/testing";
import {
  expect,
  getButton,
  getComposer,
  getStep,
  getTranscript,
  sendMessage,
  startNewChat,
  test,
  WAIT_FOR_GO_FILE,
} from "./support/fixtures.ts";

test("onboarding tests and saves a model, creates a workspace, and runs a first turn", async ({ testEnv, page }) => {
  for (const name of ["OPENAI_MODEL", "OPENAI_API_KEY", "OPENAI_BASE_URL"]) testEnv.env[name] = undefined;
  const { link, origin } = await testEnv.startServer([]);
  await page.goto(link);
  await page.getByRole("radio", { name: "DeepSeek" }).check();
  await expect(page).toHaveURL(`${origin}/`);
  await expect(page.getByLabel("Base URL")).toHaveValue(/deepseek/);
  await page.getByLabel("Base URL").fill(testEnv.model.baseUrl);
  await page.getByLabel("API key").fill("typed-key");
  await getButton(page, "Load models").click();
  await page.getByRole("radio", { name: "large" }).check();
  testEnv.model.enqueueResponses(
    mockHttpError(401, { error: "Wrong key" }),
    mockToolCall("report_status", { status: "ok" }),
    mockText("OK"),
    mockToolCall("write_file", { path: "a.txt", content: "a" }),
  );
  await getButton(page, "Test connection").click();
  await expect(page.getByRole("alert")).toContainText("Wrong key");
  await getButton(page, "Test connection").click();
  await expect(page.getByRole("status")).toContainText("Connection successful");
  await getButton(page, "Save").click();

  await getButton(page, "Open").click();
  await expect(page.getByRole("alert")).toContainText("it contains your home directory");
  await page.getByLabel("Start a new project").fill("我的 app");
  await getButton(page, "Create").click();
  await sendMessage(page, "Make a file.");
  await expect(getTranscript(page)).toContainText("Done.");
  expect(testEnv.tempDir.readText("home/glassbox-projects/我的 app/a.txt")).toBe("a");
  expect(testEnv.model.getRequest()).toMatchObject({
    model: "large",
    headers: { authorization: "Bearer typed-key" },
  });
});

test("the tour needs no model and is labeled as a recording", async ({ testEnv, page }) => {
  testEnv.env.OPENAI_MODEL = undefined;
  // The tour installs packages. With the mock server as the registry, the install stays on loopback and fails.
  testEnv.tempDir.writeFiles({ "home/.npmrc": `registry=${testEnv.model.baseUrl}/\n` });
  await page.goto((await testEnv.startServer([])).link);
  await getButton(page, "Play the tour").click();
  await expect(page.getByText("This is a recording.")).toBeVisible();
  await expect(getTranscript(page)).toContainText("Create a React todo app");
  await getButton(page, "Stop").click();
  await expect(page.getByText("Connect one to continue this chat.")).toBeVisible();
  expect(testEnv.model.requests).toEqual([]);
});

test("a user adds a workspace and a teammate", async ({ testEnv, page, openDevicePage }) => {
  await page.goto((await testEnv.startServer([testEnv.workspace.root, "--lan"])).link);

  await test.step("a teammate joins a running chat with a single-use link", async () => {
    testEnv.model.enqueueResponses(mockCommand(`echo live$((1+1)); ${WAIT_FOR_GO_FILE}`));

    await sendMessage(page, "Begin.");
    await getButton(page, "Share").click();
    await page.getByLabel("Name").fill("Teammate");
    await getButton(page, "Create link").click();
    const link = new URL(await page.getByLabel("Invitation link").inputValue());
    link.hostname = "localhost";
    await page.goto(link.href);
    await expect(page).not.toHaveURL(/key/);
    await page.reload();
    await expect(getButton(page, "Share")).toBeVisible();

    const teammate = await openDevicePage();
    await teammate.goto(link.href);
    await expect(getStep(teammate, "run_command", "running")).toContainText("live2");
    await sendMessage(teammate, "Make it blue.");
    await expect(getTranscript(page)).toContainText("TeammateMake it blue.");
    testEnv.workspace.writeFiles({ go: "" });
    await expect(getTranscript(teammate)).toContainText("Done.");
    expect(testEnv.model.getLastMessageContent(1)).toBe("Make it blue.");

    const secondVisitor = await openDevicePage();
    await secondVisitor.goto(link.href);
    await expect(secondVisitor.getByText("This link has been used")).toBeVisible();
    await expect(getComposer(secondVisitor)).toBeHidden();
    for (const devicePage of [teammate, secondVisitor]) await devicePage.close();
  });

  await test.step("another directory can be opened as a workspace, and each chat uses its own workspace", async () => {
    await startNewChat(page);
    testEnv.tempDir.writeFiles({ "home/code/second/readme": "" });
    testEnv.model.enqueueResponses(
      mockCommand("touch first"),
      mockText("One."),
      mockCommand("touch second"),
      mockText("Two."),
    );
    await sendMessage(page, "Here.");
    await expect(getTranscript(page)).toContainText("One.");
    await getButton(page, "project").click();
    await page.getByRole("menuitem", { name: "Open or create a directory" }).click();
    for (const name of ["code", "second"]) await getButton(page, name).click();
    await expect(page.getByText("No subdirectories.")).toBeVisible();
    await getButton(page, "Open").click();
    await expect(page.getByText("The agent works in second")).toBeVisible();
    await sendMessage(page, "There.");
    await expect(getTranscript(page)).toContainText("Two.");
    expect([testEnv.workspace.exists("first"), testEnv.tempDir.exists("home/code/second/second")]).toEqual([
      true,
      true,
    ]);
  });
});
