import { mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import { chromium } from "@playwright/test";
import { startWatchedChat } from "./support/client.ts";
import { expect, getComposer, getStep, getTranscript, openTab, test } from "./support/fixtures.ts";
import { createRepository, mockGitCall } from "./support/git.ts";

const KEY = "Mq4madeUP7value2NOTreal9Zx31Kp8w";
const TYPED_MASK = /\[secret:[\w.-]+@\w{6}\]/;

test("a typed secret is written and used, and stays masked in the page and in a later process", async ({
  testEnv,
  page,
}) => {
  const { model, workspace } = testEnv;
  // Only the workspace's .env shows that this is a secret.
  const passphrase = "plum orchard at noon";
  workspace.writeFiles({ "deploy/.env": `DB_PASSWORD="${passphrase}"\n` });
  const getMask = (): string => model.getRequest(0).raw.match(TYPED_MASK)?.[0] ?? "";
  model.enqueueResponses(
    () => mockToolCall("write_file", { path: "notes.txt", content: `${getMask()}\n` }),
    () => mockCommand(`printf %s '${getMask()}' | wc -c; cat notes.txt`),
    mockText("Saved."),
  );
  const server = await testEnv.startServer();
  await page.goto(server.link);
  await getComposer(page).fill(`Save ${KEY} in notes.txt. Is ${passphrase} still right?`);
  await getComposer(page).press("Enter");
  await expect(getTranscript(page)).toContainText("Saved.");
  await expect(getStep(page, "run_command", "done")).toBeVisible();
  await openTab(page, "Changes");
  await expect(page.getByRole("tabpanel")).toContainText("notes.txt");
  await expect(page.locator("body")).not.toContainText(new RegExp(`${KEY}|${passphrase}`));
  expect(workspace.readText("notes.txt")).toBe(`${KEY}\n`);
  expect(model.getToolResults()[1]).toBe(`Exit code 0.\n${KEY.length}\n${getMask()}`);

  await server.stop();
  const results = await testEnv.runToolCalls(
    mockCommand("cat notes.txt"),
    mockCommand(`echo '${getMask()}'`),
    mockText("."),
  );
  expect(results).toEqual([`Exit code 0.\n${getMask()}`, expect.stringContaining("was not run")]);
  expect(model.requests.map(({ raw }) => raw).join()).not.toMatch(new RegExp(`${KEY}|${passphrase}`));
});

test("git remote, git config and a form get the typed value, and the model gets only its mask", async ({ testEnv }) => {
  const { model, workspace, env } = testEnv;
  env.GLASSBOX_BROWSER = process.env.GLASSBOX_TEST_BROWSER || chromium.executablePath();
  const password = "marmalade";
  const runHostGit = createRepository(testEnv, "project", {
    "serve.cjs": `require("http").createServer(({ url }, response) => {
      if (url.includes("?")) require("fs").writeFileSync("submitted.txt", url);
      response.setHeader("content-type", "text/html");
      response.end('<form><label>Key <input name="a"></label><label>Word <input name="b"></label><button>Send</button></form>');
    }).listen(5173, "localhost");`,
  });
  const getMask = (index: number): string => model.getRequest(0).raw.match(new RegExp(TYPED_MASK, "g"))?.[index] ?? "";
  const fillForm = (): object[] => [
    { fill: "Key", with: getMask(0) },
    { fill: "Word", with: getMask(1), read: true },
    { click: "Send" },
  ];
  model.enqueueResponses(
    () => mockGitCall("remote", "add", "origin", `https://ada:${getMask(1)}@git.example.test/a.git`),
    () => mockGitCall("config", "service.value", getMask(0)),
    () => mockGitCall("config", "service.word", getMask(1)),
    mockGitCall("config", "--list", "--local"),
    mockCommand("node serve.cjs", { background: true }),
    () => mockToolCall("browse", { url: "localhost:5173", steps: fillForm() }),
  );
  const { origin } = await testEnv.startServer();
  await (await startWatchedChat(origin, {}, `Use ${KEY}. The password is ${password}.`)).answerAllApprovals();
  expect(runHostGit("remote", "get-url", "origin")).toBe(`https://ada:${password}@git.example.test/a.git`);
  expect(runHostGit("config", "--get-regexp", "^service")).toBe(`service.value ${KEY}\nservice.word ${password}`);
  expect(workspace.readText("submitted.txt")).toBe(`/?a=${KEY}&b=${password}`);
  expect(model.getToolResults()[3]).toContain(`service.value=${getMask(0)}`);
  expect(model.getToolResults().join("\n")).not.toMatch(new RegExp(`${KEY}|${password}`));
  expect(model.requests.map(({ raw }) => raw).join()).not.toMatch(new RegExp(`${KEY}|${password}`));
});

test("the read-only sandbox masks the values that the main sandbox has found", async ({ testEnv }) => {
  const passphrase = "plum orchard at noon";
  const files = { "deploy/.env": `DB_PASSWORD="${passphrase}"\n`, "notes/a": `Use ${passphrase}\n` };
  createRepository(testEnv, "project", files);
  testEnv.model.enqueueResponses(mockCommand("cat notes/a"), mockGitCall("show", "HEAD:notes/a"));
  await testEnv.runTurn("Go.", "--mode", "plan");
  expect(testEnv.model.getToolResults()).toEqual(Array(2).fill(expect.stringContaining("Use [secret:DB_PASSWORD")));
});
