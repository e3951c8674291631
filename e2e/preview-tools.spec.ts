import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { createGate, mockCommand, mockText } from "@glassbox/testing";
import type { Locator, Page } from "@playwright/test";
import { createInvitation } from "./support/client.ts";
import { expect, getButton, getTranscript, openTab, sendMessage, test } from "./support/fixtures.ts";
import { REPOSITORY_ROOT, type TestEnv } from "./support/test-env.ts";

const PACKAGES = [
  "vite",
  "react",
  "react-dom",
  "vue",
  "svelte",
  "@vitejs/plugin-react",
  "@vitejs/plugin-vue",
  "@sveltejs/vite-plugin-svelte",
];
const SECRET = "pass-0123456789-word";

const REACT_SOURCE = `export function Card() {
  return (
    <p>
      <button style={{ all: "unset", color: "red", background: "red" }} onClick={() => (document.title = "clicked")}>From React</button>
    </p>
  );
}`;

/** One page that mounts a component of each framework. */
const VITE_PROJECT = {
  "web/vite.config.mjs": `import react from "@vitejs/plugin-react";
import vue from "@vitejs/plugin-vue";
import { svelte } from "@sveltejs/vite-plugin-svelte";
export default { plugins: [react(), vue(), svelte()], cacheDir: process.env.TMPDIR + "/vite" };`,
  "web/index.html": `<!doctype html><title>App</title><div id="a"></div><div id="b"></div><div id="c"></div><script type="module" src="/main.jsx"></script>`,
  "web/main.jsx": `import { createRoot } from "react-dom/client";
import { createApp } from "vue";
import { mount } from "svelte";
import { Card } from "./Card.jsx";
import Menu from "./Menu.vue";
import Badge from "./Badge.svelte";
createRoot(a).render(<Card />);
createApp(Menu).mount(b);
mount(Badge, { target: c });`,
  "web/Card.jsx": REACT_SOURCE,
  // Vue inserts this many static elements as HTML, with no virtual nodes.
  "web/Menu.vue": `<template>\n${[1, 2, 3, 4, 5, 6].map((index) => `<p class="item">From Vue ${index}</p>\n`).join("")}</template>`,
  "web/Badge.svelte": "<p>\n<b>From Svelte</b>\n</p>",
};

/** The secret is displayed only in a shadow root, which a screenshot includes. */
const PLAIN_PAGE = `<!doctype html><p style="margin: 60px" title="${SECRET}"><template shadowrootmode="open">${SECRET}</template></p>
<img src="/missing.png">
<script>console.error("Login as %s failed", "${SECRET}"); fetch("/missing", { method: "POST" })</script>`;
const PLAIN_SERVER = `require("http").createServer(({ url }, response) =>
  response.writeHead(url.startsWith("/missing") ? 404 : 200, { "content-type": "text/html" }).end(${JSON.stringify(PLAIN_PAGE)}),
).listen(5173);`;

function linkPackages({ workspace }: TestEnv): void {
  for (const name of PACKAGES) {
    const path = workspace.resolvePath(`web/node_modules/${name}`);
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(realpathSync(`${REPOSITORY_ROOT}e2e/node_modules/${name}`), path);
  }
}

const getSelection = (page: Page): Locator => page.getByRole("region", { name: "Selected element" });

const getUserMessages = ({ model }: TestEnv): string =>
  JSON.stringify(model.requests.at(-1)?.messages.filter(({ role }) => role === "user"));

async function startPicker(page: Page): Promise<void> {
  await getButton(page, "Select an element").click();
  await page.frameLocator("iframe").locator("[popover]").waitFor({ state: "attached" });
}

async function pickText(page: Page, text: string): Promise<void> {
  await startPicker(page);
  await page.frameLocator("iframe").getByText(text).click();
}

async function sendComment(page: Page, comment: string): Promise<void> {
  await getSelection(page).getByRole("textbox").fill(comment);
  await page.keyboard.press("Enter");
}

test("a selected React, Vue or Svelte element has its component, file and line", async ({ testEnv, page }) => {
  test.slow();
  testEnv.workspace.writeFiles(VITE_PROJECT);
  linkPackages(testEnv);
  await testEnv.runCli("allow", "folder", `${REPOSITORY_ROOT}node_modules`);
  testEnv.model.enqueueResponses(
    mockCommand("node node_modules/vite/bin/vite.js", { background: true, cwd: "web" }),
    mockText("See http://localhost:5173/."),
    mockText("Changed."),
  );
  await page.goto((await testEnv.startServer()).link);
  await sendMessage(page, "Run it.");
  await page.getByRole("link", { name: "localhost:5173" }).click();
  const app = page.frameLocator("iframe");
  await app.getByText("From React").waitFor();

  await pickText(page, "From Vue 4");
  await expect(getSelection(page)).toContainText("Menuweb/Menu.vue:5");
  await pickText(page, "From Svelte");
  await expect(getSelection(page)).toContainText("Badgeweb/Badge.svelte:2");
  // The hot update keeps the element, and moves its line.
  testEnv.workspace.writeFiles({ "web/Card.jsx": `\n\n${REACT_SOURCE.replace("From React", "Updated")}` });
  await app.getByText("Updated").waitFor();
  await pickText(page, "Updated");
  await expect(getSelection(page)).toContainText("Cardweb/Card.jsx:6");
  // The paragraph's margin, which collapses through the body, must not shift the button down in the screenshot.
  const greenLevel = await getSelection(page)
    .locator("img")
    .evaluate(async (image: HTMLImageElement) => {
      await image.decode();
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context?.drawImage(image, -image.naturalWidth / 2, -image.naturalHeight / 4);
      return context?.getImageData(0, 0, 1, 1).data[1];
    });
  expect(greenLevel).toBeLessThan(50);
  await sendComment(page, "Make it blue.");
  await expect(getTranscript(page)).toContainText("Changed.");
  await expect(getTranscript(page).locator("pre", { hasText: "Source: web/Card.jsx:6" })).toBeVisible();
  expect(getUserMessages(testEnv)).toMatch(
    /Make it blue.*Source: web\/Card.jsx:6, component Card\\nUsed in: web\/main.jsx:7.*<button .*>Updated<\/button>.*data:image\/jpeg/,
  );
  expect(await page.frames()[1]?.title()).toBe("App");
});

