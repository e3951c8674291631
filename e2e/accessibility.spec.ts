import { createGate, mockCommand, mockHttpError, mockParallelCalls, mockText, mockToolCall } from "@glassbox/testing";
import type { Page } from "@playwright/test";
import axe from "axe-core";
import { createInvitation } from "./support/client.ts";
import {
  expect,
  getBoundingBox,
  getButton,
  getComposer,
  getStep,
  getTranscript,
  openTab,
  sendMessage,
  test,
} from "./support/fixtures.ts";
import { createLongChat } from "./support/long-chat.ts";

const MARKDOWN_RESPONSE = `### Done

| Case | Total |
|---|---|
| Two | 200 |

- [x] **提示：**请保存 \`src/cart.js:1\`

\`\`\`js
const total = (items) => items.length; // ${"wide ".repeat(40)}
\`\`\``;

const SCRIPT = [
  mockToolCall("update_plan", { tasks: [{ title: "Fix it", status: "active" }] }, { reasoning: "Hm." }),
  mockParallelCalls(
    mockToolCall("read_file", { path: "src/cart.js" }),
    mockToolCall("search_text", { pattern: "total" }),
    mockToolCall("search_code", { query: "total" }),
  ),
  mockToolCall("edit_file", { path: "src/cart.js", old_text: "= 1", new_text: '= f(2, "a") // b' }),
  mockCommand("seq 100; exit 1"),
  mockToolCall("git", { args: ["reset", "--hard"] }),
  mockToolCall("ask_user", { questions: [{ question: "Which?", options: ["This", "That"] }] }),
  mockText(MARKDOWN_RESPONSE),
];

/** The rules of axe whose results depend on the theme. The others run in one theme only. */
const COLOR_RULES = ["color-contrast", "link-in-text-block"];

const SETTINGS_TABS = ["Models", "Instructions", "Limits", "Tools", "Search", "Git hosts", "People", "Usage"];

/** After a resize, the virtualized transcript mounts and measures rows over several frames. */
async function waitForStableLayout(page: Page): Promise<void> {
  await page.evaluate(async () => {
    let previous = "";
    for (let stableFrameCount = 0; stableFrameCount < 15;) {
      await new Promise(requestAnimationFrame);
      const rows = [...document.querySelectorAll("[data-step]")];
      const current = rows.map((row) => row.getBoundingClientRect().top).join();
      stableFrameCount = current === previous ? stableFrameCount + 1 : 0;
      previous = current;
    }
  });
}

/** Audits the page with axe in both themes. `stateName` identifies the audit in a failure message. */
async function expectNoViolations(page: Page, stateName: string): Promise<void> {
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const backgroundColors = new Set<string>();
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const { backgroundColor, violations } = await page.evaluate(
      async (runOnly) => ({
        backgroundColor: getComputedStyle(document.body).backgroundColor,
        // Details of the rules that pass take most of the time to compute and serialize.
        violations: (await axe.run({ resultTypes: ["violations"], runOnly })).violations,
      }),
      colorScheme === "dark" ? COLOR_RULES : undefined,
    );
    backgroundColors.add(backgroundColor);
    const descriptions = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, any }) => `${id}: ${html.slice(0, 150)} ${any[0]?.message}`),
    );
    expect.soft(descriptions, `${stateName}, ${colorScheme} theme`).toEqual([]);
  }
  expect(backgroundColors.size, `distinct themes in ${stateName}`).toBe(2);
}

