// Playwright fixtures, and the locators and actions that several specs share.
import {
  type BrowserContextOptions,
  test as base,
  type ConsoleMessage,
  expect,
  type Locator,
  type Page,
} from "@playwright/test";
import { createRegistryCache, installRegistryCache } from "./registry-cache.ts";
import { COMPILE_CACHE_DIRECTORY, createTestEnv, type TestEnv } from "./test-env.ts";

export { expect };

/** A previewed app, which is served on another port, is allowed to violate the policy that it is given. */
function isGlassboxCspViolation(page: Page, message: ConsoleMessage): boolean {
  if (!/Content.Security.Policy/i.test(message.text())) return false;
  const { url } = message.location();
  return !url.startsWith("http") || new URL(url).port === new URL(page.url()).port;
}

/** Appends the page's uncaught exceptions and Content Security Policy violations to `errors`. */
function collectPageErrors(page: Page, errors: string[]): void {
  page.on("pageerror", ({ message }) => errors.push(message));
  page.on("console", (message) => {
    if (isGlassboxCspViolation(page, message)) errors.push(message.text());
  });
}

/** Opens a page with its own cookies and storage, as on another device. */
export type OpenDevicePage = (options?: BrowserContextOptions) => Promise<Page>;

export const test = base.extend<{ testEnv: TestEnv; openDevicePage: OpenDevicePage }, { registryCache: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
  registryCache: [async ({}, use) => use(await createRegistryCache()), { scope: "worker" }],

  /** Fails the test if the mock model received an invalid request. */
  async testEnv({ registryCache }, use) {
    const testEnv = await createTestEnv();
    installRegistryCache(testEnv, registryCache);
    testEnv.env.NODE_COMPILE_CACHE = COMPILE_CACHE_DIRECTORY;
    await use(testEnv);
    await testEnv.close();
    expect(testEnv.model.validationErrors).toEqual([]);
  },

  async page({ page }, use) {
    const errors: string[] = [];
    collectPageErrors(page, errors);
    await use(page);
    expect(errors).toEqual([]);
  },

  async openDevicePage({ browser }, use) {
    const pages: Page[] = [];
    const errors: string[] = [];
    await use(async (options) => {
      const page = await browser.newPage(options);
      pages.push(page);
      collectPageErrors(page, errors);
      return page;
    });
    await Promise.all(pages.map((page) => page.close()));
    expect(errors).toEqual([]);
  },
});

type StepState = "streaming" | "waiting" | "running" | "done" | "failed";

export const getComposer = (page: Page): Locator => page.getByRole("textbox", { name: "Message", exact: true });
export const getButton = (page: Page, name: string): Locator => page.getByRole("button", { name, exact: true });
export const getTranscript = (page: Page): Locator => page.getByRole("region", { name: "Transcript" });
export const getStep = (page: Page, toolName: string, state: StepState): Locator =>
  page.locator(`[data-step="${toolName}"][data-state="${state}"]`);

export const openTab = (page: Page, name: string): Promise<void> => page.getByRole("tab", { name }).click();

export const waitForFinishedTurns = (page: Page, count: number): Promise<void> =>
  expect(getTranscript(page).getByText(/^Finished/)).toHaveCount(count);

export const getModePicker = (page: Page): Locator => page.getByRole("button", { name: /^Mode:/ });

export async function selectMode(page: Page, name: string): Promise<void> {
  await getModePicker(page).click();
  await page.getByRole("menuitemradio", { name: new RegExp(`^${name}`) }).click();
  await expect(getButton(page, `Mode: ${name}`)).toBeVisible();
}

export async function getBoundingBox(locator: Locator): Promise<Record<"x" | "y" | "width" | "height", number>> {
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${locator} is not visible, so it has no bounding box.`);
  return box;
}

/** Sends `text` from the composer, and waits until the transcript shows it. */
export async function sendMessage(page: Page, text: string): Promise<void> {
  await getComposer(page).fill(text);
  await getComposer(page).press("Enter");
  await expect(getTranscript(page)).toContainText(text);
}

/** Waits for the end of the open chat's turn, and opens a new chat. That costs much less than a new server and page. */
export async function startNewChat(page: Page): Promise<void> {
  await expect(getButton(page, "Stop")).toBeHidden();
  await page.keyboard.press("ControlOrMeta+Shift+O");
  await expect(page.getByRole("heading", { name: "What do you want to build?" })).toBeVisible();
  // Isolation is preselected for as long as the list of chats has a running one.
  await expect(page.getByRole("switch", { name: "Isolated", checked: true })).toHaveCount(0);
}

/** A shell command that blocks until the test creates the file `go` in the workspace. */
export const WAIT_FOR_GO_FILE = "until [ -e go ]; do sleep 0.05; done";

/** Builds an expected array for `toEqual`, in which each string must match the pattern at its index. */
export const matchEach = (...patterns: RegExp[]): unknown[] =>
  patterns.map((pattern) => expect.stringMatching(pattern));

export async function dropFile(target: Locator, name: string, content: string, type = "text/plain"): Promise<void> {
  const dataTransfer = await target.page().evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.content], file.name, file));
      return transfer;
    },
    { name, content, type },
  );
  await target.dispatchEvent("drop", { dataTransfer });
}
