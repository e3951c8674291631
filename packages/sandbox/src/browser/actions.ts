// Performs one action of the `browse` tool in a page.
import { setTimeout as sleep } from "node:timers/promises";
import { AppError } from "@glassbox/protocol";
import type { BrowseAction } from "@glassbox/runner-protocol";
import type { Locator, Page } from "playwright-core";
import { raceSignal } from "race-signal";
import { parseWebUrl } from "../network/endpoints.ts";
import type { UploadFile } from "./uploads.ts";

export const ACTION_TIMEOUT_MS = 4000;
const WAIT_FOR_TIMEOUT_MS = 10_000;
const UNRESPONSIVE_TIMEOUT_MS = 10_000;
/** A development server compiles a page on its first request. */
const NAVIGATION_TIMEOUT_MS = 60_000;
const POLL_INTERVAL_MS = 100;

type Role = Parameters<Page["getByRole"]>[0];

const FIELD_ROLES: Role[] = ["textbox", "searchbox", "combobox", "spinbutton", "listbox", "slider"];
const CONTROL_ROLES: Role[] = ["button", "link", "checkbox", "radio", "tab", "menuitem", "option", "switch"];
/** An element as a snapshot shows it: `button "Save"`. */
const ROLE_AND_NAME = /^([a-z]+) "(.*)"$/s;

/** Returns one locator for each interpretation of `name`, most specific first. */
function buildLocators(scope: Page | Locator, name: string, roles: Role[]): Locator[] {
  if (name.startsWith("css=")) return [scope.locator(name)];
  const [, explicitRole, quotedName] = name.match(ROLE_AND_NAME) ?? [];
  const locateByRoles = (exact: boolean): Locator =>
    roles.map((role) => scope.getByRole(role, { name, exact })).reduce((union, locator) => union.or(locator));
  return [
    ...(explicitRole ? [scope.getByRole(explicitRole as Role, { name: quotedName, exact: true })] : []),
    ...[true, false].flatMap((exact) => [
      ...(roles.length ? [locateByRoles(exact)] : []),
      roles === FIELD_ROLES ? scope.getByPlaceholder(name, { exact }) : scope.getByText(name, { exact }),
      scope.getByLabel(name, { exact }),
    ]),
  ];
}

/** `Locator.count` has no timeout of its own. */
const countMatches = (locator: Locator): Promise<number> =>
  raceSignal(locator.count(), AbortSignal.timeout(UNRESPONSIVE_TIMEOUT_MS), {
    translateError: () => new AppError("browser_page_unresponsive"),
  });

/** Waits for the first visible match. An open dialog covers the page, so it is searched first. */
async function findElement(page: Page, name: string, roles: Role[], timeoutMs = ACTION_TIMEOUT_MS): Promise<Locator> {
  const dialog = page.getByRole("dialog").or(page.getByRole("alertdialog")).last();
  for (const deadline = Date.now() + timeoutMs; ; await sleep(POLL_INTERVAL_MS)) {
    for (const scope of (await countMatches(dialog)) ? [dialog, page] : [page])
      for (const locator of buildLocators(scope, name, roles)) {
        const visibleMatches = locator.filter({ visible: true });
        if (await countMatches(visibleMatches)) return visibleMatches.first();
      }
    if (Date.now() > deadline) throw new AppError("browser_element_not_found", { name });
  }
}

async function openUrl(page: Page, address: string): Promise<void> {
  const { href } = parseWebUrl(new URL(address, page.url()).href);
  await page.goto(href, { timeout: NAVIGATION_TIMEOUT_MS, waitUntil: "domcontentloaded" }).catch((error: Error) => {
    // The page monitor reports the download.
    if (!error.message.includes("Download is starting")) throw error;
  });
}

async function clickControl(control: Locator): Promise<void> {
  // The trial fails quickly for an element that cannot be clicked. The real click may wait for a navigation.
  await control.click({ trial: true });
  await control.click({ timeout: NAVIGATION_TIMEOUT_MS });
}

/** Without `controlName`, `files` go to the page's first file input, which may be hidden. */
async function uploadFiles(page: Page, files: UploadFile[], controlName: string | undefined): Promise<void> {
  if (!controlName) {
    const input = page.locator("input[type=file]").first();
    if (!(await countMatches(input))) throw new AppError("browser_file_input_not_found");
    return input.setInputFiles(files);
  }
  const control = await findElement(page, controlName, CONTROL_ROLES);
  const pendingChooser = page.waitForEvent("filechooser").catch(() => undefined);
  await clickControl(control);
  const chooser = await pendingChooser;
  if (!chooser) throw new AppError("browser_file_input_not_found");
  await chooser.setFiles(files);
}

/** Performs every field of `action` that changes the page. `files` is the content of `action.upload`. */
export async function executeAction(page: Page, action: BrowseAction, files?: UploadFile[]): Promise<void> {
  const [width, height] = action.viewport ?? [];
  if (width && height) await page.setViewportSize({ width, height });
  if (action.open !== undefined) await openUrl(page, action.open);
  if (action.hover) await (await findElement(page, action.hover, [])).hover();
  if (action.fill) {
    const field = await findElement(page, action.fill, FIELD_ROLES);
    if (await countMatches(field.and(page.locator("select")))) await field.selectOption(action.with ?? "");
    else await field.fill(action.with ?? "");
  }
  if (files) await uploadFiles(page, files, action.click);
  else if (action.click) await clickControl(await findElement(page, action.click, CONTROL_ROLES));
  if (action.double_click) await (await findElement(page, action.double_click, [])).dblclick();
  if (action.press) await page.keyboard.press(action.press);
  if (action.wait_for) await findElement(page, action.wait_for, [], WAIT_FOR_TIMEOUT_MS);
}
