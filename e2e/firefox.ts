// Runs the main flow in the installed Firefox. Playwright needs its own build of Firefox, so this uses Puppeteer.
// The optional argument is a directory for screenshots.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { mockCommand, mockText, mockToolCall, SAMPLE_PNG } from "@glassbox/testing";
import { expect } from "@playwright/test";
import { launch } from "puppeteer-core";
import { createTestEnv } from "./support/test-env.ts";

const APP_SOURCE = `require("http")
  .createServer((_, response) => response.setHeader("content-type", "text/html").end("<h1>From the app</h1>"))
  .listen(5173);
`;
const REPLY = `${"Paragraph.\n\n".repeat(40)}\`\`\`mermaid\nflowchart LR\n  浏览器 --> Server\n\`\`\`\n\nIt runs.`;
const POLL_OPTIONS = { timeout: 30_000 };

const [screenshotDirectory] = process.argv.slice(2);
const executablePath = execSync("command -v firefox-esr || command -v firefox", { encoding: "utf8" }).trim();
await using testEnv = await createTestEnv();
await using browser = await launch({
  browser: "firefox",
  executablePath,
  defaultViewport: { width: 1440, height: 900 },
});
const { workspace, model, tempDir } = testEnv;
const page = await browser.newPage();
const errors: string[] = [];
page.on("pageerror", (error) => errors.push(String(error)));
page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
await page.evaluateOnNewDocument(() =>
  addEventListener("securitypolicyviolation", (event) => console.error(event.violatedDirective, event.sourceFile)),
);

const waitForText = (text: string): Promise<unknown> => page.waitForSelector(`::-p-text(${text})`);
const clickControl = (name: string): Promise<void> =>
  page
    .locator(
      `::-p-xpath(//*[self::button or starts-with(@role, "menuitem")][@aria-label="${name}" or .//text()="${name}"])`,
    )
    .click();
const waitForFile = (path: string, expected: string | undefined): Promise<void> =>
  expect
    .poll(() => (existsSync(workspace.resolvePath(path)) ? workspace.readText(path) : undefined), POLL_OPTIONS)
    .toBe(expected);

/** Clicks the element that matches `selector`, even in a shadow root, whose changes no locator observes. */
async function clickWidget(selector: string): Promise<void> {
  await expect.poll(async () => Boolean(await page.$(`pierce/${selector}`)), POLL_OPTIONS).toBe(true);
  await page.click(`pierce/${selector}`);
}

async function runStep(name: string, step: () => Promise<unknown>): Promise<void> {
  try {
    await step();
    assert.deepEqual(errors, []);
    console.log(`✓ ${name}`);
  } finally {
    if (screenshotDirectory) await page.screenshot({ path: `${screenshotDirectory}/${name}.png` });
  }
}

await runStep("sign in and edit a file", async () => {
  workspace.writeFiles({ "notes.txt": "" });
  await page.goto((await testEnv.startServer()).link);
  await clickControl("Files");
  await clickControl("notes.txt");
  await clickWidget(".cm-content");
  await page.keyboard.type("Mine.");
  await clickControl("Save");
  await waitForFile("notes.txt", "Mine.");
});

await runStep("keep a draft across a reload", async () => {
  tempDir.writeFiles({ "shot.png": SAMPLE_PNG });
  await page.locator("#message").click();
  await page.keyboard.type("Build it.");
  await (await page.$("main input[type=file]"))?.uploadFile(tempDir.resolvePath("shot.png"));
  await page.waitForSelector('img[alt="Image 1"]');
  await clickControl("Auto");
  await clickControl("Ask");
  await page.reload();
  await page.waitForSelector('img[alt="Image 1"]');
});

await runStep("approve a turn", async () => {
  model.enqueueResponses(
    mockToolCall("write_file", { path: "app.cjs", content: APP_SOURCE }),
    mockCommand("node app.cjs", { background: true }),
    mockText(REPLY),
  );
  await clickControl("Send");
  for (const toolName of ["write_file", "run_command"]) {
    await page.waitForSelector(`[data-step=${toolName}][data-state=waiting]`);
    await clickControl("Approve");
  }
  await page.waitForSelector("img[alt=Diagram]");
  assert.match(model.getRequest(0).raw, /Build it.*image_url/);
  const lastParagraph = await page.waitForSelector("::-p-text(It runs.)");
  await expect.poll(() => lastParagraph?.isIntersectingViewport(), POLL_OPTIONS).toBe(true);
});

await runStep("scroll up and back", async () => {
  await page.mouse.move(600, 400);
  await page.mouse.wheel({ deltaY: -600 });
  await clickControl("Jump to the latest");
  await page.waitForSelector("#latest", { hidden: true });
});

await runStep("preview the app", async () => {
  await clickControl("Preview");
  const frame = await (await page.waitForSelector("iframe"))?.contentFrame();
  assert.ok(await frame?.waitForSelector("::-p-text(From the app)"));
});

await runStep("type in the terminal", async () => {
  await clickControl("Terminal");
  await clickWidget(".xterm-screen");
  await page.keyboard.type("echo typed > terminal.txt\n");
  await waitForFile("terminal.txt", "typed\n");
});

await runStep("review and undo", async () => {
  await clickControl("Changes");
  await waitForText("createServer");
  await clickControl("Undo");
  await waitForFile("app.cjs", undefined);
  await waitForFile("notes.txt", "Mine.");
});
