// Records the errors, dialogs and downloads of a browser context's pages, and detects when they are idle.
import { setTimeout as sleep } from "node:timers/promises";
import type { PageNote } from "@glassbox/protocol";
import type { BrowserContext, Request, Response } from "playwright-core";
import { describeDownload } from "./downloads.ts";
import { listProjectFrames } from "./stack-frames.ts";

const MAX_NOTES = 30;
const MAX_NOTE_LENGTH = 700;
const MAX_DOWNLOADS = 10;
/** The pages are idle when no request has been pending for this long. */
const IDLE_PERIOD_MS = 120;
const IDLE_TIMEOUT_MS = 3000;
const POLL_INTERVAL_MS = 20;
const STREAMING_RESOURCE_TYPES = ["eventsource", "media", "websocket"];
/** Matches the resources of Chromium's PDF viewer, whose requests may never be reported as finished. */
const BROWSER_RESOURCE_URL = /^chrome(-extension)?:/;

export interface PageMonitor {
  notes: PageNote[];
  /** The origins that the pages have requested, with WebSocket URLs converted to http. */
  requestedUrls: Set<string>;
  setDismissesDialogs(dismissesDialogs: boolean): void;
  /** Adds a note for each download once it ends, and a warning for each request that is still pending. */
  reportPendingWork(): Promise<void>;
  /** Resolves when the pages are idle, or after a timeout. */
  waitForIdle(): Promise<void>;
}

export function createPageMonitor(context: BrowserContext): PageMonitor {
  const notes: PageNote[] = [];
  const pendingRequests = new Set<Request>();
  const scriptsByUrl = new Map<string, Response>();
  const requestedUrls = new Set<string>();
  /** The number of uncaught errors whose stacks are being mapped. */
  let pendingErrorCount = 0;
  let lastActivityAt = Date.now();
  let dismissesDialogs = false;
  const downloadDescriptions: Promise<string>[] = [];

  function addNote(kind: PageNote["kind"], fullText: string): void {
    const text = fullText.slice(0, MAX_NOTE_LENGTH).toWellFormed();
    if (notes.length < MAX_NOTES && !notes.some((note) => note.kind === kind && note.text === text))
      notes.push({ kind, text });
  }

  function finishRequest(request: Request, failure?: string): void {
    pendingRequests.delete(request);
    lastActivityAt = Date.now();
    if (failure && !request.url().endsWith("/favicon.ico"))
      addNote("request", `${request.method()} ${request.url()}: ${failure}`);
  }

  context
    .on("console", (message) => {
      const kind = message.type();
      // A failed request gets its own note.
      if ((kind === "error" || kind === "warning") && !message.text().startsWith("Failed to load resource"))
        addNote(kind, message.text());
    })
    .on("weberror", async (webError) => {
      if (notes.length >= MAX_NOTES) return;
      const { name, message, stack = "" } = webError.error();
      pendingErrorCount++;
      const frames = await listProjectFrames(stack, scriptsByUrl);
      addNote("error", [`Uncaught ${name ? `${name}: ` : ""}${message}`, ...frames].join("\n"));
      pendingErrorCount--;
    })
    .on("dialog", (dialog) => {
      addNote(dismissesDialogs ? "dismissedDialog" : "dialog", `${dialog.type()}: ${dialog.message()}`);
      // This fails only if the page has closed.
      (dismissesDialogs ? dialog.dismiss() : dialog.accept(dialog.defaultValue())).catch(() => {});
    })
    .on("page", (page) => {
      page.on("websocket", (socket) => requestedUrls.add(socket.url().replace(/^ws/, "http")));
      page.on("download", (download) => {
        if (downloadDescriptions.length < MAX_DOWNLOADS) downloadDescriptions.push(describeDownload(download));
        // This fails only if the context has closed.
        else download.cancel().catch(() => {});
      });
    })
    .on("request", (request) => {
      if (BROWSER_RESOURCE_URL.test(request.url())) return;
      requestedUrls.add(new URL(request.url()).origin);
      if (!STREAMING_RESOURCE_TYPES.includes(request.resourceType())) pendingRequests.add(request);
    })
    .on("response", (response) => {
      if (response.status() >= 400) finishRequest(response.request(), String(response.status()));
      else if (response.request().resourceType() === "script") scriptsByUrl.set(response.url(), response);
    })
    .on("requestfinished", (request) => finishRequest(request))
    .on("requestfailed", (request) => {
      const failure = request.failure()?.errorText;
      finishRequest(request, failure === "net::ERR_ABORTED" ? undefined : failure);
    });

  return {
    notes,
    requestedUrls,
    setDismissesDialogs(value) {
      dismissesDialogs = value;
    },
    async reportPendingWork() {
      for (const text of new Set(await Promise.all(downloadDescriptions))) notes.push({ kind: "download", text });
      for (const request of pendingRequests)
        addNote("warning", `${request.method()} ${request.url()} has no response yet`);
    },
    async waitForIdle() {
      lastActivityAt = Date.now();
      for (const deadline = lastActivityAt + IDLE_TIMEOUT_MS; Date.now() < deadline; await sleep(POLL_INTERVAL_MS))
        if (!pendingRequests.size && !pendingErrorCount && Date.now() - lastActivityAt >= IDLE_PERIOD_MS) return;
    },
  };
}
