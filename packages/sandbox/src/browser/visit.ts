// Opens a URL in a new browser context, performs actions, and reports the page's state.
import { stripVTControlCharacters } from "node:util";
import { AppError, getErrorMessage } from "@glassbox/protocol";
import type { BrowseAction, BrowseResult } from "@glassbox/runner-protocol";
import type { Browser, BrowserContext, Page } from "playwright-core";
import { ACTION_TIMEOUT_MS, executeAction } from "./actions.ts";
import { evaluateExpression } from "./evaluate.ts";
import { createPageMonitor, type PageMonitor } from "./page-monitor.ts";
import type { UploadFile } from "./uploads.ts";

export const VISIT_TIMEOUT_MS = 180_000;
const VIEWPORT = { width: 1280, height: 800 };

export interface VisitRequest {
  /** The first must open a URL. */
  actions: BrowseAction[];
  /** The proxy on the browser's localhost, which is its only route to the network. */
  proxy: { port: number; username: string; password: string };
}

export interface VisitOptions {
  signal?: AbortSignal;
  /** Reads the files that the action with the index `step` uploads. */
  readUploadFiles(step: number): Promise<UploadFile[]>;
}

export interface VisitResult extends Omit<BrowseResult, "blocked"> {
  requestedUrls: string[];
}

/** Returns the last actionability failure in Playwright's log, or else the error's first line, with no final period. */
function summarizeActionError(error: unknown): string {
  const [firstLine = "", ...log] = stripVTControlCharacters(getErrorMessage(error)).split("\n");
  const reason = log.findLast((line) => /intercepts|is not (enabled|visible|editable|stable)|did not find/.test(line));
  return reason?.replace(/^[\s-]+/, "") ?? firstLine.replace(/^\w+\.\w+: (Error: )?|\.$/g, "");
}

/** Performs `actions` until one fails. The first action must open a URL. */
async function runActions(
  context: BrowserContext,
  monitor: PageMonitor,
  actions: BrowseAction[],
  readUploadFiles: VisitOptions["readUploadFiles"],
): Promise<Omit<BrowseResult, "blocked">> {
  context.setDefaultTimeout(ACTION_TIMEOUT_MS);
  const firstPage = await context.newPage();
  // A link may open another tab.
  const getPage = (): Page => context.pages().at(-1) ?? firstPage;
  const snapshots: BrowseResult["snapshots"] = [];
  let failedAction: BrowseResult["failedAction"];

  async function takeSnapshot(step: number): Promise<void> {
    await monitor.waitForIdle();
    try {
      snapshots.push({ after: step, text: await getPage().locator("body").ariaSnapshot() });
    } catch {
      // A snapshot times out when the page's script never yields.
      failedAction ??= { step, reason: summarizeActionError(new AppError("browser_page_unresponsive")) };
    }
  }

  for (const [step, action] of actions.entries()) {
    try {
      if (step > 0) await monitor.waitForIdle();
      monitor.setDismissesDialogs(action.dismiss ?? false);
      await executeAction(getPage(), action, action.upload && (await readUploadFiles(step)));
      if (action.evaluate) {
        await monitor.waitForIdle();
        monitor.notes.push({
          kind: "result",
          text: `step ${step}: ${await evaluateExpression(getPage(), action.evaluate)}`,
        });
      }
    } catch (error) {
      failedAction = { step, reason: summarizeActionError(error) };
    }
    if (failedAction || action.read || step === actions.length - 1) await takeSnapshot(step);
    if (failedAction) break;
  }
  await monitor.reportPendingWork();
  // The screenshot is optional. A page that cannot provide one would not return its title either.
  const screenshot = await (snapshots.length ? getPage() : undefined)
    ?.screenshot({ type: "jpeg", quality: 80, animations: "disabled" })
    .catch(() => undefined);
  const title = screenshot ? await getPage().title() : "";
  const { notes } = monitor;
  return { url: getPage().url(), title, snapshots, notes, failedAction, screenshot: screenshot?.toString("base64") };
}

export async function visitPage(
  browser: Browser,
  { actions, proxy: { port, username, password } }: VisitRequest,
  { signal, readUploadFiles }: VisitOptions,
): Promise<VisitResult> {
  const context = await browser.newContext({
    // By default, Chromium bypasses the proxy for loopback addresses.
    proxy: { server: `http://127.0.0.1:${port}`, bypass: "<-loopback>", username, password },
    viewport: VIEWPORT,
  });
  // Closing the context fails every pending action. It rejects only if the browser has already exited.
  const closeContext = (): void => void context.close().catch(() => {});
  using cleanup = new DisposableStack();
  cleanup.defer(closeContext);
  cleanup.use(setTimeout(closeContext, VISIT_TIMEOUT_MS));
  signal?.throwIfAborted();
  signal?.addEventListener("abort", closeContext);
  cleanup.defer(() => signal?.removeEventListener("abort", closeContext));

  const monitor = createPageMonitor(context);
  const result = await runActions(context, monitor, actions, readUploadFiles);
  return { ...result, requestedUrls: [...monitor.requestedUrls] };
}