test("axe reports no violations in either theme, and the page requests no other origin", async ({ testEnv, page }) => {
  test.slow();
  await page.emulateMedia({ reducedMotion: "reduce" });
  const origins = new Set<string>();
  page.on("request", (request) => request.url().startsWith("http") && origins.add(new URL(request.url()).origin));
  testEnv.workspace.writeFiles({ "src/cart.js": "export const total = 1;\n" });
  const { link, origin } = await testEnv.startServer();
  await page.goto(origin);
  await expect(page.getByRole("heading")).toBeVisible();
  await expectNoViolations(page, "signed out");
  await createInvitation(testEnv, "editor");
  await page.goto(link);
  await getComposer(page).fill("/");
  await expectNoViolations(page, "start");
  testEnv.model.enqueueResponses(...SCRIPT);
  await sendMessage(page, "Fix it.");
  await expect(getButton(page, "Deny")).toBeVisible();
  await expectNoViolations(page, "approval");
  await getButton(page, "Deny").click();
  await expect(getButton(page, "That")).toBeVisible();
  await expectNoViolations(page, "question");
  await getButton(page, "That").click();
  await expect(getTranscript(page)).toContainText("Finished");
  await page.setViewportSize({ width: 1440, height: 2000 });
  for (const row of await page.locator("[data-step] > [aria-expanded=false]").elementHandles()) await row.click();
  await getButton(page, "Side by side").click();
  await waitForStableLayout(page);
  await expectNoViolations(page, "steps");
  await page.setViewportSize({ width: 1440, height: 900 });
  await waitForStableLayout(page);
  for (const name of ["Files", "Preview", "Terminal", "Processes", "Inspector"]) {
    await openTab(page, name);
    if (name === "Terminal") await expect(page.locator(".xterm-rows")).toContainText(/[$#]/);
    await expectNoViolations(page, name);
  }
  await getTranscript(page).locator("[tabindex]").first().press("End");
  await getButton(page, "src/cart.js:1").click();
  await expect(page.locator(".cm-line span").first()).toBeVisible();
  await expectNoViolations(page, "editor");
  for (const name of ["Share", "Sandbox"]) {
    await page.getByRole("button", { name }).click();
    await expect(page.getByRole("dialog")).toBeVisible();
    await expectNoViolations(page, name);
    await page.keyboard.press("Escape");
  }
  await page.setViewportSize({ width: 390, height: 800 });
  await waitForStableLayout(page);
  await expectNoViolations(page, "phone");
  await getButton(page, "Side panel").click();
  await expectNoViolations(page, "phone with the panel open");
  // An audit takes time for every element of the page, even behind a dialog, so Settings is opened on the start page.
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.goto(origin);
  await getButton(page, "Settings").click();
  for (const name of SETTINGS_TABS) {
    await openTab(page, name);
    await expectNoViolations(page, name);
  }
  expect([...origins]).toEqual([origin]);
});

test("on a phone in Chinese, the page fits, approval works and server errors are translated", async ({
  testEnv,
  openDevicePage,
}) => {
  const page = await openDevicePage({
    locale: "zh-CN",
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    isMobile: true,
  });
  testEnv.model.enqueueResponses(
    mockCommand(`echo ${"宽".repeat(300)}; false`),
    mockToolCall("git", { args: ["reset", "--hard"] }),
    mockHttpError(401, { error: { message: "No." } }),
  );
  await page.goto((await testEnv.startServer()).link);
  const composer = page.getByRole("textbox", { name: "消息" });
  await composer.fill("你好");
  // The Enter that ends an IME composition must not send.
  await composer.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await composer.fill("你好，世界");
  await getButton(page, "发送").tap();
  await expect(getButton(page, "批准")).toBeInViewport({ ratio: 1 });
  await getButton(page, "批准").tap();
  await expect(page.getByRole("alert")).toContainText("请检查 API 密钥");
  expect(testEnv.model.getLastMessageContent(0)).toMatch(/^你好，世界\n\n\[Environment/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await getButton(page, "侧边面板").click();
  await expect(page.getByRole("complementary")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(getButton(page, "侧边面板")).toBeFocused();
});

test("a chat of 10,000 steps opens at its end, and scrolls to its start with under 100 rows rendered", async ({
  testEnv,
  page,
}) => {
  const chatId = await createLongChat(testEnv, 10_000);
  await page.goto((await testEnv.startServer()).link.replace("/#", `/chats/${chatId}#`));
  await expect(getTranscript(page).getByText("The end.")).toBeInViewport();
  await expect(
    getTranscript(page)
      .getByText(/^Finished/)
      .last(),
  ).toBeInViewport();
  await getTranscript(page).locator("[tabindex]").first().press("Home");
  await expect(getTranscript(page).getByText("Loaded the repository map")).toBeInViewport();
  expect(await getStep(page, "read_file", "done").count()).toBeLessThan(100);
});

test("the page works by keyboard and during output, and keeps its layout", async ({ testEnv, page, context }) => {
  await page.goto((await testEnv.startServer()).link);

  await test.step("a turn can be started and approved by keyboard, and the live region announces status but not streamed text", async () => {
    const midpointGate = createGate();
    testEnv.model.enqueueResponses(
      mockToolCall("git", { args: ["reset", "--hard"] }),
      mockText("Many words, one after another, as they come.", { midpointGate }),
    );
    await expect(getComposer(page)).toBeFocused();
    await page.keyboard.type("Reset.\n");
    const liveRegion = page.locator("main > [aria-live]");
    await expect(liveRegion).toHaveText("The agent needs an answer.");
    await page.keyboard.press("ControlOrMeta+;");
    await expect(page.locator("[data-prompt]")).toBeFocused();
    for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
    await expect(getTranscript(page)).toContainText("Many words");
    await expect(getComposer(page)).toBeFocused();
    await expect(liveRegion).toHaveText("The agent is working.");
    const animationNames = await page.evaluate(() =>
      document.getAnimations().map((animation) => (animation as CSSAnimation).animationName),
    );
    // That animation only delays an element's appearance, and moves nothing.
    expect(animationNames.filter((name) => name !== "delayed-reveal")).toEqual([]);
    midpointGate.open();
    await expect(liveRegion).toHaveText("The agent has answered.");

    await page.keyboard.press("ControlOrMeta+/");
    await expect(page.getByRole("dialog")).toContainText("Stop the turn");
    await page.keyboard.press("Escape");
    await expect(getComposer(page)).toBeFocused();
    await page.keyboard.press("ControlOrMeta+K");
    await expect(page.getByRole("searchbox")).toBeFocused();
    await page.keyboard.press("ControlOrMeta+J");
    await expect(page.getByRole("tab")).toHaveCount(0);
    await page.keyboard.press("ControlOrMeta+J");
    await page.keyboard.press("ControlOrMeta+Shift+O");
    await expect(page.getByRole("heading", { name: "What do you want to build?" })).toBeVisible();
  });

  await test.step("typing and Stop work during continuous output, and a code block is highlighted and can be copied", async () => {
    await context.grantPermissions(["clipboard-read"]);
    testEnv.model.enqueueResponses({ ...mockCommand("yes flood"), text: MARKDOWN_RESPONSE });
    await sendMessage(page, "Flood.");
    await expect(getStep(page, "run_command", "running")).toContainText("flood\nflood");
    await getComposer(page).pressSequentially("Still here.");
    await getButton(page, "Stop").click();
    await expect(getTranscript(page)).toContainText("Stopped");
    await expect(getComposer(page)).toHaveValue("Still here.");
    await expect(page.getByRole("cell", { name: "200" })).toBeVisible();
    await expect(page.locator("strong")).toHaveText("提示：");
    await expect(page.locator("pre").getByText("const", { exact: true })).toHaveCSS("color", "rgb(139, 52, 196)");
    await getButton(page, "Copy").click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^const total/);
  });

  await test.step("pane widths and the theme persist across a reload", async () => {
    const getPaneWidth = async (name: string): Promise<number> =>
      (await getBoundingBox(page.getByRole("complementary", { name }))).width;
    await page.getByRole("separator", { name: "Side panel" }).hover();
    await page.mouse.down();
    await page.mouse.move(840, 400);
    await page.mouse.up();
    await page.getByRole("separator", { name: "Sidebar" }).press("ArrowRight");
    for (const name of ["Theme: system", "Theme: light"]) await getButton(page, name).click();
    await page.reload();
    expect([await getPaneWidth("Sidebar"), await getPaneWidth("Side panel")]).toEqual([264, 600]);
    await expect(page.locator("body")).toHaveCSS("background-color", "rgb(19, 19, 22)");
    // Browsers that used an earlier release hold the preferences under this key, with these field names.
    const stored = await page.evaluate(() => JSON.parse(localStorage.getItem("glassbox.preferences") ?? "null"));
    expect(stored).toEqual({ state: { theme: "dark", sideBySide: false, sidebar: 264, panel: 600 }, version: 0 });
  });
});