test("a stopped app starts with no model configured, as in the tour, or shows why it failed", async ({
  testEnv,
  page,
}) => {
  testEnv.workspace.writeFiles({ "app.cjs": PLAIN_SERVER, "env.sh": "" });
  testEnv.model.enqueueResponses(mockCommand("source env.sh; node app.cjs", { background: true }));
  const { chatId } = await testEnv.runTurn();
  testEnv.env.OPENAI_MODEL = undefined;
  const { link, origin } = await testEnv.startServer();
  await page.goto(link);
  await expect(page).not.toHaveURL(/key/);
  await page.goto(`${origin}/chats/${chatId}`);
  await openTab(page, "Preview");
  testEnv.workspace.writeFiles({ "env.sh": "echo No database; exit 3" });
  await getButton(page, "Start").click();
  await expect(page.getByRole("alert").filter({ hasText: "No database" })).toBeVisible();
  testEnv.workspace.writeFiles({ "env.sh": "" });
  await getButton(page, "Start").click();
  await expect(page.frameLocator("iframe").getByTitle(SECRET)).toBeVisible();
});

test("over plain HTTP, an isolated chat gets a page's problems and elements without secrets, and restarts its app", async ({
  testEnv,
  page,
  openDevicePage,
}) => {
  test.slow();
  testEnv.workspace.writeFiles({ "site/app.cjs": PLAIN_SERVER, ".env": `DB_PASSWORD=${SECRET}` });
  testEnv.model.enqueueResponses(
    mockCommand("node app.cjs", { background: true, cwd: "site" }),
    mockText("See `localhost:5173/docs?a=1`."),
    mockText("Fixed."),
    mockText("Hidden."),
  );
  const { chatId } = await testEnv.runTurn("Run it.", "--isolated");
  testEnv.env.GLASSBOX_ORIGINS = "http://team.test";
  const { link, port } = await testEnv.startServer();
  const origin = `http://team.test:${port}`;

  async function openLink(userPage: Page, signInLink: string): Promise<void> {
    await userPage.goto(signInLink.replace(/^http:\/\/[^/]+/, origin));
    await userPage.locator(`a[href$="${chatId}"]`).click();
    await userPage.getByRole("link", { name: "localhost:5173" }).click();
  }

  // The app ended with the process that ran the turn.
  await openLink(page, link);
  await getButton(page, "Start").click();
  const problems = page.getByRole("region", { name: "Console errors and failed requests" });
  await expect(problems).toContainText("3 problems");
  await expect(page.getByRole("textbox", { name: "Path" })).toHaveValue("/docs?a=1");
  await expect(getButton(page, "Stop")).toBeHidden();
  await getButton(page, "Ask the agent to fix").click();
  await expect(getTranscript(page)).toContainText("Fixed.");
  for (const text of ["Login as [secret:DB_PASSWORD", "POST /missing: 404", "GET /missing.png: failed to load"])
    expect(getUserMessages(testEnv)).toContain(text);

  await page.getByRole("button", { name: "Tablet width" }).click();
  await expect.poll(() => page.frames()[1]?.evaluate("innerWidth")).toBe(820);
  await startPicker(page);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(getSelection(page)).toContainText("The screenshot shows a secret");
  await sendComment(page, "Hide this.");
  await expect(getTranscript(page)).toContainText("Hidden.");
  expect(getUserMessages(testEnv)).toContain("820 px wide");
  expect(getUserMessages(testEnv)).not.toMatch(new RegExp(`${SECRET}|data:image`));

  const viewerPage = await openDevicePage();
  await openLink(viewerPage, await createInvitation(testEnv, "viewer"));
  await expect(viewerPage.getByText("3 problems")).toBeVisible();
  await expect(viewerPage.getByRole("button", { name: /Select an element|Ask the agent/ })).toHaveCount(0);

  // A running turn does not prevent a start.
  const appStarted = createGate();
  testEnv.model.enqueueResponses(() => appStarted.then(() => mockText("Done.")));
  await sendMessage(page, "Keep working.");
  await openTab(page, "Processes");
  await getButton(page, "End").click();
  await getButton(page, "Start").click();
  await expect(getButton(page, "End")).toBeVisible();
  appStarted.open();
});
